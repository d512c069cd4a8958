import logging
from threading import Event

import pytest
from fastapi import APIRouter, UploadFile
from fastapi.testclient import TestClient

from arcani import limits
from arcani.errors import Conflict, Failure, NotFound, Problem, Refused
from arcani.referee.links import HOST, Links
from arcani.store.links import Grant, Role
from arcani.web.access import HostLink, SeatLink
from arcani.web.app import create_app
from arcani.web.bodies import uploaded
from arcani.web.features import Feature
from arcani.web.rates import Limiter, Rate, Rates
from arcani.web.server import DiscreetFormatter
from tests.web.browsing import assert_accessible
from tests.web.conftest import bearer, client_of

SHARE = {"origin": "http://localhost:8000", "link": "/play#abc"}


@pytest.fixture
def with_feature(database, monkeypatch):
    def build(*routers, **more):
        feature = Feature(routers, **more)
        monkeypatch.setattr("arcani.web.app.find_features", lambda: {"trial": feature})
        return create_app(database)

    return build


@pytest.mark.parametrize("path", ["/", "/openapi.json", "/static/api.js", "/nowhere"])
def test_every_response_carries_the_strict_headers(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe-" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"
    assert headers["cache-control"] == ("no-cache" if "static" in path else "no-store")
    assert "set-cookie" not in headers


def test_large_responses_are_compressed(client):
    assert client.get("/static/parts.css").headers["content-encoding"] == "gzip"


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("Club.Example", 200),
        ("club.example.elsewhere.example", 400),
        ("192.0.2.8", 400),
        ("[", 400),
        ("", 400),
    ],
)
def test_only_known_host_names_are_answered(database, name, status):
    client = client_of(create_app(database, allow_hosts=["https://club.example/"]))
    assert client.get("/", headers={"Host": name}).status_code == status


def test_the_address_that_was_reached_is_answered(app):
    assert TestClient(app, "http://192.0.2.7:8000").get("/").status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://proxy.example"}, 200),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_another_site_can_change_nothing(host, headers, status):
    assert host.post("/api/links/share", json=SHARE, headers=headers).status_code == status


@pytest.mark.parametrize("declared", [True, False])
def test_a_request_over_the_limit_is_refused_by_name(host, declared):
    body = b" " * (limits.REQUEST_BYTES + 1)
    response = host.post("/api/links/share", content=body if declared else iter([body]))
    assert response.status_code == 413
    words = "The request is over the limit of 1 MB."
    assert response.json() == {
        "error": words,
        "problems": [{"message": words, "source": None, "line": None}],
    }
    assert response.headers["cache-control"] == "no-store"


def test_a_request_declared_too_large_is_not_carried_out(with_feature):
    router, done = APIRouter(), []
    router.post("/api/deed")(lambda: done.append(True))
    client = client_of(with_feature(router))
    response = client.post("/api/deed", content=b" " * (limits.REQUEST_BYTES + 1))
    assert (response.status_code, done) == (413, [])


def test_only_a_link_may_upload_more(with_feature, host_link):
    router = APIRouter()

    @router.post("/api/{name}/file")
    def take(name: str, file: UploadFile, _link: HostLink):
        source = uploaded(file)
        return [len(source.data), source.path]

    client = client_of(with_feature(router, uploads={"/api/{name}/file": limits.FILE_BYTES}))

    def send(size, **options):
        return client.post("/api/x/file", files={"file": ("x.csv", b"x" * size)}, **options)

    assert send(2_000_000).status_code == 413
    assert send(2_000_000, headers=bearer(host_link)).json() == [2_000_000, None]
    for size in (limits.FILE_BYTES + 1, 2 * limits.FILE_BYTES):
        assert "10 MB" in send(size, headers=bearer(host_link)).json()["error"]

    undeclared = client.build_request(
        "POST",
        "/api/x/file",
        files={"file": b"x" * 2 * limits.FILE_BYTES},
        headers=bearer(host_link),
    )
    del undeclared.headers["content-length"]
    assert client.send(undeclared).json()["error"] == "The request is over the limit of 10 MB."


