"""A theme renames Arcani's own words, and never a part of someone's name."""

import re

import pytest
from playwright.sync_api import expect

from arcani.errors import Refused
from arcani.formats import intrigue_rules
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


def test_refusals_use_the_themes_words(war):
    seat = war.seat("Franks")
    for mistake in (
        lambda: seat.give_orders("Franks: give Nobody 5"),
        lambda: seat.give_orders("Franks: give Huns lots"),
        lambda: seat.post.write("Hail", "Nobody"),
        lambda: seat.post.write("Hail", "all", seal="Huns"),
        lambda: war.seat("Nobody").dispatch(),
    ):
        with pytest.raises(Refused) as refusal:
            mistake()
        assert not ROMAN.search(str(refusal.value))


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


@pytest.mark.parametrize(
    "path",
    [
        "/rules",
        "/rules/aid",
        *(f"/calculator{tab}" for tab in ("", "/relocate", "/raid", "/unrest")),
        "/calculator/plan?agent=3&turns=1",
        "/calculator/seat?turns=1",
    ],
)
def test_the_rules_and_the_calculator_take_the_theme_of_a_seat(war, database, app, client, path):
    war.edit({"characters": [{"name": "King", "health": "dead"}]})
    themed = client_of(app, Seating(database, war).issue("Franks")).get(path)
    assert themed.status_code == 200
    assert ROMAN.findall(_prose(themed.text)) == []
    assert "seat" in path or ROMAN.search(_prose(client.get(path).text))


def test_the_calculator_for_edition_2s_counter_takes_the_theme_too(database, app):
    rules = intrigue_rules(edition=2)
    war = Campaigns(database).new("war", "two-kings", rules=rules, theme="black-powder")
    themed = client_of(app, Seating(database, war).issue("Franks")).get("/calculator/counter")
    assert themed.status_code == 200
    assert ROMAN.findall(_prose(themed.text)) == []


def _prose(html):
    """A page's words, without the keys of settings and the hidden terms for its search."""
    return re.sub(r"<(code|head)>.*?</\1>|<[^>]*>", " ", html, flags=re.DOTALL)


def test_an_edit_is_told_and_refused_in_the_themes_words(war):
    [told] = war.edit({"kingdoms": [{"name": "Huns", "gold": 5}]})
    assert "holds 5 guineas" in told["text"]
    with pytest.raises(Refused, match="Only a spy has a level, and Sigemer is an Earl"):
        war.edit({"characters": [{"name": "Sigemer", "level": 3}]})
