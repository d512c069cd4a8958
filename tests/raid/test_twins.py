"""Two raids that differ in one secret must look the same to the side that cannot know it."""

from dataclasses import replace

import pytest

from arcani.errors import Refused
from arcani.raid.state import Side
from arcani.skirmish.figures import Figure
from tests.raid.stage import ANN, BOB, CAMP, Stage, party_at


def check_twins(one, other, side):
    assert (one.raid, one.played.dice) != (other.raid, other.played.dice)
    assert one.knows(side) == other.knows(side)


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize(
    ("order", "secret"),
    [("hide", "hide"), ("go B", "move-silently"), ("hide", "disguise"), ("hide", "spot Ann")],
)
def test_nobody_learns_a_secret_roll(side, order, secret):
    state = {"disguised": secret == "disguise"}
    one, other = (
        Stage("C", "C", state=state).play(f"Ann: {order}", {secret: face})
        for face in (1, 2 if secret == "spot Ann" else 10)
    )
    check_twins(one, other, side)


def test_a_failed_listen_sounds_like_nobody():
    near = Stage("B", "DE", automatic=False).play("Ann: listen", {"listen": 1}, "Guy: spot")
    far = Stage("B", "DE", automatic=False).play("Ann: listen", {"listen": 10}, "Guy: go E")
    check_twins(near, far, Side.RAIDERS)


def test_raiders_do_not_learn_who_dawdled_out_of_sight():
    one, other = (Stage("F").play("", {"dawdle": late}) for late in (True, False))
    check_twins(one, other, Side.RAIDERS)


def test_raiders_odds_do_not_betray_a_players_sentries():
    one, other = (
        Stage("F", automatic=False, sentries=[Figure("Guy", "Ferach", skills=skills)]).play()
        for skills in ({}, {"listen-observe": 5})
    )
    check_twins(one, other, Side.RAIDERS)


@pytest.mark.parametrize("orders", ["Ann: go C", "Ann: go D roll 1", "Ann: do key", "Bob: go A"])
def test_sentries_do_not_learn_who_is_about_or_what_he_does(orders):
    nobody = Stage(automatic=False, raiders=[replace(BOB, name="Cid")]).play()
    somebody = Stage("B", automatic=False, raiders=[ANN, BOB]).play(orders)
    check_twins(nobody, somebody, Side.SENTRIES)


def test_one_noise_and_two_sound_alike():
    script = {"listen Ann": 10, "listen Bob": 10}
    one = Stage(raiders=[ANN], automatic=False).play("Ann: go A", script)
    two = Stage(raiders=[BOB, ANN], automatic=False).play("Ann: go A\nBob: go A", script)
    assert "noise" in one.told(Side.SENTRIES)
    check_twins(one, two, Side.SENTRIES)


def test_a_real_raider_and_an_invented_one_are_refused_alike():
    def refusal(stage):
        with pytest.raises(Refused) as refused:
            stage.orders("Ann: hide", Side.SENTRIES)
        return str(refused.value)

    assert refusal(Stage(automatic=False)) == refusal(Stage(automatic=False, raiders=[BOB]))


def test_a_player_does_not_learn_that_his_sentry_is_down_or_carried_off():
    one, other = (party_at("B", "BC", automatic=False).play() for _ in range(2))
    for order in ("knock-out Guy roll 9", "carry Guy", "go A"):
        one.play(f"Ann: {order}", sentries="Guy: go C" if order == "go A" else "Guy: listen")
        other.play("", sentries="Guy: go C" if order == "go A" else "Guy: listen")
        check_twins(one, other, Side.SENTRIES)
    assert one.ann.load.name == "Guy"


def test_raiders_do_not_learn_where_a_player_sends_a_sentry_who_is_down():
    one, other = (
        party_at("B", "BC", automatic=False)
        .play()
        .play("Ann: knock-out Guy roll 9", sentries=order)
        for order in ("Guy: go C", "Guy: spot")
    )
    check_twins(one, other, Side.RAIDERS)


def test_a_stone_sounds_like_a_raider():
    script = {"listen Ann": 10, "listen Ann: stone": 10}
    stone, step = (
        Stage("A", "C", automatic=False).play(f"Ann: {v} B", script) for v in ("distract", "go")
    )
    assert "noise" in stone.told(Side.SENTRIES)
    check_twins(stone, step, Side.SENTRIES)


@pytest.mark.parametrize("side", Side)
def test_nobody_learns_the_turn_of_dawn_before_it_breaks(side):
    early, late = Stage("A", site=CAMP), Stage("A", site=CAMP)
    for _ in range(5):
        assert early.play("", {"dawn": True}).knows(side) == late.play().knows(side)
    assert early.play("", {"dawn": True}).raid.phase != late.play().raid.phase
