"""Turning a roster from revision 0009, or from a file of version 1, into one with ids and effects.

Those kept each figure as he was before each entry. The ids are worked out from the log alone, so
two devices that upgrade apart still agree on them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arcani.names import fold
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.effects import Effect, effect_between
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Entry, Kind
from arcani.store.ids import uid_from
from arcani.store.roster_log import Part, Serial, WholeEntry


@dataclass(frozen=True)
class OldPart:
    before: Figure | None
    milestone: str


@dataclass(frozen=True)
class OldEntry:
    entry: Entry
    attempt: Attempt | None
    key: str | None
    parts: dict[Serial, OldPart]


class Upgraded(NamedTuple):
    uid: str
    uids: dict[int, str]
    """Each figure's, by his number."""
    log: list[WholeEntry]


def upgraded(name: str, figures: Mapping[int, Figure], old: Sequence[OldEntry]) -> Upgraded:
    seen: Counter[str] = Counter()
    uids: dict[int, str] = {}
    log = []
    for one, parts in zip(old, _parts(figures, old), strict=True):
        entry = one.entry
        alike = uid_from(str(entry.day), entry.kind, entry.text, one.key)
        seen[alike] += 1
        uid = uid_from(alike, seen[alike])
        uids |= {n: uid_from(uid, place) for place, n in enumerate(sorted(parts)) if n not in uids}
        undoes = entry.kind is Kind.UNDO and entry.about is not None
        whole = (entry, one.attempt, one.key, parts, uid, entry.number)
        log.append(WholeEntry(*whole, "undo" if undoes else None))
    return Upgraded(uid_from(fold(name), log[0].uid if log else ""), uids, log)


def _parts(figures: Mapping[int, Figure], old: Sequence[OldEntry]) -> list[dict[int, Part]]:
    """Work out each entry's effects, going back from the figures as they are now."""
    after: dict[int, Figure | None] = dict(figures)
    found = []
    for one in reversed(old):
        parts = {}
        # The parts of a note only kept a figure's number from being given out again.
        for number, part in one.parts.items() if one.entry.kind is not Kind.UNDO else ():
            effect = Effect()  # what an undone entry did was not kept
            if not one.entry.undone:
                effect, after[number] = effect_between(part.before, after.get(number)), part.before
            parts[number] = Part(effect, part.milestone)
        found.append(parts)
    return found[::-1]
