import csv
import io
import os
import signal
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import stdev
from xml.etree.ElementTree import fromstring

import pytest

from arcani.analysis import Trial, findings, play, simulate
from arcani.analysis.lab import estimates
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import read_scenario

RULES = intrigue_rules()
SAMPLES = "tests.analysis.sample_bots"
QUICK = "simulate --scenario two-kings --games 6"
ALONE = f"{QUICK} --workers 1"


def figure(report, **wanted):
    (found,) = [f for f in report["figures"] if wanted.items() <= f.items()]
    return found


def test_a_share_has_wilsons_interval():
    found = estimates.share([(1, 1)] * 81 + [(0, 1)] * 182)
    assert found == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert estimates.share([(0, 1)] * 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert estimates.share([(0, 0)]) is None


@pytest.mark.parametrize(("games", "t"), [(2, 12.706), (5, 2.776), (11, 2.228), (121, 1.980)])
def test_a_mean_has_students_interval(games, t):
    values = [100 + n * n % 7 for n in range(games)]
    mean, _, high = estimates.ratio([(value, 1) for value in values])
    assert high - mean == pytest.approx(t * stdev(values) / games**0.5, rel=0.003)


def test_intervals_hold_the_truth_19_times_in_20_though_luck_runs_by_the_game():
    dice, hits = Random(1), [0, 0, 0]
    for _ in range(400):
        sizes = [dice.randint(1, 30) for _ in range(60)]
        first = [(size * dice.uniform(0.1, 0.7), size) for size in sizes]
        second = [(amount + size * dice.uniform(0, 0.2), size) for amount, size in first]
        median = estimates.middle([dice.expovariate(1) for _ in sizes])
        truths = [
            (estimates.share(first), 0.4),
            (estimates.difference(first, second), 0.1),
            (median, 0.693),
        ]
        for n, (found, truth) in enumerate(truths):
            hits[n] += found.low <= truth <= found.high
    assert all(0.92 <= count / 400 <= 0.985 for count in hits), hits


def test_every_bot_takes_every_seat_in_turn():
    trial = Trial(RULES, [f"{SAMPLES}:Seeded", f"{SAMPLES}:Idle"], 3)
    seats = [games[0].seats for games in simulate([trial], range(3), workers=1)]
    lone = [kingdom for seat in seats for kingdom, bot in seat.items() if bot.endswith("Seeded")]
    assert sorted(lone) == ["Franks", "Huns", "Visigoths"]


def test_the_figures_are_those_of_the_games():
    world = read_scenario("two-kings", RULES)
    games = [
        list(play(world, dict.fromkeys(world.kingdoms, "random"), RULES, str(n))) for n in range(5)
    ]
    poisonings = [e for game in games for turn in game for e in turn.events if e.kind == "poisoner"]
    given = [o for game in games for turn in game for o in turn.orders if o.verb == "poison"]
    results = list(simulate([Trial(RULES, ["random"], world)], range(5), workers=1))
    found = {(f.subject, f.measure): f.values[0] for f in findings(results)}
    assert found["mean", "turns"].value == sum(map(len, games)) / 5
    assert found["poison", "uses"].value == len(given) / 10
    assert found["poison", "worked"].value == sum(e.facts["success"] for e in poisonings) / len(
        given
    )
    assert found["relocate", "fees"].value == 500
    assert found["Franks", "wins"].value + found["Huns", "wins"].value == pytest.approx(1)


def test_the_table_has_wins_length_and_orders(arcani):
    run = arcani(ALONE, "--bot", "good", "--bot", "random")
    assert run.out.startswith("6 games of 2 kingdoms, seeds 1 to 6. Rules: default.")
    for words in ("good (1 seat, fair: 50.0%)", "Wins by seat", "median turns", "Orders of random"):
        assert words in run.out
    assert run.err == ""


def test_one_game_has_no_intervals_to_give(arcani):
    report = arcani(ALONE, "--games", 1, "--json").json
    assert figure(report, subject="mean")["values"][0]["low"] is None
    assert "1 game of 2 kingdoms, seed 1." in arcani(ALONE, "--games", 1, "--plot", "one.svg").out


def test_two_sets_of_rules_meet_the_same_seeds(arcani):
    Path("dear.toml").write_text("[intrigue]\nrelocate-fee = 700\n")
    alone = arcani(ALONE, "--json").json
    both = arcani(ALONE, "--rules", "default", "--rules", "dear.toml", "--json").json
    assert both["rules"] == ["default", "dear.toml"]
    assert [f["values"][:1] for f in both["figures"]] == [f["values"] for f in alone["figures"]]
    fee = figure(both, subject="relocate", measure="fees")
    assert fee["change"] == {"value": 200, "low": 200, "high": 200}
    assert "change" in arcani(ALONE, "--rules", "default", "--rules", "dear.toml").out


def test_the_same_rules_twice_differ_in_nothing(arcani):
    report = arcani(ALONE, "--rules", "default", "--rules", "default", "--json").json
    assert {f["change"]["high"] for f in report["figures"] if f["change"]} == {0}


def test_the_sheet_and_the_plots_hold_the_same_findings(arcani):
    Path("=$a$.toml").write_text("[intrigue]\nrelocate-fee = 0\n")
    more = ("--rules", "default", "--rules", "=$a$.toml", "--csv", "f.csv", "--plot", "f.svg")
    report = arcani(ALONE, *more, "--json").json
    rows = list(csv.DictReader(io.StringIO(Path("f.csv").read_text("utf-8-sig"))))
    fees = {
        r["rules"]: r["value"] for r in rows if (r["subject"], r["measure"]) == ("relocate", "fees")
    }
    assert fees == {"default": "500.0", "'=$a$.toml": "0.0", "change": "-500.0"}
    assert len(rows) == sum(bool(v) for f in report["figures"] for v in [*f["values"], f["change"]])
    assert {"=$a$.toml", "Franks", "poison"} <= set(
        fromstring(Path("f.svg").read_text()).itertext()
    )


def test_results_do_not_depend_on_the_workers(arcani):
    line = "simulate --kingdoms 3 --games 4 --bot good --bot random --json"
    assert arcani(line, "--workers", 2).json == arcani(line, "--workers", 1).json


def test_a_cluster_gives_the_same_results(arcani):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **options) as cluster:
        address = cluster.scheduler_address
        assert arcani(QUICK, "--json", "--cluster", address).json == arcani(ALONE, "--json").json


