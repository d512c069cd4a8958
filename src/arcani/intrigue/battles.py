"""I34 and I54. Battles, by dice or as fought on the table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from operator import not_

from arcani.chance import Chance, Odds, Origin
from arcani.hexes import Hex
from arcani.intrigue.healing import SEVERITY, on_arrival, wounded
from arcani.intrigue.knowledge import SeenPlace
from arcani.intrigue.rules import Rules
from arcani.intrigue.strength import defence, step_of
from arcani.intrigue.terms import COMMAND, Health, Name, Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.view import View
from arcani.intrigue.world import Battle, Character, Legion, World

_BY_THEN = (
    "The battle is next turn, by dice. Who comes or goes, poison and sabotage are not counted."
)


@dataclass(frozen=True, slots=True)
class BattleResult:
    """How a battle went on the table. A casualty's health can only get worse by it."""

    at: Hex
    winner: str
    casualties: Mapping[Name, Health] = field(default_factory=dict)
    figures: Mapping[str, Mapping[str, str]] = field(
        default_factory=dict, metadata={"exclude_if": not_}
    )
    """What became of the miniatures, by roster and name. It is agreed with the rest, but no rule
    here reads it."""


def fight_battles(turn: Turn, results: Iterable[BattleResult]) -> None:
    fought = {result.at: result for result in results}
    for battle in turn.opening.battles:
        legions = [legion for legion in turn.opening.legions.values() if legion.at == battle.at]
        result = fought.get(battle.at)
        if result is None or result.winner not in battle.sides:
            result = _by_dice(turn, battle, legions)
        _announce(turn, battle, result.winner)
        _count_casualties(turn, battle, result)
        _take_place(turn, battle.at, result.winner)
        for legion in legions:
            if legion.id.kingdom != result.winner:
                _fall_back(turn, legion)
    turn.end_step()


def battle_chance(rules: Rules, strength: int, against: int) -> Fraction:
    """The chance that one of two sides wins by dice. A further die settles a tie."""
    leads = (a + strength - b - against for a in range(rules.die) for b in range(rules.die))
    return Fraction(sum((lead >= 0) + (lead > 0) for lead in leads), 2 * rules.die**2)


def true_chance(world: World, rules: Rules, battle: Battle, side: str) -> Fraction:
    """The chance that `side` wins a battle of two sides by dice, as only the umpire knows it."""
    strengths = {one: _strength(world, rules, battle.at, one) for one in battle.sides}
    return battle_chance(rules, strengths.pop(side), *strengths.values())


def garrison_of(view: View, place: SeenPlace) -> int | None:
    """The step of the owner's legion that is seen there, or None if none is."""
    there = [one.id for one in view.sighted_legions if one.at == place.at]
    if not (legions := {name for kingdom, name in there if kingdom == place.owner}):
        return None
    led = (s for s in view.sighted.values() if s.id.kingdom == place.owner and s.base in legions)
    return max((step_of(view.rules, seen.rank, seen.health) for seen in led), default=0)


def storming_odds(view: View, leader: Name, place: SeenPlace) -> Odds:
    """The odds of a leader's legion taking a rival's place, as that is seen now."""
    rules, legion = view.rules, view.characters[leader]
    hexes = view.map.distance(legion.at, place.at)
    marching = (one for one in view.characters.values() if one.base == legion.base)
    step = max(step_of(rules, one.rank, on_arrival(rules, one, hexes)) for one in marching)
    garrison = garrison_of(view, place)
    against = defence(rules, place.kind, False, garrison)
    held = "its walls" if garrison is None else "its walls and garrison"
    text = f"A d{rules.die} each: step {step} on arrival, against {against} for {held}"
    chance = Chance.of(battle_chance(rules, step, against), text, Origin.HOUSE, "I54")
    return Odds(f"Storm a {place.kind}", {"success": chance}, notes=(_BY_THEN,))


