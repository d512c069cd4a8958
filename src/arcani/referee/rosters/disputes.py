"""Where two copies of a roster have really clashed, and which entries must give way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from arcani.names import fold
from arcani.referee.clashes import Clashes
from arcani.referee.rosters import changes
from arcani.referee.rosters.desk import Desk
from arcani.skirmish.effects import Effect
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Kind, Reversal
from arcani.store.payments import game_of
from arcani.store.roster_log import WholeEntry
from arcani.text import skirmish as words
from arcani.text.layout import counted, listed

_BY_HAND = (Kind.SET, Kind.IMPORT)
_ENTRIES_QUOTED = 5
_LETTERS_QUOTED = 120


@dataclass(frozen=True)
class Copy:
    """One side of a join, in this database's numbers."""

    figures: Mapping[int, Figure]
    """As it had them before the join."""
    new: Sequence[WholeEntry]
    """Its entries that stand, and that the other side had not seen."""


@dataclass
class Disputes:
    """Settles the clashes in a log that holds both sides' entries. It leaves the figures be."""

    desk: Desk
    here: Copy
    there: Copy
    clashes: Clashes
    set_aside: set[int] = field(default_factory=set)

    def settle(self) -> None:
        self._drop_repeats()
        self._removals()
        self._same_things()
        self._same_points()

    def settle_strangers(self) -> None:
        """For two rosters that have only a name in common."""
        about = f"The file holds another roster than {self.desk.name}."
        self._choose(about, self.here.new, self.there.new)

    def _drop_repeats(self) -> None:
        """The same purchase or correction, made on both sides, counts once."""
        ours = {one.entry.text: one for one in self.here.new if _adds_up(one)}
        for theirs in filter(_adds_up, self.there.new):
            if (same := ours.pop(theirs.entry.text, None)) and same.parts == theirs.parts:
                later = max(same, theirs, key=lambda one: (one.at, one.uid))
                self._reverse(later.entry.number, "set-aside")

    def _removals(self) -> None:
        """A figure who was taken off on one side, and changed on the other."""
        for keeper, other in ((self.here, self.there), (self.there, self.here)):
            missing = keeper.figures.keys() - other.figures.keys()
            for number, figure in self.desk.replayed(missing).items():
                changed = [
                    one for one in self._standing(keeper) if _effect(one, number) != Effect()
                ]
                if changed and not figure:
                    self._removal(number, keeper, changed)

    def _removal(self, number: int, keeper: Copy, changed: list[WholeEntry]) -> None:
        name = keeper.figures[number].name
        losses = [f"{name}, with {_quoted(changed)}", f"the removal of {name}"]
        about = f"{name} was taken off {self.desk.name} on one side, and changed on the other."
        kept_here = keeper is self.here
        if self.clashes.file_wins(about, *losses[:: 1 if kept_here else -1]) != kept_here:
            for one in self.desk.log.whole():
                if _effect(one, number).leaves and not one.entry.undone:
                    self._reverse(one.entry.number, "set-aside")
                elif _effect(one, number).joins and one.entry.undone:
                    self._reverse(one.entry.number, "restore")

    def _same_things(self) -> None:
        """One scenario with two results, or one thing about a figure changed in two ways."""
        ours, theirs = _by_topic(self._standing(self.here)), _by_topic(self._standing(self.there))
        for topic in (topic for topic in ours if topic in theirs):
            here, there = self._still(ours[topic]), self._still(theirs[topic])
            if not (here and there):
                continue
            if isinstance(topic, str):
                self._choose(f"Both sides paid {self.desk.name} for one scenario.", here, there)
            elif _differ(topic, here[-1], there[-1]) and any(map(_by_hand, (*here, *there))):
                about = f"Both sides changed the {topic[1]} of {self._name(topic[0])}."
                self._choose(about, here, there)

    def _same_points(self) -> None:
        shared = self.here.figures.keys() & self.there.figures.keys()
        for number, figure in self.desk.replayed(shared).items():
            if figure and figure.debt:
                here, there = (
                    list(_last_spending(self._standing(side), number, figure.debt))
                    for side in (self.here, self.there)
                )
                if here and there:
                    about = f"Both sides spent the same points of {self._name(number)}."
                    self._choose(about, here, there)

    def _choose(self, about: str, here: Sequence[WholeEntry], there: Sequence[WholeEntry]) -> None:
        file_wins = self.clashes.file_wins(about, _quoted(here), _quoted(there))
        for one in here if file_wins else there:
            self._reverse(one.entry.number, "set-aside")

    def _reverse(self, number: int, how: Reversal) -> None:
        self.desk.write(changes.reversing(self.desk, number, how))
        if how == "set-aside":
            self.set_aside.add(number)

    def _standing(self, side: Copy) -> list[WholeEntry]:
        return self._still(side.new)

    def _still(self, entries: Iterable[WholeEntry]) -> list[WholeEntry]:
        return [one for one in entries if one.entry.number not in self.set_aside]

    def _name(self, number: int) -> str:
        figure = self.here.figures.get(number) or self.there.figures.get(number)
        return f"{figure.name if figure else 'a figure'} in {self.desk.name}"


