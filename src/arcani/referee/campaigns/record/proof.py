"""Checking an export by playing it again, and a player's papers against it."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

from arcani.declared import DAMAGE, from_json, to_json
from arcani.formats.scenario.state import State
from arcani.formats.source import Readable, Source, load
from arcani.formats.temporary import TemporaryBuffer
from arcani.intrigue.theme import Theme
from arcani.names import check_name, tidy
from arcani.referee.campaigns.record.export_reader import Lists, read_export
from arcani.referee.campaigns.record.exported_club import ExportedRaid, check_payment
from arcani.referee.campaigns.record.exported_post import ExportedLetter, check_letters
from arcani.referee.campaigns.record.open_state import OpenState, check_open_state
from arcani.referee.campaigns.record.replay import Replay
from arcani.referee.campaigns.record.spooled import SpooledList
from arcani.referee.envelope import Unverified, altered, is_commitment, require
from arcani.referee.rosters.whole_file import WholeRoster, check_whole
from arcani.store.ledger import Due
from arcani.text.dispatch import dispatch, earlier_dispatches
from arcani.text.document import as_text
from arcani.text.report import Report, report_of


@dataclass(frozen=True, slots=True)
class Proof:
    """What `verify` found to be true."""

    commitment: str
    turns: int
    """How many were played again, those since rewound included."""
    over: bool
    practice: bool
    interventions: tuple[tuple[int, str], ...]
    """The turn and the kind of each thing that the referee did."""
    older: tuple[int, ...]
    """Turns that an older engine resolved in a way that this one does not. They are unproven."""


def verify(
    file: Readable,
    *,
    commitment: str | None = None,
    report: Readable | None = None,
    reports: Iterable[Readable] = (),
) -> Proof:
    """Play an export again, and check the commitment, the `report` and any further `reports`.

    Raises Unverified, naming the first turn that differs or each report that does.
    """
    kept = [_KeptReport(load(one)) for one in (report, *reports) if one is not None]
    with TemporaryBuffer() as scratch:
        replay = checked_export(file, scratch, kept).replay
    seal = replay.seal
    if commitment is not None and not is_commitment(commitment, seal.commitment):
        raise Unverified(
            f"That is not this game's commitment, which is {seal.commitment}. The secret or "
            "the rules were changed after you got yours, or it belongs to another game."
        )
    moved = any(act.startswith("import") for _, act in replay.interventions)
    false = (one for one in kept if not (one.found or (moved and one.found_elsewhere)))
    if verdicts := [one.verdict() for one in false]:
        raise Unverified(*verdicts)
    return Proof(
        commitment=seal.commitment,
        turns=replay.turns,
        over=replay.world.outcome is not None,
        practice=seal.practice,
        interventions=tuple(replay.interventions),
        older=tuple(replay.older),
    )


class VerifiedExport(NamedTuple):
    """An export that is fit to import."""

    name: str
    replay: Replay
    open_state: OpenState
    uid: str
    whole: bool
    letters: SpooledList[ExportedLetter]
    raids: SpooledList[ExportedRaid]
    payments: SpooledList[Due]
    rosters: SpooledList[WholeRoster]


def checked_export(
    file: Readable, scratch: TemporaryBuffer, kept: Sequence["_KeptReport"] = ()
) -> VerifiedExport:
    """Verify an export. Its record and its lists are left in `scratch`."""
    with read_export(file, scratch) as export:
        with _altered("before turn 1"):
            replay = Replay(export.seal, export.start, scratch)
        for entry in export.entries():
            for report in kept:
                report.compare(replay)
            with _altered(f"at turn {replay.world.turn}"):
                replay.take(entry)
        for report in kept:
            report.compare(replay)
        ending = export.ending()
        with _altered(f"at turn {replay.world.turn}, the last"):
            same = _within(ending.current, to_json(replay.world, State))
            require(same, "the current world is not the one that the turns lead to")
            require(ending.intact, "its checksum does not match what it holds")
            check_name(export.name, "The campaign's name")
            check_open_state(ending.open_state, replay.world.kingdoms)
        _check_lists(export.lists)
    return VerifiedExport(
        export.name, replay, ending.open_state, ending.uid, ending.whole, *export.lists
    )


def _check_lists(lists: Lists) -> None:
    with _altered("in its letters"):
        check_letters(lists.letters)
    with _altered("in its raids"):
        for raid in lists.raids:
            raid.check()
    with _altered("in its payments"):
        for due in lists.payments:
            check_payment(due.payment, due.game)
    with _altered("in its rosters"):
        for roster in lists.rosters:
            check_whole(roster)


def _within(then: object, now: object) -> bool:
    """Whether they are the same JSON, but for keys that a later release has added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and _within(value, now[key]) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(map(_within, then, now))
    return then == now


def _altered(where: str) -> AbstractContextManager[None]:
    return altered(f"The export has been altered {where}")


class _KeptReport:
    """A player's report, as JSON or as the dispatch, and whether the game ever produced it."""

    def __init__(self, source: Source) -> None:
        self._name, text = source.name, source.text()
        self._text = _words(text)
        self.found = False
        self.found_elsewhere = False
        """Whether it is true of the game as another device may have had it."""
        try:
            self._json = json.loads(text)
        except (RecursionError, ValueError):
            self._json = None
        self._nearest: str | None = None

    def compare(self, replay: Replay) -> None:
        """Set `found` if the game, as far as it has been replayed, gives this report."""
        world = replay.world
        for kingdom in world.kingdoms if not self.found else ():
            if not self._addressed_to(kingdom, world.turn):
                continue
            rolls = replay.rolls() if world.outcome else []
            self._nearest = f"{kingdom} at turn {world.turn}"
            for variant, view in enumerate(state.view(kingdom) for state in replay.states()):
                if self._matches(report_of(view, replay.seal, rolls), view.theme):
                    self.found, self.found_elsewhere = not variant, True
                    break

    def verdict(self) -> str:
        if self._nearest:
            return f"{self._name} differs from the report that this game gave {self._nearest}."
        return f"{self._name} is no report of any kingdom and turn of this game."

    def _addressed_to(self, kingdom: str, turn: int) -> bool:
        if isinstance(self._json, dict):
            return (self._json.get("kingdom"), self._json.get("turn")) == (kingdom, turn)
        return f"dispatch for {kingdom}, turn {turn} " in self._text

    def _matches(self, true: Report, theme: Theme) -> bool:
        if isinstance(self._json, dict):
            return _is_whole(self._json) and _within(self._json, to_json(true))
        current = (dispatch(true, theme, rolls=rolls) for rolls in (False, True))
        papers = *current, *earlier_dispatches(true, theme)
        return any(self._text == _words(as_text(paper)) for paper in papers)


def _is_whole(report: object) -> bool:
    try:
        from_json(Report, report)
    except DAMAGE:
        return False
    return True


def _words(text: str) -> str:
    """Normalise a text, so that it compares equal however a mail program wrapped or quoted it."""
    words = tidy(" ".join(line.lstrip("> ") for line in text.split("\n")))
    # Dispatches of earlier releases say "an unit".
    return re.sub(r"\b([Aa])n (?=[Uu]ni|[Ee]u)", r"\1 ", words)
