"""One test or more for each rule of Skirmish, and for each worked example of *New Actions*."""

from fractions import Fraction

import pytest

from arcani.chance import Origin, ScriptedDice
from arcani.errors import Refused
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.referee.rosters.roster import Rosters
from arcani.skirmish import Attempt, Wounds, action_odds
from arcani.skirmish.rolling import Belief
from tests.skirmish.conftest import GRUBB, SNAGG, TOBB, figure

RULES = skirmish_rules()
FOREIGN_BLUFF = Attempt("bluff", language="Ferach")


def chance(action, **how):
    return action_odds(RULES, action, **how)["success"].value


def test_example_an_orc_rifleman_throws_8_and_climbs_a_wall_at_6(rifles):
    rifles.add("Orc Rifleman")
    (check,) = rifles.check("Orc Rifleman", "climb", [8]).checks
    assert (check.roll, check.total, check.difficulty, check.success) == (8, 8, 6, True)


def test_example_a_level_3_skill_costs_3_points(rifles):
    rifles.add("Acrobat", {"agility": 3}, points=5)
    assert figure(rifles, "Acrobat").points == 2


def test_example_agility_3_adds_3_to_jumping_a_gap(rifles):
    (check,) = rifles.check(GRUBB, "jump-gap", [3]).checks
    assert (check.total, check.success) == (6, True)


@pytest.mark.parametrize("language", ["Catalucian", "Al-Garvey", "Albion", "Ferach"])
def test_example_the_languages_of_catalucia_can_be_learned_later(rifles, language):
    rifles.add("Dwarf", language="Krautian")
    rifles.learn("Dwarf", f"speak:{language}")
    assert figure(rifles, "Dwarf").skills == {f"speak:{language}": 1}


@pytest.mark.parametrize(
    ("action", "skill", "needs", "origin", "physical", "shakes"),
    [
        ("climb", "agility", 6, "book", True, True),
        ("climb-cliff", "agility", 8, "book", True, True),
        ("jump-down", "agility", 6, "book", True, True),
        ("jump-gap", "agility", 6, "book", True, True),
        ("disguise", "disguise", 10, "book", False, False),
        ("bluff", "bluff", 10, "book", False, False),
        ("listen", "listen-observe", 6, "book", False, False),
        ("spot", "listen-observe", 8, "book", False, False),
        ("pick-lock", "pick-locks", 10, "book", False, False),
        ("move-silently", "evade", 8, "house", True, False),
        ("hide", "evade", 6, "house", True, False),
        ("read:Ferach", "read:Ferach", 10, "house", False, False),
        ("speak:Ferach", "speak:Ferach", 8, "house", False, False),
        ("track", "track", 8, "house", False, False),
    ],
)
def test_the_table_of_actions(rifles, action, skill, needs, origin, physical, shakes):
    rifles.add("Orc", {skill: 1})
    rifles.amend("Orc", wounds="heavy")
    (check,) = rifles.check("Orc", action, [2]).checks
    assert (check.difficulty, check.total) == (needs, 1 if physical else 3)
    assert figure(rifles, "Orc").shaken == shakes
    assert action_odds(RULES, action)["success"].steps[0].origin == origin


def test_s1_the_difficulty_itself_succeeds_and_one_less_fails(rifles):
    assert [rifles.check(TOBB, "hide", [face]).success for face in (5, 6)] == [False, True]


def test_s1_a_figure_may_try_what_he_has_no_skill_in(rifles):
    assert rifles.check(GRUBB, "pick-lock", [10]).success


def test_s1_a_natural_1_always_fails(rifles):
    entry = rifles.check(GRUBB, Attempt("climb", difficulty=2), [1])
    assert (entry.checks[0].total, entry.success) == (4, False)
    assert "a natural 1 always fails" in entry.text
    assert chance("climb", skill=5) == Fraction(9, 10)


def test_s1_a_natural_10_is_nothing_special(rifles):
    assert not rifles.check(SNAGG, Attempt("climb", difficulty=9), [10]).success
    assert chance("bluff", difficulty=11) == 0


@pytest.mark.parametrize(("wounds", "total"), [("none", 8), ("light", 8), ("heavy", 6)])
def test_s2_only_a_heavy_wound_takes_2_off_a_physical_action(rifles, wounds, total):
    rifles.amend(GRUBB, wounds=wounds)
    assert rifles.check(GRUBB, "climb", [5]).checks[0].total == total


def test_s3_a_skill_adds_nothing_to_other_actions(rifles):
    assert rifles.check(GRUBB, "hide", [5]).checks[0].total == 5


