"""A club's own numbers, languages, skills and actions."""

import json
from fractions import Fraction

import pytest

from arcani.errors import Refused
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.source import Source
from arcani.skirmish import action_odds
from arcani.store.rules import dump_skirmish, load_skirmish
from tests.skirmish.conftest import figure

CLUB = """
[skirmish]
heavy-wound = 3
languages = ["Witchlandic"]

[skirmish.skills.swimming]

[skirmish.actions.swim]
name = "Swim a river"
skill = "swimming"
difficulty = 7
physical = true
shaken = true
failure = "He is swept away."

[skirmish.actions.haggle]
skill = "bluff"
difficulty = "hard"
spoken = true

[skirmish.actions.hide]
difficulty = 5

[skirmish.actions.climb]
difficulty = 6
"""


def club(text=CLUB):
    return skirmish_rules(Source.from_text(text, "club.toml"))


def test_a_club_adds_an_action_a_skill_and_a_language_with_no_code(rosters):
    roster = rosters.create("Marines", club())
    roster.add("Otter", {"swimming": 1})
    roster.learn("Otter", "Swimming")
    roster.learn("Otter", "speak:Witchlandic")
    roster.amend("Otter", wounds="heavy")
    (swim,) = roster.check("Otter", "swim a river", [7]).checks
    assert (swim.total, swim.consequence) == (6, "He is swept away.")
    assert figure(roster, "Otter").shaken
    haggle = roster.check("Otter", "haggle:Witchlandic", [7, 8])
    assert [(c.action, c.success) for c in haggle.checks] == [("speak", True), ("haggle", True)]


def test_what_a_club_changes_is_marked_as_the_clubs_and_what_it_repeats_is_not():
    steps = {key: action_odds(club(), key)["success"].steps[0] for key in ("hide", "climb")}
    assert (steps["hide"].value, steps["hide"].origin) == (Fraction(3, 5), "club")
    assert steps["climb"].origin == "book"


def test_the_die_itself_can_be_changed():
    rules = club("[skirmish]\ndie = 12\nalways-fails = 2")
    assert action_odds(rules, "climb", skill=5)["success"].value == Fraction(10, 12)


def test_a_stored_copy_of_the_rules_is_the_same_in_every_number_and_origin():
    stored = dump_skirmish(club())
    assert dump_skirmish(load_skirmish(json.loads(json.dumps(stored)))) == stored


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        ("skirmish", "heavy-wond = 3", "Did you mean heavy-wound?"),
        ("skirmish", "die = 0", "from 2 to 20"),
        ("skirmish", "die = true", "from 2 to 20"),
        ("skirmish", 'languages = "Ferach"', "a list of names"),
        ("skirmish", "actions = 3", "a table"),
        ("skirmish.actions.swim", "dificulty = 7", "Did you mean difficulty?"),
        ("skirmish.actions.swim", "difficulty = 7.5", "not a difficulty"),
        ("skirmish.actions.swim", 'skill = "agilty"', "Did you mean agility?"),
        ("skirmish.actions.swim", 'physical = "yes"', "true or false"),
        ("skirmish.actions.listen", "shaken = true", "betray the die"),
        ("skirmish.actions.bluff", "blind = true", "cannot be spoken"),
        ("skirmish.actions.speak", 'skill = "bluff"', "always uses the skill speak"),
        ("skirmish.skills.swimming", "name = 4", "words in quotation marks"),
    ],
)
def test_a_fault_is_refused_with_its_line(table, line, words):
    with pytest.raises(Refused, match=f"^club.toml, line 2: .*{words}"):
        club(f"[{table}]\n{line}")
