"""Who will hold one city over the coming turns, if the master gives these orders."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from arcani.analysis.bots.good import prices
from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.contest import Owners, Stormer, after_battle, after_unrest
from arcani.analysis.bots.master.crowd import STRANGER, Crowd, Noble
from arcani.analysis.bots.master.daggers import Daggers, Helper
from arcani.analysis.bots.master.options import Option, health_on_arrival, life
from arcani.intrigue.battles import garrison_of
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.orders.counter import Counter
from arcani.intrigue.orders.defence import Guard
from arcani.intrigue.orders.mission import own_escort
from arcani.intrigue.orders.recon import Recon
from arcani.intrigue.orders.shapes import Order, OverWards
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.strength import step_of
from arcani.intrigue.terms import Name


class Outlook(NamedTuple):
    owners: list[Owners]
    """After this turn, and after each of the next."""
    losses: float
    """The worth of the nobles whom it can expect to lose there."""


class CityForecast:
    def __init__(self, appraisal: Appraisal, city: SeenPlace) -> None:
        view = appraisal.view
        self._appraisal, self._city, self._view = appraisal, city, view
        self._daggers = Daggers(view, city)
        self._escorts = {name: own_escort(view, name) for name in view.characters}
        self._garrison = garrison_of(view, city) if city.owner != view.kingdom else None

    def outlook(
        self, options: Sequence[Option], escorts: Mapping[Name, int], helpers: tuple[Helper, ...]
    ) -> Outlook:
        """`options` are those that bear on the city, and `escorts` next turn's guards by ward."""
        crowd, daggers = Crowd(self._appraisal, self._city, options), self._daggers
        weak = float(self._city.at in self._view.knowledge.sabotaged)
        scouted = float(bool(_giving(Recon, options)))
        owners: Owners = {self._city.owner: 1.0}
        record, losses = [], 0.0
        for turn in range(len(beliefs.HORIZON)):
            owners, present = self._battles(options, owners, turn, weak), crowd.present
            if turn == 0:
                counter = max((one.who.level for one in _giving(Counter, options)), default=0)
                daggers.of_rivals(present, owners, self._guards_now(options), counter)
                daggers.as_ordered(present, options)
                losses += self._bidders_losses(options, present)
                sabotaged = self._sabotage(options)
            else:
                daggers.of_rivals(present, owners, self._guards(present, escorts, helpers, turn), 0)
                daggers.later(present, owners, helpers, scouted)
                sabotaged, scouted = daggers.wrecking(helpers, scouted), beliefs.SCOUTED
            keepers = crowd.keepers(owners)
            record.append(
                owners := after_unrest(self._view.rules, owners, crowd.bidders(), keepers, weak)
            )
            losses += crowd.end_turn() / (1 + turn)
            weak = sabotaged
        return Outlook(record, losses)

    def _guards_now(self, options: Sequence[Option]) -> dict[Name, int]:
        posted = best_guards(_giving(Guard, options))
        return self._escorts | {n: max(level, self._escorts[n]) for n, level in posted.items()}

    def _guards(
        self,
        present: list[Noble],
        escorts: Mapping[Name, int],
        helpers: tuple[Helper, ...],
        turn: int,
    ) -> dict[Name, int]:
        """Next turn only one who lives there can add to the escorts. After that, any could ride."""
        guards = dict(escorts) if turn == 1 else {}
        able = [level for level, inside in helpers if inside]
        able += [helpers[-1].level] if helpers and turn > 1 else []
        first = next((one.id for one in present if one.id.kingdom == self._view.kingdom), None)
        if first and (level := max(able, default=0) - beliefs.BUSY) > 0:
            guards[first] = max(guards.get(first, 0), level)
        return guards

    def _sabotage(self, options: Sequence[Option]) -> float:
        agents = (one.who for one in _giving(Sabotage, options))
        tries = (self._appraisal.break_in(who, Sabotage.verb, self._city.at) for who in agents)
        return 1 - prod(1 - one.success for one in tries)

    def _battles(self, options: Sequence[Option], owners: Owners, turn: int, weak: float) -> Owners:
        view, city, step = (
            self._view,
            self._city,
            prices.RIVALS_STEP - bool(self._view.rules.tiring),
        )
        at_the_gates = (one.id.kingdom for one in view.sighted_legions if one.at == city.at)
        stormers = [Stormer(STRANGER, step, beliefs.SIEGES)] if turn else []
        stormers += () if turn else (Stormer(kingdom, step) for kingdom in at_the_gates)
        garrisons = {}
        if city.owner and self._garrison is not None:
            garrisons[city.owner] = self._garrison
        for one in options:
            if one.idea.goal[0] in ("man", "storm") and one.moves <= turn:
                step = step_of(view.rules, one.who.rank, health_on_arrival(view, one))
                garrisons[view.kingdom] = max(step, garrisons.get(view.kingdom, 0))
                # At a neutral city it waits for whoever takes it. Once beaten it is gone.
                if turn == one.moves + (city.owner is None):
                    stormers.append(Stormer(view.kingdom, step))
        for stormer in stormers:
            owners = after_battle(view.rules, owners, stormer, garrisons, weak)
        return owners

    def _bidders_losses(self, options: Sequence[Option], present: list[Noble]) -> float:
        """The worth of those who may be executed for this turn's bids. The banished leave too."""
        appraisal, city, losses = self._appraisal, self._city, 0.0
        steward = appraisal.steward(city)
        unseated = next((one.poisoned for one in present if steward and one.id == steward.id), 0)
        for one in _giving((Usurp, Incite), options):
            verb = one.idea.order.verb
            held, open_ = (appraisal.unrest(verb, one.who, city, s) for s in (steward, None))
            bid = held.or_else(open_, unseated)
            losses += (bid.death + beliefs.BANISHMENT * bid.setback) * life(appraisal, one.who)
            bidder = next(noble for noble in present if noble.id == one.who.id)
            bidder.leaves = bid.death + bid.setback
        return losses


def best_guards(options: Iterable[Option]) -> dict[Name, int]:
    """The level of the best guard that these orders give each ward."""
    return {
        ward: one.who.level
        for one in sorted(options, key=lambda one: one.who.level)
        if isinstance(one.idea.order, OverWards)
        for ward in one.idea.order.wards
    }


def _giving(kind: type[Order] | tuple[type[Order], ...], options: Sequence[Option]) -> list[Option]:
    return [option for option in options if isinstance(option.idea.order, kind)]
