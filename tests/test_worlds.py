import os
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest

from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import read_scenario, write_scenario
from arcani.formats.source import Source
from arcani.hexes import Hex, HexMap, Layout
from arcani.intrigue import Rank, generate_world, view_of
from arcani.intrigue.naming import NAMES
from arcani.intrigue.soundness import flaws
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Place
from arcani.intrigue.worlds import names
from arcani.names import check_name, fold

RULES = intrigue_rules()
SIZES = [
    (2, "a"),
    (3, "b"),
    (4, "3"),
    (5, "d"),
    (6, "e"),
    (6, "f"),
    (12, "g"),
    (23, "h"),
    (64, "i"),
]


@pytest.fixture(scope="module", params=SIZES, ids=str)
def world(request):
    kingdoms, seed = request.param
    world = generate_world(kingdoms, RULES, seed)
    assert len(world.kingdoms) == kingdoms
    return world


def capitals(world):
    return [world.places[kingdom.capital].at for kingdom in world.kingdoms.values()]


def relocations(world, start):
    found = [start]
    for at in found:
        found += sorted(world.map.within(at, 7).intersection(world.place_at).difference(found))
    return set(found)


def test_a_world_holds_together(world):
    assert list(flaws(world)) == []
    for table in (world.kingdoms, world.places, world.legions, world.characters):
        assert list(table) == sorted(table)


def test_i7_every_kingdom_starts_alike(world):
    for name, kingdom in world.kingdoms.items():
        subjects = world.subjects[name]
        assert kingdom.gold == 30_000
        assert world.places[kingdom.capital].kind == "town"
        assert Counter(p.kind for p in world.places.values() if p.owner == name) == {
            "town": 2,
            "village": 2,
        }
        assert sorted(one.level for one in subjects if one.rank is Rank.AGENT) == [1, 2, 3, 3, 5]
        court = [one.rank for one in subjects if one.base == kingdom.capital and not one.level]
        assert sorted(court) == [
            *(
                "ambassador",
                "baron",
                "count",
                "duke",
                "governor",
                "high-priestess",
                "king",
                "prince",
            )
        ]
        legions = sorted(legion.name for legion in world.legions if legion.kingdom == name)
        assert sorted(one.base for one in subjects if one.base != kingdom.capital) == legions
        assert len(legions) == 2


