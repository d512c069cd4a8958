"""Taking a roster to another device and bringing it back. The two logs tell which is ahead."""

import secrets
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace as but

from arcani.errors import Conflict, Refused
from arcani.formats.source import Readable, load
from arcani.names import check_name, fold
from arcani.referee.rosters.desk import Desk, today
from arcani.referee.rosters.roster import secret_from
from arcani.referee.rosters.whole_file import WholeRoster, read_whole, write_whole
from arcani.skirmish.log import Entry, Kind
from arcani.store import pulses, rosters
from arcani.store.database import Database
from arcani.store.roster_log import Part, WholeEntry
from arcani.store.rules import dump_skirmish
from arcani.text.layout import counted

_ARRIVAL = "arrival "  # no request's own key has a space
_LETTERS_QUOTED = 120


def whole_roster(database: Database, name: str) -> tuple[str, bytes]:
    """Its name as it is spelled, and its file."""
    with database.reading() as connection:
        desk = Desk(connection, name)
        figures, log = desk.muster.everyone(), desk.log.whole()
    return desk.name, write_whole(desk.name, desk.rules, figures, log)


def bring_in(
    database: Database, file: Readable, name: str | None = None, *, replace: bool = False
) -> tuple[str, Entry]:
    """Start a roster from the file, or bring the one of that name up to it. It keeps its links.

    If that one has entries which the file lacks, this is a Conflict unless `replace` is given.
    Gives the roster's name, and the entry that says what was done.
    """
    theirs, rules = read_whole(load(file))
    name = check_name(name or theirs.name, "A roster's name", forbidden="")
    with database.writing() as connection:
        rosters.create(connection, name, rules, secret_from(None))  # unless it is there
        desk = Desk(connection, name, lock=True)
        if dump_skirmish(desk.rules) != dump_skirmish(rules):
            raise Refused(
                f"The file's roster plays by other rules than {desk.name}, so it cannot take its "
                "place. The host can bring it in under another name."
            )
        ours = desk.log.whole()
        lost, gained = _lacking(ours, theirs.log), _lacking(theirs.log, ours)
        if lost and not replace:
            raise Conflict(_clash(desk.name, theirs.name, lost, gained))
        said = f"Brought in from a file, with {_entries(gained, 'new ')}."
        said += f" It replaced {_entries(lost)} made here." * bool(lost)
        arrival = _take(desk, ours, theirs, said)
        pulses.send(connection, desk.name)
    return desk.name, arrival


def _take(desk: Desk, ours: list[WholeEntry], theirs: WholeRoster, said: str) -> Entry:
    """Numbers only go up, or a page that is open would take this for old news."""
    numbers = [one.entry.number for one in (*ours, *theirs.log)]
    # Earlier arrivals stay on record, so that no file can hide that it replaced something.
    keys = {one.key for one in theirs.log}
    notes = [one for one in ours if _is_arrival(one) and one.key not in keys]
    # A figure's number that was given out here is not given out again.
    last = desk.log.next_figure() - 1
    taken = {last: Part(None, "")} if all(n < last for o in theirs.log for n in o.parts) else {}
    note = Entry(0, today(), Kind.UNDO, said)
    notes.append(WholeEntry(note, None, _ARRIVAL + secrets.token_hex(8), taken if last else {}))
    notes = [
        but(one, entry=but(one.entry, number=number))
        for number, one in enumerate(notes, max(numbers, default=0) + 1)
    ]
    desk.log.replace([*theirs.log, *notes])
    desk.muster.put(dict.fromkeys(desk.muster.everyone()) | theirs.figures)
    return notes[-1].entry


def _is_arrival(one: WholeEntry) -> bool:
    return (one.key or "").startswith(_ARRIVAL)


def _lacking(log: Iterable[WholeEntry], other: Iterable[WholeEntry]) -> list[Entry]:
    """The entries of one log that are not in the other, whatever their numbers."""

    def identity(one: WholeEntry) -> Hashable:
        return one.entry.day, one.entry.kind, one.entry.text, one.key

    there, lacking = Counter(map(identity, other)), []
    for one in log:
        there[identity(one)] -= 1
        if there[identity(one)] < 0 and not _is_arrival(one):
            lacking.append(one.entry)
    return lacking


def _clash(name: str, their_name: str, lost: list[Entry], gained: list[Entry]) -> str:
    def latest(entries: list[Entry]) -> str:
        day, text = entries[-1].day, entries[-1].text
        cut = text if len(text) <= _LETTERS_QUOTED else f"{text[:_LETTERS_QUOTED]}…"
        return f"The latest, on {day}: {cut}"

    called = f", which is of {their_name}," * (fold(name) != fold(their_name))
    here = f"{name} has {_entries(lost)} here that the file{called} lacks. {latest(lost)}"
    there = f"The file has {_entries(gained, 'new ')}. {latest(gained)}" if gained else ""
    return "\n".join([here, there or "The file has nothing new.", "Nothing was changed."])


def _entries(entries: list[Entry], kind: str = "") -> str:
    return counted(len(entries), f"{kind}entry", f"{kind}entries")
