"""Joining a roster's file to the roster here. A log is a set of entries, so none is lost."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from arcani import limits
from arcani.errors import Refused
from arcani.names import fold
from arcani.referee.clashes import Clashes
from arcani.referee.rosters import changes
from arcani.referee.rosters.disputes import Disputes, RosterCopy, quoted
from arcani.referee.rosters.open_roster import OpenRoster, today
from arcani.referee.rosters.whole_file import WholeRoster
from arcani.skirmish.effects import Effect
from arcani.skirmish.figures import Figure, fresh_names
from arcani.skirmish.log import Change, Entry, Kind, Reversal
from arcani.store import change_feed
from arcani.store.roster_log import WholeEntry
from arcani.store.rules import dump_skirmish, load_skirmish
from arcani.text import skirmish as words
from arcani.text.layout import counted, listed

_ROOM_FOR_A_NUMBER = 5
_STRANGER = (
    "The file holds another roster than {}. "
    "To keep both, the host can bring it in under another name."
)


def is_news(roster: OpenRoster, file: WholeRoster) -> bool:
    """Whether the file has an entry that the roster here lacks."""
    return bool(_deeds(file.log).keys() - _deeds(roster.log.whole()).keys())


def join(roster: OpenRoster, file: WholeRoster, clashes: Clashes) -> Entry:
    """Add the entries that only the file has. Return the entry that says what changed."""
    if dump_skirmish(roster.rules) != dump_skirmish(load_skirmish(file.rules)):
        raise Refused(
            f"The file's roster plays by other rules than {roster.name}, so the two cannot be "
            "joined. The host can bring it in under another name."
        )
    before, ours = roster.members.everyone(), roster.log.whole()
    ours_only = _deeds(ours).keys() - _deeds(file.log).keys()
    theirs_only = _deeds(file.log).keys() - _deeds(ours).keys()
    if ours and not theirs_only:
        return _unrecorded(roster, "The file has nothing new.")
    standing = [one for one in ours if one.stands], [one for one in file.log if one.stands]
    strangers = file.uid != roster.uid and len(ours_only) == len(_deeds(ours)) and all(standing)
    if strangers and not clashes.file_wins(_STRANGER.format(roster.name), *map(quoted, standing)):
        return _unrecorded(roster, "The file holds another roster, so nothing was taken from it.")

    numbers = _number_figures(roster, file.uids)
    theirs = list(_renumbered(file.log, ours, numbers))
    joined = _union(ours, theirs)
    unchanged = {one.uid for one in ours if joined[one.uid] == one}
    roster.log.put([one for uid, one in joined.items() if uid not in unchanged])

    here = RosterCopy(before, [joined[one.uid] for one in ours if one.uid in ours_only])
    figures = {numbers[number]: figure for number, figure in file.figures.items()}
    there = RosterCopy(figures, [joined[one.uid] for one in theirs if one.uid in theirs_only])
    disputes = Disputes(roster, here, there, clashes)
    if strangers:
        disputes.give_way(standing[0])
    elif ours_only:
        for log, other in ((ours, theirs), (theirs, ours)):
            aside, undone = _reversed_in(log, other, "set-aside"), _reversed_in(other, log, "undo")
            disputes.restore_twins(aside, undone)
        disputes.reopen(_overruled(ours, theirs), _overruled(theirs, ours))
        disputes.decide()

    renamed = _rename_namesakes(roster, before)
    roster.refresh(roster.members.uids())
    said = _in_words(len(theirs_only), len(disputes.set_aside), before, roster.members.everyone())
    change_feed.publish(roster.connection, roster.name)
    return roster.record(Change(Kind.UNDO, " ".join([said, *renamed])))


def _unrecorded(roster: OpenRoster, text: str) -> Entry:
    return Entry(roster.log.length(), today(), Kind.UNDO, text)


def _deeds(log: Iterable[WholeEntry]) -> dict[str, WholeEntry]:
    """Return the entries by uid, without those that only note an import or a restore."""
    return {one.uid: one for one in log if one.entry.kind is not Kind.UNDO or one.reversal}


def _reversed_in(log: list[WholeEntry], other: list[WholeEntry], how: Reversal) -> list[WholeEntry]:
    """Return the entries that one log has reversed in that way, unknown to the other."""
    known = {one.uid for one in other}
    about = {one.entry.about for one in log if one.reversal == how and one.uid not in known}
    return [one for one in log if one.entry.undone and one.entry.number in about]


def _overruled(log: list[WholeEntry], other: list[WholeEntry]) -> list[WholeEntry]:
    """Return the entries that stand in one log, and that the other has newly set aside."""
    lost = {one.uid for one in _reversed_in(other, log, "set-aside")}
    return [one for one in log if one.stands and one.uid in lost]


def _number_figures(roster: OpenRoster, uids: Mapping[int, str]) -> dict[int, int]:
    """Return each figure's number here, by his number in the file. He keeps it if it is free."""
    known = {uid: number for number, uid in roster.members.uids().items()}
    free, new = roster.members.next_number(), {}
    for number, uid in sorted(uids.items()):
        if uid not in known:
            known[uid] = max(number, free)
            new[known[uid]], free = uid, known[uid] + 1
    roster.members.register(new)
    return {number: known[uid] for number, uid in uids.items()}


