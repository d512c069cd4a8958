"""Adding a file's new entries to the record here. No entry here is ever changed or removed."""

from collections.abc import Collection

from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.moving.history import (
    MOVES,
    EntryRef,
    History,
    Position,
    after,
    edits_so_far,
    parted,
)
from arcani.referee.campaigns.rewinding import record_rewind
from arcani.store.entries import Aside, Handover, Import, Overrule, Resolve, Rewind, Unveil


class Chains:
    """Joins two records. `passed` and `aside` gather what the import's own entry must hold."""

    def __init__(self, game: Game, here: History, there: History) -> None:
        self._game, self._there = game, there
        self.joined = here.copy()
        self._new = [step for step in there.steps if step.uid not in here.known]
        self.passed: list[str] = []
        self.aside: list[Aside] = []

    def follow(self) -> None:
        """Go the file's way, step by step. Moves here that stand in the way are rewound."""
        fork, *_ = parted(self.joined.position, self._there.position)
        before_the_fork = {position.state for position in fork.path()[:-1]}
        for step in self._new:
            if step.kind in MOVES and self._stands_here(step):
                self.passed.append(step.uid)  # both made the same move
            elif step.kind in (*MOVES, Rewind):
                self._go_to(step.before)
                self._append(step)
            else:
                if step.before.state not in before_the_fork:
                    self._go_to(step.before)
                self._tell(step, (Unveil, Handover, Overrule))
        self._go_to(self._there.position)

    def stay(self, *, same_turn: bool) -> None:
        """Keep the position here. The file's own moves are set aside, and its news is told."""
        told = (Unveil, Handover, Overrule) if same_turn else (Unveil, Handover)
        for step in self._new:
            if step.kind not in (*MOVES, Rewind):
                self._tell(step, told)
                continue
            self.passed.append(step.uid)
            act = self._there.fetch(step.number).act
            if isinstance(act, (*MOVES, Rewind)) and not self._stands_here(step):
                self.aside.append(Aside(step.before.turn, act))

    def _stands_here(self, step: EntryRef) -> bool:
        state = after(step, self._there.fetch(step.number)).state
        return any(position.state == state for position in self.joined.position.path())

    def _tell(self, step: EntryRef, kinds: Collection[type]) -> None:
        """Add an entry that is only news, unless it is none here."""
        game, act = self._game, self._there.fetch(step.number).act
        if isinstance(act, Import):
            self.passed += [step.uid, *(uid for uid in act.passed if uid not in self.joined.known)]
            self.aside += [one for one in act.aside if one not in self.joined.aside]
        elif (
            step.kind not in kinds
            or game.row.over
            or (isinstance(act, Unveil) and act.what in game.unveiled())
            or (isinstance(act, Handover) and act.kingdom not in game.state().world.kingdoms)
        ):
            self.passed.append(step.uid)
        else:
            self._append(step)

    def _go_to(self, position: Position) -> None:
        if position.state == self.joined.position.state:
            return
        fork, ours, theirs = parted(self.joined.position, position)
        if ours:
            edits = None if ours[0].kind is Resolve else len(edits_so_far(fork))
            record_rewind(self._game, Rewind(fork.turn, edits=edits))
            self._catch_up()
        for step in theirs:
            self._append(step)

    def _append(self, step: EntryRef) -> None:
        game = self._game
        entry = self._there.fetch(step.number).moved(game.row.head, game.turn)
        game.append(entry, over=bool((entry.body.get("world") or {}).get("outcome")))
        self.joined.add(entry)

    def _catch_up(self) -> None:
        for number in range(len(self.joined.steps), self._game.row.entries):
            self.joined.add(self._game.entry(number))