def test_s3_level_5_is_the_highest(rifles):
    rifles.add("Master", {"track": 5}, points=9)
    with pytest.raises(Refused, match=r"the highest \(S3\)"):
        rifles.learn("Master", "track")
    with pytest.raises(Refused, match=r"from 1 to 5, not 6 \(S3\)"):
        rifles.add("Grandmaster", {"track": 6}, points=9)


def test_s3_a_figure_may_have_any_number_of_skills(rifles):
    skills = ["agility", "disguise", "bluff", "listen-observe", "pick-locks", "evade", "track"]
    rifles.add("Jack", dict.fromkeys(skills, 1), points=7)
    assert list(figure(rifles, "Jack").skills) == skills


def test_s4_raising_level_3_to_4_costs_1(rifles):
    rifles.finish("won")
    rifles.learn(GRUBB, "agility")
    assert (figure(rifles, GRUBB).skills, figure(rifles, GRUBB).points) == ({"agility": 4}, 1)


def test_s4_no_points_buy_nothing(rifles):
    with pytest.raises(Refused, match=r"none left \(S4\)"):
        rifles.learn(GRUBB, "agility")


def test_s5_a_new_figure_has_3_points_and_keeps_what_he_does_not_spend(rifles):
    with pytest.raises(Refused, match=r"starts with 3 \(S5\)"):
        rifles.add("Greedy", {"agility": 2, "evade": 2})
    rifles.add("Thrifty", {"agility": 1})
    rifles.finish("lost")
    assert figure(rifles, "Thrifty").points == 3


def test_s5_a_roster_may_set_its_own_starting_points(rosters):
    guards = rosters.create("Guards", RULES.for_roster(points=6))
    guards.add("Guard")
    assert figure(guards, "Guard").points == 6


@pytest.mark.parametrize(("result", "points"), [("won", 2), ("lost", 1), ("drawn", 1)])
def test_s6_a_scenario_earns_points_for_those_who_took_part(rifles, result, points):
    rifles.finish(result, [GRUBB, GRUBB.upper()])
    assert (figure(rifles, GRUBB).points, figure(rifles, TOBB).points) == (points, 0)


@pytest.mark.parametrize("took_part", [None, [GRUBB, TOBB]])
def test_s6_the_dead_gain_nothing(rifles, took_part):
    rifles.amend(GRUBB, wounds="dead")
    rifles.finish("won", took_part)
    assert (figure(rifles, GRUBB).points, figure(rifles, TOBB).points) == (0, 2)


def test_s7_each_language_is_a_skill_of_its_own(rifles):
    totals = [rifles.check(TOBB, f"read:{x}", [5]).checks[0].total for x in ("ferach", "Albion")]
    assert totals == [6, 5]


def test_s7_read_is_chosen_at_creation_and_can_be_raised_later(rifles):
    rifles.add("Clerk", {"read:Krautian": 1})
    rifles.learn("Clerk", "read:krautian")
    assert figure(rifles, "Clerk").skills == {"read:Krautian": 2}
    with pytest.raises(Refused, match=r"only when a figure is created \(S7\)"):
        rifles.learn("Clerk", "read:Ferach")


def test_s8_any_language_at_creation_but_later_only_a_local_one_or_one_he_has(rifles):
    rifles.add("Linguist", {"speak:Krautian": 1})
    rifles.learn("Linguist", "speak:Krautian")
    assert figure(rifles, "Linguist").level("speak:Krautian") == 2
    with pytest.raises(Refused, match=r"must be local: Catalucian, .* \(S8\)"):
        rifles.learn("Linguist", "speak:Witchlandic")


def test_s8_a_roster_names_the_languages_of_its_campaign(rosters):
    north = rosters.create("North", RULES.for_roster(local=["Witchlandic"]))
    north.add("Scout")
    north.learn("Scout", "speak:witchlandic")
    with pytest.raises(Refused, match=r"\(S8\)"):
        north.learn("Scout", "speak:Ferach")


@pytest.mark.parametrize("waived", [False, True])
def test_s9_he_cannot_bluff_in_a_language_that_he_does_not_speak(rifles, waived):
    with pytest.raises(Refused, match=r"speak:Ferach \(S9\)"):
        rifles.check(GRUBB, Attempt("bluff", language="Ferach", waive_speak=waived))


