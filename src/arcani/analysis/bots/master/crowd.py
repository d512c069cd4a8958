"""The nobles who are in one city, or may come there, each with the chance that he does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.contest import NEGLIGIBLE, Bidder, Keeper, Owners
from arcani.analysis.bots.master.options import Option, health_on_arrival, life
from arcani.intrigue.healing import SEVERITY
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.strength import following_of, renown_of
from arcani.intrigue.terms import Health, Name, Rank

STRANGER = "?"
"""A kingdom that it has not seen in the city."""

_CRITICAL = SEVERITY[Health.CRITICAL]
_OPENING = 2
"""Turns before anyone can hold a city."""
_A_DOSE = 2
"""Degrees of wounds, on average."""
_UNSEEN_COURT = ((Rank.PRINCE, 0.95), (Rank.BARON, 0.5))


@dataclass(slots=True)
class Noble:
    """One who is in the city from the turn `comes`, counting this one as 0."""

    id: Name
    rank: Rank
    ill: float
    """Degrees of ill health."""
    there: float = 1
    comes: int = 0
    verb: str | None = ""
    """This turn's bid. With None he makes none, and with no word the one that suits him."""
    leaves: float = 0
    """The chance that one of its own is gone after this turn, by choice or after a failed bid."""
    poisoned: float = 0
    killed: float = 0
    """The chances of each, in the turn that is being played out."""

    def suffer(self, poisoned: float, killed: float) -> None:
        self.poisoned += (1 - self.poisoned) * poisoned
        self.killed += (1 - self.killed) * killed


class Crowd:
    def __init__(self, appraisal: Appraisal, city: SeenPlace, options: Sequence[Option]) -> None:
        self._appraisal, self._city, self._rules = appraisal, city, appraisal.rules
        everyone = (*self._own(options), *self._rivals())
        self._nobles = sorted(everyone, key=lambda noble: -self._rules.power[noble.rank])
        self._turn = 0
        self.present = [noble for noble in self._nobles if not noble.comes]
        """The highest in rank first."""

    @property
    def _game_turn(self) -> int:
        return self._appraisal.view.turn + self._turn

    def bidders(self) -> list[Bidder]:
        bidders = []
        for noble in self.present:
            kingdom, verb = noble.id.kingdom, "" if self._turn else noble.verb
            if verb is not None and noble.ill < _CRITICAL:
                free = noble.there * (1 - noble.poisoned) * (1 - noble.killed)
                if kingdom == self._appraisal.view.kingdom:
                    bold = beliefs.OWN_BOLD if self._turn else 1
                else:
                    free, bold = free * beliefs.BIDS, beliefs.BOLD
                cities = self._cities(kingdom) - (kingdom == self._city.owner)  # he has lost it
                power = self._power(noble) + following_of(self._rules, cities, self._game_turn)
                bidders.append(Bidder(kingdom, power, free, verb, bold))
        return bidders

    def keepers(self, owners: Owners) -> dict[str, Keeper]:
        keepers = {}
        for owner, chance in owners.items():
            if owner is None or chance < NEGLIGIBLE:
                continue
            cities = self._cities(owner) + (owner != self._city.owner)
            renown = renown_of(self._rules, cities, self._game_turn)
            court = [noble for noble in self.present if noble.id.kingdom == owner]
            if self._rules.deputies:
                court = [noble for noble in court if noble.ill < _CRITICAL]
            if not court or court[0].ill >= _CRITICAL:
                keepers[owner] = Keeper(renown)
                continue
            manned = power = 0.0
            for noble in court:  # each stands in for those above him who are gone
                power += (first := (1 - manned) * noble.there) * self._power(noble)
                manned += first
            points = round(power / manned) * self._rules.steward // 100
            keepers[owner] = Keeper(renown, points, 1 - manned * (1 - court[0].poisoned))
        return keepers

    def end_turn(self) -> float:
        """Carry wounds, deaths and departures into the next turn. Gives the worth of its dead."""
        losses, view = 0.0, self._appraisal.view
        for noble in self.present:
            if own := view.characters.get(noble.id):
                losses += noble.there * noble.killed * life(self._appraisal, own)
                noble.there *= 1 - noble.leaves
                noble.leaves = 0
            elif noble.id.kingdom != self._city.owner:
                noble.there *= beliefs.STAYS
            noble.there *= 1 - noble.killed
            healed, dosed = max(noble.ill - 1, 0), min(noble.ill + _A_DOSE, _CRITICAL - 0.1)
            noble.ill = healed + noble.poisoned * (dosed - healed)
            noble.poisoned = noble.killed = 0
        self._turn += 1
        self.present = [one for one in self._nobles if one.comes <= self._turn and one.there]
        return losses

    def _own(self, options: Sequence[Option]) -> Iterator[Noble]:
        view, at = self._appraisal.view, self._city.at
        for option in options:
            who, order = option.who, option.idea.order
            if who.rank in KING_AND_NOBLES:
                verb = order.verb if isinstance(order, Usurp | Incite) else None
                ill = SEVERITY[health_on_arrival(view, option)]
                yield Noble(who.id, who.rank, ill, 1, option.moves, verb)
        # One who leaves is still the steward for this turn. The Critical stay, with no order.
        staying = {option.who.id for option in options}
        for one in view.characters.values():
            if one.rank in KING_AND_NOBLES and one.at == at and one.id not in staying:
                ill = SEVERITY[one.health]
                yield Noble(one.id, one.rank, ill, verb=None, leaves=ill < _CRITICAL)

    def _rivals(self) -> Iterator[Noble]:
        view, city = self._appraisal.view, self._city
        seen, watched = self._appraisal.present(city), city.at in view.watched
        yield from (Noble(one.id, one.rank, SEVERITY[one.health]) for one in seen)
        if city.owner and not watched:
            yield from (Noble(Name(city.owner, rank), rank, 0, p) for rank, p in _UNSEEN_COURT)
            yield Noble(Name(STRANGER, "besieger"), Rank.DUKE, 0, beliefs.BESIEGED)
        tired = bool(self._rules.tiring)
        if city.owner is None and not seen and (view.turn == 1 or not watched):
            for rank in (Rank.PRINCE, Rank.DUKE, Rank.BARON):
                yield Noble(Name(STRANGER, rank), rank, tired, beliefs.RUSH, view.turn == 1)
        else:
            for turn, rank in enumerate((Rank.PRINCE, Rank.DUKE, Rank.COUNT), 1):
                yield Noble(Name(STRANGER, rank), rank, tired, beliefs.NEWCOMERS, turn)

    def _cities(self, kingdom: str) -> int:
        """A stranger is taken to have one once renown counts, but never in the opening."""
        if kingdom == STRANGER:
            return int(self._game_turn >= max(self._rules.renown_from, _OPENING + 1))
        return self._appraisal.held[kingdom]

    def _power(self, noble: Noble) -> int:
        return max(0, self._rules.power[noble.rank] - round(self._rules.weakness * noble.ill))
