"""Each rule for a party, a load and a sentry who is down, by example."""

from dataclasses import replace
from fractions import Fraction

import pytest

from arcani.chance.dice import ScriptedDice
from arcani.errors import Refused
from arcani.raid.alarm import Alarm
from arcani.raid.checking import to_order
from arcani.raid.ending import aftermath, dawning, roll_fight
from arcani.raid.state import FigureStatus, Phase, Side
from arcani.raid.view import view
from arcani.store.rules import dump_raid, load_raid
from arcani.text.raids.views import time_warning
from tests.raid.stage import ANN, BOB, CAMP, CID, FORT, RULES, Stage, party_at, site_of

HELP = "\nBob: help Ann\nCid: help Ann"


def zones(stage):
    return "".join(raider.zone or "-" for raider in stage.raid.raiders)


def beside_guy(site=FORT, **options):
    """The party, hidden in the Shed as Guy stands there."""
    return party_at("B", "B", site=site, **options).play()


def felled(site=FORT, **options):
    return beside_guy(site, **options).play("Ann: knock out guy roll 9")


def test_r16_helpers_follow_in_file_on_their_leaders_check():
    stage = party_at("A", "E").play("Ann: go B" + HELP)
    assert (zones(stage), stage.needs()) == ("BBB", {"Move silently": 9})
    assert party_at("A", "E").play("Ann: go B\nBob: help Ann").needs()["Move silently"] == 8


def test_r16_they_enter_and_leave_together():
    stage = Stage(raiders=[ANN, BOB, CID]).play("Ann: go A" + HELP)
    assert zones(stage) == "AAA"
    assert stage.play("Ann: leave" + HELP).raid.phase is Phase.OVER


@pytest.mark.parametrize(("dice", "where"), [("9 9", "CCC"), ("9 7", "AAA")])
def test_r16_one_man_talks_them_all_through_a_gate(dice, where):
    assert zones(party_at("A", "E").play(f"Ann: go C roll {dice}" + HELP)) == where


def test_r16_a_leg_up_adds_once_and_leaves_the_helpers_below():
    stage = party_at("B", "E").play("Bob: go D roll 3\nAnn: help Bob\nCid: help Bob")
    assert (zones(stage), stage.needs()["Climb a wall"]) == ("BDB", 3)


def test_r16_a_helpers_helper_follows_too_and_two_who_help_each_other_keep_watch():
    assert zones(party_at("A", "E").play("Ann: go B\nBob: help Ann\nCid: help Bob")) == "BBB"
    circle = party_at("A", "E").play("Ann: help Bob\nBob: help Ann\nCid: help Ann")
    assert circle.told()[:3] == ["watches"] * 3


def test_r16_nobody_helps_from_another_zone():
    with pytest.raises(Refused, match="cannot"):
        Stage("B", raiders=[ANN, BOB]).play("Bob: help Ann")


def test_r16_a_group_meets_one_spot_and_is_hidden_only_if_all_are():
    def spots(script):
        return [
            d.needs for d in party_at("C", "C").play("", script).played.dice if d.figure == "Guy"
        ]

    assert spots({"hide": 10}) == [8]
    assert spots({"hide": 10, "Cid: hide": 1}) == [3]


def test_r16_helpers_hide_on_their_leaders_check():
    stage = party_at("C", "C").play("Ann: hide" + HELP, {"Ann: hide": 7})
    assert (stage.needs(), stage.told()[:3]) == ({"Hide": 7, "Spot": 8}, ["hides"] * 3)


def test_r16_they_dress_together_and_pass_on_their_leaders_check():
    stage = party_at("B", "C").play("Ann: disguise" + HELP)
    stage.play("Ann: go C" + HELP, {"Ann: disguise": 10, "spot Ann": 10, "spot Bob": 10})
    assert (zones(stage), list(stage.needs())) == ("CCC", ["Disguise"])


def test_r16_a_man_in_his_own_clothes_cannot_follow_one_in_disguise():
    stage = party_at("B", "E").play("Ann: disguise").play("Ann: go C" + HELP)
    assert zones(stage) == "CBB"


def test_r17_the_best_lookout_in_reach_takes_his_skill_off_spot():
    def spot(orders):
        return party_at("B", "C").play("Ann: go C\n" + orders).needs()["Spot"]

    assert [spot(""), spot("Bob: watch"), spot("Bob: watch\nCid: keep watch")] == [3, 5, 7]


def test_r17_a_rope_opens_the_way_that_he_has_just_crossed_but_not_to_runners():
    stage = party_at("B", "F").play("Ann: go D roll 9").play("Ann: rope B")
    with pytest.raises(Refused, match="cannot"):
        stage.play("Bob: run E")
    assert zones(stage.play("Bob: go D\nCid: help Bob")) == "DDD"
    with pytest.raises(Refused, match="cannot"):
        party_at("B", "F").play("Ann: rope D")


