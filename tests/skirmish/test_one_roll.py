"""One action with no roster, and the everyday words for actions."""

from pathlib import Path

import pytest

from arcani.chance import DiceGiven
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.skirmish import ActionQuestion, roll_action
from arcani.skirmish.everyday import _ACTIONS
from arcani.skirmish.spelling import parse_action

RULES = skirmish_rules()


@pytest.mark.parametrize("action", ["climb", "pick-lock"])
@pytest.mark.parametrize("skill", [0, 5])
def test_as_many_faces_succeed_as_the_odds_say(action, skill):
    question = ActionQuestion(RULES, action, skill, heavily_wounded=True)
    passes = sum(roll_action(question, DiceGiven([face])).success for face in range(10))
    assert passes == 10 * question.odds()["success"].value


@pytest.mark.parametrize(
    ("options", "success", "shaken"),
    [
        ("climb --roll 8", True, False),
        ("climb --skill 5 --roll 1", False, True),
        ("safe --roll 0", True, False),
        ("bluff --speak 1 --roll 6", False, False),
        ("bluff --speak 1 --roll 7 --roll 10", True, False),
        ("other --difficulty random --roll 4 --roll 4", True, False),
    ],
)
def test_real_dice_settle_it(arcani, options, success, shaken):
    rolled = arcani(f"roll action {options} --json").json
    assert (rolled["success"], rolled["shaken"]) == (success, shaken)


def test_a_missing_die_is_asked_for_and_a_rolled_difficulty_is_kept(arcani):
    refused = arcani("roll action bluff --skill 2 --speak 1 --roll 7", status=2)
    assert "Bluff: throw a D10. He needs 8" in refused.err
    options = "roll action other --difficulty random --seed 3"
    score = arcani(f"{options} --json").json["dice"][0]["face"]
    assert f"with --difficulty {score} --roll N." in arcani(f"{options} --real-dice", status=2).err


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("safe", "pick-lock"),
        ("Open a Safe", "pick-lock"),
        ("sneak", "move-silently"),
        ("sneak into a town", "move-silently"),
        ("climb the cliff", "climb-cliff"),
        ("eavesdrop", "listen"),
    ],
)
def test_everyday_words_lead_to_the_action(words, key):
    assert parse_action(words, RULES).key == key


def test_every_everyday_word_means_an_action_and_hides_none():
    assert {word: parse_action(word, RULES).key for word in _ACTIONS} == _ACTIONS


def test_a_clubs_own_action_wins_and_a_loose_phrase_gets_only_a_hint(arcani):
    Path("club.toml").write_text("[skirmish.actions.sneak]\ndifficulty = 3\n")
    assert arcani("odds action sneak --rules club.toml --json").json["title"] == "Sneak"
    assert "Did you mean pick-lock?" in arcani("roll action 'blow the safe'", status=2).err
