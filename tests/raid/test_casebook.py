"""Each rule of a raid, by example."""

from dataclasses import replace

import pytest

from arcani.chance.dice import ScriptedDice
from arcani.errors import Conflict, Refused
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.source import Source
from arcani.raid.alarm import Alarm
from arcani.raid.ending import FightResult, aftermath, enter_fight, roll_fight
from arcani.raid.state import FigureStatus, Hurt, Phase, Side, set_up
from arcani.raid.view import view
from arcani.skirmish.figures import Figure, Wounds
from arcani.text.raids.events import history_line
from arcani.text.raids.replays import frames, replay_in_words
from tests.raid.stage import ANN, BOB, FORT, RULES, Stage, site_of

DISGUISED = {"disguised": True}


def test_r1_a_raid_has_at_most_40_figures_each_with_his_own_name():
    crowd = [Figure(f"Orc {n}", "Albion") for n in range(40)]
    assert len(set_up(site_of(), crowd[:39]).raiders) == 39
    with pytest.raises(Refused, match="41 figures; the limit is 40"):
        set_up(site_of(), crowd)
    with pytest.raises(Refused, match="Two figures"):
        set_up(site_of(), [Figure("GUY", "Albion")])
    with pytest.raises(Refused, match="dead"):
        set_up(site_of(), [replace(ANN, wounds=Wounds.DEAD)])


def test_r2_without_an_order_he_waits_outside_and_hides_inside():
    assert Stage().play().told()[0] == "waits"
    assert Stage("A").play().told()[0] == "hides"


def test_r2_moving_silently_hides_him_and_failing_makes_a_noise():
    quiet = Stage("B", "C").play("Ann: go C", {"move-silently": 8})
    assert quiet.needs() == {"Move silently": 8, "Spot": 8}
    assert Stage("B", "C").play("Ann: go C").needs() == {"Move silently": 8, "Spot": 3, "Listen": 6}


def test_r2_a_runner_can_be_seen_in_the_zone_that_he_passes():
    stage = Stage("A", "B", state=DISGUISED).play("Ann: run C", {"spot Ann": 7})
    assert (stage.ann.zone, stage.ann.disguised, stage.raid.alarm) == ("C", False, Alarm.RAISED)


def test_r3_darkness_and_cover_are_steps_of_the_chance():
    hide = view(Stage("B").raid, RULES, Side.RAIDERS).choices[0]
    assert [(s.text, float(s.value), s.origin) for s in hide.checks[0].chance.steps[1:]] == [
        ("Darkness: +2", 0.7, "house"),
        ("Cover: +2", 0.9, "house"),
    ]
    assert hide.spot.needs == 12


def test_r3_a_club_changes_the_numbers_and_a_roster_keeps_its_own_checks():
    file = Source.from_text("[raid]\ndarkness = 1\n[skirmish]\ndie = 6")
    rules = raid_rules(file, RULES.skirmish)
    step = view(Stage("A").raid, rules, Side.RAIDERS).choices[0].checks[0].chance.steps[-1]
    assert (step.text, float(step.value), step.origin) == ("Darkness: +1", 0.6, "club")


def test_r4_a_fall_shakes_him_and_leaves_a_noise_and_a_trail():
    stage = Stage("B", "B").play("Ann: go D roll 3")
    assert (stage.ann.zone, stage.ann.shaken) == ("B", True)
    assert {"Listen", "Track"} < set(stage.needs())
    stage.play("Ann: go D roll 5")
    assert stage.needs()["Climb a wall"] == 6 - 2 + 1 - 2  # Agility, Shaken and a second try
    assert (stage.ann.zone, stage.ann.trail) == ("D", "")


def test_r4_a_trail_leads_a_sentry_to_the_raider():
    stage = Stage("A", "CBA").play("Ann: go F roll 1").play("Ann: go B", {"track Ann": 10})
    assert (stage.raid.alarm, stage.guy.heading) == (Alarm.WARY, "B")


def test_r4_a_drop_goes_only_down():
    assert Stage("E").play("Ann: go A roll 4").ann.zone == "A"
    with pytest.raises(Refused, match="cannot"):
        Stage("A").play("Ann: go E")


