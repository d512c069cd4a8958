"""Heavy work holds no transaction, can be stopped, and can be killed with nothing lost."""

import os
import signal
import subprocess
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from arcani import Failure, Refused, workers
from arcani.referee import Campaigns, tick
from arcani.referee.campaigns import resolving
from arcani.store import clock
from benchmarks.clubs import make_due, serving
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


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux is sure to keep the limit.")
def test_a_job_that_needs_too_much_memory_is_stopped_and_the_worker_goes_on():
    pool = workers.WorkerPool(size=1, queue=0, seconds=60, megabytes=200)
    with workers.started(pool):
        with pytest.raises(Failure, match="more memory"):
            pool.run(bytes, 300 * 2**20)
        assert pool.run(bytes, 3) == bytes(3)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal.")
def test_a_worker_that_is_still_starting_outlasts_a_signal_to_stop():
    pool = workers.WorkerPool(size=1, queue=0, seconds=60)
    with workers.started(pool), ThreadPoolExecutor() as threads:
        answer = threads.submit(pool.run, time.sleep, 0.1)
        until(lambda: pool.working)
        next(iter(pool._busy)).process.terminate()
        assert answer.result() is None


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal.")
def test_a_program_that_a_job_starts_can_be_told_to_stop():
    pool = workers.WorkerPool(size=1, queue=0, seconds=60)
    with workers.started(pool):
        assert pool.run(subprocess.call, ["sh", "-c", "kill $$"]) == -signal.SIGTERM


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal.")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_the_turn_in_hand_finishes_when_the_servers_whole_group_is_told_to_stop(
    rhine, database, monkeypatch, stop
):
    rhine.set_bot("Huns", f"{BOTS}:Hangs")
    rhine.timetable.change("daily 20:00 Europe/London")
    rhine.seat("Franks").give_orders("Wulfram: train", ready=False)
    make_due(database, "rhine", clock.now())
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    with serving(str(database.file)) as server:
        until(lambda: Path("thinking").exists() or server.process.poll() is not None)
        os.killpg(server.process.pid, getattr(signal, stop))
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.7)
        os.kill(int(Path("thought").read_text()), 0)  # the same worker is still at it
        Path("thinking").unlink()
        assert server.process.wait(60) == 0
    assert orders_played(rhine) == {"Franks": ["Wulfram: train"], "Huns": ["Attila: hire"]}


LEFT_BEHIND = weakref.WeakSet()


def leave_a_cycle():
    """Return how many earlier jobs' cycles are still in this process, and add one."""

    def cycle():
        return cycle

    before = len(LEFT_BEHIND)
    LEFT_BEHIND.add(cycle)
    return before


def test_a_worker_keeps_nothing_of_a_finished_job():
    with workers.started(workers.PLANNER):
        assert [workers.PLANNER.run(leave_a_cycle) for _ in range(2)] == [0, 0]