def test_r17_a_stone_draws_a_sentry_to_where_it_fell():
    stage = Stage("A", "CCD").play("Ann: distract B", {"listen Ann: stone": 6})
    assert (stage.raid.alarm, stage.guy.heading) == (Alarm.WARY, "B")
    assert stage.play().guy.zone == "B"


def test_r18_only_a_sentry_in_his_own_zone_can_be_struck():
    with pytest.raises(Refused, match="cannot"):
        party_at("B", "C").play().play("Ann: knock-out Guy")


def test_r18_helpers_hold_him_and_his_quality_tells():
    veteran = FORT.replace('name = "Guy"', 'name = "Guy", quality = "veteran"')
    assert beside_guy().play("Bob: knock-out Guy").needs()["Knock out"] == 8
    stage = beside_guy(veteran).play("Ann: knock-out Guy" + HELP)
    assert stage.needs()["Knock out"] == 8 - 2 - 4 + 2
    assert stage.needs()["Spot"] == 8 - 5 + 4 - 1 - 2  # exposed, dark cover, wary and veteran


def test_r18_a_failed_blow_is_loud():
    stage = beside_guy().play("Ann: knock-out Guy roll 2")
    assert (stage.raid.alarm, stage.raid.progress.down) == (Alarm.WARY, ())
    assert "commotion" in stage.told(Side.SENTRIES)


def test_r18_a_second_blow_at_a_fallen_man_is_not_struck():
    stage = beside_guy().play("Ann: knock-out Guy roll 9\nBob: knock-out Guy roll 1")
    assert (stage.raid.alarm, len(stage.raid.progress.lying)) == (Alarm.CALM, 1)


def test_r18_a_man_who_is_down_notices_nothing_and_may_wake_from_the_next_turn():
    stage = beside_guy().play("Ann: knock-out Guy roll 9", {"wakes": True, "missed": True})
    assert (stage.raid.progress.down, stage.raid.alarm) == (("Guy",), Alarm.CALM)
    assert "Spot" not in stage.needs()
    stage.play("", {"wakes": True})
    assert (stage.raid.progress.lying, stage.raid.alarm, stage.guy.zone) == ((), Alarm.WARY, "B")


def test_r18_a_man_who_is_carried_does_not_wake_but_may_be_missed():
    stage = felled().play("Ann: carry Guy", {"wakes": True, "missed": True})
    assert (stage.ann.load.name, stage.guy.missed, stage.raid.alarm) == ("Guy", True, Alarm.WARY)


def test_r18_a_sentry_who_finds_him_brings_him_round():
    pair = FORT.replace('"D"] }]\n', '"D"] }, { name = "Hal", round = ["C", "C", "C", "B"] }]\n')
    stage = felled(pair).play("", {"spot Guy": 7})
    assert ("found" in stage.told(), stage.raid.progress.down) == (True, ())


def test_r18_if_he_raises_the_alarm_with_nobody_inside_there_is_no_fight():
    stage = Stage("A", "A", raiders=[ANN, BOB], wary=True).play()
    stage.play("Ann: knock-out Guy roll 9").play("Ann: leave", {"wakes": True})
    assert (stage.raid.alarm, stage.raid.phase) == (Alarm.RAISED, Phase.OVER)


def test_r18_the_fight_begins_with_him_where_he_lies():
    pair = FORT.replace('"D"] }]\n', '"D"] }, { name = "Hal", round = ["C"] }]\n')
    stage = felled(pair).play("Ann: carry Guy").play("Ann: go C", {"spot Ann": 10})
    guy = next(one for one in stage.knows(Side.SENTRIES)[0].stands if one.name == "Guy")
    assert (guy.zone, guy.down) == ("C", True)


def test_r19_one_bearer_is_noisier_and_must_rest_and_cannot_climb():
    stage = felled().play("Ann: carry Guy")
    for order in ("go D", "run F", "do key", "help Bob"):
        with pytest.raises(Refused, match="cannot"):
            stage.play(f"Ann: {order}")
    assert stage.play("Ann: go C").needs()["Move silently"] == 10
    with pytest.raises(Refused, match="cannot"):
        stage.play("Ann: go B")
    assert stage.play().play("Ann: go B").ann.zone == "B"


def test_r19_a_wagon_takes_two_and_three_need_no_rest():
    def hauled(orders):
        stage = party_at("C", site=CAMP).play("Ann: do wagon").play("Ann: go B" + orders)
        return stage.ann.zone, stage.ann.winded

    assert [hauled(""), hauled("\nBob: help Ann"), hauled(HELP)] == [
        ("C", False),
        ("B", True),
        ("B", False),
    ]


def test_r19_a_goal_that_is_put_down_is_whoevers_takes_it_up():
    stage = party_at("C", site=CAMP).play("Ann: do wagon\nBob: do wagon").play("Ann: put down")
    assert not any(raider.has_goal for raider in stage.raid.raiders)
    stage.play("Bob: carry the wagon\nCid: carry the wagon")
    assert [raider.has_goal for raider in stage.raid.raiders] == [False, True, False]


