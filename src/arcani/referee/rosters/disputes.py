"""Where two copies of a roster have really clashed, and which entries must give way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from arcani import limits
from arcani.names import fold, quote
from arcani.referee.clashes import Clashes
from arcani.referee.rosters import changes
from arcani.referee.rosters.open_roster import OpenRoster
from arcani.skirmish.effects import Effect
from arcani.skirmish.figures import Figure, Wounds
from arcani.skirmish.log import Kind, Reversal
from arcani.store.payments import game_of
from arcani.store.roster_log import WholeEntry
from arcani.text import skirmish as words
from arcani.text.layout import counted, listed

_CORRECTIONS = (Kind.SET, Kind.IMPORT)
_ENTRIES_QUOTED = 5
_LETTERS_QUOTED = 120


@dataclass
class RosterCopy:
    """One side of a join, in this database's numbers."""

    figures: Mapping[int, Figure]
    """As it had them before the join."""
    new: list[WholeEntry]
    """Its entries that the other side had not seen."""


@dataclass
class Disputes:
    """Settles the clashes in a log that holds both sides' entries. It leaves the figures be."""

    roster: OpenRoster
    here: RosterCopy
    there: RosterCopy
    clashes: Clashes
    set_aside: set[int] = field(default_factory=set)

    def decide(self) -> None:
        """Find each clash, and set aside whatever loses it."""
        self._drop_repeats()
        self._removals()
        self._deaths()
        self._same_scenarios()
        self._same_things()
        self._same_points()
        self._full_profiles()

    def reopen(self, ours: Sequence[WholeEntry], theirs: Sequence[WholeEntry]) -> None:
        """Take up a clash again if each side has set aside the other's entry, or both would go."""
        if ours and theirs:
            self.here.new += ours
            self.there.new += theirs
            for one in (*ours, *theirs):
                self._reverse(one.entry.number, "restore")

    def restore_twins(self, set_aside: Iterable[WholeEntry], undone: Sequence[WholeEntry]) -> None:
        """Restore an entry that gave way as a repeat, if the other side has undone its twin."""
        for one in set_aside:
            if any(twin.parts == one.parts and twin.uid != one.uid for twin in undone):
                self._reverse(one.entry.number, "restore")

    def give_way(self, entries: Iterable[WholeEntry]) -> None:
        """Set these entries aside."""
        for one in entries:
            self._reverse(one.entry.number, "set-aside")

    def _drop_repeats(self) -> None:
        """Count once each purchase, correction or named scenario that both sides have entered."""
        ours = list(filter(_counts_once, self._standing(self.here)))
        for theirs in filter(_counts_once, self._standing(self.there)):
            if same := next((one for one in ours if one.parts == theirs.parts), None):
                for entries, one in ((ours, same), (self.here.new, same), (self.there.new, theirs)):
                    entries.remove(one)
                self.give_way([max(same, theirs, key=lambda one: one.order)])

    def _removals(self) -> None:
        """Ask about each figure who was taken off on one side, and changed on the other."""
        for keeper, other in ((self.here, self.there), (self.there, self.here)):
            missing = keeper.figures.keys() - other.figures.keys()
            for number, figure in self.roster.replayed(missing).items():
                changed = [e for e in self._standing(keeper) if _effect(e, number) != Effect()]
                if figure or not changed:
                    continue
                name = keeper.figures[number].name
                about = f"{self._name(number)} was taken off on one side, and changed on the other."
                stakes = f"{name}, with {quoted(changed)}", f"the removal of {name}"
                if self._wins(keeper, about, *stakes):
                    self._bring_back(number)

    def _bring_back(self, number: int) -> None:
        for one in self.roster.log.whole():
            if _effect(one, number).leaves and not one.entry.undone:
                self.give_way([one])
            elif _effect(one, number).joins and one.entry.undone:
                self._reverse(one.entry.number, "restore")

    def _deaths(self) -> None:
        """Ask about each figure who died on one side, and was brought back to life on the other."""
        shared = self.here.figures.keys() & self.there.figures.keys()
        for side, other in ((self.here, self.there), (self.there, self.here)):
            for number in sorted(n for n in shared if side.figures[n].wounds is Wounds.DEAD):
                died = any(_effect(e, number).wound is Wounds.DEAD for e in self._standing(side))
                rose = any(_effect(e, number).heals is Wounds.DEAD for e in self._standing(other))
                if not (died and rose) or other.figures[number].wounds is Wounds.DEAD:
                    continue
                about = f"{self._name(number)} is dead on one side, and alive again on the other."
                winner = side if self._wins(side, about, "his death", "his return") else other
                now, wounds = self.roster.replayed([number])[number], winner.figures[number].wounds
                if now and now.wounds is not wounds:
                    self.roster.write(changes.setting(number, now, {"wounds": wounds}))

    def _same_scenarios(self) -> None:
        """Ask about a scenario that both sides have entered. An unnamed one is its day's last."""
        for ours in reversed([one for one in self._standing(self.here) if _scenario(one)]):
            alike = (one for one in self._standing(self.there) if _same_scenario(ours, one))
            if theirs := max(alike, key=lambda one: one.order, default=None):
                about = f"Both sides paid {self.roster.name} for one scenario."
                self._choose(about, [ours], [theirs])
                self.there.new.remove(theirs)

    def _same_things(self) -> None:
        """Ask about each thing about a figure that was changed in two ways."""
        ours, theirs = _by_topic(self._standing(self.here)), _by_topic(self._standing(self.there))
        for topic in (topic for topic in ours if topic in theirs):
            here, there = self._still(ours[topic]), self._still(theirs[topic])
            if not (here and there):
                continue
            if _differ(topic, here[-1], there[-1]) and any(map(_is_correction, (*here, *there))):
                about = f"Both sides changed the {topic[1]} of {self._name(topic[0])}."
                self._choose(about, here, there)

    def _same_points(self) -> None:
        """Ask about points that both sides have spent."""
        shared = self.here.figures.keys() & self.there.figures.keys()
        for number, figure in self.roster.replayed(shared).items():
            if figure and figure.debt:
                here, there = (
                    list(_last_spending(self._standing(side), number, figure.debt))
                    for side in (self.here, self.there)
                )
                if here and there:
                    about = f"Both sides spent the same points of {self._name(number)}."
                    self._choose(about, here, there)

    def _full_profiles(self) -> None:
        """Ask about a profile that has no room for the new columns of both sides."""
        for number in sorted(self.here.figures.keys() & self.there.figures.keys()):
            profiles = (side.figures[number].profile for side in (self.here, self.there))
            if len({fold(heading) for one in profiles for heading in one}) > limits.PROFILE_COLUMNS:
                here, there = (
                    [one for one in self._standing(side) if _effect(one, number).profile]
                    for side in (self.here, self.there)
                )
                if here and there:
                    about = (
                        f"The profile of {self._name(number)} has no room for both sides' columns."
                    )
                    self._choose(about, here, there)

    def _choose(self, about: str, here: Sequence[WholeEntry], there: Sequence[WholeEntry]) -> None:
        ours_win = self._wins(self.here, about, self._stake(here), self._stake(there))
        self.give_way(there if ours_win else here)

    def _stake(self, entries: Sequence[WholeEntry]) -> str:
        """Quote the entries, and name the figures that a table among them has changed."""
        tables = (one for one in entries if one.entry.kind is Kind.IMPORT)
        figures = {**self.there.figures, **self.here.figures}
        parts = (part for one in tables for part in one.parts.items())
        names = [figures[n].name for n, part in parts if n in figures and not part.effect.joins]
        return quoted(entries) + (f", with the changes to {listed(names)}" if names else "")

    def _wins(self, side: RosterCopy, about: str, its_stake: str, others_stake: str) -> bool:
        """Note a clash with what each side would lose, and say whether this side wins it."""
        if side is self.here:
            return not self.clashes.file_wins(about, its_stake, others_stake)
        return self.clashes.file_wins(about, others_stake, its_stake)

    def _reverse(self, number: int, how: Reversal) -> None:
        self.roster.write(changes.reversing(self.roster, number, how))
        if how == "set-aside":
            self.set_aside.add(number)

    def _standing(self, side: RosterCopy) -> list[WholeEntry]:
        return self._still(one for one in side.new if one.stands)

    def _still(self, entries: Iterable[WholeEntry]) -> list[WholeEntry]:
        return [one for one in entries if one.entry.number not in self.set_aside]

    def _name(self, number: int) -> str:
        figure = self.here.figures.get(number) or self.there.figures.get(number)
        return f"{figure.name if figure else 'a figure'} in {self.roster.name}"


