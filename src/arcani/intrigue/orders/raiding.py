"""I64. A mission that is played as a raid. How a raid goes is no part of Intrigue."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from arcani.intrigue.orders import mission
from arcani.intrigue.orders.assassinate import Assassinate, assassination_odds
from arcani.intrigue.orders.break_ins import Sabotage, Steal, break_in_odds
from arcani.intrigue.orders.poison import Poison, poison_odds
from arcani.intrigue.orders.shapes import AtCharacter, AtHex, Deal, Order
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.world import Plot
from arcani.names import hint, quote

if TYPE_CHECKING:
    from arcani.chance import Odds
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character

MISSIONS: dict[str, type[Order]] = {k.verb: k for k in (Assassinate, Poison, Steal, Sabotage)}


@dataclass(frozen=True, slots=True)
class RaidResult:
    """How last turn's plot went as a raid. `fate` is `unseen`, `escaped` or `killed`."""

    kingdom: str
    success: bool
    fate: str


@dataclass(frozen=True, slots=True)
class Raid(Deal):
    agent: str

    verb = "raid"
    about = (
        "Play one {theme.agent}'s assassination, poisoning, theft or sabotage yourself, as a raid."
    )
    usage = "AGENT"
    open_to_exiles = True

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.raids)

    @classmethod
    def summary(cls, rules: Rules) -> str:
        if rules.raids_at_once:
            return f"{cls.about} You play it before this turn ends, and it moves his chances."
        return f"{cls.about} You play it next turn, and it takes effect then."

    @classmethod
    def why_not_in_force(cls, rules: Rules) -> str:
        return "This campaign's rules have no raid. The host can allow them, by the setting raids."

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        return cls(crown, aim)

    @classmethod
    def choices(cls, view: View) -> list[str]:
        return [one.name for one in view.characters.values() if one.rank is Rank.AGENT]

    @property
    def aim(self) -> str:
        return self.agent

    def objection(self, view: View) -> str | None:
        if self.agent in (agents := self.choices(view)):
            return None
        return (
            f"You have no {view.theme.agent} called {quote(self.agent)}.{hint(self.agent, agents)}"
        )

    def lacks(self, orders: Iterable[Order]) -> str | None:
        if any(map(self.is_for, orders)):
            return None
        return f"First order {self.agent} to assassinate, poison, steal or sabotage."

    def is_for(self, order: Order) -> bool:
        return order.actor == Name(self.actor.kingdom, self.agent) and order.verb in MISSIONS


def plot_odds(rules: Rules, plot: Plot) -> Odds:
    """The chart's odds for a raid's mission, with the defences that the agent met."""
    edge = plot.inside, plot.scouted
    if plot.rank is None:
        return break_in_odds(rules, plot.verb, plot.level, plot.counter, *edge)
    defences = plot.guard, plot.counter
    if plot.verb == Poison.verb:
        return poison_odds(rules, plot.level, plot.rank, *defences, *edge, health=plot.health)
    return assassination_odds(rules, plot.level, plot.rank, plot.health, *defences, *edge)


def set_up_raids(turn: Turn) -> None:
    """Turn each mission named for a raid into a plot, unless it would come to nothing.

    The guards must be posted first. Where raids are played at once, the mission stays an order.
    """
    for raid in turn.given(Raid):
        missions = (order for kind in MISSIONS.values() for order in turn.given(kind))
        order = next(filter(raid.is_for, missions), None)
        plot = _plot(turn, turn.characters[order.actor], order) if order else None
        if order and turn.rules.raids_at_once:
            kingdom, name = order.actor
            if plot:
                turn.tell(kingdom, "raid-over", agent=name, played=order.actor in turn.sways)
            else:
                turn.tell(kingdom, "raid-lapsed", agent=name)
        elif order and plot:
            turn.orders[type(order)].remove(order)
            turn.plots.append(plot)
            turn.tell(plot.agent.kingdom, "raid", agent=plot.agent.name, order=order.words)
        else:
            turn.dismiss(raid)


def _plot(turn: Turn, agent: Character, order: Order) -> Plot | None:
    if not agent.alive:
        return None
    if isinstance(order, AtCharacter) and (target := turn.reach(agent, order.target)):
        ground, who = mission.ground(turn, agent, target), (target.id, target.rank, target.health)
        return Plot(agent.id, agent.level, order.verb, target.at, *ground, *who)
    if isinstance(order, AtHex) and turn.in_range(agent, order.at):
        place = turn.place_at(order.at)
        if place and place.owner and place.owner != agent.kingdom:
            ground = 0, turn.counter(place.owner, place.at), *mission.edge(turn, agent, place.at)
            return Plot(agent.id, agent.level, order.verb, place.at, *ground)
    return None


def end_raids(turn: Turn, results: Iterable[RaidResult]) -> None:
    """Add last turn's raids to this turn's missions. One that was not played is rolled."""
    played = {result.kingdom: result for result in results}
    for plot in turn.opening.plots:
        kingdom = plot.agent.kingdom
        if not (turn.is_alive(plot.agent) and _has_its_mark(turn, plot)):
            turn.tell(kingdom, "raid-lapsed", agent=plot.agent.name)
            continue
        agent = turn.characters[plot.agent]
        if result := played.get(kingdom):
            attempt = mission.Attempt(agent, result.success, result.fate)
            if result.fate == "killed":
                turn.kill(agent.id)
        else:
            attempt = mission.attempt(turn, agent, plot_odds(turn.rules, plot), "raid ")
        turn.tell(kingdom, "raid-over", agent=agent.name, played=bool(result))
        turn.raided[plot.verb].append((plot, *attempt))
        turn.orders.setdefault(MISSIONS[plot.verb], [])  # so that its kind is carried out


def _has_its_mark(turn: Turn, plot: Plot) -> bool:
    if plot.target is None:
        place = turn.place_at(plot.at)
        return place is not None and place.owner not in (None, plot.agent.kingdom)
    known = turn.opening.knowledge[plot.agent.kingdom].characters
    return turn.is_alive(plot.target) and plot.target in known