def _by_dice(turn: Turn, battle: Battle, legions: list[Legion]) -> BattleResult:
    label = str(battle.at)
    strengths = {s: _strength(turn.opening, turn.rules, battle.at, s) for s in battle.sides}
    totals = {
        side: turn.roll(turn.rules.die, Name(side, label), "battle") + strength
        for side, strength in strengths.items()
    }
    for side, strength in strengths.items():
        to_beat = max(total for enemy, total in totals.items() if enemy != side)
        turn.needed(to_beat - strength + 1, Name(side, label), "battle")
    winner = turn.best(battle.sides, totals.__getitem__, Name("", label), "battle tie")
    beaten = (
        one for s in battle.sides if s != winner for one in _with_legions(turn.opening, s, legions)
    )
    degrees = turn.rules.rout_wounds
    wounds = {c.id: wounded(c.health, degrees) for c in beaten if degrees and c.rank in COMMAND}
    return BattleResult(battle.at, winner, wounds)


def _with_legions(world: World, side: str, legions: list[Legion]) -> list[Character]:
    own = {legion.id.name for legion in legions if legion.id.kingdom == side}
    return [one for one in world.subjects[side] if one.base in own and one.alive]


def _strength(world: World, rules: Rules, at: Hex, side: str) -> int:
    """The best leader's step, and what its own place adds."""
    legions = [legion for legion in world.legions.values() if legion.at == at]
    steps = (step_of(rules, c.rank, c.health) for c in _with_legions(world, side, legions))
    step, place = max(steps, default=0), world.place_at.get(at)
    if place is None or place.owner != side:
        return step
    garrison = step if any(legion.id.kingdom == side for legion in legions) else None
    return defence(rules, place.kind, place.name in world.sabotaged, garrison)


def _announce(turn: Turn, battle: Battle, winner: str) -> None:
    """I8. All learn who fought and who won. Only the sides learn where."""
    losers = [side for side in battle.sides if side != winner]
    turn.tell(None, "battle", winner=winner, losers=", ".join(losers))
    turn.tell(winner, "battle-won", at=str(battle.at), losers=", ".join(losers))
    for loser in losers:
        turn.tell(loser, "battle-lost", at=str(battle.at), winner=winner)


def _count_casualties(turn: Turn, battle: Battle, result: BattleResult) -> None:
    for name, health in sorted(result.casualties.items()):
        casualty = turn.characters.get(name)
        if casualty is None or not casualty.alive or casualty.at != battle.at:
            continue
        health = max(health, casualty.health, key=SEVERITY.__getitem__)
        turn.change(name, health=health)
        turn.hurt.add(name)
        for witness in [name.kingdom] if casualty.rank is Rank.AGENT else battle.sides:
            turn.tell(
                witness,
                "casualty",
                character=name.name,
                rank=casualty.rank.value,
                kingdom=name.kingdom,
                health=health.value,
                at=str(battle.at),
            )
            if health is Health.DEAD:
                turn.forget(witness, name)


def _take_place(turn: Turn, at: Hex, winner: str) -> None:
    place = turn.place_at(at)
    if place and place.owner != winner and not turn.opening.is_capital(place):
        turn.hand_over(place, winner)
        turn.tell(winner, "place-taken", place=place.name, at=str(at))
        if place.owner:
            turn.tell(place.owner, "place-lost", place=place.name, at=str(at), kingdom=winner)


def _fall_back(turn: Turn, legion: Legion) -> None:
    """Cancel a beaten legion's March, and move it a hex toward its capital or any open way."""
    turn.routed.add(legion.id)
    if ways := turn.map.exits(legion.at):
        home = (turn.capital(legion.id.kingdom) or legion).at
        to = turn.best(ways, lambda way: -turn.map.distance(way, home), legion.id, "retreat")
        turn.move(legion, to)
        turn.tell(legion.id.kingdom, "fell-back", legion=legion.id.name, at=str(to))
