"""Turning a roster from revision 0009, or from a file of version 1, into one with ids and effects.

Those kept each figure as he was before each entry. The ids are worked out from the log alone, so
two devices that upgrade apart still agree on them.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arcani.names import fold
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.effects import Effect, effect_between
from arcani.skirmish.experience import Result
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Entry, Kind
from arcani.store.ids import campaign_uid_before_ids, uid_from
from arcani.store.payments import game_uid
from arcani.store.roster_log import Part, Serial, WholeEntry, dump_effect

_PAID_KEY = re.compile(r"campaign (\w{16}) (\d+) (\S+) \d+")
_PAID_TEXT = re.compile(r"((.*?), turn \d+: .*?), (won|lost)\.")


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


class Paid(NamedTuple):
    """What an entry that a campaign made says of the game that it paid for."""

    origin: str
    campaign: str
    turn: int
    game: str
    title: str
    result: Result


def paid_by(key: str | None, text: str) -> Paid | None:
    """Read a campaign's payment from an entry's request key and text, if it is one."""
    if (keyed := _PAID_KEY.fullmatch(key or "")) and (told := _PAID_TEXT.match(text)):
        return Paid(keyed[1], told[2], int(keyed[2]), keyed[3], told[1], Result(told[3]))
    return None


def upgraded(name: str, figures: Mapping[int, Figure], old: Sequence[OldEntry]) -> Upgraded:
    seen: Counter[str] = Counter()
    uids: dict[int, str] = {}
    log, roster = list[WholeEntry](), uid_from(fold(name), "")
    for one, parts in zip(old, _parts(figures, old), strict=True):
        entry = one.entry
        alike = uid_from(str(entry.day), entry.kind, entry.text, one.key, _particulars(one, parts))
        seen[alike] += 1
        uid = uid_from(alike, seen[alike])
        roster = roster if log else uid_from(fold(name), uid)
        if paid := paid_by(one.key, entry.text):  # so that another result for it takes it back
            campaign = campaign_uid_before_ids(paid.origin, paid.campaign)
            uid = f"{game_uid([campaign, paid.turn, paid.game], roster)}.{uid}"
        uids |= {n: uid_from(uid, place) for place, n in enumerate(sorted(parts)) if n not in uids}
        undoes = entry.kind is Kind.UNDO and entry.about is not None
        whole = (entry, one.attempt, one.key, parts, uid, entry.number)
        log.append(WholeEntry(*whole, "undo" if undoes else None))
    return Upgraded(roster, uids, log)


def _particulars(one: OldEntry, parts: Mapping[int, Part]) -> list[str | None]:
    """Return what tells an entry from another with the same day and text."""
    if one.entry.kind is Kind.IMPORT:
        return [dump_effect(parts[number].effect) for number in sorted(parts)]
    befores = (one.parts[number].before for number in sorted(parts))
    return [figure.name for figure in befores if figure]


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