def _renumbered(
    log: Iterable[WholeEntry], ours: list[WholeEntry], figures: Mapping[int, int]
) -> Iterator[WholeEntry]:
    """Yield the file's entries with the numbers that they and their figures have here."""
    known = {one.uid: one.entry.number for one in ours}
    keys = {one.key for one in ours}
    last = max(known.values(), default=0)
    made: dict[int, Entry] = {}
    for one in log:
        number = known.get(one.uid) or (last + 1 if ours else one.entry.number)
        last = max(last, number)
        about = made[one.entry.about] if one.entry.about else None
        entry = replace(one.entry, number=number, about=about.number if about else None)
        if about and one.reversal and about.number != one.entry.about:
            entry = replace(entry, text=words.reversal_in_words(one.reversal, about))
        made[one.entry.number] = entry
        parts = {figures[figure]: part for figure, part in one.parts.items()}
        yield replace(one, entry=entry, parts=parts, key=None if one.key in keys else one.key)


def _union(ours: list[WholeEntry], theirs: list[WholeEntry]) -> dict[str, WholeEntry]:
    """Return every entry by uid. The latest word from either side says whether it is undone."""
    joined = {one.uid: one for one in ours}
    for one in theirs:
        if same := joined.get(one.uid):
            # Two devices may have made one payment, at different times and to different figures.
            filled = {n: part for n, part in same.parts.items() if part.effect != Effect()}
            one = replace(same, at=min(same.at, one.at), parts=same.parts | one.parts | filled)
        joined[one.uid] = one
    in_order = sorted(joined.values(), key=lambda one: one.order)
    undone = {one.entry.about: one.reversal != "restore" for one in in_order if one.reversal}
    return {
        uid: replace(one, entry=replace(one.entry, undone=undone.get(one.entry.number, False)))
        for uid, one in joined.items()
    }


def _rename_namesakes(roster: OpenRoster, before: Mapping[int, Figure]) -> list[str]:
    """Of two figures with one name, the one who had it here keeps it. Return what was done."""
    figures = {n: figure for n, figure in roster.replayed(roster.members.uids()).items() if figure}
    taken, seen, said = {fold(figure.name) for figure in figures.values()}, set(), []
    had_it = {n for n, figure in before.items() if n in figures and figures[n].name == figure.name}
    for number in sorted(figures, key=lambda number: number not in had_it):
        figure = figures[number]
        if fold(figure.name) in seen:
            [name] = fresh_names(
                figure.name[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER], 1, taken, 2
            )
            taken.add(fold(name))
            roster.write(changes.setting(number, figure, {"name": name}))
            said.append(f"Two figures were called {figure.name}, so one is now {name}.")
        seen.add(fold(figure.name))
    return said


def _in_words(
    new: int, set_aside: int, before: Mapping[int, Figure], after: Mapping[int, Figure]
) -> str:
    said = f"Brought in from a file, with {counted(new, 'new entry', 'new entries')}."
    if set_aside:
        said += f" Set aside {counted(set_aside, 'entry', 'entries')}."
    if before and (came := [figure for n, figure in after.items() if n not in before]):
        said += f" Joined: {words.names(came)}."
    if gone := [figure.name for n, figure in before.items() if n not in after]:
        said += f" Taken off: {listed(gone)}."
    for number, figure in after.items():
        if number in before and figure.debt > before[number].debt:
            said += f" {figure.name} owes {counted(figure.debt, 'point')}."
    return said
