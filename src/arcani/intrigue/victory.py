"""I42, I60 and I71. Winning, the warning of it, and putting it off."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.rules import Rules
from arcani.intrigue.turn import Turn
from arcani.intrigue.world import Outcome, Place, Standing, Victory, World


def usual_victory(cities: int, rules: Rules) -> Victory:
    """The terms of victory for that many cities, unless the scenario sets its own."""
    share = -(-cities * rules.winning_share // 100)
    return Victory(
        cities=int(max(share, rules.winning_cities)),
        held=int(rules.winning_turns),
        first_turn=int(rules.first_winning_turn),
        last_turn=int(rules.last_turn),
        referee=not rules.victory,
    )


def judge(turn: Turn, world: World) -> World:
    """Announce the cities that changed hands, and the winner if there is one."""
    for city in world.cities:
        if city.owner != turn.opening.places[city.name].owner:
            holder = {"kingdom": city.owner} if city.owner else {}
            turn.tell(None, "city", place=city.name, at=str(city.at), **holder)
    turn.end_step()
    if world.terms is None:
        return world

    cities = Counter(city.owner for city in world.cities)
    kingdoms = dict(world.kingdoms)
    for name, kingdom in world.kingdoms.items():
        held = kingdom.held + 1 if cities[name] >= world.victory.cities else 0
        if held != kingdom.held:
            kingdoms[name] = replace(kingdom, held=held)
    world = replace(world, kingdoms=kingdoms)
    if outcome := _outcome(turn, world):
        turn.tell(None, "end", winners=", ".join(outcome.winners), by=outcome.by)
        return replace(world, outcome=outcome)
    if turn.rules.warnings:
        _warn(turn, world, [name for name in kingdoms if cities[name] >= world.victory.cities - 1])
    return world


def _warn(turn: Turn, world: World, close: Collection[str]) -> None:
    """I60. Say where those who are close to a win are reaching for another city."""
    for kingdom in close:
        living = (one for one in world.subjects[kingdom] if one.alive)
        present = {one.at for one in living if one.rank in KING_AND_NOBLES}
        present |= {legion.at for name, legion in world.legions.items() if name.kingdom == kingdom}
        for city in world.cities:
            if city.at in present and city.owner != kingdom:
                turn.tell(None, "warning", kingdom=kingdom, place=city.name, at=str(city.at))


def _outcome(turn: Turn, world: World) -> Outcome | None:
    victory, played, rules = world.victory, turn.opening.turn, turn.rules
    standing = world.contenders
    if len(standing) < min(2, len(world.kingdoms)):
        return Outcome(tuple(standing), "survival")
    holders = [name for name in standing if world.kingdoms[name].held >= victory.held]
    if played >= victory.first_turn:
        troubled = {name: _putting_off(turn, world, name) for name in holders}
        if winners := [name for name in holders if not troubled[name]]:
            return Outcome(leaders(world, winners, rules), "cities")
        for name, cities in troubled.items():
            for city in cities:
                turn.tell(None, "reprieve", kingdom=name, place=city.name, at=str(city.at))
    if played >= victory.last_turn:
        return Outcome(leaders(world, standing, rules), "score")
    return None


def winning_turn(row: Standing, now: int, terms: Victory) -> int | None:
    """Return the turn that a kingdom is set to win on, if it keeps the cities that it has."""
    turn = max(now, now + terms.held - row.held - 1, terms.first_turn)
    is_set = row.cities >= terms.cities and turn <= terms.last_turn and (row.held or turn == now)
    return turn if is_set else None


def can_be_put_off(rules: Rules, terms: Victory, held: int, played: int) -> bool:
    """Whether a win on turn `played`, after so many turns `held`, can wait (I71). It does once."""
    first_chance = held == terms.held or played == terms.first_turn
    return bool(rules.reprieve) and first_chance and played < terms.last_turn


def _putting_off(turn: Turn, world: World, kingdom: str) -> list[Place]:
    """Return a winner's sabotaged and besieged cities, if they put off his win (I71)."""
    held = world.kingdoms[kingdom].held
    if not can_be_put_off(turn.rules, world.victory, held, turn.opening.turn):
        return []
    besieged = {battle.at for battle in world.battles}
    own = [city for city in world.cities if city.owner == kingdom]
    troubled = [city for city in own if city.at in besieged or city.name in world.sabotaged]
    return troubled if len(own) - len(troubled) < world.victory.cities else []


def leaders(world: World, among: Collection[str], rules: Rules) -> tuple[str, ...]:
    """The kingdoms that lead by cities and then by income. Those that are level all lead."""

    def score(kingdom: str) -> tuple[int, int]:
        cities = sum(city.owner == kingdom for city in world.cities)
        return cities, sum(
            rules.yields[p.kind] for p in world.places.values() if p.owner == kingdom
        )

    scores = {kingdom: score(kingdom) for kingdom in among}
    return tuple(kingdom for kingdom in among if scores[kingdom] == max(scores.values()))
