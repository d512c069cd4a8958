"""I64 under edition 3: a raid that is played at once moves the chances of its mission."""

from fractions import Fraction
from itertools import product

import pytest

from arcani.analysis.raids.missions import Outlook, swayed_outlook
from arcani.analysis.raids.solver import Prospect
from arcani.chance.odds import Chance, Origin, percent
from arcani.intrigue import Health, Name
from arcani.intrigue.checking import preview
from arcani.intrigue.orders.train import Train
from arcani.intrigue.sway import Chances, Par, Sway
from tests.intrigue.stage import HIT, LATEST_RULES, Game, Watched

ANSA = Name("Franks", "Ansa")
PAR = Par(goal=50, unseen=50, caught=25)
CLEAN = Sway(ANSA, True, "unseen", PAR)
RAID = "Ansa: poison Edeco", "Franks: raid Ansa"
PEOPLE = "Franks/Ansa agent Cambrai 5", "Huns/Edeco duke Worms", "Huns/Scottas agent Worms 5"


def stage(*more, **setting):
    return Game(*PEOPLE, *more, rules=LATEST_RULES, **setting)


def met(raids, *more):
    """The success, cornering and escape that the turn rolled against, in percent."""
    dice = Watched({"success": False, "cornered": True, "escape": True})
    stage().play(*RAID, *more, dice=dice, raids=raids)
    return tuple(100 * dice.chances[roll] for roll in Chances._fields)


def test_i64_unplayed_it_is_a_plain_mission_of_the_same_turn():
    assert met([]) == (35, 35, 45)
    game = stage().play(*RAID, dice=HIT)
    assert (game["Edeco"].health, game.world.plots) == (Health.LIGHT, ())
    assert game.told("Franks", "raid-over") == [{"agent": "Ansa", "played": False}]


@pytest.mark.parametrize(
    ("goal", "ending", "chances"),
    [(True, "unseen", (50, 25, 45)), (True, "fled", (50, 45, 55)), (False, "caught", (20, 45, 35))],
)
def test_i64_the_turn_rolls_the_chances_that_the_player_is_shown(goal, ending, chances):
    sway, game = Sway(ANSA, goal, ending, PAR), stage()
    assert met([sway]) == chances
    mission, _ = preview(game.view("Franks"), game.orders(*RAID), sway)
    assert tuple(100 * chance.value for chance in mission.odds.chances.values()) == chances
    assert mission.odds.outcomes["Poisons and is cornered"] * 10_000 == chances[0] * chances[1]


def test_i64_it_meets_this_turns_guard_and_gains_no_more_than_it_stakes():
    guard = "Scottas: guard Edeco"
    ways = [], [CLEAN], [Sway(ANSA, False, "unseen", PAR)]
    assert [met(raids, guard)[0] for raids in ways] == [5, 10, 0]


def test_i64_the_victim_learns_just_what_a_rolled_mission_would_tell():
    rolled = stage().play(RAID[0], dice=HIT)
    raided = stage().play(*RAID, dice=HIT, raids=[Sway(ANSA, True, "caught", PAR)])
    assert vars(raided.view("Huns")) == vars(rolled.view("Huns"))


def test_i64_overspending_cannot_call_him_back():
    (fee,) = (one.fee for one in preview(stage().view("Franks"), stage().orders(RAID[0])))
    game = stage("Franks/Abbo agent Cambrai 1", gold=fee)
    game.play(*RAID, given=[Train(Name("Franks", "Abbo"))], dice=HIT, raids=[CLEAN])
    assert [facts["character"] for facts in game.told("Franks", "unpaid")] == ["Abbo"]


@pytest.mark.parametrize("par", [PAR, Par(35, 12, 48), Par(68, 81, 11), Par(100, 100, 0)])
def test_i64_the_best_play_gives_the_charts_chances_and_no_play_gains_much(par):
    usual = Prospect(
        success=percent(par.goal), gets_out=1 - percent(par.caught), unseen=percent(par.unseen)
    )
    for points in product((0, 1, 5, 35, 95, 100), (0, 5, 57, 100), (35, 90)):
        chances = Chances(*(Chance.of(percent(one), "", Origin.HOUSE) for one in points))
        chart = Outlook.of(chances)
        played = swayed_outlook(ANSA, chances, LATEST_RULES, par, usual)
        assert max(abs(a - b) for a, b in zip(played, chart, strict=True)) < Fraction(1, 100)
        for ending in ("unseen", "fled", "caught"):
            best = Outlook.of(Sway(ANSA, True, ending, par).applied_to(chances, LATEST_RULES))
            assert best.success <= chart.success + percent(15)
            assert best.cornered >= chart.cornered - percent(10)
            assert best.killed >= chart.killed - percent(10)
