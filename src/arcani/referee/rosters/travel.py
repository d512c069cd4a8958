"""Taking a roster to another device, and bringing it back."""

from arcani.chance.proofs import new_secret
from arcani.formats.source import Readable, load
from arcani.names import check_name
from arcani.referee.clashes import Clashes
from arcani.referee.rosters.joining import join
from arcani.referee.rosters.open_roster import OpenRoster
from arcani.referee.rosters.paying import settle
from arcani.referee.rosters.whole_file import WholeRoster, read_whole, whole_of, write_whole
from arcani.skirmish.log import Entry
from arcani.store import rosters
from arcani.store.database import Connection, Database
from arcani.store.ids import new_uid
from arcani.store.rules import load_skirmish


def whole_roster(database: Database, name: str) -> tuple[str, bytes]:
    """Return a roster's name as it is spelled, and its file."""
    with database.reading() as connection:
        whole = whole_of(OpenRoster(connection, name))
    return whole.name, write_whole(whole)


def bring_in(
    database: Database,
    file: Readable,
    name: str | None = None,
    *,
    replace: bool = False,
    keep: bool = False,
) -> tuple[str, Entry]:
    """Start a roster from the file, or join the file to the roster of that name.

    A clash is refused, unless `replace` lets the file win or `keep` the roster here.
    Returns the roster's name, and the entry that says what was done.
    """
    clashes, theirs = Clashes(replace=replace, keep=keep), read_whole(load(file))
    name = check_name(name or theirs.name, "A roster's name", forbidden="")
    with database.writing() as connection:
        roster = open_or_start(connection, name, theirs)
        arrival = join(roster, theirs, clashes)
        clashes.check()
        settle(connection, [roster.uid])
    return roster.name, arrival


def open_or_start(connection: Connection, name: str, file: WholeRoster) -> OpenRoster:
    """Open the roster of that name, or start an empty one. A second copy gets an id of its own."""
    uid = new_uid() if rosters.names_of(connection, [file.uid]) else file.uid
    rosters.create(connection, name, load_skirmish(file.rules), new_secret(None), uid)
    return OpenRoster(connection, name, lock=True)
