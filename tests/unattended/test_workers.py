"""Heavy work holds no transaction, can be stopped, and can be killed with nothing lost."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from arcani import Failure, Refused, workers
from arcani.referee import Campaigns, tick
from arcani.referee.campaigns import resolving
from tests.conftest import EXAMPLES

BOTS = "tests.analysis.sample_bots"


def until(true):
    while not true():
        time.sleep(0.01)


@pytest.fixture
def rhine(database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Campaigns(database).new("rhine", EXAMPLES / "frontier.toml", seed="1")


@pytest.fixture
def thinking(rhine):
    """The turn is being resolved, and the Huns' bot thinks until the file `thinking` is gone."""
    rhine.set_bot("Huns", f"{BOTS}:Hangs")
    with workers.started(workers.OWN_BOTS), ThreadPoolExecutor() as pool:
        resolved = pool.submit(rhine.resolve, 1)
        until(lambda: Path("thinking").exists() or resolved.done())
        yield resolved


def orders_played(campaign):
    return campaign.log()[0]["orders"]


@pytest.mark.both_databases
def test_orders_are_saved_while_a_bot_thinks_and_count_for_that_turn(rhine, thinking):
    rhine.seat("Franks").give_orders("Wulfram: train")
    Path("thinking").unlink()
    assert thinking.result().troubles == ()
    assert orders_played(rhine) == {"Franks": ["Wulfram: train"], "Huns": ["Attila: hire"]}


def test_an_edit_made_while_a_bot_thinks_is_kept(rhine, thinking):
    rhine.edit({"kingdoms": [{"name": "Huns", "gold": 0}]})
    Path("thinking").unlink()
    assert "illegal order" in thinking.result().troubles[0]
    assert orders_played(rhine) == {"Huns": []}


def test_a_killed_worker_costs_the_bot_nothing(rhine, thinking):
    os.kill(int(Path("thought").read_text()), signal.SIGKILL)
    Path("thinking").unlink()
    assert thinking.result().troubles == ()
    assert orders_played(rhine) == {"Huns": ["Attila: hire"]}


@pytest.mark.parametrize(("bot", "trouble"), [("Hangs", "was stopped"), ("Dies", "Ended the")])
def test_a_bot_that_never_answers_rests(rhine, arcani, monkeypatch, bot, trouble):
    monkeypatch.setattr(workers.OWN_BOTS, "seconds", 0.5 if bot == "Hangs" else 60)
    rhine.set_bot("Huns", f"{BOTS}:{bot}")
    assert trouble in arcani("campaign resolve rhine --turn 1").err
    assert orders_played(rhine) == {"Huns": []}


def test_a_worker_resolves_a_turn_as_the_caller_would(rhine, database):
    twin = Campaigns(database).new("twin", EXAMPLES / "frontier.toml", seed="1")
    for campaign in (rhine, twin):
        campaign.set_bot(["Franks", "Huns"])
    twin.resolve()
    with workers.started(workers.TURNS):
        rhine.resolve()
    assert rhine.world() == twin.world()


def test_the_last_players_orders_outlive_a_worker_and_the_next_tick_resolves(
    rhine, database, monkeypatch
):
    def dies(*_):
        raise workers.WorkerDied("A worker process ended.")

    rhine.set_bot("Huns")
    rhine.resolve_when_ready()
    with monkeypatch.context() as patch:
        patch.setattr(resolving, "_work_out", dies)
        rhine.seat("Franks").give_orders("Wulfram: train")
    assert rhine.status().turn == 1
    assert [done.outcome for done in tick(database)] == ["resolved"]
    assert orders_played(rhine)["Franks"] == ["Wulfram: train"]


def test_a_pool_that_is_started_again_gets_no_dying_worker():
    pool = workers.WorkerPool(size=1, queue=0, seconds=60)
    pids = set()
    for _ in range(3):
        with workers.started(pool):
            pids.add(pool.run(os.getpid))
    assert len(pids) == 3


def test_a_lane_passes_on_refusals_hides_other_errors_and_bounds_its_queue(database):
    lane = workers.WorkerPool(size=1, queue=0, seconds=60)
    with workers.started(lane), ThreadPoolExecutor() as pool:
        assert lane.run(os.getpid) != os.getpid()
        with pytest.raises(Refused, match="no campaign called"):
            lane.run(Campaigns(database).open, "nowhere")
        with pytest.raises(Failure, match="ValueError") as failure:
            lane.run(int, "Wulfram")
        assert "Wulfram" not in str(failure.value)
        pool.submit(lane.run, time.sleep, 60)
        until(lambda: lane._busy)
        with pytest.raises(workers.Busy):
            lane.run(os.getpid)
        next(iter(lane._busy)).process.kill()
