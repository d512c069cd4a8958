"""A club's own map, through the API and on the New campaign page."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from arcani.referee.campaigns.founding import Campaigns
from tests.formats.tiled import GRASS, layer, tmx
from tests.web.browsing import assert_accessible
from tests.web.campaigns.table import press

NEW, MAPS = "/api/host/campaigns", "/api/host/maps"
ISLAND = [2 if 3 <= x < 11 and 3 <= y < 11 else 1 for y in range(14) for x in range(14)]
UNNAMED = tmx(layer(ISLAND, 14), tileset='<tileset firstgid="1"/>').encode()


def test_a_preview_shows_how_a_map_is_read_and_stores_nothing(host, database):
    form = {"terrain": "1=sea", "layout": "odd-r"}
    read = host.post(MAPS, data=form, files={"map": ("isle.tmx", UNNAMED)}).json()
    assert read["unknown_tiles"] == [{"number": 2, "name": "tile-2", "at": "0404"}]
    assert read["summary"].endswith("Impassable: sea. Its layout is odd-r.")
    assert "tile-2" in ElementTree.fromstring(read["picture"]).itertext()
    assert not Campaigns(database).names()


def test_a_campaign_takes_a_layout_and_says_that_its_cities_are_close(host, database):
    form = {"name": "a", "kingdoms": 2, "layout": "odd-q"}
    made = host.post(NEW, data=form, files={"map": ("m.tmx", tmx(layer([GRASS] * 42, 7)))})
    assert ["closer together" in note for note in made.json()["notes"]] == [True]
    assert Campaigns(database).open("a").world().map.layout == "odd-q"


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [(MAPS, {"terrain": "1=sea"}, "no map"), (NEW, {"name": "a", "layout": "odd-q"}, "the map")],
)
def test_a_map_must_come_with_what_explains_it(host, path, form, words):
    refused = host.post(path, data=form)
    assert (refused.status_code, words in refused.json()["error"]) == (422, True)


def test_the_page_shows_the_map_and_asks_about_its_tiles_first(visit, host_link, database):
    page = visit(host_link, tolerate=["422"])
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").fill("Isle")
    page.get_by_label("Seat kingdoms on my own map").check()

    def choose_file(data):
        file = {"name": "isle.tmx", "mimeType": "text/xml", "buffer": data}
        page.locator("[name=map]").set_input_files(file)

    choose_file(tmx(layer([9], 1)).encode())
    page.get_by_label("Tile 9").select_option("sea")
    choose_file(b"<map>")
    expect(page.locator("#preview")).to_contain_text("isle.tmx")
    expect(page.get_by_label("Tile 9")).to_have_count(0)

    choose_file(UNNAMED)
    expect(page.locator("#preview")).to_contain_text("No terrain was understood")
    expect(page.get_by_role("img", name="Map")).to_be_visible()
    assert_accessible(page)
    press(page, "Start the campaign")
    expect(page.get_by_label("Tile 1, as at 0101")).to_be_focused()
    assert not Campaigns(database).names()

    page.get_by_label("Tile 1, as at 0101").select_option("sea")
    press(page, "The rest mean nothing")
    page.get_by_label("How its hexes lie").select_option("even-r")
    expect(page.locator("#preview")).to_contain_text("Impassable: sea. Its layout is even-r.")
    press(page, "Start the campaign")
    expect(page.locator("dialog")).to_contain_text("closer together")
    press(page, "Go on")
    expect(page.get_by_role("heading", level=1)).to_have_text("Isle")
    world = Campaigns(database).open("Isle").world()
    assert world.map.layout == "even-r"
    assert {world.map.terrain[at] for at in world.place_at} == {"plain"}
