"""The pocket edition in Firefox and WebKit."""

import os

import pytest

from tests.web import webdriver

# Each word from another tab makes Arcani read its storage.
_KEEP_READING = """const tabs = new BroadcastChannel(`arcani ${top.location.pathname}`);
for (let n = 0; n < 300; n++) tabs.postMessage("saved");
return new Promise((done) => setTimeout(done, 100));"""
_KEEP_SAVING = """const [script, words] = arguments;
import(script).then(async ({ Storage }) => {
    const storage = new Storage();
    for (;;) {
        await storage.load();
        const outcome = await storage.save(new Uint8Array(1));
        if (outcome === "failed") return;
        if (outcome === "saved") document.body.textContent = words;
    }
});"""


@pytest.fixture
def tab(name, web_host, site, tmp_path):
    if not webdriver.is_installed(name) and not os.environ.get("CI"):
        pytest.skip(f"No {name}. {webdriver.HOW_TO_GET_THEM}")
    web_host.site, web_host.cut = site, False
    with getattr(webdriver, name)(tmp_path) as tab:
        yield tab


def start_again(tab, web_host):
    """Leave while Arcani is busy with its storage, as it may be at any moment."""
    tab.run(_KEEP_READING)
    tab.open_framed(web_host.address)


@pytest.mark.parametrize("name", webdriver.PROGRAMS)
def test_firefox_and_webkit_keep_a_check_and_a_turn_with_no_network(tab, web_host):
    tab.narrow()
    tab.open_framed(web_host.address)
    tab.expect("Rosters and raids")
    web_host.cut = True

    start_again(tab, web_host)
    for words in ("Try the sample roster", "Sergeant Mudlark", "Climb a wall", "Roll for me"):
        tab.press("button", words)
    tab.expect("against 6+")
    start_again(tab, web_host)
    for words in ("Play a practice game", "Ready", "Let them rest"):
        tab.press("button", words)
    tab.expect("Turn 2")

    start_again(tab, web_host)
    tab.expect("Turn 2")
    tab.press("link", "Practice patrol")
    tab.press("button", "Log")
    tab.expect("Sergeant Mudlark, Climb a wall")


@pytest.mark.parametrize("name", ["webkit"])
def test_a_page_left_while_it_saves_holds_up_no_other_and_goes_on_after_back(tab, web_host):
    for number in range(6):
        tab.open(f"{web_host.address}licences.txt?{number}")
        tab.run(_KEEP_SAVING, f"{web_host.address}pocket/shell/storage.js", f"Saved by {number}")
        tab.expect(f"Saved by {number}")
    for number in (4, 3):
        tab.run("history.back()")
        tab.expect(f"Saved by {number}")
        tab.run("document.body.textContent = ''")
        tab.expect(f"Saved by {number}")