def test_a_flood_without_a_link_does_not_lock_out_a_link(database, host_link):
    client = client_of(create_app(database, rates=Rates(Rate(0, 2), Rate(0, 3))))
    assert [client.get("/").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert client.get("/", headers=bearer("#invented")).status_code == 429
    held = [client.get("/", headers=bearer(host_link)).status_code for _ in range(3)]
    assert held == [200, 200, 429]


def test_an_allowance_comes_back_with_time_but_only_up_to_the_burst():
    moments = iter([0, 0, 0, 0.5, 0.5, 60, 60, 60])
    limiter = Limiter(Rate(per_second=2, burst=2), lambda: next(moments))
    assert "".join("y" if limiter.admits("a") else "n" for _ in range(8)) == "yynynyyn"


def test_a_route_admits_only_its_role_and_only_the_newest_link(with_feature, database, host_link):
    router = APIRouter()

    @router.get("/api/seat")
    def seat(link: SeatLink):
        return link.holder

    app = with_feature(router)
    old, new = (Links(database).issue(Grant(Role.SEAT, "Rhine", "Franks")) for _ in range(2))
    answers = [client_of(app, link).get("/api/seat") for link in (None, old, host_link, new)]
    assert [answer.status_code for answer in answers] == [401, 401, 403, 200]
    assert answers[-1].json() == "Franks"


@pytest.mark.parametrize(
    ("error", "status"), [(Refused, 422), (NotFound, 404), (Conflict, 409)], ids=str
)
def test_refusals_share_one_shape(with_feature, error, status):
    router = APIRouter()

    @router.get("/api/fault")
    @router.get("/fault")
    def fault():
        raise error(Problem("<b>No.</b>", "orders.txt", 3))

    client = client_of(with_feature(router))
    response = client.get("/api/fault")
    assert response.status_code == status
    assert response.json() == {
        "error": "orders.txt, line 3: <b>No.</b>",
        "problems": [{"message": "<b>No.</b>", "source": "orders.txt", "line": 3}],
    }
    assert "&lt;b&gt;No." in client.get("/fault", headers={"Accept": "text/html"}).text


def test_json_sent_as_a_form_is_told_its_header(host):
    as_curl_does = {"Content-Type": "application/x-www-form-urlencoded"}
    response = host.post("/api/links/share", content="{}", headers=as_curl_does)
    assert response.status_code == 422
    assert "Content-Type: application/json" in response.json()["error"]


def test_a_malformed_body_names_the_field(host):
    response = host.post("/api/links/share", json={**SHARE, "lnik": 1})
    assert (response.status_code, response.json()["problems"][0]["source"]) == (422, "lnik")


def test_an_outage_says_why_but_not_where_the_database_is(host, database, monkeypatch):
    def fail(*_):
        raise Failure(f"The database {database} cannot be used just now: disk is full.")

    monkeypatch.setattr(Links, "look_up", fail)
    response = host.get("/")
    assert response.status_code == 503
    assert response.json()["error"] == "The database cannot be used just now: disk is full."


def test_a_background_task_runs_as_long_as_the_app(with_feature):
    ended = Event()
    app = with_feature(background=lambda _database, stop: stop.wait() and ended.set())
    with client_of(app):
        assert not ended.is_set()
    assert ended.is_set()


def test_a_link_made_on_loopback_is_shared_at_the_network_address(database, host, host_link):
    assert host.post("/api/links/share", json=SHARE).json()["local"]
    on_network = client_of(create_app(database, address="http://192.0.2.7:8000"), host_link)
    shared = on_network.post("/api/links/share", json=SHARE).json()
    assert (shared["url"], shared["local"]) == ("http://192.0.2.7:8000/play#abc", False)
    assert shared["path"].startswith("M4 4h7v1h-7z")  # the top of a QR code's first finder


def test_the_log_blanks_a_token(database):
    token = Links(database).issue(HOST).partition("#")[2]
    record = logging.makeLogRecord({"msg": "GET %s", "args": (f"/host%23{token}",)})
    assert token[:8] not in DiscreetFormatter().format(record)


def test_the_front_page_leads_to_the_calculator(visit):
    page = visit("/")
    assert (
        page.get_by_role("link", name="Open the calculator").get_attribute("href") == "/calculator"
    )
    assert_accessible(page)
