"""A database of 1,000 campaigns, each of 12 kingdoms and five turns old. It needs Linux.

Ten are played, and each is stored a hundred times under other names. Nothing measured here opens
more than one of them, so the copies share no work.

The first answer is the time from starting `arcani serve` until a player has his status. The host's
list is the server's CPU time for its first such request, and `campaign list` that of a whole
process. Each figure is the median of five.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from arcani.referee import Database
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.transactions import reading, sum_up
from arcani.referee.links import HOST, Links
from arcani.store import campaigns
from arcani.store.ids import new_uid
from benchmarks.clubs import HOSTED, SEAT, Client, on_both, serving, under_way
from benchmarks.report import report

PLAYED, COPIES = 10, 100
ROUNDS = 5


def main() -> None:
    for where, (player, host) in on_both(_found):
        if Path(where).is_file():
            print(f"  {Path(where).stat().st_size / 2**20:.0f} MB")
        first, listing = map(
            median, zip(*(_serve(where, player, host) for _ in range(ROUNDS)), strict=True)
        )
        command = median(_command(where) for _ in range(ROUNDS))
        report("The first answer", f"{first:.2f} s", "at most 2", first <= 2)
        report("The host's list", f"{listing:.2f} s of CPU", "at most 1", listing <= 1)
        report("campaign list", f"{command:.2f} s of CPU", "at most 1", command <= 1)


def _found(database: Database) -> tuple[str, str]:
    for number in range(PLAYED):
        player, *_ = under_way(database, f"Campaign {number}", turns=4, players=4)
        with reading(database, player.campaign) as played:
            record, seats = list(played.whole_record()), played.seats.values()
        for name in (f"Campaign {number}, copy {copy}" for copy in range(1, COPIES)):
            with database.writing() as connection:
                alike = played.row.title, played.seal, played.row.origin
                campaigns.create(connection, name, *alike, new_uid())
                game = Game(connection, name, lock=True)
                for entry in record:
                    game.append(entry)
                for seat in seats:
                    game.add_seat(seat)
                sum_up(game)
    return player.link, Links(database).issue(HOST)


def _serve(where: str, player: str, host: str) -> tuple[float, float]:
    start = time.monotonic()
    with serving(where) as server:
        assert Client(server, player).ask("GET", f"{SEAT}/status")[0] == 200
        first, (_, before) = time.monotonic() - start, server.usage()
        _, listed = Client(server, host).ask("GET", HOSTED)
        assert len(listed["campaigns"]) == PLAYED * COPIES
        return first, server.usage()[1] - before


def _command(where: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    listed = subprocess.check_output(
        [sys.executable, "-m", "arcani", "campaign", "list", "--db", where]
    )
    assert listed.count(b"\n") == PLAYED * COPIES
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    main()