def _effect(one: WholeEntry, figure: int) -> Effect:
    return one.parts[figure].effect if figure in one.parts else Effect()


def _by_hand(one: WholeEntry) -> bool:
    return one.entry.kind in _BY_HAND


def _adds_up(one: WholeEntry) -> bool:
    """Whether doing it twice differs from doing it once. A scenario may really be played twice."""
    effects = (part.effect for part in one.parts.values())
    return one.entry.kind is not Kind.FINISH and any(
        e.points or e.levels or e.leaves for e in effects
    )


def _by_topic(entries: Iterable[WholeEntry]) -> dict[str | tuple[int, str], list[WholeEntry]]:
    """Group entries by each scenario's title, and by each figure and the thing that changed."""
    found: dict[str | tuple[int, str], list[WholeEntry]] = defaultdict(list)
    for one in entries:
        if one.entry.kind is Kind.FINISH and game_of(one.uid) == one.uid:  # the ledger has the rest
            title = words.scenario_of(one.entry)
            found[str(one.entry.day) if title == fold(words.UNNAMED) else title].append(one)
        for number, part in one.parts.items():
            things = [
                *(part.effect.sets.keys() - {"shaken"}),
                *(f"{k} skill" for k in part.effect.levels),
            ]
            things += ["points"] if part.effect.points and _by_hand(one) else []
            for thing in sorted(things):
                found[number, thing].append(one)
    return found


def _differ(topic: tuple[int, str], here: WholeEntry, there: WholeEntry) -> bool:
    """Whether the two leave it differently. Points and levels add up, so those always do."""
    number, thing = topic
    ours, theirs = (
        [value for what, value in _effect(one, number).sets.items() if what == thing]
        for one in (here, there)
    )
    return not ours or ours != theirs


def _last_spending(entries: Sequence[WholeEntry], figure: int, debt: int) -> Iterator[WholeEntry]:
    """Yield the latest entries that spent his points, until they cover the debt."""
    for one in reversed(entries):
        if debt > 0 and (spent := -_effect(one, figure).points) > 0:
            debt -= spent
            yield one


def _quoted(entries: Sequence[WholeEntry]) -> str:
    """Quote a few of the entries, and name every figure that they added."""
    texts = (one.entry.text.removesuffix(".") for one in entries[:_ENTRIES_QUOTED])
    quoted = [f"“{t if len(t) <= _LETTERS_QUOTED else t[:_LETTERS_QUOTED] + '…'}”" for t in texts]
    if more := len(entries) - len(quoted):
        quoted.append(counted(more, "more entry", "more entries"))
    added = [p.effect.joins.name for one in entries for p in one.parts.values() if p.effect.joins]
    return listed(quoted) + (f", and so {listed(added)}" if added else "")
