"""The pocket edition in Firefox and in WebKit, from the first visit to a reload with no host."""

import os

import pytest

from tests.web import webdriver


@pytest.mark.parametrize("name", webdriver.PROGRAMS)
def test_a_check_and_a_turn_are_found_after_a_reload_with_no_network(name, web_host, tmp_path):
    if not webdriver.is_installed(name) and not os.environ.get("CI"):
        pytest.skip(f"No {name}. {webdriver.HOW_TO_GET_THEM}")
    web_host.cut = False
    with getattr(webdriver, name)(tmp_path) as tab:
        tab.narrow()
        tab.open_framed(web_host.address)
        tab.expect("Rosters and raids")
        web_host.cut = True

        tab.open_framed(web_host.address)
        for words in ("Try the sample roster", "Sergeant Mudlark", "Climb a wall", "Roll for me"):
            tab.press("button", words)
        tab.expect("against 6+")
        tab.open_framed(web_host.address)
        for words in ("Play a practice game", "Ready", "Let them rest"):
            tab.press("button", words)
        tab.expect("Turn 2")

        tab.open_framed(web_host.address)
        tab.expect("Turn 2")
        tab.press("link", "Practice patrol")
        tab.press("button", "Log")
        tab.expect("Sergeant Mudlark, Climb a wall")
