"""Two copies of one game: where they parted, and what each has done that the other has not seen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from arcani.intrigue.battles import BattleResult
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.moving.history import EntryRef, History, parted
from arcani.referee.campaigns.record.exported_club import ExportedRaid, raids_to_export
from arcani.referee.campaigns.record.open_state import OpenState, open_state_of
from arcani.referee.campaigns.record.proof import VerifiedExport
from arcani.referee.campaigns.resolving import open_dues
from arcani.store.entries import Amend, Aside, Edit, End, Lost, Overrule, PlayedRaid, Resolve
from arcani.store.ledger import Due, dues_of
from arcani.store.versions import Version, has_seen
from arcani.text.desk import result_in_words
from arcani.text.layout import counted, listed

NOTHING = Resolve({}, [], [])


class Work(NamedTuple):
    """Something that is not on record yet: a kingdom's orders, a result, a raid or a ruling."""

    words: str
    """They name it, and give away no order."""
    aside: Aside
    part: str | None = None
    """The part of the campaign whose version it has."""


@dataclass(frozen=True)
class Branch:
    """One copy of the game, as it was before the join."""

    history: History
    open_state: OpenState
    raids: dict[str, ExportedRaid]
    ledger: list[Due]
    coming: list[Due]
    """What its open turn is going to pay."""

    @classmethod
    def here(cls, game: Game) -> Self:
        history = History(game.whole_record(), game.entry)
        raids = {raid.name: raid for raid in raids_to_export(game)}
        return cls(history, open_state_of(game, whole=True), raids, dues_of(game), open_dues(game))

    @classmethod
    def in_file(cls, file: VerifiedExport) -> Self:
        history = History(map(file.replay.entry, range(len(file.replay))), file.replay.entry)
        raids = {raid.name: raid for raid in file.raids}
        claimed = (
            Due(history.position.turn, at, payment)
            for at, claim in file.open_state.claims.items()
            for payment in claim.payments or ()
        )
        return cls(history, file.open_state, raids, list(file.payments), list(claimed))

    @property
    def dues(self) -> list[Due]:
        return self.ledger + self.coming

    @property
    def kingdoms(self) -> list[str]:
        return list(self.open_state.seats)

    @property
    def turn(self) -> int:
        return self.history.position.turn

    def version(self, part: str) -> Version:
        return self.open_state.versions.get(part, {})

    def result_of(self, turn: int, game: str) -> object:
        """Return how a battle or a raid went, even in the open turn."""
        if turn != self.turn:
            return self.history.result_of(turn, game)
        claim, raid = self.open_state.claims.get(game), self.raids.get(game)
        return claim.result if claim else raid and raid.played

    def has_dues(self, dues: Iterable[Due]) -> bool:
        """Whether it knows of all these payments, standing or not."""
        return {due.payment.uid for due in dues} <= {due.payment.uid for due in self.dues}

    def left_to_dice(self, at: str, other: Self) -> bool:
        """Whether its host set aside that battle's result for the dice, unknown to the other."""
        steps = (step for step in self.history.steps if step.uid not in other.history.known)
        acts = (self.history.fetch(step.number).act for step in steps if step.kind is Overrule)
        return any(isinstance(a, Overrule) and (str(a.at), a.by) == (at, "dice") for a in acts)

    def open_work(self) -> Iterator[Work]:
        """Yield the orders, raids and results of its open turn."""
        for kingdom, seat in self.open_state.seats.items():
            if seat.orders:
                yield orders_work(self.turn, kingdom, seat.orders)
        yield from (raid_work(raid) for raid in self.raids.values() if raid.turn == self.turn)
        for claim in self.open_state.claims.values():
            if claim.result:
                yield result_work(self.turn, claim.result)

    def has_set_aside(self, raid: PlayedRaid) -> bool:
        acts = (one.act for one in self.history.aside)
        return any(isinstance(act, Resolve) and raid in act.raids for act in acts)

    def has(self, work: Aside) -> bool:
        """Whether it has that work on record, or in its own open turn."""
        if not isinstance(work.act, Resolve):
            return False
        open_ = (one.aside for one in self.open_work())
        acts = [one.act for one in (*self.history.aside, *open_) if one.turn == work.turn]
        acts.append(self.history.played(work.turn) or NOTHING)
        raids = [raid.played for raid in self.raids.values() if raid.turn == work.turn]
        acts.append(replace(NOTHING, raids=raids))
        return any(isinstance(act, Resolve) and _includes(act, work.act) for act in acts)


