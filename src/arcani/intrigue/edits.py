"""What the kingdoms notice when the referee changes the world by hand."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from arcani.errors import Refused
from arcani.intrigue.events import Event, Fact
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.knowledge import Knowledge, Sighting
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, PlaceKind, Rank
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import Character, World

_News: TypeAlias = Iterator[tuple[str, dict[str, Fact]]]
_ByKingdom: TypeAlias = Mapping[str, Collection[Name]]


def notice_edit(
    before: World, after: World, rules: Rules, spotted: _ByKingdom, hidden: _ByKingdom
) -> tuple[World, tuple[Event, ...]]:
    """Bring each kingdom's knowledge up to date, and tell it how its own view changed.

    `spotted` and `hidden` are the sightings that the referee grants and withdraws.
    """
    views = {kingdom: view_of(before, kingdom, rules) for kingdom in before.kingdoms}
    knowledge = {kingdom: _still_true(view, before, after) for kingdom, view in views.items()}
    after = look_around(replace(after, knowledge=knowledge), rules, spotted)
    knowledge = dict(after.knowledge)
    for kingdom, names in hidden.items():
        for seen in _in_plain_sight(view_of(after, kingdom, rules), after):
            if seen.id in names:
                raise Refused(f"{seen.id} is in plain sight of {kingdom}. Move him to hide him.")
        kept = {n: seen for n, seen in knowledge[kingdom].characters.items() if n not in names}
        knowledge[kingdom] = replace(knowledge[kingdom], characters=kept)
    escorts = tuple(escort for escort in after.escorts if escort.agent in after.characters)
    plots = tuple(plot for plot in after.plots if plot.agent in after.characters)
    after = replace(after, knowledge=knowledge, escorts=escorts, plots=plots)

    events = [Event(kind, None, facts) for kind, facts in _public_changes(before, after)]
    for kingdom, old in views.items():
        new = view_of(after, kingdom, rules)
        news = (
            *_own_changes(old, new),
            *_captive_changes(old, new),
            *_place_changes(old, new),
            *_sighting_changes(old, new),
            *_leavers(new, before, after),
        )
        events += [Event(kind, kingdom, facts) for kind, facts in news]
    return after, tuple(events)


def _still_true(view: View, before: World, after: World) -> Knowledge:
    """A kingdom's knowledge, less whatever the edit changed where it could see."""
    knew, watched = view.knowledge, view.watched
    places = dict(knew.places)
    for name, seen in knew.places.items():
        now = after.places.get(name)
        if seen.at not in watched and seen.kind is not PlaceKind.CITY:
            continue
        if now is None or now.at != seen.at:
            del places[name]
        elif seen.at in watched:
            places[name] = seen._replace(owner=now.owner, capital=after.is_capital(now))
        elif now.kind is not PlaceKind.CITY:
            places[name] = seen._replace(kind=now.kind)
    left = {seen.id for seen in view.sighted_legions if seen.at in watched}
    legions = {
        name: seen
        for name, seen in knew.legions.items()
        if name not in left or before.legions.get(name) == after.legions.get(name)
    }
    gone = {
        seen.id
        for seen in _in_plain_sight(view, before)
        if seen.id not in after.characters
        or (not after.characters[seen.id].alive and after.characters[seen.id].at == seen.at)
    }
    out = {name for name, kingdom in after.kingdoms.items() if kingdom.out}
    gone |= {name for name in knew.characters if name.kingdom in out}
    legions = {name: seen for name, seen in legions.items() if name.kingdom not in out}
    characters = {name: seen for name, seen in knew.characters.items() if name not in gone}
    return replace(knew, places=places, legions=legions, characters=characters)


def _in_plain_sight(view: View, world: World) -> Iterator[Sighting]:
    for name, seen in view.sighted.items():
        there = world.characters.get(name)
        if there and there.at == seen.at and seen.at in view.watched and seen.rank != Rank.AGENT:
            yield seen


