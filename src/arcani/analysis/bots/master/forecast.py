"""Who will hold one city over the coming turns, if the master gives these orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from arcani.analysis.bots.good import chances, prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.contest import (
    Bidder,
    Keeper,
    Owners,
    Stormer,
    after_battle,
    after_unrest,
)
from arcani.analysis.bots.master.options import Option
from arcani.intrigue.battles import garrison_of
from arcani.intrigue.healing import SEVERITY, on_arrival
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.assassinate import Assassinate
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.defence import Guard
from arcani.intrigue.orders.mission import Edge, known_edge
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, AtCharacter
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.strength import step_of
from arcani.intrigue.terms import Name, Rank

STRANGER = "?"
"""A kingdom that it has not seen in the city."""
_SCOUTED = Edge(scouted=True)
_A_DOSE = 2
"""Degrees of wounds, on average."""


class Helper(NamedTuple):
    """One of its agents who will have the city in range next turn."""

    level: int
    inside: bool


class Outlook(NamedTuple):
    owners: list[Owners]
    """After this turn, and after each of the next."""
    losses: float
    """The worth of the nobles whom it can expect to lose there."""


@dataclass(slots=True)
class _Noble:
    """One who is in the city from the turn `comes`, counting this one as 0."""

    id: Name
    rank: Rank
    ill: float
    """Degrees of ill health."""
    there: float = 1
    comes: int = 0
    verb: str | None = ""
    """This turn's order. With None he makes no bid."""
    stopped: float = 0
    """The chance that he is poisoned or killed in the turn that is being played out."""
    poisoned: float = 0
    killed: float = 0

    def suffer(self, poisoned: float, killed: float) -> None:
        self.poisoned += (1 - self.poisoned) * poisoned
        self.killed += (1 - self.killed) * killed
        self.stopped = 1 - (1 - self.poisoned) * (1 - self.killed)


