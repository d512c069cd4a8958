"""A turn in Firefox and in WebKit, the engine of every browser on an iPhone."""

import os

import pytest

from arcani.intrigue import Name
from tests.web import webdriver


@pytest.fixture(params=webdriver.PROGRAMS)
def tab(request, server, tmp_path_factory):
    """It takes the server so as to close first, and leave no request held."""
    if not webdriver.is_installed(request.param) and not os.environ.get("CI"):
        pytest.skip(f"No {request.param}. {webdriver.HOW_TO_GET_THEM}")
    with getattr(webdriver, request.param)(tmp_path_factory.mktemp(request.param)) as opened:
        opened.narrow()
        yield opened


def test_a_player_gives_an_order_and_sees_the_next_turn(tab, server, link, rhine):
    seat = link("Franks")
    link("Huns")
    rhine.resolve_when_ready()
    rhine.seat("Huns").set_ready(True)

    tab.open(server + seat)
    tab.expect("Turn 1")
    tab.press("tab", "Orders")
    tab.press("button", "Wulfram")
    tab.press("button", "Train")
    tab.press("button", "Give the order")
    tab.expect("Fees")
    assert tab.run("return [innerWidth, document.body.scrollWidth]") == [webdriver.WIDTH] * 2
    tab.press("button", "Ready")
    tab.expect("Turn 2")
    assert rhine.world().characters[Name("Franks", "Wulfram")].level == 6

    tab.open(server + seat.replace("/play#", "/calculator%23"))
    tab.expect("under the rules of rhine")
    tab.press("link", "Rules")
    tab.expect("the rules that rhine is played by")
    assert tab.run("return location.href") == f"{server}/rules"