def _public_changes(before: World, after: World) -> _News:
    if after.table_battles != before.table_battles:
        yield "edit-battles", {"by": "table" if after.table_battles else "dice"}
    for kingdom in after.kingdoms:
        if kingdom not in before.kingdoms:
            yield "joined", {"kingdom": kingdom}
        elif after.kingdoms[kingdom].out and not before.kingdoms[kingdom].out:
            yield "retired", {"kingdom": kingdom}
    for city in after.cities:
        if city != before.places.get(city.name):
            holder = {"kingdom": city.owner} if city.owner else {}
            yield "edit-city", {"place": city.name, "at": str(city.at), **holder}
    remaining = {city.name for city in after.cities}
    for city in before.cities:
        if city.name not in remaining:
            yield "edit-no-city", {"place": city.name, "at": str(city.at)}


def _own_changes(old: View, new: View) -> _News:
    if new.gold != old.gold:
        yield "edit-gold", {"gold": new.gold}
    if new.capital != old.capital:
        yield "edit-capital", {"place": new.capital}
    was = {one.id: one for one in (*old.characters.values(), *old.dead)}
    now = {one.id: one for one in (*new.characters.values(), *new.dead)}
    for name, character in now.items():
        # Someone who only moved with his legion is no news of his own.
        if name not in was or replace(was[name], at=character.at) != character:
            level = {"level": character.level} if character.level else {}
            yield "edit-character", _described(character) | level
    for name, legion in new.legions.items():
        if legion != old.legions.get(name):
            yield "edit-legion", {"legion": name.name, "at": str(legion.at)}
    missing = {one.id for one in new.missing}
    for name in (*was, *(one.id for one in old.missing), *old.legions):
        if name not in now and name not in new.legions and name not in missing:
            yield "edit-removed", {"name": name.name}


def _captive_changes(old: View, new: View) -> _News:
    for name in sorted({one.id for one in new.missing} - {one.id for one in old.missing}):
        yield "edit-held", {"character": name.name}
    for name in sorted({*old.prisoners} ^ {*new.prisoners}):
        held = name in new.prisoners
        yield "edit-prisoner", {"character": name.name, "kingdom": name.kingdom, "held": held}


def _place_changes(old: View, new: View) -> _News:
    """News of the places that an edit changed. Cities are public news, and are left out."""
    for name, place in new.places.items():
        was = old.places.get(name)
        known = was and (was.kind, was.at, was.owner) == (place.kind, place.at, place.owner)
        if not known and PlaceKind.CITY not in (place.kind, was and was.kind):
            holder = {"kingdom": place.owner} if place.owner else {}
            where = {"place": name, "size": place.kind.value, "at": str(place.at)}
            yield "edit-place", {**where, **holder}
    for name in sorted(old.places.keys() - new.places.keys()):
        if old.places[name].kind is not PlaceKind.CITY:
            yield "edit-removed", {"name": name}


def _sighting_changes(old: View, new: View) -> _News:
    for who, seen in new.sighted.items():
        if seen != old.sighted.get(who):
            yield "edit-sighting", _described(seen) | {"kingdom": who.kingdom}
    for legion in new.sighted_legions:
        if legion not in old.sighted_legions:
            kingdom, name = legion.id
            yield "edit-legion", {"legion": name, "kingdom": kingdom, "at": str(legion.at)}
    in_sight = {*new.sighted, *(legion.id for legion in new.sighted_legions)}
    for who in (*old.sighted, *(legion.id for legion in old.sighted_legions)):
        if who not in in_sight:
            yield "edit-gone", {"name": who.name, "kingdom": who.kingdom}


def _leavers(view: View, before: World, after: World) -> _News:
    """News of those whom an edit moved away. Each stays a legal target if in range (I11)."""
    for seen in _in_plain_sight(view, before):
        if (now := after.characters.get(seen.id)) and now.at != seen.at:
            kingdom, name = seen.id
            yield "edit-left", {"name": name, "kingdom": kingdom, "at": str(seen.at)}


def _described(one: Character | Sighting) -> dict[str, Fact]:
    where = {"base": one.base, "at": str(one.at)}
    return {"character": one.id.name, "rank": one.rank.value, "health": one.health.value, **where}
