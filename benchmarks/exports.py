"""Does an export grow in step with the turns, and do its commands fit in 300 MB at turn 1,000?

Twelve kingdoms play with no victory condition, in one game of good bots and one of random bots.

Each command is a process of its own, and its figures are that process's peak resident memory and
CPU time. The games are played on SQLite. PostgreSQL imports their exports and must write the same
bytes again; its own server's memory is not counted. It needs Linux.

Playing takes minutes. Name a folder to keep the games in and use them again:
`python -m benchmarks.exports FOLDER`.
"""

import filecmp
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from arcani.limits import MEGABYTE
from arcani.referee import Database
from benchmarks.clubs import endless
from benchmarks.report import report
from tests import postgresql

BOTS = ("good", "random")
PAIRS = ((24, 240), (100, 1000))
TURNS = sorted(turn for pair in PAIRS for turn in pair)
GROWTH = 12
MEGABYTES = 300

# A child's peak starts from its parent's, so the parent is a small process that does nothing else.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_maxrss / 1024, used.ru_utime + used.ru_stime)
"""


def main() -> None:
    if not postgresql.programs():
        raise SystemExit(postgresql.HOW_TO_GET_IT)
    with TemporaryDirectory() as folder, postgresql.running() as cluster:
        for bot in BOTS:
            work = Path(folder, bot)
            work.mkdir()
            games = _played(bot, Path(sys.argv[1] if sys.argv[1:] else folder), work)
            print(f"\nThe {bot} bot's game", flush=True)
            _on_sqlite(games, work)
            _on_postgresql(cluster, work)


def _played(bot: str, kept: Path, work: Path) -> dict[int, Path]:
    games = {turn: kept / f"{bot}-{turn}.db" for turn in TURNS}
    if not all(file.exists() for file in games.values()):
        kept.mkdir(parents=True, exist_ok=True)
        with closing(Database(work / "playing.db")) as database:
            campaign = endless(database, "long", 12)
            campaign.set_bot(campaign.status().kingdoms, bot)
            for turn in range(1, TURNS[-1]):
                campaign.resolve(turn)
                if turn + 1 in games:
                    database.close()
                    shutil.copy(work / "playing.db", games[turn + 1])
    return games


def _on_sqlite(games: dict[int, Path], work: Path) -> None:
    for turn, game in games.items():
        copy = shutil.copy(game, work / f"{turn}.db")
        _run("SQLite", turn, "export", "long", work / f"{turn}.json", "--db", copy)
    last = work / f"{TURNS[-1]}.json"
    _run("No database", TURNS[-1], "verify", last)
    _run("SQLite", TURNS[-1], "import", last, "--db", work / f"{TURNS[0]}.db", "--name", "copy")
    for early, late in PAIRS:
        small, large = ((work / f"{turn}.json").stat().st_size / MEGABYTE for turn in (early, late))
        figure = f"{large:.1f} MB, {large / small:.1f} times turn {early}"
        report(f"The export at turn {late}", figure, f"at most {GROWTH}", large <= GROWTH * small)


def _on_postgresql(cluster: postgresql.Cluster, work: Path) -> None:
    for turn in TURNS:
        file, again = work / f"{turn}.json", work / "again.json"
        with cluster.database() as url:
            _run("PostgreSQL", turn, "import", file, "--db", url)
            _run("PostgreSQL", turn, "export", "long", again, "--db", url)
        if not filecmp.cmp(file, again, shallow=False):
            raise SystemExit(f"PostgreSQL's export of turn {turn} differs from SQLite's.")
    print("PostgreSQL's exports are SQLite's, byte for byte.")


def _run(where: str, turn: int, command: str, *arguments: object) -> None:
    """Only the last turn's figures are told."""
    line = [sys.executable, "-m", "arcani", "campaign", command, *map(str, arguments)]
    said = subprocess.check_output([sys.executable, "-c", _MEASURE, *line], text=True)
    peak, seconds = map(float, said.split())
    if turn == TURNS[-1]:
        figure, target = f"{peak:.0f} MB, {seconds:.0f} CPU-seconds", f"at most {MEGABYTES} MB"
        report(f"{where}, {command} at turn {turn}", figure, target, peak <= MEGABYTES)


if __name__ == "__main__":
    main()
