import pytest

TOKEN = "0123456789abcdef" * 2 + "01234567"


@pytest.mark.parametrize(
    ("mangled", "meant"),
    [
        ("/play%23T", "/play#T"),
        ("/roster/print%2523T", "/roster/print#T"),
        ("/play%23T?utm_source=mail", "/play?utm_source=mail#T"),
        ("/host/campaign?name=No.%20%231%23T", "/host/campaign?name=No.%20%231#T"),
        ("/calculator/seat?quarry=Huns%2FRua%23T&a=b", "/calculator/seat?quarry=Huns%2FRua&a=b#T"),
        ("/rules%23T/I17", "/rules#T/I17"),
        ("/rules%23I17", "/rules#I17"),
    ],
)
def test_a_mangled_link_is_sent_on_and_leaves_no_referer(client, mangled, meant):
    response = client.get(mangled.replace("T", TOKEN), follow_redirects=False)
    assert response.status_code == 303
    assert response.headers["location"] == meant.replace("T", TOKEN)
    assert response.headers["referrer-policy"] == "no-referrer"
    assert response.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "address", ["//localhost%23T", "/%5Clocalhost%23T", "/api/play%23T", "/host/campaign?name=%231"]
)
def test_nothing_else_is_sent_on(client, address):
    asked = "http://localhost" + address.replace("T", TOKEN)
    assert not client.get(asked, follow_redirects=False).is_redirect
