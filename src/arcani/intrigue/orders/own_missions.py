"""I67. The missions that a club defines in its house rules. Each has one effect."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from arcani.chance.odds import Odds, Origin
from arcani.intrigue.orders import mission
from arcani.intrigue.orders.assassinate import easier_if_unwell
from arcani.intrigue.orders.break_ins import BreakInOrder
from arcani.intrigue.orders.poison import after_dose, dose_faces
from arcani.intrigue.orders.shapes import AtCharacter, Order
from arcani.intrigue.rules import ChartOdds, OwnMission, Rules
from arcani.intrigue.terms import Health, Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import Awaited

if TYPE_CHECKING:
    from arcani.hexes import Hex
    from arcani.intrigue.events import Fact
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character

_UNNOTICED = ("reveal", "referee")
"""The effects that leave no trace, so that only a cornered agent is noticed."""


@lru_cache(mission.ODDS_KEPT)
def own_attack_odds(
    rules: Rules,
    verb: str,
    level: int | None,
    target: Rank | ChartOdds,
    health: Health = Health.GOOD,
    guard: int = 0,
    counter: int = 0,
    inside: bool = False,
    scouted: bool = False,
    theme: Theme = ROME,
) -> Odds:
    """The odds of a club's mission against a character: Assassinate's, with the club's points."""
    own = rules.missions[verb]
    stakes = _with_points(mission.against(rules, level, target, theme), own)
    stakes = mission.defended(rules, stakes, guard, counter, inside, scouted)
    title = mission.attack_title(own.title, level, target)
    return mission.mission_odds(
        title, "Succeeds", easier_if_unwell(rules, stakes, health), rules, level
    )


@lru_cache(mission.ODDS_KEPT)
def own_break_in_odds(
    rules: Rules,
    verb: str,
    level: int,
    counter: int = 0,
    inside: bool = False,
    scouted: bool = False,
    theme: Theme = ROME,
) -> Odds:
    """The odds of a club's mission against a place: Steal's, with the club's points."""
    own = rules.missions[verb]
    stakes = _with_points(mission.from_chart(rules, level, "steal", theme), own)
    stakes = mission.defended(rules, stakes, 0, counter, inside, scouted)
    title = f"{own.title} by a level {level} agent"
    return mission.mission_odds(title, "Succeeds", stakes, rules, level)


def _with_points(stakes: mission.Stakes, own: OwnMission) -> mission.Stakes:
    return mission.Stakes._make(
        chance.plus(points, own.title, Origin.CLUB, "I67") if points else chance
        for chance, points in zip(stakes, (own.success, own.cornered), strict=True)
    )


class OwnOrder(Order):
    """The base of the kinds that `own_kind` makes. All but the verb is looked up in the rules."""

    __slots__ = ()

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        own = rules.missions.get(cls.verb)
        return own is not None and issubclass(cls, _SHAPES[own.target])

    @classmethod
    def summary(cls, rules: Rules) -> str:
        # A summary is a template, and the club's words are not.
        return rules.missions[cls.verb].about.replace("{", "{{").replace("}", "}}")


class OwnAttack(OwnOrder, AtCharacter):
    __slots__ = ()
    open_to_exiles = False

    def odds(self, view: View) -> Odds:
        agent, target = view.characters[self.actor], view.sighted[self.target]
        who = agent.level, target.rank, target.health
        guard = mission.own_escort(view, self.target)
        edge = mission.known_edge(view, agent, target.at)
        return mission.as_known(
            own_attack_odds(view.rules, self.verb, *who, guard, 0, *edge, view.theme)
        )

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        def odds(agent: Character, target: Character) -> Odds:
            who, ground = (agent.level, target.rank, target.health), mission.ground
            return own_attack_odds(turn.rules, cls.verb, *who, *ground(turn, agent, target))

        own = turn.rules.missions[cls.verb]
        for attempt, target in mission.attacks(turn, cls.verb, orders, odds):
            facts: dict[str, Fact] = {"mission": own.verb, "effect": own.effect}
            if attempt.success:
                facts |= _befall(turn, own, attempt.agent, target)
            victim = "mission-suffered" if _is_noticed(own, attempt) else None
            attempt.tell_both(turn, target, "mission", victim, **facts)


