"""Complete a draft scenario: keep every entry that it has, and add what it lacks."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from arcani.errors import Refused
from arcani.formats.scenario import sketch_world
from arcani.formats.scenario.shape import Changes, CharacterEntry, KingdomEntry, Scenario
from arcani.formats.scenario.writing import entries_of
from arcani.formats.toml import TomlFile
from arcani.formats.toml_tables import validated
from arcani.intrigue.rules import Rules
from arcani.intrigue.world import Place, World
from arcani.intrigue.worlds import generate_world
from arcani.intrigue.worlds.fairest import fairest
from arcani.intrigue.worlds.names import unused
from arcani.names import fold

_MOST_SEATINGS, _HEXES_SEATED = 30, 30_000


def filled_in(document: TomlFile, kingdoms: int, rules: Rules, seed: str) -> Changes:
    """Return the draft's entries for so many kingdoms, each with a seat and the usual people.

    A new kingdom states no gold, so that it follows the rule of starting gold.
    """
    draft, drawn = validated(Scenario, document), sketch_world(document, rules)
    if len(draft.kingdoms) > kingdoms:
        raise Refused(
            f"There are {len(draft.kingdoms)} {drawn.theme.kingdoms} already. Remove some first."
        )
    seat = partial(
        generate_world,
        kingdoms,
        rules,
        land=drawn.map,
        places=list(drawn.places.values()),
        theme=drawn.theme,
        realms=[one.name for one in draft.kingdoms],
        held={name: own for name in drawn.kingdoms if (own := _holdings(drawn, name))},
    )
    tries = max(1, min(_MOST_SEATINGS, _HEXES_SEATED // len(drawn.map.terrain)))
    seatings = (seat(f"{seed} {n}") for n in range(tries))
    usual = entries_of(next(seatings) if rules.spies else fairest(seatings))
    _add_seats(draft, usual)
    known = {f"{one.kingdom}/{one.name}" for one in draft.characters}
    for kingdom in draft.kingdoms:
        _add_people(draft, usual, kingdom)
    if rules.spies:
        new = {f"{one.kingdom}/{one.name}" for one in draft.characters} - known
        draft.sightings += [one for one in usual.sightings if one.character in new]
    return Changes(**{key: getattr(draft, key) for key in Changes.model_fields})


def _holdings(world: World, kingdom: str) -> list[Place]:
    """Return the places that a kingdom owns or has as its capital, with the capital first."""
    capital = world.kingdoms[kingdom].capital
    own = [
        place
        for place in world.places.values()
        if place.owner == kingdom or (place.name == capital and not place.owner)
    ]
    return sorted(own, key=lambda place: place.name != capital)


def _add_seats(draft: Changes, usual: Changes) -> None:
    """Add the kingdoms and places that the draft lacks, and any missing capital or owner."""
    kingdoms = {fold(one.name): one for one in draft.kingdoms}
    for kingdom in usual.kingdoms:
        if own := kingdoms.get(fold(kingdom.name)):
            own.capital = own.capital or kingdom.capital
        else:
            draft.kingdoms.append(KingdomEntry(name=kingdom.name, capital=kingdom.capital))
    places = {fold(one.name): one for one in draft.places}
    for place in usual.places:
        if drawn := places.get(fold(place.name)):
            drawn.owner = drawn.owner or place.owner
        else:
            draft.places.append(place)


def _add_people(draft: Changes, usual: Changes, kingdom: KingdomEntry) -> None:
    """Bring a kingdom up to the usual number of legions, and of characters in each rank."""
    name = kingdom.name
    legions = [one for one in draft.legions if one.kingdom == name]
    people = [one for one in draft.characters if one.kingdom == name]
    taken = {fold(one.name) for one in legions} | {fold(one.name) for one in people}

    def new_name(wanted: str) -> str:
        taken.add(fold(free := next(unused([wanted], taken))))
        return free

    offered = [one for one in usual.legions if one.kingdom == name]
    for legion in offered[len(legions) :]:
        legions.append(legion.model_copy(update={"name": new_name(legion.name)}))
        draft.legions.append(legions[-1])
    bases = {old.name: new.name for old, new in zip(offered, legions, strict=False)}
    court = [one for one in usual.characters if one.kingdom == name]
    for one in people:
        one.base = one.base or kingdom.capital or court[0].base
    for one in _lacking(people, court):
        base = bases.get(one.base or "", one.base)
        draft.characters.append(one.model_copy(update={"name": new_name(one.name), "base": base}))


def _lacking(people: list[CharacterEntry], usual: list[CharacterEntry]) -> Iterator[CharacterEntry]:
    """Yield the usual characters whose ranks are not filled. The best agents give way first."""
    filled = Counter(one.rank for one in people)
    for one in sorted(usual, key=lambda one: -(one.level or 0)):
        filled[one.rank] -= 1
        if filled[one.rank] < 0:
            yield one
