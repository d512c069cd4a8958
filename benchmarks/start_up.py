"""How long a command takes as a whole process.

`arcani odds` is timed beside a Python that only imports Typer and Rich. `roster check` and
`campaign report` are timed beside the first `odds` question, on a SQLite file with one figure and a
six-kingdom game after its first turn. So is a Python that only imports the libraries they need.

Each command runs as a new process, in turn with the others, and the medians of CPU time are
compared. It needs Linux or macOS.
"""

import compileall
import resource
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import arcani as arcani_package
from arcani.referee import Campaigns, Database, Rosters
from benchmarks.report import report

RUNS = 41
TARGET = 1.5
QUESTIONS = [
    "odds assassinate --level 5 --target baron --health light",
    "odds poison --level 5 --target baron --json",
    "odds relocate --level 4",
    "odds action climb --skill 3",
]
ON_A_DATABASE = {"roster check Rifles Grubb climb": 3, "campaign report West Franks": 4}
"""Each with its target."""
PEER = "import typer, rich.table"
LIBRARIES = "import typer, sqlalchemy.dialects.sqlite; from pydantic import Field, TypeAdapter"
SELDOM = "import atexit, gc; gc.set_threshold(200_000); atexit.register(gc.freeze)"
"""A bare Python gets the shortcut that a command has in `collect_seldom`."""


def main() -> None:
    arcani = shutil.which("arcani", path=Path(sys.executable).parent)
    assert arcani, "Install Arcani beside this Python first."
    # As an installer leaves it, and as the peer is.
    compileall.compile_dir(Path(arcani_package.__file__).parent, quiet=1)
    with TemporaryDirectory() as folder:
        _fill(file := f"{folder}/arcani.db")
        commands = {
            **{code: [sys.executable, "-c", f"{SELDOM}; {code}"] for code in (PEER, LIBRARIES)},
            **{line: [arcani, *line.split()] for line in QUESTIONS},
            **{line: [arcani, *line.split(), "--db", file] for line in ON_A_DATABASE},
        }
        rounds = [list(map(_seconds, commands.values())) for _ in range(RUNS)]
    seconds = dict(zip(commands, map(median, zip(*rounds, strict=True)), strict=True))

    def judge(line: str, beside: str, name: str, target: float) -> None:
        ratio = seconds[line] / seconds[beside]
        figure = f"{seconds[line] * 1000:.0f} ms, {ratio:.2f} times {name}"
        report(f"arcani {line}", figure, f"at most {target}", ratio <= target)

    for line in QUESTIONS:
        judge(line, PEER, "importing Typer and Rich", TARGET)
    for line, target in ON_A_DATABASE.items():
        judge(line, QUESTIONS[0], "odds", target)
    print(f"  Their libraries alone: {seconds[LIBRARIES] / seconds[QUESTIONS[0]]:.2f} times odds")


def _fill(file: str) -> None:
    with closing(Database(file)) as database:
        Rosters(database).create("Rifles").add("Grubb", {"agility": 3})
        campaign = Campaigns(database).new("West", seed="1")
        campaign.set_bot(campaign.status().kingdoms)
        campaign.resolve()


def _seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    main()