def test_s9_a_foreign_bluff_is_a_speak_check_and_then_a_bluff_check(rifles):
    entry = rifles.check(TOBB, FOREIGN_BLUFF, [7, 8])
    assert [(c.action, c.total) for c in entry.checks] == [("speak", 8), ("bluff", 10)]
    assert entry.success
    assert chance("bluff", skill=2, speak=1) == Fraction(4, 10) * Fraction(3, 10)


def test_s9_if_speak_fails_the_bluff_fails_unrolled(rifles):
    entry = rifles.check(TOBB, FOREIGN_BLUFF, [6, 10])
    assert ([c.action for c in entry.checks], entry.success) == (["speak"], False)


def test_s9_the_players_may_waive_the_speak_check(rifles):
    entry = rifles.check(TOBB, Attempt("bluff", language="Ferach", waive_speak=True), [8])
    assert ([c.action for c in entry.checks], entry.success) == (["bluff"], True)


def test_s9_his_own_language_takes_no_check(rifles):
    bluff = rifles.check(GRUBB, Attempt("bluff", language="albion"), [10])
    assert [check.action for check in bluff.checks] == ["bluff"]
    speech = rifles.check(GRUBB, "speak:Albion")
    assert (speech.checks, speech.success) == ((), True)


@pytest.mark.parametrize(
    ("name", "score"), [("easy", 4), ("average", 6), ("hard", 8), ("Very Hard", 10)]
)
def test_s10_named_difficulties_are_house_numbers(name, score):
    (step,) = action_odds(RULES, "other", difficulty=name)["success"].steps
    assert (step.value, step.origin) == (Fraction(11 - score, 10), Origin.HOUSE)


def test_s10_another_action_needs_a_difficulty(rifles):
    with pytest.raises(Refused, match=r"no difficulty of its own \(S10\)"):
        rifles.check(GRUBB, "other")


def test_s10_a_difficulty_may_be_rolled_by_arcani_or_by_a_player(database, rifles):
    scripted = Rosters(database, ScriptedDice({"difficulty": 9, "other": 4})).open("Rifles")
    attempt = Attempt("other", difficulty="random")
    made = [scripted.check(GRUBB, attempt, rolls).checks[0] for rolls in ([], [7], [3, 7])]
    assert [(check.difficulty, check.roll) for check in made] == [(9, 4), (9, 7), (3, 7)]


def test_s10_the_players_say_which_skill_applies_and_whether_it_is_physical(rifles):
    def total(**how):
        return rifles.check(SNAGG, Attempt("other", difficulty=6, **how), [5]).checks[0].total

    assert (total(), total(skill="Pick Locks"), total(physical=True)) == (5, 7, 3)


def test_s11_a_wall_is_6_a_cliff_is_8_and_any_check_may_take_another_difficulty():
    chances = chance("climb"), chance("climb-cliff"), chance("pick-lock", difficulty=3)
    assert chances == (Fraction(1, 2), Fraction(3, 10), Fraction(4, 5))


def test_s12_only_the_players_clear_shaken_and_wounds(rifles):
    rifles.check(SNAGG, "climb", [2])
    rifles.check(SNAGG, "climb", [10])
    rifles.finish("won")
    assert (figure(rifles, SNAGG).shaken, figure(rifles, SNAGG).wounds) == (True, Wounds.HEAVY)
    rifles.amend(SNAGG, shaken=False, wounds="Light")
    assert (figure(rifles, SNAGG).shaken, figure(rifles, SNAGG).wounds) == (False, Wounds.LIGHT)


def test_s12_the_dead_neither_act_nor_learn_nor_heal(rifles):
    rifles.amend(SNAGG, wounds="dead")
    rifles.heal()
    with pytest.raises(Refused, match="is dead and cannot act"):
        rifles.check(SNAGG, "hide")
    with pytest.raises(Refused, match="is dead and cannot learn"):
        rifles.learn(SNAGG, "evade")


@pytest.mark.parametrize(
    ("present", "face", "belief"),
    [
        (True, 6, Belief.SOMEONE),
        (True, 5, Belief.NOBODY),
        (False, 6, Belief.NOBODY),
        (False, 1, Belief.NOBODY),
    ],
)
def test_s13_a_blind_check_tells_only_what_he_believes(rifles, present, face, belief):
    entry = rifles.check_blind(GRUBB, "listen", present=present, rolls=[face])
    assert (entry.belief, entry.checks, entry.success) == (belief, (), None)


def test_s13_only_listen_and_spot_can_be_blind(rifles):
    with pytest.raises(Refused, match=r"\(S13\)"):
        rifles.check_blind(GRUBB, "climb", present=True)