def _effect(one: WholeEntry, figure: int) -> Effect:
    return one.parts[figure].effect if figure in one.parts else Effect()


def _is_correction(one: WholeEntry) -> bool:
    return one.entry.kind in _CORRECTIONS


def _scenario(one: WholeEntry) -> str | None:
    """Return the title of a scenario that a player entered. The ledger looks after other pay."""
    by_hand = one.entry.kind is Kind.FINISH and game_of(one.uid) == one.uid
    return words.scenario_of(one.entry) if by_hand else None


def _same_scenario(one: WholeEntry, other: WholeEntry) -> bool:
    titles = {_scenario(one), _scenario(other)}
    alike = one.entry.day == other.entry.day if fold(words.UNNAMED) in titles else len(titles) == 1
    return alike and None not in titles and bool(one.parts.keys() & other.parts.keys())


def _counts_once(one: WholeEntry) -> bool:
    """Whether the same entry on both sides is one deed, and would do harm if it counted twice."""
    if one.entry.kind is Kind.FINISH:
        return _scenario(one) not in (None, fold(words.UNNAMED))
    return any(e.points or e.levels or e.leaves for e in (p.effect for p in one.parts.values()))


def _by_topic(entries: Iterable[WholeEntry]) -> dict[tuple[int, str], list[WholeEntry]]:
    """Group entries by each figure and the thing about him that they changed."""
    found = defaultdict(list)
    for one in entries:
        for number, part in one.parts.items():
            things = [*_settings(part.effect), *(f"{k} skill" for k in part.effect.levels)]
            things += ["points"] if part.effect.points and _is_correction(one) else []
            for thing in sorted(things):
                found[number, thing].append(one)
    return found


