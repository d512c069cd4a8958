"""A site on the table: its layout, its plan, and how a club is told to set it out."""

import re
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from arcani.drawing.sites.layout import lay_out
from arcani.drawing.sites.maps import draw_site
from arcani.drawing.sites.plans import props_of, site_plan
from arcani.drawing.sites.props import Prop
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_site, bundled_sites
from arcani.raid.scenery import Scenery, Unit
from arcani.text.raids.setting_out import places_table, scenery_needed
from arcani.text.raids.sites import plan_tables, rounds_table, victory
from tests.raid.stage import FORT, site_of

CAMP = """
name = "The Camp"
language = "Ferach"
table = "4 x 3 ft"
dawn = 12
earliest-dawn = 8
features = [{ scenery = "water", size = "48 x 6 in", x = 50, y = 58 }]
zones = [
  { letter = "A", name = "Bank", x = 25, y = 83, size = "24 x 12 in", entry = true, exit = true },
  { letter = "B", name = "Lines", x = 25, y = 25, size = "18 x 12 in", scenery = "camp" },
  { letter = "C", name = "Wagon park", x = 75, y = 25, size = "15 x 15 in", dark = true },
]
ways = [{ between = ["A", "B"], kind = "ford" }, { between = ["B", "C"] }]
tasks = [{ id = "hitch", name = "Hitch", zone = "C", goal = true, load = "a wagon", bearers = 2 }]
sentries = [
  { name = "Jean", round = ["B"], goal = true, quality = "raw" },
  { name = "Luc", round = ["B"], sleeps-until = "raised" },
]
"""


def as_an_old_file(site):
    zones = tuple(replace(zone, scenery=None, size=None) for zone in site.zones)
    return replace(site, zones=zones, table=None, features=())


def every_site():
    sites = [bundled_site(name, skirmish_rules()) for name in bundled_sites()]
    return [*sites, *map(as_an_old_file, sites), site_of(FORT)]


def test_every_zone_is_on_the_table_and_clear_of_the_others():
    for site in every_site():
        layout = lay_out(site)
        for letter, (_, area) in layout.zones.items():
            assert 0 <= area.left < area.right <= layout.table.width, (site.name, letter)
            assert 0 <= area.top < area.bottom <= layout.table.depth, (site.name, letter)
        for one, other in combinations(layout.zones, 2):
            inside = layout.zones[one].area.grown(-1)
            assert not inside.meets(layout.zones[other].area), (site.name, one, other)


def test_places_are_measured_in_either_unit():
    site = site_of(CAMP)
    assert places_table(site, Unit.INCHES)[:3] == [
        ["–", "water", "0–48", "18–24", "48 × 6 in"],
        ["A Bank", "grass", "0–24", "24–36", "24 × 12 in"],
        ["B Lines", "camp", "3–21", "3–15", "18 × 12 in"],
    ]
    assert places_table(site, Unit.CENTIMETRES)[2][2:] == ["8–53", "8–38", "45 × 30 cm"]


def test_the_rulers_agree_with_the_plan():
    site = site_of(CAMP)
    marks = dict(re.findall(r'x="(\d+)" y="-[\d.]+" [^>]*>(\d+)<', draw_site(site, Unit.INCHES)))
    assert marks[str(site_plan(site).centres["B"][0])] == "12"


def test_the_list_has_what_the_map_shows():
    needs = "\n".join(scenery_needed(site := site_of(CAMP)))
    assert f"{site_plan(site).svg.count('#site-tent')} tents" in needs
    for words in ("Water", "A ford: A–B", "3 wagons", "lit zone: A and B", "2 sentries"):
        assert words in needs


@pytest.mark.parametrize("name", ["Bedchamber", "Clerks' room", "Old cellar", "Zone nine"])
def test_no_tree_grows_indoors_or_where_nothing_is_known(name):
    site = site_of(CAMP)
    zone = replace(site.zones[2], name=name, cover=True)
    props = props_of(replace(site, zones=(zone,), ways=(), features=()))
    assert props.total() >= 3
    assert not {Prop.TREE, Prop.BUSH} & set(props)


def test_every_kind_of_scenery_is_drawn_with_cover_and_a_name_stays_text():
    site = site_of(CAMP)
    for kind in Scenery:
        zone = replace(site.zones[2], scenery=kind, cover=True, name="<b>&")
        features = (replace(site.features[0], scenery=kind),)
        drawn = draw_site(replace(site, zones=(zone,), ways=(), features=features), Unit.INCHES)
        assert "C <b>&" in "".join(ElementTree.fromstring(drawn).itertext())
        assert "<use" in drawn


def test_loads_sleepers_and_an_uncertain_dawn_are_told():
    site, rules = site_of(CAMP), skirmish_rules()
    assert "Hitch (C) or Carry off Jean" in victory(site)
    assert "from 8 to 12" in victory(site)
    assert "a wagon takes 2 to move" in plan_tables(replace(site, ways=()), rules)["Tasks"][0][2]
    about = [row[2] for row in rounds_table(site, rules)]
    assert about == ["raw, a goal", "asleep until the alarm is raised"]
    assert {"ford", "load", "sleepers"} <= {words for _, words in site_plan(site).key}


def test_the_command_gives_the_table_in_either_unit(arcani):
    assert "3 × 3 ft" in arcani("raid sites mill").out
    assert "91 × 91 cm" in arcani("raid sites mill --units CM").out
    assert ">cm<" in arcani("raid sites mill --units cm --plan -").out
