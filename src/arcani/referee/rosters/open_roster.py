"""One roster, open inside one transaction."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import TypeAlias

from arcani import limits
from arcani.chance.dice import Dice, KeyedDice, Throw
from arcani.errors import Conflict, NotFound, Refused
from arcani.names import fold, hint, quote
from arcani.skirmish.effects import Effect, replayed
from arcani.skirmish.figures import Figure, Seen, unlike
from arcani.skirmish.log import Change, Entry
from arcani.skirmish.rolling import Roller
from arcani.store import rosters
from arcani.store.database import Connection
from arcani.store.ids import new_uid
from arcani.store.roster_log import Log
from arcani.text.skirmish import overtaken

Who: TypeAlias = str | int
"""A figure's name, or the number that he keeps when he is renamed."""


class OpenRoster:
    """A roster's figures, log and dice, for the length of one transaction."""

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
        self.name, self.uid, self.rules = stored.name, stored.uid, stored.rules
        self.members = rosters.StoredFigures(connection, stored)
        self.log = Log(connection, stored.id)
        self._dice = dice or KeyedDice(stored.secret)

    def figure(self, who: Who) -> tuple[int, Figure]:
        """Find a figure, and return his number with him."""
        found = self.members.numbered([who]) if isinstance(who, int) else self.members.named(who)
        if found:
            return found.popitem()
        if isinstance(who, int):
            raise NotFound(f"That figure is no longer in {self.name}.")
        known = (figure.name for figure in self.members.everyone().values())
        raise NotFound(f"{self.name} has no figure called {quote(who)}.{hint(who, known)}")

    def figures(self, chosen: Iterable[Who]) -> dict[int, Figure]:
        """Find several figures, and return them by number."""
        return dict(map(self.figure, dict.fromkeys(chosen)))

    def enlist(self, recruits: Sequence[Figure]) -> dict[int, Figure]:
        """Give new figures their numbers, if there is room for them."""
        self.check_room(len(recruits))
        numbered = dict(enumerate(recruits, self.members.next_number()))
        self.check_names(numbered)
        return numbered

    def check_room(self, count: int) -> None:
        """Refuse so many more figures if the roster would be too large."""
        if len(self.members.numbers()) + count > limits.FIGURES:
            raise Refused(f"A roster has at most {limits.FIGURES:,} figures.")

    def check_names(self, figures: Mapping[int, Figure | None]) -> None:
        """Refuse any of these figures whose name another has."""
        taken = self.members.numbers()
        for number, figure in figures.items():
            if figure and taken.get(fold(figure.name), number) != number:
                raise Conflict(f"{self.name} already has a figure called {figure.name}.")

    def check_as_seen(self, seen: Mapping[int, Seen]) -> None:
        """Refuse if a figure has changed since the player's page showed him."""
        for number, figure in self.members.numbered(seen).items():
            if changed := unlike(figure, seen[number]):
                raise Conflict(overtaken(figure, changed, self.rules))

    def roller(self, figure: int) -> Roller:
        """Return a figure's dice. Undoing a check brings back the same roll."""
        return self._roller(self.log.checks_by(figure), "open", figure)

    def blind_roller(self, figure: int) -> Roller:
        """Return dice that never repeat, since repeating a blind check would betray its roll."""
        return self._roller(self.log.length(), "blind", figure)

    def _roller(self, count: int, kind: str, figure: int) -> Roller:
        return lambda why: self._dice.roll(self.rules.die, Throw(count, kind, str(figure), why))

    def record(
        self, change: Change, request: str | None = None, *, uid: str | None = None
    ) -> Entry:
        """Add an entry to the log, and change the figures by it."""
        entry = self.write(change, request, uid=uid)
        if change.reversal and change.about:
            self.refresh(self.log.concerned(change.about))
        elif effects := {n: effect for n, effect in change.effects.items() if effect != Effect()}:
            self.members.register({n: new_uid() for n, effect in effects.items() if effect.joins})
            now = {n: Effect(joins=figure) for n, figure in self.members.numbered(effects).items()}
            self.members.put(
                {n: replayed([now.get(n, Effect()), effects[n]], self.rules) for n in effects}
            )
        return entry

    def write(self, change: Change, request: str | None = None, *, uid: str | None = None) -> Entry:
        """Add an entry to the log alone. The caller then refreshes the figures."""
        if change.reversal and change.about:
            self.log.mark(change.about, undone=change.reversal != "restore")
        return self.log.append(change, today(), uid or new_uid(), request)

    def replayed(self, numbers: Collection[int], before: int = 0) -> dict[int, Figure | None]:
        """Return these figures as the entries that stand leave them, or as one entry found them."""
        effects = self.log.effects_on(list(numbers), before)
        return {number: replayed(own, self.rules) for number, own in effects.items()}

    def refresh(self, numbers: Collection[int]) -> None:
        """Work these figures out again from the log."""
        figures = self.replayed(numbers)
        self.members.put(dict.fromkeys(figures))
        self.check_names(figures)
        self.check_room(sum(figure is not None for figure in figures.values()))
        self.members.put(figures)


def open_rosters(
    connection: Connection, uids: Iterable[str], *, lock: bool = False
) -> Iterator[OpenRoster]:
    """Open each of these rosters in turn, and pass over any that has been deleted."""
    for uid, name in rosters.names_of(connection, uids).items():
        with suppress(NotFound):  # deleted while this waited for its lock
            if (roster := OpenRoster(connection, name, lock=lock)).uid == uid:
                yield roster


def today() -> date:
    return datetime.now(UTC).astimezone().date()