def orders_work(turn: int, kingdom: str, lines: list[str]) -> Work:
    aside = Aside(turn, replace(NOTHING, orders={kingdom: lines}))
    return Work(f"the orders of {kingdom} for turn {turn}", aside, f"orders {kingdom}")


def result_work(turn: int, result: BattleResult) -> Work:
    aside = Aside(turn, replace(NOTHING, results=[result]))
    return Work(f"turn {turn}'s result for {result_in_words(result)}", aside, f"battle {result.at}")


def raid_work(raid: ExportedRaid) -> Work:
    words = f"a raid in turn {raid.turn}"  # the host may play, and must not learn whose it is
    return Work(words, Aside(raid.turn, replace(NOTHING, raids=[raid.played])))


def lost_work(turn: int, words: str, part: str) -> Work:
    return Work(words, Aside(turn, Lost(words)), part)


def goes_on_from(raid: PlayedRaid, earlier: PlayedRaid) -> bool:
    """Whether it is the same raid, played as far or further."""
    return replace(raid, acts=raid.acts[: len(earlier.acts)]) == earlier


def _includes(act: Resolve, work: Resolve) -> bool:
    return (
        all(act.orders.get(kingdom) == lines for kingdom, lines in work.orders.items())
        and all(result in act.results for result in work.results)
        and all(any(goes_on_from(one, raid) for one in act.raids) for raid in work.raids)
    )


@dataclass(frozen=True)
class Divergence:
    """The way that one copy has gone since it parted from the other."""

    branch: Branch
    other: Branch
    moves: list[EntryRef]
    others_moves: list[EntryRef]

    @property
    def same_turn(self) -> bool:
        """Whether both still have the turn open that they had when they parted."""
        return not any(move.kind is Resolve for move in (*self.moves, *self.others_moves))

    @cached_property
    def unseen(self) -> list[Work]:
        """Its open work that the other has not seen, and has no open turn to join it to."""
        gone = [kingdom for kingdom in self.branch.kingdoms if kingdom not in self.other.kingdoms]
        orders = {f"orders {kingdom}" for kingdom in gone}
        at_risk = [w for w in self.branch.open_work() if not self.same_turn or w.part in orders]
        at_risk += [
            lost_work(self.branch.turn, f"the notes of {kingdom}, for good", f"notes {kingdom}")
            for kingdom in gone
            if self.branch.open_state.seats[kingdom].notes
        ]
        return [
            work
            for work in at_risk
            if not (self._version_is_known(work.part) or self.other.has(work.aside))
        ]

    @property
    def has_undone(self) -> bool:
        """Whether it has undone moves that stand in the other, which does not know that."""
        ours, theirs = self.branch.history, self.other.history
        undone = any(move.uid in ours.known for move in self.others_moves)
        return undone and not ours.rulings <= theirs.known

    @property
    def is_news(self) -> bool:
        known = self.other.history.known
        played = any(move.uid not in known for move in self.moves)
        return played or self.has_undone or bool(self.unseen)

    def in_words(self, where: str) -> str:
        """Say what it has that the other copy lacks.

        Its open work is named only in a turn that the other has reached too, since the host may
        play, and must not learn of later battles or raids.
        """
        kinds = [move.kind for move in self.moves]
        turns = [move.before.turn for move in self.moves if move.kind is Resolve]
        edits = kinds.count(Edit) + kinds.count(Amend)
        joined = [kingdom for kingdom in self.branch.kingdoms if kingdom not in self.other.kingdoms]
        lost = {
            f"{turns_in_words(turns)} as played {where}": turns,
            f"{counted(edits, 'change')} that the referee made {where}": edits,
            f"{listed(joined)}, who joined since, with any notes": joined,
            "the end of the game": End in kinds,
            f"the return to turn {self.branch.turn}": self.has_undone and not turns,
        }
        work = [] if turns else [one.words for one in self.unseen]
        return listed([*(words for words, applies in lost.items() if applies), *work])

    def _version_is_known(self, part: str | None) -> bool:
        """Whether the other copy has seen that part as it is here."""
        if part is None or not (ours := self.branch.version(part)):
            return False
        return has_seen(self.other.version(part), ours)


def divergences(here: Branch, there: Branch) -> tuple[int, Divergence, Divergence]:
    """Return the turn in which the two parted, and the course of each since then."""
    fork, ours, theirs = parted(here.history.position, there.history.position)
    return fork.turn, Divergence(here, there, ours, theirs), Divergence(there, here, theirs, ours)


def turns_in_words(turns: Sequence[int]) -> str:
    """`turn 5`, `turns 5 to 7`."""
    first, last = min(turns, default=0), max(turns, default=0)
    return f"turn {first}" if first == last else f"turns {first} to {last}"