class OwnBreakIn(OwnOrder, BreakInOrder):
    __slots__ = ()
    open_to_exiles = False

    @classmethod
    def odds_against(
        cls, rules: Rules, level: int, counter: int, edge: mission.Edge, theme: Theme = ROME
    ) -> Odds:
        return own_break_in_odds(rules, cls.verb, level, counter, *edge, theme)

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        own = turn.rules.missions[cls.verb]
        for break_in in cls.break_ins(turn, orders):
            attempt, place, owner = break_in
            facts: dict[str, Fact] = {"mission": own.verb, "effect": own.effect}
            if attempt.success:
                facts |= _take_effect(turn, own, attempt.agent, owner, place.at, place.name)
            victim = "mission-suffered" if _is_noticed(own, attempt) else None
            break_in.tell(turn, "mission", victim, **facts)


_SHAPES: dict[str, type[OwnOrder]] = {"character": OwnAttack, "place": OwnBreakIn}


@lru_cache(4096)
def own_kind(verb: str, target: str) -> type[Order]:
    """Make the kind of order for a club's mission against a `character` or a `place`."""
    return type(verb.title(), (_SHAPES[target],), {"__slots__": (), "verb": verb})


def own_kinds_given(turn: Turn) -> list[type[Any]]:
    """The club's kinds of mission that were ordered this turn, by their verbs."""
    if not turn.rules.missions:
        return []
    return sorted((k for k in turn.orders if issubclass(k, OwnOrder)), key=lambda k: k.verb)


def _is_noticed(own: OwnMission, attempt: mission.Attempt) -> bool:
    return own.effect not in _UNNOTICED or attempt.fate != "unseen"


def _befall(turn: Turn, own: OwnMission, agent: Character, target: Character) -> dict[str, Fact]:
    """Apply a successful mission to its target, and return what both sides can be told of it."""
    match own.effect:
        case "kill":
            turn.assassinate(target.id, agent.kingdom)
        case "wound":
            dose = turn.dice.pick(dose_faces(turn.rules), turn.throw(agent.id, "dose"))
            turn.change(target.id, health=after_dose(turn.latest(target.id).health, dose))
            turn.hurt.add(target.id)
            return {"dose": dose.value}
        case "hold":
            turn.captors[target.id].append(agent.kingdom)
        case _:
            return _take_effect(turn, own, agent, target.kingdom, target.at, str(target.id))
    return {}


def _take_effect(
    turn: Turn, own: OwnMission, agent: Character, victim: str, at: Hex, aim: str
) -> dict[str, Fact]:
    """Apply one of the effects that suit a place as well as a character."""
    match own.effect:
        case "reveal":
            turn.spotted[agent.kingdom] |= {one.id for one in turn.living(victim) if one.at == at}
        case "take-gold" if turn.rules.treasuries:
            turn.demands[victim].append((agent, own.verb))
        case "referee":
            turn.awaited.append(Awaited(turn.opening.turn, agent.id, f"{own.verb} {aim}"))
    return {}


def take_gold(turn: Turn) -> None:
    """Settle the missions that take gold. Those against one treasury share any shortfall."""
    held = dict(turn.gold)
    for victim, demands in sorted(turn.demands.items()):
        for agent, verb, gold in _shares(demands, held[victim], turn.rules):
            turn.gold[victim] -= gold
            turn.gold[agent.kingdom] += gold
            turn.tell(agent.kingdom, "gold-taken", agent=agent.name, mission=verb, gold=gold)
            turn.tell(victim, "gold-lost", mission=verb, gold=gold)


def _shares(
    demands: Sequence[tuple[Character, str]], treasury: int, rules: Rules
) -> Iterator[tuple[Character, str, int]]:
    levels = sum(agent.level for agent, _ in demands)
    taken = min(treasury, levels * rules.theft_per_level)
    return ((agent, verb, taken * agent.level // levels) for agent, verb in demands)