def test_i42_a_neutral_city_for_each_kingdom_more_than_seven_apart(world):
    assert len(world.cities) == max(4, len(world.kingdoms))
    assert all(city.owner is None for city in world.cities)
    assert all(world.map.distance(a.at, b.at) > 7 for a, b in combinations(world.cities, 2))
    assert world.victory.cities == max(3, -(-len(world.cities) // 4))
    assert not world.battles


def test_every_capital_has_two_cities_in_reach_and_a_like_share_of_them(world):
    reach = [
        [c for c in world.cities if world.map.distance(c.at, at) <= 7] for at in capitals(world)
    ]
    claims = Counter(city for cities in reach for city in cities)
    shares = [sum(1 / claims[city] for city in cities) for cities in reach]
    assert {len(cities) for cities in reach} == {2}
    assert len(claims) == len(world.cities)
    assert max(shares) == pytest.approx(min(shares))


def test_legions_and_nobles_can_get_everywhere(world):
    start = capitals(world)[0]
    assert set(world.place_at) <= set(world.map.walk(start))
    assert relocations(world, start) == set(world.place_at)


def test_it_looks_like_a_country(world):
    covers = Counter(world.map.terrain.values())
    assert {"plain", "forest", "hills", "mountain", "river", "sea"} <= set(covers)
    assert set(covers) <= {
        "plain",
        "forest",
        "hills",
        "mountain",
        "river",
        "sea",
        "marsh",
        "lake",
        "desert",
    }
    assert 0.15 < covers["sea"] / covers.total() < 0.4
    for at, cover in world.map.terrain.items():
        if cover == "river":
            assert {world.map.terrain[to] for to in world.map.neighbours(at)} & {
                "river",
                "sea",
                "lake",
            }


def test_a_world_saved_as_a_scenario_is_the_same_world():
    world = generate_world(5, RULES, "saved")
    assert (
        read_scenario(Source("saved.toml", write_scenario(world, RULES.edition).encode()), RULES)
        == world
    )


def test_every_name_is_legal_and_none_is_in_two_lists():
    pools = (names.CITIES, names.TOWNS, names.VILLAGES, names.LEGIONS, names.PRIESTESSES, NAMES)
    every = [name for pool in (*pools, names.PEOPLES) for name in pool]
    assert all(check_name(name) == name for name in every)
    assert len(set(map(fold, every))) == len(every)
    assert min(len(names.PEOPLES), len(names.CITIES)) >= 64


def test_a_seed_is_one_world_in_every_process():
    script = (
        "from arcani.formats.rulebook.intrigue_rules import intrigue_rules as rules;"
        "from arcani.formats.scenario import write_scenario as write;"
        "from arcani.intrigue import generate_world;"
        "print(write(generate_world(6, rules(), 'same'), rules().edition), end='')"
    )
    here = write_scenario(generate_world(6, RULES, "same"), RULES.edition)
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == here
    )
    assert write_scenario(generate_world(6, RULES, "other"), RULES.edition) != here


def test_what_a_kingdom_is_given_does_not_tell_it_its_rivals():
    land = HexMap.plain(26, 24)
    sites = [Hex(6, 6), Hex(15, 6), Hex(10, 14), Hex(19, 14)]
    cities = [Place(f"City {n}", PlaceKind.CITY, at) for n, at in enumerate(sites)]
    worlds = [generate_world(4, RULES, str(seed), land=land, places=cities) for seed in range(8)]
    assert len({world.places[world.kingdoms["Huns"].capital].at for world in worlds}) > 4
    assert len({frozenset(c.name for c in world.subjects["Huns"]) for world in worlds}) == 8
    # Names are not dealt from one pack, so those of one's own rule out none of a rival's.
    assert any(
        {c.name for c in world.subjects["Huns"]} & {c.name for c in world.subjects["Franks"]}
        for world in worlds
    )
    assert not any(
        view_of(world, "Franks", RULES).sighted.keys()
        & {c.id for c in world.characters.values() if c.level}
        for world in worlds
    )


@pytest.mark.parametrize("kingdoms", [-1, 0, 1, 65])
def test_too_few_or_too_many_kingdoms_are_refused(kingdoms):
    with pytest.raises(Refused, match="2 to 64 kingdoms"):
        generate_world(kingdoms, RULES, "")


@pytest.mark.parametrize("layout", Layout)
def test_a_clubs_map_keeps_its_terrain_and_places(layout):
    strait = {Hex(15, row): "sea" for row in range(1, 20)}
    land = HexMap(layout, HexMap.plain(30, 24).terrain | strait, frozenset({"sea"}))
    own = [
        Place("Ravenna", PlaceKind.CITY, Hex(10, 10)),
        Place("Iron Host", PlaceKind.TOWN, Hex(12, 14)),
        Place("Lighthouse", PlaceKind.VILLAGE, Hex(15, 3)),
    ]
    world = generate_world(6, RULES, "club", land=land, places=own)
    assert world.map is land
    assert all((world.places[p.name].kind, world.places[p.name].at) == (p.kind, p.at) for p in own)
    assert len(world.cities) == 6
    assert all(land.passable(p.at) for p in world.places.values() if p.name != "Lighthouse")
    assert list(flaws(world)) == []


@pytest.mark.parametrize("kind", [PlaceKind.TOWN, PlaceKind.VILLAGE])
def test_a_map_with_a_place_in_every_third_hex_still_has_room(kind):
    land = HexMap.plain(20, 20)
    own = [Place(f"Place {at}", kind, at) for at in list(land.terrain)[::3]]
    world = generate_world(4, RULES, "crowded", land=land, places=own)
    assert list(flaws(world)) == []
    assert any(world.places[place.name].owner for place in own)


def test_cities_that_a_club_put_far_apart_are_joined_by_villages():
    corners = [Hex(3, 3), Hex(57, 3), Hex(3, 37), Hex(57, 37)]
    cities = [Place(f"City {n}", PlaceKind.CITY, at) for n, at in enumerate(corners)]
    for kingdoms in (2, 4):
        world = generate_world(kingdoms, RULES, "far", land=HexMap.plain(60, 40), places=cities)
        assert len(world.cities) == 4
        assert relocations(world, corners[0]) == set(world.place_at)


def island(side, radius):
    sea = HexMap.plain(side, side)
    dry = sea.within(Hex(side // 2, side // 2), radius)
    terrain = {at: "plain" if at in dry else "sea" for at in sea.terrain}
    return HexMap(sea.layout, terrain, frozenset({"sea"}))


def closest_cities(world):
    return min(world.map.distance(a.at, b.at) for a, b in combinations(world.cities, 2))


@pytest.mark.parametrize("kingdoms", [2, 4, 6])
@pytest.mark.parametrize(
    "land",
    [
        HexMap.plain(8, 10),
        HexMap.plain(6, 6),
        HexMap.plain(30, 1),
        HexMap.plain(3, 20),
        island(30, 3),
    ],
)
def test_a_small_map_starts_a_game(land, kingdoms):
    world = generate_world(kingdoms, RULES, "small", land=land)
    assert list(flaws(world)) == []
    assert len(world.cities) == max(4, kingdoms)
    assert set(Counter(p.owner for p in world.places.values() if p.owner).values()) == {4}
    assert all(map(land.passable, world.place_at))
    assert relocations(world, capitals(world)[0]) == set(world.place_at)


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize(("columns", "rows"), [(4, 5), (6, 4), (9, 3)])
def test_cities_stand_no_closer_than_they_must(layout, columns, rows):
    land = HexMap.plain(columns, rows, layout)
    widest = max(
        min(land.distance(*pair) for pair in combinations(sites, 2))
        for sites in combinations(land.terrain, 4)
    )
    assert closest_cities(generate_world(2, RULES, "", land=land)) == widest


def test_cities_keep_the_usual_spacing_where_it_only_just_fits():
    land = HexMap.plain(10, 10, Layout.EVEN_R)
    assert all(closest_cities(generate_world(2, RULES, s, land=land)) > 7 for s in "abcdef")


def test_kingdoms_are_seated_though_every_city_is_out_at_sea():
    cities = [Place(f"City {n}", PlaceKind.CITY, Hex(1, n)) for n in range(1, 5)]
    world = generate_world(3, RULES, "", land=island(40, 4), places=cities)
    assert list(flaws(world)) == []


@pytest.mark.parametrize(
    ("land", "kingdoms"),
    [
        (HexMap.plain(1, 1), 2),
        (HexMap.plain(11, 1), 2),
        (HexMap.plain(7, 7), 12),
        (HexMap(Layout.EVEN_Q, HexMap.plain(30, 30).terrain, frozenset({"plain"})), 2),
    ],
)
def test_a_map_that_is_too_small_is_refused(land, kingdoms):
    with pytest.raises(Refused, match=r"too small.*larger map"):
        generate_world(kingdoms, RULES, "", land=land)


def test_a_map_with_its_cities_but_no_room_for_the_kingdoms_is_refused():
    cities = [Place(f"City {n}", PlaceKind.CITY, Hex(n, n)) for n in range(1, 5)]
    with pytest.raises(Refused, match="Each kingdom needs room"):
        generate_world(4, RULES, "", land=HexMap.plain(4, 4), places=cities)


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        (Place("Ostia", PlaceKind.TOWN, Hex(5, 5)), "both at 0505"),
        (Place("ROMA", PlaceKind.TOWN, Hex(6, 6)), "Two places are called"),
        (Place("Thule", PlaceKind.TOWN, Hex(99, 99)), "not on the map"),
    ],
)
def test_a_clubs_places_must_make_sense(second, fault):
    places = [Place("Roma", PlaceKind.CITY, Hex(5, 5)), second]
    with pytest.raises(Refused, match=fault):
        generate_world(2, RULES, "", land=HexMap.plain(30, 30), places=places)
