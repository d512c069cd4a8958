"""Whether a world holds together. Scenarios, the referee's edits and imports all ask this."""

from collections.abc import Iterator
from typing import NamedTuple

from arcani import limits
from arcani.hexes import Hex, HexMap
from arcani.intrigue.rules import LEVELS
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.world import Character, World
from arcani.names import fold


class Flaw(NamedTuple):
    """What is wrong, and with which field of which kingdom, place, legion or character."""

    message: str
    table: str
    key: str | Name = ""
    field: str = ""


def flaws(world: World) -> Iterator[Flaw]:
    yield from _in_kingdoms(world)
    yield from _in_places(world)
    yield from _in_legions(world)
    yield from _in_characters(world)


def base_at(world: World, character: Character) -> Hex | None:
    """I2. Where his base is, if there is such a place or such a legion of his kingdom."""
    legion = world.legions.get(Name(character.kingdom, character.base))
    base = legion or world.places.get(character.base)
    return base.at if base else None


def off_the_map(land: HexMap, at: Hex) -> str:
    first, last = land.corners
    return f"Hex {at} is not on the map, which runs from {first} to {last}."


def _in_kingdoms(world: World) -> Iterator[Flaw]:
    if not 1 <= len(world.kingdoms) <= limits.KINGDOMS:
        fault = (
            f"There must be at least one {world.theme.kingdom}, and the limit is {limits.KINGDOMS}."
        )
        yield Flaw(fault, "kingdoms")
    for name, kingdom in world.kingdoms.items():
        capital = world.places.get(kingdom.capital)
        if kingdom.capital and not kingdom.out and (capital is None or capital.owner != name):
            fault = f"The capital of {name}, {kingdom.capital}, must be a place that {name} owns."
            yield Flaw(fault, "kingdoms", name, "capital")
        if kingdom.gold < 0:
            yield Flaw(
                f"{name} cannot have less than no {world.theme.gold}.", "kingdoms", name, "gold"
            )


def _in_places(world: World) -> Iterator[Flaw]:
    sites: dict[Hex, str] = {}
    for name, place in world.places.items():
        if place.at not in world.map:
            yield Flaw(off_the_map(world.map, place.at), "places", name, "at")
        if (other := sites.setdefault(place.at, name)) != name:
            fault = f"{other} and {name} are both in {place.at}. A hex holds one place."
            yield Flaw(fault, "places", name, "at")
            yield Flaw(fault, "places", other, "at")
        if place.owner is not None and not _in_play(world, place.owner):
            yield Flaw(f"{place.owner} is out of the game.", "places", name, "owner")


def _in_legions(world: World) -> Iterator[Flaw]:
    places = set(map(fold, world.places))
    characters = {(kingdom, fold(name)) for kingdom, name in world.everyone}
    for name, legion in world.legions.items():
        if not _in_play(world, name.kingdom):
            yield Flaw(f"{name.kingdom} is out of the game.", "legions", name, "kingdom")
        if legion.at not in world.map:
            yield Flaw(off_the_map(world.map, legion.at), "legions", name, "at")
        elif not world.map.passable(legion.at):
            fault = (
                f"Hex {legion.at} is {world.map.terrain[legion.at]}, "
                f"where no {world.theme.legion} can stand."
            )
            yield Flaw(fault, "legions", name, "at")
        elif world.map.listed and legion.at not in world.place_at:
            yield Flaw(f"{name.name} would be at no place. Move it first.", "legions", name, "at")
        if fold(name.name) in places or (name.kingdom, fold(name.name)) in characters:
            fault = (
                f"The {world.theme.legion} {name.name} needs a name that no "
                "place or own character has."
            )
            yield Flaw(fault, "legions", name, "name")


def _in_characters(world: World) -> Iterator[Flaw]:
    if len(world.everyone) > limits.CHARACTERS:
        yield Flaw(f"The limit is {limits.CHARACTERS:,} characters.", "characters")
    kings: dict[str, str] = {}
    for name, character in world.everyone.items():
        for field, fault in _in_character(world, character):
            yield Flaw(fault, "characters", name, field)
        if character.alive and character.rank is Rank.KING:
            other = kings.setdefault(name.kingdom, name.name)
            if other != name.name:
                fault = (
                    f"{name.kingdom} cannot have two {world.theme.Kings}, {other} and {name.name}."
                )
                yield Flaw(fault, "characters", name, "rank")


def _in_character(world: World, character: Character) -> Iterator[tuple[str, str]]:
    name = character.name
    if character.rank is Rank.AGENT and character.level not in LEVELS:
        yield (
            "level",
            f"The {world.theme.agent} {name} needs a level from {LEVELS[0]} to {LEVELS[-1]}.",
        )
    if character.rank is not Rank.AGENT and character.level:
        rank = world.theme.a(character.rank, titled=True)
        yield "level", f"Only {world.theme.an_agent} has a level, and {name} is {rank}."
    if character.kingdom not in world.kingdoms or (
        character.alive and not _in_play(world, character.kingdom)
    ):
        yield "kingdom", f"{character.kingdom} is out of the game."
    home, is_free = base_at(world, character), character.id in world.characters
    if character.alive and (home is None or (is_free and home != character.at)):
        yield "base", f"{name} would be left without {character.base}. Give a new base."


def _in_play(world: World, kingdom: str) -> bool:
    return kingdom in world.kingdoms and not world.kingdoms[kingdom].out
