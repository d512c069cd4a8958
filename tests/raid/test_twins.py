"""Two raids that differ in one secret must look the same to the side that cannot know it."""

from dataclasses import replace

import pytest

from arcani.errors import Refused
from arcani.raid.state import Side
from arcani.skirmish.figures import Figure
from tests.raid.stage import ANN, BOB, Stage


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
