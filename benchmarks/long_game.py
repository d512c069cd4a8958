"""Opening turn 240 of a campaign, against turn 24 of the same one.

The good bot plays 12 kingdoms with no victory condition, and the database is copied as each of the
two turns opens. To open a turn is to read one kingdom's report and order sheet with nothing cached,
from connecting to the database and checking its file onwards. Each figure is the median CPU time
over the kingdoms still in the game, with the two databases taken in turn.
"""

import shutil
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from arcani.referee import Campaigns, Database
from arcani.referee.campaigns import game
from benchmarks.clubs import endless
from benchmarks.report import report

EARLY, LATE = 24, 240
ROUNDS = 3
TARGET = 2


def main() -> None:
    with TemporaryDirectory() as folder:
        early, late = Path(folder, "early.db"), Path(folder, "late.db")
        with closing(Database(late)) as database:
            campaign = endless(database, "long", 12)
            campaign.set_bot(campaign.status().kingdoms)
            for turn in range(1, LATE):
                if turn == EARLY:
                    database.close()
                    shutil.copy(late, early)
                campaign.resolve(turn)
            status = campaign.status()
        kingdoms = [name for name in status.kingdoms if name not in status.out] * ROUNDS
        rounds = [(_opening(early, name), _opening(late, name)) for name in kingdoms]
        first, second = map(median, zip(*rounds, strict=True))
        for turn, seconds, file in ((EARLY, first, early), (LATE, second, late)):
            size = file.stat().st_size / 2**20
            print(f"Turn {turn}: {seconds * 1000:.0f} ms, in a database of {size:.1f} MB")
    figure = f"{second / first:.2f} times turn {EARLY}"
    report(f"Opening turn {LATE}", figure, f"at most {TARGET}", second <= TARGET * first)


def _opening(file: Path, kingdom: str) -> float:
    for cached in (game._cached_state, game._cached_map, game._cached_rules):
        cached.cache_clear()
    start = process_time()
    with closing(Database(file)) as database:
        seat = Campaigns(database).open("long").seat(kingdom)
        seat.report()
        seat.sheet()
    return process_time() - start


if __name__ == "__main__":
    main()
