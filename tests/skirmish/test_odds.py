"""The odds against an independent oracle, and against the dice that are really thrown."""

import subprocess
import sys
from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest
from icepool import d10

from arcani.chance import KeyedDice, Throw
from arcani.errors import Refused
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.skirmish import Attempt, Figure, Wounds, action_odds
from arcani.skirmish.attempts import checks_for
from arcani.skirmish.odds import best_for, figure_odds
from arcani.skirmish.rolling import roll_checks, succeeded
from tests.skirmish.conftest import TOBB, figure

RULES = skirmish_rules()
SPY = Figure("Spy", "Albion", skills={"bluff": 3, "speak:Ferach": 2, "agility": 5})


def oracle(difficulty, bonus):
    return icepool.map(lambda face, score: face != 1 and face + bonus >= score, d10, difficulty)


def test_every_check_agrees_with_icepool():
    for difficulty, skill, hurt in product([*range(1, 18), "random"], range(6), [False, True]):
        expected = oracle(d10 if difficulty == "random" else difficulty, skill - 2 * hurt)
        odds = action_odds(RULES, "hide", skill=skill, difficulty=difficulty, heavily_wounded=hurt)
        assert odds["success"].value == expected.probability(True), (difficulty, skill, hurt)
        assert sum(odds.outcomes.values()) == 1


def test_every_foreign_bluff_agrees_with_icepool():
    for speak, bluff in product(range(1, 6), range(6)):
        odds = action_odds(RULES, "bluff", skill=bluff, speak=speak, heavily_wounded=True)
        assert odds["success"].value == (oracle(8, speak) & oracle(10, bluff)).probability(True)
        assert sum(odds.outcomes.values()) == 1


@pytest.mark.parametrize(
    ("attempt", "dice"),
    [
        (Attempt("climb"), 1),
        (Attempt("bluff", language="Ferach"), 2),
        (Attempt("other", difficulty="random", skill="bluff"), 2),
        (Attempt("bluff", language="Ferach", difficulty="random"), 3),
    ],
)
def test_the_chance_shown_is_the_share_of_all_throws_that_succeed(attempt, dice):
    checks = checks_for(SPY, attempt, RULES)
    throws = product(range(1, 11), repeat=dice)
    wins = sum(succeeded(roll_checks(checks, faces, None, RULES)) for faces in throws)
    assert Fraction(wins, 10**dice) == figure_odds(SPY, attempt, RULES)["success"].value


def assert_near(wins, trials, chance):
    assert abs(wins - trials * chance) < 3.5 * sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(
    "attempt", [Attempt("bluff", language="Ferach"), Attempt("other", difficulty="random")]
)
def test_seeded_rolls_match_the_odds_shown(attempt):
    dice, checks, trials = KeyedDice(b"seed"), checks_for(SPY, attempt, RULES), 10_000

    def trial(number):
        return roll_checks(checks, (), lambda why: dice.roll(10, Throw(number, "", "", why)), RULES)

    wins = sum(succeeded(trial(number)) for number in range(trials))
    assert_near(wins, trials, figure_odds(SPY, attempt, RULES)["success"].value)


def test_a_stored_rosters_dice_match_the_odds_shown(rifles):
    attempt, trials = Attempt("bluff", language="Ferach"), 300
    entries = [rifles.check(TOBB, attempt) for _ in range(trials)]
    chance = figure_odds(figure(rifles, TOBB), attempt, RULES)["success"].value
    assert_near(sum(entry.success for entry in entries), trials, chance)
    assert {entry.checks[0].roll for entry in entries} == set(range(1, 11))


def test_each_step_has_its_origin():
    odds = action_odds(RULES, "hide", skill=2, heavily_wounded=True)
    assert [(str(step.value), step.origin) for step in odds["success"].steps] == [
        ("1/2", "house"),
        ("7/10", "book"),
        ("1/2", "reading"),
    ]


@pytest.mark.parametrize(
    ("action", "how", "words"),
    [
        ("clmb", {}, "Did you mean climb?"),
        ("climb", {"skill": 6}, "from 0 to 5"),
        ("climb", {"skill": -1}, "from 0 to 5"),
        ("climb", {"difficulty": "0"}, "not a difficulty"),
        ("climb", {"difficulty": "-4"}, "not a difficulty"),
        ("climb", {"difficulty": "9" * 5000}, "not a difficulty"),
        ("climb", {"difficulty": "hrad"}, "hard"),
        ("climb", {"speak": 1}, "takes no Speak check"),
        ("bluff", {"speak": 0}, "level 1 or more"),
    ],
)
def test_a_wrong_question_is_refused_with_what_would_be_right(action, how, words):
    with pytest.raises(Refused, match=words):
        action_odds(RULES, action, **how)


def test_the_best_for_an_action_come_first_and_the_unable_not_at_all():
    figures = [
        Figure("Unskilled", "Albion"),
        Figure("Shaken", "Ferach", shaken=True),
        Figure("Dead", "Ferach", wounds=Wounds.DEAD),
        SPY,
        Figure("Native", "Ferach"),
    ]
    ranked = best_for(figures, Attempt("bluff", language="Ferach"), RULES)
    assert [figure.name for figure in ranked] == ["Spy", "Native", "Shaken"]


def test_the_odds_of_an_action_load_no_heavy_library():
    program = (
        "import sys; from arcani.cli.main import app;"
        "app(['odds', 'action', 'climb'], standalone_mode=False);"
        "print({'rich', 'pydantic', 'sqlalchemy', 'fastapi'} & sys.modules.keys())"
    )
    out = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], encoding="utf-8")
    assert "Success: 50%" in out
    assert out.endswith("set()\n")
