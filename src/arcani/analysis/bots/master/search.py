"""Hill climbing over whole plans: change one character's order at a time, while that pays."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeAlias

from arcani.analysis.bots.good.appraisal import Appraisal
from arcani.analysis.bots.good.greedy import Idea
from arcani.analysis.bots.master import beliefs
from arcani.analysis.bots.master.contest import WORTH_OF_INCITING
from arcani.analysis.bots.master.daggers import Helper
from arcani.analysis.bots.master.forecast import CityForecast, Outlook, best_guards
from arcani.analysis.bots.master.hope import Hope, price_of_winning
from arcani.analysis.bots.master.options import Option, cities_in_play, gold_piece
from arcani.hexes import Hex
from arcani.intrigue.orders.relocate import Relocate
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.unrest import Incite, Usurp
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.world import Character

Plan: TypeAlias = dict[Name, Option]

_Post: TypeAlias = tuple[int, Hex, frozenset[Hex]]
"""An agent's level, where he will be next turn, and what he will have in range."""

_MOST_HELPERS = 5
_SWEEPS = 3
_TRIED_AGAIN = 4
_MOST_BIDS = 30_000


class Search:
    def __init__(
        self, appraisal: Appraisal, options: Mapping[Name, list[Option]], given: Iterable[Order]
    ) -> None:
        view = appraisal.view
        self._appraisal, self._view, self._options = appraisal, view, options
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
        self._income = view.income
        self._gold_piece = gold_piece(appraisal)
        cities = cities_in_play(appraisal)
        self._forecasts = {city.at: CityForecast(appraisal, city) for city in cities}
        self._outlooks: dict[Hashable, Outlook] = {}
        self._posts: dict[Option | Name, _Post] = {}
        self._hopes: dict[tuple[int, ...], float] = {}
        self._hope = Hope(appraisal, cities)
        self._win = 0.0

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
                plan = self._afforded(plan | {name: max(bids, key=self._promise)}, name) or plan
        self._win = price_of_winning(self._hope_of(self._outlooks_of(plan)))
        free = [name for name in self._options if name not in self._fixed]
        free.sort(key=lambda name: self._view.characters[name].rank is not Rank.AGENT)
        value = self._value(plan)
        choices = dict(self._options)
        for _ in range(_SWEEPS):
            before = value
            for name in free:
                plan, value, choices[name] = self._best_for(name, choices[name], plan, value)
            if value == before:
                break
        return [option.idea for name, option in plan.items() if name not in self._fixed]

    def _promise(self, bid: Option) -> float:
        """The share of a city that a bid would win if the steward were poisoned."""
        order, place = bid.idea.order, self._view.place_at[bid.who.at]
        chance = self._appraisal.unrest(order.verb, bid.who, place).success
        return chance if isinstance(order, Usurp) else chance * WORTH_OF_INCITING

    def _best_for(
        self, name: Name, choices: list[Option], plan: Plan, value: float
    ) -> tuple[Plan, float, list[Option]]:
        """The best plan that changes only his order, its value, and the choices to try again."""
        rest = {other: option for other, option in plan.items() if other != name}
        values: dict[Option | None, float] = {plan.get(name): value}
        for one in (None, *choices):
            other = self._afforded(rest | {name: one}, name) if one else rest
            if one not in values and other is not None:
                values[one] = self._value(other)
                if values[one] > value + beliefs.DOUBT:
                    plan, value = other, values[one]
        best = sorted(filter(None, values), key=values.__getitem__, reverse=True)
        return plan, value, best[:_TRIED_AGAIN]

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
        value = -beliefs.SHORTFALL * self._shortfall(plan)
        unmet: dict[Hashable, float] = {}
        for option in plan.values():
            idea = option.idea
            value -= idea.risk * beliefs.RISK + self._fees[option] * self._gold_piece
            if idea.worth:
                value += idea.worth * idea.chance * unmet.get(idea.goal, 1)
                unmet[idea.goal] = unmet.get(idea.goal, 1) * (1 - idea.chance)
        outlooks = self._outlooks_of(plan)
        return value + self._hope_of(outlooks) * self._win - sum(one.losses for one in outlooks)

    def _outlooks_of(self, plan: Plan) -> list[Outlook]:
        parts: dict[Hex, list[Option]] = {at: [] for at in self._forecasts}
        riders = []
        for name in self._options:
            if (option := plan.get(name)) is None:
                continue
            if option.city and not (option.moves and option.who.level):  # he counts as a helper
                parts[option.city].append(option)
            elif option.idea.goal[0] == "ride":
                riders.append(option)
        escorts = best_guards(riders)
        posts = [self._post(agent, plan.get(agent.id)) for agent in self._agents]
        manned = {at for at, options in parts.items() if any(not o.who.level for o in options)}
        return [
            self._outlook(at, options, escorts, _helpers(at, posts, manned))
            for at, options in parts.items()
        ]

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
        if (post := self._posts.get(key := option or agent.id)) is None:
            order = option and option.idea.order
            at = self._view.places[order.aim].at if isinstance(order, Relocate) else agent.at
            post = self._posts[key] = agent.level, at, self._view.in_range(at)
        return post

    def _outlook(
        self,
        at: Hex,
        options: list[Option],
        escorts: Mapping[Name, int],
        helpers: tuple[Helper, ...],
    ) -> Outlook:
        key = (at, *options, helpers, *(escorts.get(option.who.id, 0) for option in options))
        if key not in self._outlooks:
            self._outlooks[key] = self._forecasts[at].outlook(options, escorts, helpers)
        return self._outlooks[key]

    def _hope_of(self, outlooks: list[Outlook]) -> float:
        key = tuple(map(id, outlooks))
        if key not in self._hopes:
            self._hopes[key] = self._hope.of([outlook.owners for outlook in outlooks])
        return self._hopes[key]


def _helpers(at: Hex, posts: list[_Post], manned: set[Hex]) -> tuple[Helper, ...]:
    """The agents who will help its nobles or legions in a city. Those in another are busy there."""
    if at not in manned:
        return ()
    near = [
        Helper(level, post == at)
        for level, post, circle in posts
        if post == at or (at in circle and post not in manned)
    ]
    return tuple(near[:_MOST_HELPERS])