def test_r4_a_picked_door_stays_open_and_a_key_opens_one():
    picked = Stage("C", "E").play("Ann: go D roll 10").play("Ann: go C")
    keyed = Stage("B", "E").play("Ann: do key").play("Ann: go C").play("Ann: go D")
    assert (picked.told()[0], keyed.told()[0]) == ("creeps", "creeps")


@pytest.mark.parametrize(
    ("dice", "zone", "alarm"),
    [("5", "A", Alarm.CALM), ("6 6", "A", Alarm.WARY), ("6 7", "C", Alarm.CALM)],
)
def test_r4_a_gate_takes_speak_and_then_bluff(dice, zone, alarm):
    stage = Stage("A", "C").play(f"Ann: go C roll {dice}", {"spot Ann": 10})
    assert (stage.ann.zone, stage.raid.alarm) == (zone, alarm)


def test_r4_a_gate_is_closed_to_one_who_lacks_the_language():
    with pytest.raises(Refused, match="cannot"):
        Stage("A", raiders=[BOB]).play("Bob: go C")


def test_r5_papers_are_read_worse_in_the_dark_and_freely_in_his_own_language():
    assert Stage("D", "C").play("Ann: do papers").needs()["Read Ferach"] == 12
    native = Stage("D", "C", [replace(ANN, language="Ferach")]).play("Ann: do papers")
    assert native.ann.has_goal


def test_r5_a_task_waits_for_another_and_may_be_loud():
    with pytest.raises(Refused, match="cannot"):
        Stage("D").play("Ann: do fire")
    stage = Stage("B", "F").play("Ann: do key").play("Ann: go D roll 9").play("Ann: do fire")
    assert (stage.raid.alarm, stage.told(Side.SENTRIES)[1]) == (Alarm.WARY, "commotion")


def test_r6_only_an_open_check_takes_a_real_die():
    with pytest.raises(Refused, match="no open check"):
        Stage("B").play("Ann: hide roll 10")
    with pytest.raises(Refused, match="add a die for Bluff"):
        Stage("A").play("Ann: go C roll 9")
    assert Stage("B").play("Ann: go D roll 9").played.events[0].dice[0].real
    assert Stage("B").play("Ann: go D roll 0").played.events[0].dice[0].face == 10


def test_r7_a_disguise_passes_from_afar_and_face_to_face_if_the_check_succeeds():
    stage = Stage("B", "E").play("Ann: disguise").play("Ann: go C", {"spot Ann": 10})
    assert list(stage.needs()) == ["Disguise"]
    met = Stage("C", "C", state=DISGUISED).play("", {"disguise": 10, "spot Ann": 10})
    assert met.told(Side.SENTRIES) == ["stands", "quiet"]


def test_r8_he_sees_into_the_light_and_hears_into_the_dark():
    assert "sees" in Stage("B", "C").play().told()
    assert "sees" not in Stage("B", "D").play().told()
    stage = Stage("B", "D").play("Ann: listen", {"listen": 6})
    assert stage.told() == ["listens", "hears", "forewarned"]
    assert Stage("C", "C", state={"forewarned": True}).play().needs()["Spot"] == 5


def test_r9_an_automatic_sentry_walks_his_round_or_dawdles():
    stage = Stage()
    assert [stage.play("", {"dawdle": late}).guy.zone for late in (False, True, False)] == [*"DDD"]
    assert stage.play().guy.zone == "C"


def test_r9_a_players_sentry_keeps_to_his_round_until_he_is_wary():
    with pytest.raises(Refused, match="cannot"):
        Stage(automatic=False).play(sentries="Guy: go B")
    assert Stage(automatic=False, wary=True).play(sentries="Guy: go B").guy.zone == "B"
    listening = Stage("A", automatic=False).play("Ann: go B", sentries="Guy: listen")
    assert listening.needs()["Listen"] == 5