def test_r19_a_load_makes_it_harder_to_get_out_of_a_fight():
    stage = party_at("C", site=CAMP).play("Ann: do wagon")
    fight = roll_fight(replace(stage.raid, phase=Phase.FIGHT), RULES, ScriptedDice({"get-out": 7}))
    assert [die.needs for die in fight.dice] == [11, 7, 7]


def test_r19_one_man_gets_no_wagon_out_of_a_fight():
    raid = replace(Stage("C", site=CAMP).play("Ann: do wagon").raid, phase=Phase.FIGHT)
    fight = roll_fight(raid, RULES, ScriptedDice({"get-out": 10}))
    assert (fight.dice[0].needs, fight.raid.winner) == (7, Side.SENTRIES)


def test_r13_a_sentry_who_is_the_goal_must_be_carried_out():
    stage = felled(FORT.replace('name = "Guy"', 'name = "Guy", goal = true'))
    stage.play("Ann: carry Guy").play("Ann: go A" + HELP).play("Ann: leave" + HELP)
    guy = aftermath(stage.raid, RULES)[-1]
    assert (stage.raid.winner, guy.name, guy.caught) == (Side.RAIDERS, "Guy", True)


def test_r4_a_ford_takes_agility_and_a_slip_is_heard():
    stage = Stage("A", site=CAMP).play("Ann: go B roll 3")
    assert (stage.ann.zone, stage.ann.shaken, stage.needs()["Wade"]) == ("A", False, 4)
    assert stage.play("Ann: go B roll 2").ann.zone == "B"


def test_r10_a_sleeper_hears_only_a_noise_in_his_zone_and_gets_up_at_his_alarm():
    stage = Stage("B", site=CAMP).play("Ann: go C")
    assert (stage.needs(), stage.guy.zone) == ({"Move silently": 8, "Listen": 8}, "C")
    stage.play("Ann: go B").play("Ann: go C", {"listen Ann": 8})
    assert (stage.raid.alarm, stage.guy.heading) == (Alarm.WARY, "")
    assert "Spot" in stage.play().needs()


def test_r10_the_turn_does_not_wait_for_a_player_whose_men_all_sleep():
    assert to_order(Stage(site=CAMP, automatic=False).raid) == (Side.RAIDERS,)
    assert to_order(Stage(site=CAMP, automatic=False, wary=True).raid) == tuple(Side)


def test_r13_each_turn_of_the_range_is_as_likely_to_be_the_last():
    night, lasts = Fraction(1), []
    for turn in range(1, 10):
        lasts.append(night * dawning(site_of(CAMP), turn).value)
        night -= lasts[-1]
    assert lasts == [0] * 5 + [Fraction(1, 4)] * 4
    stage = Stage("A", site=CAMP)
    for _ in range(6):
        stage.play("", {"dawn": True})
    assert (stage.raid.turn, stage.ann.status) == (6, FigureStatus.CAUGHT)


def test_r14_nobody_earns_from_a_raid_that_he_stayed_out_of():
    def points(stage):
        return [one.points for one in aftermath(stage.raid, RULES)]

    assert points(Stage().play("Ann: leave")) == [0, 0]
    assert points(Stage("A", raiders=[ANN, BOB]).play("Ann: leave\nBob: leave")) == [1, 0, 2]


@pytest.mark.parametrize(
    ("turn", "words"),
    [(1, ""), (2, "fit only if dawn holds off until after turn 7"), (5, "no longer fit")],
)
def test_the_raiders_are_warned_when_time_runs_short(turn, words):
    raid = replace(Stage("A", site=CAMP).raid, turn=turn)
    warning = time_warning(view(raid, RULES, Side.RAIDERS))
    assert words in warning
    assert bool(warning) == bool(words)


def test_they_are_warned_of_the_way_out_even_where_the_goal_counts_at_once():
    raid = replace(
        Stage("D", site=FORT.replace("dawn = 9", "dawn = 9\nescape = false")).raid, turn=9
    )
    assert time_warning(view(raid, RULES, Side.RAIDERS)).endswith("still fits, and it counts.")


def test_the_odds_shown_count_the_help_that_is_ordered():
    stage = party_at("B", "E")

    def climb(orders):
        choices = view(stage.raid, RULES, Side.RAIDERS, stage.orders(orders)).choices
        return next(c for c in choices if (c.order.figure, c.order.notation) == ("Bob", "go D"))

    assert (climb("").checks[0].needs, climb("Ann: help Bob").checks[0].needs) == (6, 3)


def test_a_raid_stored_before_these_rules_has_none_of_them():
    stored = dump_raid(RULES)
    for key in ("teamwork", "knock-outs", "second-try", "must-enter"):
        del stored["numbers"][key]
    offered = view(beside_guy().raid, load_raid(stored), Side.RAIDERS).choices
    assert {one.order.verb for one in offered} == {"hide", "listen", "do", "go", "disguise"}
