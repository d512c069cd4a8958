"""A record seen as positions of the game, which two devices can compare though their chains differ.

A move is an entry that changes the world or the rules. Two records are at the same position when
the same moves stand in both, whatever else each has on record.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import NamedTuple, Self

from arcani.chance.proofs import digest_of
from arcani.intrigue.battles import BattleResult
from arcani.referee.campaigns.record.raided import raid_name
from arcani.store.entries import (
    Act,
    Amend,
    Aside,
    Edit,
    End,
    Import,
    PlayedRaid,
    RecordEntry,
    Resolve,
    Rewind,
)

MOVES = (Resolve, Edit, Amend, End)


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    state: str
    """A digest of all the moves that stand."""
    turn: int
    move: "EntryRef | None" = None
    """The last of those moves."""

    def path(self) -> list["Position"]:
        """Return every position from the start to this one."""
        found = [self]
        while move := found[-1].move:
            found.append(move.before)
        return found[::-1]


class EntryRef(NamedTuple):
    """An entry, without its contents."""

    number: int
    uid: str
    kind: type[Act]
    before: Position


class History:
    """The entries of a record, without their contents. `fetch` reads one again by its number."""

    def __init__(self, record: Iterable[RecordEntry], fetch: Callable[[int], RecordEntry]) -> None:
        self.fetch = fetch
        self._act = cache(lambda number: fetch(number).act)
        self.steps: list[EntryRef] = []
        self.known: set[str] = set()
        """The ids of the entries that it has, or that an import has passed over."""
        self.aside: list[Aside] = []
        self.rulings: set[str] = set()
        """The ids of the entries that undid moves or set them aside."""
        self.position = Position("", 1)
        for entry in record:
            self.add(entry)

    def copy(self) -> Self:
        """Return a history that can be added to without changing this one."""
        twin = copy(self)
        twin.steps, twin.aside = list(self.steps), list(self.aside)
        twin.known, twin.rulings = set(self.known), set(self.rulings)
        return twin

    def add(self, entry: RecordEntry) -> None:
        act, step = entry.act, EntryRef(len(self.steps), entry.uid, type(entry.act), self.position)
        self.steps.append(step)
        self.known.add(step.uid)
        if isinstance(act, MOVES):
            self.position = after(step, entry)
        elif isinstance(act, Rewind):
            self.position = _rewound(self.position, act)
            self.rulings.add(step.uid)
        elif isinstance(act, Import):
            self.known.update(act.passed)
            self.aside += act.aside
            self.rulings.update([step.uid] if act.aside else [])

    def played(self, turn: int) -> Resolve | None:
        """Return how that turn was resolved, if it has been and that stands."""
        moves = (one.move for one in self.position.path() if one.move and one.turn == turn + 1)
        act = next((self._act(move.number) for move in moves), None)
        return act if isinstance(act, Resolve) else None

    def result_of(self, turn: int, game: str) -> BattleResult | PlayedRaid | Resolve | None:
        """Return how a battle or raid went in a resolved turn, or else how that whole turn did."""
        if (act := self.played(turn)) is None:
            return None
        battles = (result for result in act.results if str(result.at) == game)
        raids = (raid for raid in act.raids if raid_name(turn, raid.kingdom) == game)
        return next(battles, None) or next(raids, act)


def after(step: EntryRef, entry: RecordEntry) -> Position:
    """Return the position that a move leads to."""
    content = {key: value for key, value in entry.body.items() if key != "was"}
    return Position(digest_of([step.before.state, content]), entry.opens, step)


def parted(here: Position, there: Position) -> tuple[Position, list[EntryRef], list[EntryRef]]:
    """Return the last position that both passed through, and the moves of each since then."""
    ours, theirs = here.path(), there.path()
    pairs = zip(ours, theirs, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0].state == pair[1].state, pairs)))
    return ours[shared - 1], list(_moves(ours[shared:])), list(_moves(theirs[shared:]))


def edits_so_far(position: Position) -> list[EntryRef]:
    """Return the edits and amendments that stand in a position's open turn, in order."""
    this_turn = _moves(one for one in position.path() if one.turn == position.turn)
    return [move for move in this_turn if move.kind is not Resolve]


def _moves(positions: Iterable[Position]) -> Iterator[EntryRef]:
    return (position.move for position in positions if position.move)


def _rewound(position: Position, rewind: Rewind) -> Position:
    while position.move and position.turn > rewind.to:
        position = position.move.before
    undone = [] if rewind.edits is None else edits_so_far(position)[rewind.edits :]
    return undone[0].before if undone else position