def test_r10_a_glimpse_from_afar_puts_the_alarm_up_one_step():
    stage = Stage("C", "E").play("", {"spot Ann": 5})
    assert (stage.raid.alarm, stage.guy.heading) == (Alarm.WARY, "")
    assert stage.play("", {"spot Ann": 4}).raid.phase is Phase.FIGHT


@pytest.mark.parametrize(("dice", "alarm"), [("6 5", "calm"), ("6 4", "raised"), ("5", "raised")])
def test_r11_a_challenged_raider_must_bluff_in_the_sentrys_language(dice, alarm):
    stage = Stage("C", "C", state=DISGUISED).play("", {"spot Ann": 10})
    with pytest.raises(Refused, match=r"He can: bluff\."):
        stage.play("Ann: hide")
    assert stage.play(f"Ann: bluff roll {dice}", {"spot Ann": 10}).raid.alarm == alarm


def test_r11_a_disguise_is_no_help_without_the_language():
    stage = Stage("C", "C", [BOB], state=DISGUISED).play("", {"spot Bob": 10})
    assert stage.raid.phase is Phase.FIGHT


def test_r12_a_noise_brings_the_sentry_and_never_raises_the_alarm():
    stage = (
        Stage("A", "CCCD").play("Ann: go B", {"listen Ann": 6}).play("Ann: go A", {"listen Ann": 5})
    )
    assert (stage.guy.zone, stage.guy.heading, stage.raid.alarm) == ("B", "A", Alarm.WARY)


def fight():
    return Stage("C", "C", [ANN, BOB], state={"has_goal": True}).play("", {"spot Ann": 10})


def test_r13_both_sides_are_told_where_to_stand():
    for side in Side:
        stands = fight().knows(side)[0].stands
        assert [(one.name, one.zone) for one in stands] == [("Ann", "C"), ("Guy", "C")]
    with pytest.raises(Conflict, match="Settle the fight"):
        fight().play()


@pytest.mark.parametrize(
    ("face", "winner", "wounds"), [(6, "raiders", "none"), (5, "sentries", "heavy")]
)
def test_r13_the_house_roll_is_harder_far_from_an_exit(face, winner, wounds):
    raid = roll_fight(fight().raid, RULES, ScriptedDice({"get-out": face})).raid
    assert (raid.winner, aftermath(raid, RULES)[0].wounds) == (winner, wounds)


@pytest.mark.parametrize(
    ("result", "refusal"),
    [
        (FightResult(("Bob",)), "not a raider in the fight"),
        (FightResult(("Ann",), (Hurt("Ann", Wounds.DEAD),)), "both dead and away"),
        (FightResult((), (Hurt("Guy", Wounds.DEAD), Hurt("Guy", Wounds.NONE))), "once"),
    ],
)
def test_r13_an_impossible_result_is_refused(result, refusal):
    with pytest.raises(Refused, match=refusal):
        enter_fight(fight().raid, RULES, result)


@pytest.mark.parametrize(("escape", "winner"), [("true", "sentries"), ("false", "raiders")])
def test_r13_dawn_catches_whoever_is_inside(escape, winner):
    site = FORT.replace("dawn = 9", f"dawn = 1\nescape = {escape}")
    stage = Stage("A", site=site, state={"has_goal": True}).play()
    assert (stage.ann.status, stage.raid.winner) == (FigureStatus.CAUGHT, winner)


def test_r14_each_figure_takes_home_his_wounds_and_experience():
    hurt = (Hurt("Ann", Wounds.LIGHT), Hurt("Guy", Wounds.DEAD))
    raid = enter_fight(fight().raid, RULES, FightResult(("Ann",), hurt)).raid
    after = aftermath(raid, RULES)
    assert [(one.points, one.wounds) for one in after] == [(2, "light"), (0, "none"), (0, "dead")]
    assert history_line(after[0], raid.setup.site) == "Raided The Fort: won. He reached the goal."


def test_the_replay_shows_a_near_miss():
    told = replay_in_words(frames([Stage("C", "C").play("", {"hide": 6, "spot Ann": 6}).played]))
    assert "Ann: Hide needed 6+, threw 6." in told
    assert "Guy missed Ann in the Yard (C) (Spot needed 8+, threw 6)." in told