def test_a_failing_bot_is_reported_with_its_seed_and_the_run_goes_on(arcani):
    line = f"{ALONE} --bot {SAMPLES}:Raises --bot good"
    assert "(seed 1, turn 2, Huns): Raised ZeroDivisionError" in arcani(line).out
    report = arcani(line, "--json").json
    assert [fault["seed"] for fault in report["faults"]] == [1, 2, 3, 4, 5, 6]
    assert arcani(line, "--json", "--seed", 4, "--games", 1).json["faults"] == [report["faults"][3]]


def test_what_a_bot_prints_stays_out_of_the_json(arcani):
    run = arcani(ALONE, "--bot", f"{SAMPLES}:Chatty", "--json")
    assert run.json["games"] == 6
    assert "thinking aloud" in run.err


def test_a_bot_that_ends_its_process_is_named_as_the_cause(arcani):
    assert (
        "A worker died" in arcani(QUICK, "--workers", 2, "--bot", f"{SAMPLES}:Dies", status=1).err
    )


def test_ctrl_c_keeps_the_games_that_were_finished(arcani):
    line = f"{ALONE} --bot {SAMPLES}:Impatient --bot good --json --csv kept.csv"
    run = arcani(line, status=1)
    assert "Interrupted. Games finished: 2 of 6." in run.err
    assert Path("kept.csv").exists()
    assert run.json | {"asked": 2} == arcani(line, "--games", 2).json


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_at_a_terminal_stops_every_worker_quietly(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "class Bot:\n def orders(self, view):\n  print(view.turn, flush=True)\n  return []\n"
    )
    line = f"-m arcani {QUICK} --games 100000 --workers 2 --bot noisy:Bot".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *line], cwd=tmp_path, process_group=0, **pipes) as run:
        for _ in range(5_000):
            run.stderr.readline()
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate(timeout=60)
    assert run.returncode == 1
    assert "Stopped early: 100,000 were asked for." in out
    assert "Traceback" not in err
    assert "Warning" not in err


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ("--games 0", "--games"),
        ("--games 100001", "--games"),
        ("--workers 0", "--workers"),
        ("--kingdoms 1", "2 to 64 kingdoms"),
        ("--kingdoms 2 --scenario two-kings", "not both"),
        ("--kingdoms 2 --bot good --bot good --bot good", "3 bots for 2 kingdoms"),
        ("--bot clever", "Choose from: easy, good, master, random"),
        ("--rules absent.toml", "absent.toml"),
        ("--scenario absent.toml", "absent.toml"),
        ("--rules default --rules default --rules default", "at most twice"),
        ("--plot figures.gif", ".png, .svg or .pdf"),
        ("--csv absent/figures.csv", "a folder that exists"),
        ("--csv .", "a folder that exists"),
        ("--csv - --json", "only JSON"),
        ("--cluster ''", "tcp://HOST:PORT"),
        ("--cluster '' --workers 2", "not both"),
    ],
)
def test_bad_options_are_refused_before_any_game(arcani, options, fault):
    run = arcani(f"simulate {options}", status=2)
    assert fault in run.err
    assert run.out == ""
