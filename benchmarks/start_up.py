"""How long `arcani odds` takes, beside a Python that only imports Typer and Rich.

Each command runs as a new process, in turn with the others, and the medians are compared.
"""

import compileall
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import arcani as arcani_package

RUNS = 41
TARGET = 1.5
QUESTIONS = [
    "odds assassinate --level 5 --target baron --health light",
    "odds poison --level 5 --target baron --json",
    "odds relocate --level 4",
    "odds action climb --skill 3",
]


def main() -> None:
    arcani = shutil.which("arcani", path=Path(sys.executable).parent)
    assert arcani, "Install Arcani beside this Python first."
    # As an installer leaves it, and as the peer is.
    compileall.compile_dir(Path(arcani_package.__file__).parent, quiet=1)
    commands = [[sys.executable, "-c", "import typer, rich.table"]]
    commands += [[arcani, *question.split()] for question in QUESTIONS]
    rounds = [list(map(_seconds, commands)) for _ in range(RUNS)]
    peer, *ours = map(median, zip(*rounds, strict=True))
    print(f"import typer, rich.table: {peer * 1000:.0f} ms")
    for question, seconds in zip(QUESTIONS, ours, strict=True):
        verdict = "met" if seconds <= TARGET * peer else "missed"
        print(f"arcani {question}: {seconds / peer:.2f} times that; at most {TARGET}: {verdict}")


def _seconds(command: list[str]) -> float:
    start = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


if __name__ == "__main__":
    main()
