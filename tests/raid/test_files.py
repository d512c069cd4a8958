"""Site files, order files and the commands."""

from fractions import Fraction

import pytest

from arcani.errors import Conflict, Refused
from arcani.raid.checking import to_order
from arcani.raid.orders import Order, Verb
from arcani.raid.state import Side
from arcani.raid.view import view
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.skirmish.figures import Figure
from arcani.text.raids.views import caption
from tests.raid.stage import FORT, RULES, Stage, party_at, site_of

ZONE = '{ letter = "A", name = "Lane", x = 0, y = 0 },'


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ("dawn = 9", "dawm = 9", "Did you mean dawn"),
        ("dawn = 9", "dawn = 101", "line 4.*at most 100"),
        ("zones = [", "zones = [" + ZONE * 47, "53 entries; the limit is 52"),
        ("zones = [", "zones = [" + ZONE, "same letter"),
        ('letter = "F"', 'letter = "F6"', "A to Z"),
        ("x = 5", "x = 4", "E and F have the same x and y"),
        (", exit = true", "", "no exit"),
        ('"path"', '"drop"', "from zone F to an exit"),
        ('["A", "F"], kind = "path"', '["F", "A"], kind = "drop"', "to zone F from an entry"),
        ('["A", "F"]', '["A", "Q"]', '"Q" is not a zone'),
        ('["A", "F"]', '["B", "A"]', "same zones"),
        ('["A", "F"]', '["A"]', "two different zones"),
        ('"path"', '"pth"', "Did you mean path"),
        ('kind = "door", ', "", "open way takes no"),
        ('key = "key"', 'key = "keys"', "Did you mean key"),
        (", goal = true", "", "no goal"),
        ('zone = "B"', 'zone = "B", after = ["fire"]', "in a circle"),
        ('"read"', '"other"', "no difficulty of its own"),
        ('"E", "D"]', '"E"]', "cannot walk from E to C"),
        ('"E", "D"]', '"E", "D"], skills = { track = 9 }', "from 1 to 5"),
        ("The Fort", "The \\u001b Fort", "control character"),
    ],
)
def test_a_faulty_site_is_refused_with_the_cause(old, new, refusal):
    with pytest.raises(Refused, match=f"(?s)fort.toml.*{refusal}"):
        site_of(FORT.replace(old, new))


@pytest.mark.parametrize(
    "line",
    [
        "Ann: go D roll 7",
        "ANN : Go to the office, roll 7.",
        "# hi\nTurn 1\n- **Ann**: go d roll 7 # up",
    ],
)
def test_an_order_is_read_however_it_is_typed(line):
    assert Stage("B").orders(line) == (Order("Ann", Verb.GO, "D", (7,)),)


def test_the_pages_caption_of_an_order_is_read_as_that_order():
    places = [party_at(zone) for zone in "ABDE"] + [Stage(automatic=False)]
    for stage, side in [(one, side) for one in places for side in to_order(one.raid)]:
        report = view(stage.raid, RULES, side)
        for order in (one.order for one in report.choices if one.order.verb is not Verb.DO):
            at = stage.ann.zone if side is Side.RAIDERS else ""
            typed = f"{order.figure}: {caption(order, report.site, at)}"
            assert stage.orders(typed, side) == (order,)


def test_a_name_may_hold_a_colon_or_a_hash():
    stage = Stage(raiders=[Figure("#1", "Albion"), Figure("#1: Bo", "Albion")])
    assert [order.figure for order in stage.orders("#1: Bo: go A\n#1: wait")] == ["#1: Bo", "#1"]


def test_every_faulty_order_is_refused_on_its_line():
    with pytest.raises(Refused) as refused:
        Stage("B").orders("Ann: go\nAn: hide\nAnn: go D roll 11\nAnn: hide\nAnn: listen\nAnn waits")
    causes = ["takes a zone", "Did you mean Ann", "1 to 10", "two orders", "not an order"]
    assert [problem.line for problem in refused.value.problems] == [1, 2, 3, 5, 6]
    assert all(c in p.message for c, p in zip(causes, refused.value.problems, strict=True))
    with pytest.raises(Conflict, match="turn 1 is open"):
        Stage().orders("turn 2\nAnn: wait")
    with pytest.raises(Refused, match="no orders here"):
        Stage().orders("\n")


def test_a_bundled_site_can_be_copied_and_checked(arcani):
    names = [site["name"] for site in arcani("raid sites --json").json["sites"]]
    assert (names[0], len(names)) == ("mill", 9)
    for name in names:
        copy = arcani("raid sites --toml", name.upper()).out
        assert arcani("raid sites -", stdin=copy).out == arcani("raid sites", name).out
    assert "Did you mean mill" in arcani("raid sites mil", status=2).err


def test_odds_gives_the_chance_and_the_route(arcani, database):
    sample_roster(database, "rifles")
    found = arcani("raid odds --site Mill --roster rifles --json --figure", "sergeant mudlark").json
    assert Fraction(9, 10) < Fraction(found["chances"]["success"]) < 1
    assert found["route"][0]["success"] == found["chances"]["success"]
    assert {"go E", "do case", "leave"} < {step["order"] for step in found["route"]}


def test_odds_counts_a_figure_who_is_named_twice_once(arcani, database):
    sample_roster(database, "rifles")
    twice = ("Drummer Pip", "--figure", "drummer pip")
    assert "Pip alone" in arcani("raid odds --site Mill --roster rifles --figure", *twice).out


def test_a_site_with_no_task_has_no_heading_for_them(arcani):
    assert "TASKS" not in arcani("raid sites pickets").out


def test_a_single_check_takes_a_modifier(arcani, database):
    found = arcani("odds action hide --modifier -2 --json").json
    assert found["chances"]["success"] == "3/10"
    assert found["steps"][-1]["text"] == "Darkness, cover or the like: −2"
    assert "from -20 to 20" in arcani("odds action hide --modifier 21", status=2).err
    sample_roster(database, "rifles")
    made = arcani("roster check rifles --roll 4 --modifier 2 --json", "Rifleman Owl", "hide").json
    assert made["success"]
