"""A roster as it lies open during one transaction."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import TypeAlias

from arcani import limits
from arcani.chance.dice import Dice, KeyedDice, Throw
from arcani.errors import Conflict, NotFound, Refused
from arcani.names import fold, hint, quote
from arcani.skirmish.figures import Figure, Seen, unlike
from arcani.skirmish.log import Change, Entry
from arcani.skirmish.rolling import Roller
from arcani.store import rosters
from arcani.store.database import Connection
from arcani.store.roster_log import Log
from arcani.text.skirmish import overtaken

Who: TypeAlias = str | int
"""A figure's name, or the number that he keeps when he is renamed."""


class Desk:
    def __init__(
        self, connection: Connection, name: str, *, lock: bool = False, dice: Dice | None = None
    ) -> None:
        stored = rosters.find(connection, name, lock=lock)
        if stored is None:
            known = (
                hint(name, rosters.sizes(connection)) or " Make one with: arcani roster new NAME"
            )
            raise NotFound(f"No roster is called {quote(name)}.{known}")
        self.connection = connection
        self.stored = stored
        self.name, self.rules = stored.name, stored.rules
        self.muster = rosters.Muster(connection, stored.id)
        self.log = Log(connection, stored.id)
        self._dice = dice or KeyedDice(stored.secret)

    def figure(self, who: Who) -> tuple[int, Figure]:
        found = self.muster.numbered([who]) if isinstance(who, int) else self.muster.named(who)
        if found:
            return found.popitem()
        if isinstance(who, int):
            raise NotFound(f"That figure is no longer in {self.name}.")
        known = (figure.name for figure in self.muster.everyone().values())
        raise NotFound(f"{self.name} has no figure called {quote(who)}.{hint(who, known)}")

    def figures(self, chosen: Iterable[Who]) -> dict[int, Figure]:
        return dict(map(self.figure, dict.fromkeys(chosen)))

    def enlist(self, recruits: Sequence[Figure]) -> dict[int, Figure]:
        """New figures under new numbers, if there is room for them."""
        self.check_room(len(recruits))
        numbered = dict(enumerate(recruits, self.log.next_figure()))
        self.check_names(numbered)
        return numbered

    def check_room(self, count: int) -> None:
        if len(self.muster.numbers()) + count > limits.FIGURES:
            raise Refused(f"A roster has at most {limits.FIGURES:,} figures.")

    def check_names(self, figures: Mapping[int, Figure | None]) -> None:
        taken = self.muster.numbers()
        for number, figure in figures.items():
            if figure and taken.get(fold(figure.name), number) != number:
                raise Conflict(f"{self.name} already has a figure called {figure.name}.")

    def check_as_seen(self, seen: Mapping[int, Seen]) -> None:
        for number, figure in self.muster.numbered(seen).items():
            if changed := unlike(figure, seen[number]):
                raise Conflict(overtaken(figure, changed, self.rules))

    def roller(self, figure: int) -> Roller:
        """Keyed by how many of his checks stand, so that undoing one brings back the same die."""
        return self._roller(self.log.checks_by(figure), "open", figure)

    def blind_roller(self, figure: int) -> Roller:
        """A die that never comes again, or undoing the check and repeating it would betray it."""
        return self._roller(self.log.length(), "blind", figure)

    def _roller(self, count: int, kind: str, figure: int) -> Roller:
        return lambda why: self._dice.roll(self.rules.die, Throw(count, kind, str(figure), why))

    def record(self, change: Change, request: str | None = None) -> Entry:
        before = self.muster.numbered(change.figures)
        if changed := {n: f for n, f in change.figures.items() if f != before.get(n)}:
            self.muster.put(changed)
        return self.log.append(change, before, today(), request)


def today() -> date:
    return datetime.now(UTC).astimezone().date()
