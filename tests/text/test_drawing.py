import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from arcani.drawing.heraldry import Arms
from arcani.drawing.maps import draw_map, draw_view, draw_world
from arcani.drawing.shapes import Grid
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.hexes import Hex, HexMap, Layout
from arcani.intrigue import Character, Name, Rank, view_of
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Kingdom, Place, Victory, World
from arcani.limits import KINGDOMS

RULES = intrigue_rules()
WORDS = ["plain", "forest", "hills", "mountain", "marsh", "river", "sea", "lake", "desert", "lava"]


def texts(drawing):
    return set(ElementTree.fromstring(drawing).itertext())


def world(*spies):
    home = Place("Tournai", PlaceKind.TOWN, Hex(1, 1), "Franks")
    camp = Place("Tisza", PlaceKind.TOWN, Hex(8, 8), "Huns")
    people = [
        Character(Name("Franks", "Clodio"), Rank.KING, home.name, home.at),
        Character(Name("Huns", "Attila"), Rank.KING, camp.name, camp.at),
        *(Character(Name("Huns", spy), Rank.AGENT, home.name, home.at, 3) for spy in spies),
    ]
    built = World(
        title="Test",
        map=HexMap.plain(9, 9),
        kingdoms={place.owner: Kingdom(place.owner, 0, place.name) for place in (home, camp)},
        places={place.name: place for place in (home, camp)},
        legions={},
        characters={person.id: person for person in people},
        victory=Victory(3, 2, 8, 24),
    )
    return look_around(built, RULES)


@pytest.mark.parametrize("layout", Layout)
def test_any_map_is_drawn_whole_with_every_reference_defined(layout):
    hexes = [at for at in HexMap.plain(7, 6).terrain if at != Hex(3, 3)]
    terrain = {at: WORDS[n // 2 % len(WORDS)] for n, at in enumerate(hexes)}
    drawing = draw_map(HexMap(layout, terrain, frozenset({"sea", "lava"})))
    assert texts(drawing) >= {*WORDS, *map(str, hexes)}
    assert "0303" not in texts(drawing)
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', drawing)) <= set(
        re.findall(r' id="([\w-]+)', drawing)
    )


@pytest.mark.parametrize("layout", Layout)
def test_hexes_are_drawn_beside_their_neighbours(layout):
    grid, hexmap = Grid(layout), HexMap.plain(5, 5, layout)
    for at in (Hex(2, 2), Hex(3, 3)):
        assert set(grid.beside(grid.centre(at))) == set(map(grid.centre, hexmap.neighbours(at)))


def test_names_stay_text():
    name = '<b a="1">&'
    place = Place(name, PlaceKind.TOWN, Hex(1, 1), name + "s")
    hexmap = HexMap(Layout.EVEN_Q, {Hex(1, 1): "<i>"})
    assert texts(draw_map(hexmap, [place], "\x00</title>")) >= {name, "<i>", "\ufffd</title>"}


def test_a_kingdoms_map_is_the_same_with_or_without_an_unseen_agent():
    quiet, spied_on = world(), world("Scottas")
    seen = draw_view(view_of(spied_on, "Franks", RULES))
    assert seen == draw_view(view_of(quiet, "Franks", RULES))
    assert "Tisza" not in seen
    assert "Tisza" in texts(draw_world(spied_on))
    assert "Huns/Scottas" in draw_world(spied_on)


def test_the_dead_are_not_drawn():
    living = world("Scottas")
    spy = living.characters[Name("Huns", "Scottas")]
    dead = replace(living, characters={**living.characters, spy.id: replace(spy, health="dead")})
    assert draw_world(dead) == draw_world(world())


def test_arms_differ_by_more_than_colour():
    every = [Arms(number) for number in range(KINGDOMS)]
    designs = {arms.definition().replace(arms.colour, "").replace(arms.id, "") for arms in every}
    assert len(designs) == KINGDOMS
