"""The sample roster, and a short raid that shows it at work."""

from collections.abc import Iterator
from pathlib import Path

from arcani.referee.rosters.roster import Roster, Rosters
from arcani.skirmish.attempts import Attempt
from arcani.store.database import Database

_SEED = "the mill"
_TRIES_AT_THE_LOCK = 3


def sample_roster(database: Database, name: str, seed: str | None = None) -> Roster:
    """Create a roster of six figures."""
    return Rosters(database).create(name, file=Path(__file__).with_name("sample.csv"), seed=seed)


def sample_raid(database: Database, name: str, seed: str = _SEED) -> list[str]:
    """Create the sample roster, play a raid with it, and give the lines that tell of it."""
    return list(_raid(sample_roster(database, name, seed)))


def _raid(roster: Roster) -> Iterator[str]:
    yield "The section comes by night to a mill, where a Ferach colonel keeps his dispatches."
    yield roster.check_blind("Rifleman Owl", "listen", present=True).text
    bluff = roster.check("Corporal Nettle", Attempt("bluff", language="Ferach"))
    yield bluff.text
    way_in = bluff
    if not bluff.success:
        way_in = roster.check("Sergeant Mudlark", "climb")
        yield way_in.text
    won = False
    for _ in range(_TRIES_AT_THE_LOCK if way_in.success else 0):
        lock = roster.check("Rifleman Latchkey", "pick-lock")
        yield lock.text
        if won := bool(lock.success):
            break
    yield roster.finish("won" if won else "lost", scenario="The raid on the mill", heal=True).text
    yield roster.learn("Rifleman Latchkey", "pick-locks").text