def _settings(effect: Effect) -> dict[str, str | bool]:
    """Return each thing that an effect sets outright, by the name that a clash gives it."""
    columns = {f"column {quote(fold(heading))}": text for heading, text in effect.profile.items()}
    return {what: value for what, value in effect.sets.items() if what != "shaken"} | columns


def _differ(topic: tuple[int, str], here: WholeEntry, there: WholeEntry) -> bool:
    """Whether the two leave it differently. Points and levels add up, so those always do."""
    number, thing = topic
    ours, theirs = (_settings(_effect(one, number)).get(thing) for one in (here, there))
    return ours is None or ours != theirs


def _last_spending(entries: Sequence[WholeEntry], figure: int, debt: int) -> Iterator[WholeEntry]:
    """Yield the latest entries that spent his points, until they cover the debt."""
    for one in reversed(entries):
        if debt > 0 and (spent := -_effect(one, figure).points) > 0:
            debt -= spent
            yield one


def quoted(entries: Sequence[WholeEntry]) -> str:
    """Quote a few of the entries, and name every figure that they added."""
    texts = (one.entry.text.removesuffix(".") for one in entries[:_ENTRIES_QUOTED])
    said = [f"“{t if len(t) <= _LETTERS_QUOTED else t[:_LETTERS_QUOTED] + '…'}”" for t in texts]
    if more := len(entries) - len(said):
        said.append(counted(more, "more entry", "more entries"))
    added = [p.effect.joins.name for one in entries for p in one.parts.values() if p.effect.joins]
    return listed(said) + (f", and so {listed(added)}" if added else "")