class CityForecast:
    def __init__(self, appraisal: Appraisal, city: SeenPlace) -> None:
        self._appraisal, self._city = appraisal, city
        self._view, self._rules, self._own = appraisal.view, appraisal.rules, appraisal.view.kingdom
        level = beliefs.FIRST_LEVEL + beliefs.LEVELS_A_TURN * self._view.turn
        self._level = int(min(level, beliefs.TOP_LEVEL))
        self._escorts: dict[Name, int] = {}
        for escort in self._view.escorts:
            if agent := self._view.characters.get(escort.agent):
                for ward in escort.wards:
                    self._escorts[ward] = max(self._escorts.get(ward, 0), agent.level)
        self._garrison = garrison_of(self._view, city) if city.owner != self._own else None

    def outlook(
        self, options: Sequence[Option], escorts: Mapping[Name, int], helpers: Sequence[Helper]
    ) -> Outlook:
        """`options` are those that bear on the city, and `escorts` next turn's guards by ward."""
        orders = [option.idea.order for option in options]
        nobles = sorted(
            [*self._own_nobles(options), *self._rivals()], key=lambda n: -self._rules.power[n.rank]
        )
        hunters = (one.who.level for one in options if isinstance(one.idea.order, Counter))
        counter, guarded = max(hunters, default=0), dict(self._escorts)
        for one in options:
            for ward in one.idea.order.wards if isinstance(one.idea.order, Guard) else ():
                guarded[ward] = max(guarded.get(ward, 0), one.who.level)
        sabotaged = 1 - prod(
            1 - self._appraisal.break_in(one.who, Sabotage.verb, self._city.at).success
            for one in options
            if isinstance(one.idea.order, Sabotage)
        )
        scouted = float(any(isinstance(order, Recon) for order in orders))
        weak = float(self._city.at in self._view.knowledge.sabotaged)
        keeper = max((level for level, inside in helpers if inside), default=0)
        rider = max(keeper, helpers[-1].level) if helpers else 0
        owners: Owners = {self._city.owner: 1.0}
        record, losses = [], 0.0
        for turn in range(len(beliefs.HORIZON)):
            owners = self._battles(options, owners, turn, weak)
            present = [noble for noble in nobles if noble.comes <= turn and noble.there]
            if turn:
                first = next((one.id for one in present if one.id.kingdom == self._own), None)
                guarded = dict(escorts) if turn == 1 else {}
                if first and (level := (keeper if turn == 1 else rider) - beliefs.BUSY) > 0:
                    guarded[first] = max(guarded.get(first, 0), level)
            self._rivals_strike(present, owners, guarded, counter * (turn == 0))
            if turn == 0:
                self._strike(options, present)
                losses += self._bidders_losses(options, present)
            else:
                self._support(present, owners, helpers, scouted)
                sabotaged, scouted = self._wrecking(helpers, scouted), beliefs.SCOUTED
            owners = after_unrest(
                self._rules,
                owners,
                self._bidders(present, turn),
                self._keepers(present, owners),
                weak,
            )
            record.append(owners)
            weak = sabotaged
            losses += self._end_turn(present, turn) / (1 + turn)
        return Outlook(record, losses)

    # Who is there

    def _own_nobles(self, options: Sequence[Option]) -> list[_Noble]:
        nobles, view = [], self._view
        for who, order, moves in ((one.who, one.idea.order, one.moves) for one in options):
            if who.rank in KING_AND_NOBLES:
                hexes = min(view.map.distance(who.at, self._city.at), self._rules.range)
                health = on_arrival(self._rules, who, hexes) if moves else who.health
                verb = order.verb if isinstance(order, Usurp | Incite) else None
                nobles.append(_Noble(who.id, who.rank, SEVERITY[health], 1, moves, verb))
        # One who leaves is still the steward for this turn. The Critical stay, with no order.
        staying = {noble.id for noble in nobles}
        for one in view.characters.values():
            if one.rank in KING_AND_NOBLES and one.at == self._city.at and one.id not in staying:
                ill = SEVERITY[one.health]
                nobles.append(_Noble(one.id, one.rank, ill, verb=None if ill == 3 else "leave"))
        return nobles

    def _rivals(self) -> list[_Noble]:
        view, city = self._view, self._city
        seen: Sequence[Sighting] = self._appraisal.present(city)
        nobles = [_Noble(one.id, one.rank, SEVERITY[one.health]) for one in seen]
        if city.at not in view.watched and city.owner:
            for rank, there in ((Rank.DUKE, 0.9), (Rank.BARON, 0.5)):
                nobles.append(_Noble(Name(city.owner, rank), rank, 0, there))
        if city.owner is None and not seen and (view.turn == 1 or city.at not in view.watched):
            ranks, there = (Rank.PRINCE, Rank.DUKE, Rank.BARON), beliefs.RUSH
            return [_Noble(Name(STRANGER, rank), rank, 1, there, view.turn == 1) for rank in ranks]
        ranks = Rank.PRINCE, Rank.DUKE, Rank.COUNT
        coming = (
            _Noble(Name(STRANGER, r), r, 1, beliefs.NEWCOMERS, 1 + n) for n, r in enumerate(ranks)
        )
        return [*nobles, *coming]

    def _cities(self, kingdom: str) -> int:
        return (
            min(self._view.turn - 2, 1) * (self._view.turn > 2)
            if kingdom == STRANGER
            else self._appraisal.held[kingdom]
        )

    def _power(self, noble: _Noble) -> int:
        return max(0, self._rules.power[noble.rank] - round(self._rules.weakness * noble.ill))

    def _bidders(self, present: list[_Noble], turn: int) -> list[Bidder]:
        bidders = []
        for noble in present:
            kingdom = noble.id.kingdom
            own, verb = kingdom == self._own, "" if turn else noble.verb
            if verb in (None, "leave") or noble.ill >= 3:
                continue
            free = noble.there * (1 - noble.stopped) * (1 if own else beliefs.BIDS)
            cities = self._cities(kingdom) - (kingdom == self._city.owner)
            bidders.append(
                Bidder(kingdom, self._power(noble) + self._rules.renown * cities, free, verb or "")
            )
        return bidders

    def _keepers(self, present: list[_Noble], owners: Owners) -> dict[str, Keeper]:
        keepers = {}
        for owner in filter(None, owners):
            cities = self._cities(owner) + (owner != self._city.owner)
            court = [noble for noble in present if noble.id.kingdom == owner]
            if not court or court[0].ill >= 3:
                keepers[owner] = Keeper(cities)
                continue
            manned = 1 - prod(1 - noble.there for noble in court)
            points = self._power(court[0]) * self._rules.steward // 100
            keepers[owner] = Keeper(cities, points, 1 - manned * (1 - court[0].poisoned))
        return keepers

    # Agents

    def _rivals_strike(
        self, present: list[_Noble], owners: Owners, guards: Mapping[Name, int], counter: int
    ) -> None:
        """Each rival in the city sends its agents at the others there. `guards` are its own."""
        courts: dict[str, float] = {}
        for noble in present:
            courts[noble.id.kingdom] = max(courts.get(noble.id.kingdom, 0), noble.there)
        crowd, seated = sum(noble.there for noble in present), set()
        for noble in present:
            kingdom = noble.id.kingdom
            enemies = sum(there for k, there in courts.items() if k not in (kingdom, self._own))
            first = kingdom not in seated
            seated.add(kingdom)
            if not enemies:
                continue
            attacks, holds = beliefs.ATTACKS * enemies, owners.get(kingdom, 0)
            doses = attacks * beliefs.ON_THE_STEWARD * holds * first
            others = attacks * (1 - beliefs.ON_THE_STEWARD * (1 - owners.get(None, 0)))
            others *= (1.3 if first else 0.8) / max(crowd - enemies, 1)
            if kingdom != self._own:
                success = self._dose(self._level, noble, _SCOUTED)
            else:
                guard = guards.get(noble.id, 0)
                odds = chances.poisoning(
                    self._rules, self._level, noble.rank, guard, counter, _SCOUTED
                )
                success = odds.success
            blows = others * beliefs.DEADLY
            noble.suffer(_any(success, doses + others - blows), _any(success * 0.9, blows))

    def _dose(self, level: int, noble: _Noble, edge: Edge) -> float:
        bare = chances.poisoning(self._rules, level, noble.rank, 0, 0, edge).success
        return bare + beliefs.GUARDED * (
            chances.poisoning(self._rules, level, noble.rank, self._level, 0, edge).success - bare
        )

    def _strike(self, options: Sequence[Option], present: list[_Noble]) -> None:
        """Its own orders. One guard foils them all, so each case is played out by itself."""
        for noble in present:
            aimed = [
                one
                for one in options
                if isinstance(order := one.idea.order, AtCharacter) and order.target == noble.id
            ]
            if aimed:
                seen, guarded = self._view.sighted[noble.id], beliefs.GUARDED
                bare, shielded = (self._harm(aimed, seen, guard) for guard in (0, self._level))
                noble.suffer(*(a + guarded * (b - a) for a, b in zip(bare, shielded, strict=True)))

    def _harm(self, aimed: Sequence[Option], seen: Sighting, guard: int) -> tuple[float, float]:
        """The chances that he is poisoned, and that he is killed."""
        well = alive = 1.0
        for one in aimed:
            edge, level = known_edge(self._view, one.who, seen.at), one.who.level
            if isinstance(one.idea.order, Assassinate):
                blow = chances.assassination(
                    self._rules, level, seen.rank, seen.health, guard, 0, edge
                )
                alive *= 1 - blow.success
            else:
                well *= 1 - chances.poisoning(self._rules, level, seen.rank, guard, 0, edge).success
        return 1 - well, 1 - alive

    def _support(
        self, present: list[_Noble], owners: Owners, helpers: Sequence[Helper], scouted: float
    ) -> None:
        """In later turns its agents go for a rival's steward, or else for the strongest rivals."""
        rivals = [noble for noble in present if noble.id.kingdom != self._own]
        if len(rivals) in (0, len(present)):
            return
        rules, owner = self._rules, self._city.owner
        steward = next((noble for noble in rivals if noble.id.kingdom == owner), None)
        if steward:
            well = [1.0, 1.0]
            for level, inside in helpers:
                for case, guard in enumerate((0, self._level)):
                    blind, cased = (
                        chances.poisoning(rules, level, steward.rank, guard, 0, Edge(inside, seen))
                        for seen in (False, True)
                    )
                    well[case] *= 1 - beliefs.SUPPORT * blind.or_else(cased, scouted).success
            steward.suffer(1 - well[0] - beliefs.GUARDED * (well[1] - well[0]), 0)
        share = beliefs.SUPPORT * (owners.get(None, 0) + beliefs.AT_HOME * owners.get(self._own, 0))
        for index, (level, _) in enumerate(helpers):
            target = rivals[index % len(rivals)]
            target.suffer(0, share * self._dose(level, target, Edge(scouted=scouted > 1 / 2)))

    def _wrecking(self, helpers: Sequence[Helper], scouted: float) -> float:
        """The chance that one of its agents sabotages the city in a later turn."""
        if not helpers or self._city.owner == self._own:
            return 0
        level, inside = helpers[len(helpers) // 2]
        edge = Edge(inside, scouted > 1 / 2)
        odds = chances.break_in(self._rules, Sabotage.verb, level, 0, edge)
        return beliefs.WRECKING * odds.success * min(len(helpers) / 3, 1)

    # Legions

    def _battles(self, options: Sequence[Option], owners: Owners, turn: int, weak: float) -> Owners:
        rules, city, step = self._rules, self._city, prices.RIVALS_STEP - 1
        stormers = [Stormer(STRANGER, step, beliefs.SIEGES)] if turn else []
        for (kingdom, _), at, _ in () if turn else self._view.sighted_legions:
            if at == city.at:
                stormers.append(Stormer(kingdom, step))
        garrisons = (
            {city.owner: self._garrison} if city.owner and self._garrison is not None else {}
        )
        for one in options:
            if one.idea.goal[0] in ("man", "storm") and one.moves <= turn:
                step = step_of(rules, one.who.rank, one.who.health)
                garrisons[self._own] = max(step, garrisons.get(self._own, 0))
                # At a neutral city it waits for whoever takes it. Once beaten it is gone.
                if turn == one.moves + (city.owner is None):
                    stormers.append(Stormer(self._own, max(step - (one.moves > 0), 0)))
        for stormer in stormers:
            owners = after_battle(rules, owners, stormer, garrisons, weak)
        return owners

    # What it costs

    def _bidders_losses(self, options: Sequence[Option], present: list[_Noble]) -> float:
        appraisal, losses = self._appraisal, 0.0
        steward = appraisal.steward(self._city)
        unseated = next((one.poisoned for one in present if steward and one.id == steward.id), 0)
        for one in options:
            if isinstance(order := one.idea.order, Usurp | Incite):
                held, open_ = (
                    appraisal.unrest(order.verb, one.who, self._city, s) for s in (steward, None)
                )
                bid = held.or_else(open_, unseated)
                losses += (bid.death + prices.BANISHMENT * bid.setback) * appraisal.life(one.who)
        return losses

    def _end_turn(self, present: list[_Noble], turn: int) -> float:
        """Carry wounds, deaths and departures into the next turn. Gives the worth of its dead."""
        losses = 0.0
        for noble in present:
            if noble.id.kingdom == self._own:
                life = self._appraisal.life(self._view.characters[noble.id])
                losses += noble.there * noble.killed * life
                noble.there *= noble.verb != "leave"
            elif noble.id.kingdom != self._city.owner:
                noble.there *= beliefs.STAYS
            noble.there *= 1 - noble.killed
            healed = max(noble.ill - 1, 0)
            noble.ill = healed + noble.poisoned * (min(noble.ill + _A_DOSE, 2.9) - healed)
            noble.stopped = noble.poisoned = noble.killed = 0
        return losses


def _any(success: float, attempts: float) -> float:
    """That one of so many attempts succeeds. A part of an attempt is the chance that it is made."""
    whole = int(attempts)
    return 1 - prod([1 - success] * whole) * (1 - success * (attempts - whole))
