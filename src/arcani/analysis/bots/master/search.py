"""Hill climbing over whole plans: change one character's order at a time, while that pays."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeAlias

from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea, price_of_gold
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.crowd import STRANGER
from arcani.analysis.bots.master.daggers import Helper
from arcani.analysis.bots.master.forecast import CityForecast, Outlook, best_guards
from arcani.analysis.bots.master.options import Option, cities_in_play
from arcani.hexes import Hex
from arcani.intrigue.orders.defence import RideAndGuard
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.world import Character

Plan: TypeAlias = dict[Name, Option]

_Post: TypeAlias = tuple[int, Hex, frozenset[Hex]]
"""An agent's level, where he will be next turn, and what he will have in range."""

_MOST_HELPERS = 5
_SWEEPS = 2
_MOST_BIDS = 30_000


class Search:
    def __init__(
        self, appraisal: Appraisal, options: Mapping[Name, list[Option]], given: Iterable[Order]
    ) -> None:
        view = appraisal.view
        self._view, self._options = view, options
        self._agents = appraisal.agents
        self._fixed = {order.actor: order for order in given}
        self._fees = {
            option: 0 if name in self._fixed else option.idea.order.fee(option.who, view.rules)
            for name, own in options.items()
            for option in own
        }
        self._gold = view.gold - sum(
            order.fee(view.characters[name], view.rules) for name, order in self._fixed.items()
        )
        ahead = appraisal.held[view.kingdom] + 1 >= view.victory.cities
        self._hope_table = beliefs.LAST_HOPE if ahead else beliefs.HOPE
        self._income = view.income
        self._gold_piece = price_of_gold(view) * beliefs.GOLD
        cities = cities_in_play(appraisal)
        self._forecasts = {city.at: CityForecast(appraisal, city) for city in cities}
        self._outlooks: dict[Hashable, Outlook] = {}
        self._hopes: dict[tuple[int, ...], float] = {}
        elsewhere = [city.owner for city in appraisal.cities if city not in cities]
        self._lacking = {
            k: view.victory.cities - elsewhere.count(k) for k in (view.kingdom, *view.rivals)
        }

    def improved(self, first: Mapping[Name, Order]) -> list[Idea]:
        """The ideas of the best plan that it finds, starting from the `first` orders."""
        plan = {
            name: option
            for name, own in self._options.items()
            for option in reversed(own)
            if option.idea.order == first.get(name)
        }
        # An agent's dose pays only with a noble's bid, and the bid only with the dose.
        for name, own in self._options.items():
            bids = [one for one in own if one.city and isinstance(one.idea.order, Usurp | Incite)]
            if bids and name not in self._fixed:
                plan = (
                    self._afforded(
                        plan | {name: max(bids, key=lambda one: one.idea.order == first.get(name))},
                        name,
                    )
                    or plan
                )
        free = [name for name in self._options if name not in self._fixed]
        free.sort(key=lambda name: self._view.characters[name].rank is not Rank.AGENT)
        value = self._value(plan)
        for _ in range(_SWEEPS):
            before = value
            for name in free:
                plan, value = self._best_for(name, plan, value)
            if value == before:
                break
        return [option.idea for name, option in plan.items() if name not in self._fixed]

    def _best_for(self, name: Name, plan: Plan, value: float) -> tuple[Plan, float]:
        rest = {other: option for other, option in plan.items() if other != name}
        changed = (self._afforded(rest | {name: one}, name) for one in self._options[name])
        for other in (rest, *changed):
            if other is not None and (its := self._value(other)) > value + beliefs.DOUBT:
                plan, value = other, its
        return plan, value

    def _afforded(self, plan: Plan, kept: Name) -> Plan | None:
        """Without the orders that it can best spare, if the treasury is short."""
        short = sum(self._fees[option] for option in plan.values()) - self._gold
        if short <= 0:
            return plan
        spare = [n for n, one in plan.items() if n != kept and self._fees[one] and one.idea.worth]
        spare.sort(key=lambda n: plan[n].idea.worth * plan[n].idea.chance / self._fees[plan[n]])
        for name in spare:
            short -= self._fees[plan.pop(name)]
            if short <= 0:
                return plan
        return None

    def _value(self, plan: Plan) -> float:
        value = 0.0
        unmet: dict[Hashable, float] = {}
        parts: dict[Hex, list[Option]] = {at: [] for at in self._forecasts}
        riders = []
        for name in self._options:
            if (option := plan.get(name)) is None:
                continue
            idea, order = option.idea, option.idea.order
            value -= idea.risk * beliefs.RISK + self._fees[option] * self._gold_piece
            if idea.worth:
                value += idea.worth * idea.chance * unmet.get(idea.goal, 1)
                unmet[idea.goal] = unmet.get(idea.goal, 1) * (1 - idea.chance)
            if option.city:
                parts[option.city].append(option)
            elif isinstance(order, RideAndGuard):
                riders.append((option.who.level, order.wards))
        escorts = best_guards(riders)
        value -= beliefs.SHORTFALL * self._shortfall(plan)
        posts = [self._post(agent, plan.get(agent.id)) for agent in self._agents]
        outlooks = [self._outlook(at, options, escorts, posts) for at, options in parts.items()]
        return (
            value
            + self._hope(outlooks) * beliefs.WIN
            - beliefs.LIVES * sum(one.losses for one in outlooks)
        )

    def _shortfall(self, plan: Plan) -> float:
        """The gold that it would lack next turn, for the bids of nobles on their way to a city."""
        view = self._view
        bids = sum(
            view.rules.noble_fees[one.who.rank]
            for one in plan.values()
            if one.city and one.idea.goal[0] in ("reach", "wait") and one.moves < 2
        )
        left = self._gold + self._income - sum(self._fees[one] for one in plan.values())
        return max(0, min(bids, _MOST_BIDS) + beliefs.AGENTS_FEES - left) if bids else 0

    def _post(self, agent: Character, option: Option | None) -> _Post:
        order = option and option.idea.order
        at = self._view.places[order.aim].at if isinstance(order, Relocate) else agent.at
        return agent.level, at, self._view.in_range(at)

    def _outlook(
        self, at: Hex, options: list[Option], escorts: Mapping[Name, int], posts: list[_Post]
    ) -> Outlook:
        helpers = [Helper(level, post == at) for level, post, circle in posts if at in circle]
        helpers = helpers[:_MOST_HELPERS]
        key = (at, *options, *helpers, *(escorts.get(option.who.id, 0) for option in options))
        if key not in self._outlooks:
            self._outlooks[key] = self._forecasts[at].outlook(options, escorts, helpers)
        return self._outlooks[key]

    def _hope(self, outlooks: list[Outlook]) -> float:
        """Its chance to win, from how many cities it and each rival may hold."""
        key = tuple(map(id, outlooks))
        if key not in self._hopes:
            total = won = 0.0
            for turn, weight in enumerate(beliefs.HORIZON):
                total += weight * (won + (1 - won) * self._hope_after(turn, outlooks))
                won = max(won, beliefs.HOLDS_OUT * self._enough_after(turn, outlooks))
            self._hopes[key] = total
        return self._hopes[key]

    def _enough_after(self, turn: int, outlooks: list[Outlook]) -> float:
        """The chance that it then holds enough cities, at a time when they would win."""
        view = self._view
        if view.turn + turn + 1 < view.victory.first_turn:
            return 0
        counts = _counts([outlook.owners[turn].get(view.kingdom, 0) for outlook in outlooks])
        return sum(counts[max(self._lacking[view.kingdom], 0) :])

    def _hope_after(self, turn: int, outlooks: list[Outlook]) -> float:
        shares: dict[str, list[float]] = {self._view.kingdom: []}
        for outlook in outlooks:
            for owner, chance in outlook.owners[turn].items():
                if owner and owner != STRANGER:
                    shares.setdefault(owner, []).append(chance)
        hope = 1.0
        for kingdom, chances in shares.items():
            own, lacking = kingdom == self._view.kingdom, self._lacking.get(kingdom, 0)
            table = self._hope_table if own else beliefs.RIVALRY
            if own or lacking - len(chances) < len(table) - 1:
                hope *= sum(
                    chance * _at(table, lacking - held, own)
                    for held, chance in enumerate(_counts(chances))
                )
        return hope


def _at(table: tuple[float, ...], lacking: int, own: bool) -> float:
    """Beyond the table, each further city that it lacks halves its hope."""
    beyond = lacking - len(table) + 1
    return table[max(lacking, 0)] if beyond <= 0 else table[-1] / (1 << beyond * own)


def _counts(chances: list[float]) -> list[float]:
    """The chance of none of these, of one, of two and so on."""
    counts = [1.0]
    for chance in chances:
        counts = [a + (b - a) * chance for a, b in zip([*counts, 0], [0, *counts], strict=True)]
    return counts
