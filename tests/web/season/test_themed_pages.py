"""A theme renames Arcani's own words, and never a part of someone's name."""

import re

import pytest
from playwright.sync_api import expect

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.store.links import Role
from tests.web.campaigns.conftest import SEAT
from tests.web.campaigns.table import open_tab
from tests.web.conftest import client_of

ROMAN = re.compile(r"\b(gold|legions?|kingdoms?|agents?|king|villages?)\b", re.IGNORECASE)


@pytest.fixture
def war(database):
    """Gold Tooth has just come to the Huns' throne, and the Franks have a spy called King."""
    war = Campaigns(database).new("war", "two-kings", seed="1", theme="black-powder")
    heir = {"name": "Gold Tooth", "kingdom": "Huns", "rank": "prince", "base": "Wagon Camp"}
    spy = {"name": "King", "kingdom": "Franks", "rank": "agent", "level": 1, "base": "Tours"}
    war.edit({"characters": [{"name": "Ellac", "health": "dead"}, heir, spy]})
    war.edit({"characters": [{"name": "Attila", "health": "dead"}]})
    war.resolve(1)
    return war


def test_names_stay_whole_in_text(war, arcani):
    gazette = arcani("campaign gazette war").out
    assert "Gold Tooth" in gazette
    assert "Sovereign" in gazette
    assert "Spy King (level 1)" in war.seat("Franks").dispatch()
    assert "To Sovereign Merovech" in war.seat("Franks").dispatch()


def test_names_stay_whole_in_html(war, database, app):
    page = client_of(app, Seating(database, war).issue("Franks")).get(f"{SEAT}/report.html").text
    assert "the Sovereign is dead, and Gold Tooth takes the throne" in page
    assert "Spy King (level 1)" in page


def test_names_stay_whole_in_the_browser(war, database, visit):
    watcher = visit(Seating(database, war).share(Role.SPECTATOR))
    expect(watcher.locator("#news")).to_contain_text("Gold Tooth")
    expect(watcher.locator("#news")).to_contain_text("Sovereign")
    expect(watcher.get_by_role("columnheader", name="Nation")).to_be_visible()

    player = visit(Seating(database, war).issue("Franks"))
    expect(player.locator("#purse")).to_contain_text("guineas left")
    open_tab(player, "Orders")
    expect(player.locator("#orders")).to_contain_text("Merovech Sovereign")
    expect(player.locator("#orders")).to_contain_text("King Level 1 spy")
