"""Apply a scenario's entries, or the referee's edits, to a world."""

from collections import defaultdict
from dataclasses import replace

from arcani import limits
from arcani.errors import Refused
from arcani.formats.scenario import shape
from arcani.formats.scenario.cursor import EntryCursor, Mode
from arcani.formats.scenario.directory import NEUTRAL, Directory
from arcani.formats.toml import TomlFile
from arcani.hexes.geometry import Hex
from arcani.intrigue.rules import Rules
from arcani.intrigue.soundness import base_at
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.world import Captive, Character, Kingdom, Legion, Place, World
from arcani.names import check_name, fold, quote


class WorldBuilder:
    """Applies entries to a world, and refuses each faulty one with its line in the document.

    In a `scenario` an entry adds what it names. In an `edit` it can also change or remove it.
    A `sketch` leaves out the faulty entries and checks nothing more, so it can only be drawn.
    """

    def __init__(self, world: World, rules: Rules, document: TomlFile, mode: Mode) -> None:
        self._world, self._rules, self._mode = world, rules, mode
        self._parts, self._cursor = Directory(world), EntryCursor(world, document, mode)
        self._captors = {one.id: one.captor for one in world.captives}
        self.spotted: dict[str, set[Name]] = defaultdict(set)
        self.hidden: dict[str, set[Name]] = defaultdict(set)

    def apply(self, changes: shape.Changes) -> World:
        self._cursor.apply_each("kingdoms", changes.kingdoms, self._kingdom)
        self._cursor.apply_each("places", changes.places, self._place)
        self._cursor.apply_each("kingdoms", changes.kingdoms, self._capital)
        self._cursor.apply_each("legions", changes.legions, self._legion)
        self._cursor.apply_each("characters", changes.characters, self._character)
        self._cursor.apply_each("kingdoms", changes.kingdoms, self._retire)
        self._cursor.apply_each("sightings", changes.sightings, self._sighting)
        world = replace(
            self._world,
            kingdoms=dict(sorted(self._parts.kingdoms.items())),
            places=dict(sorted(self._parts.places.items())),
            legions=dict(sorted(self._parts.legions.items())),
        )
        if changes.battles:
            world = replace(world, table_battles=changes.battles == "table")
        characters = {
            name: replace(one, at=base_at(world, one) or one.at) if one.alive else one
            for name, one in sorted(self._parts.characters.items())
        }
        captives = [
            Captive(characters.pop(name), captor)
            for name, captor in sorted(self._captors.items())
            if name in characters
            and characters[name].alive
            and not self._parts.kingdoms[captor].out
        ]
        world = replace(world, characters=characters, captives=tuple(captives))
        if self._mode != "sketch":
            self._cursor.refuse_flaws(world)
        return world

    def _kingdom(self, entry: shape.KingdomEntry) -> None:
        name = self._parts.kingdom_names.get(entry.name) or self._cursor.read(
            "name", entry.name, check_name
        )
        if fold(name) == NEUTRAL:
            raise Refused(f"{quote(name)} means that nobody owns a place. Choose another name.")
        old = self._cursor.claim(name, self._parts.kingdoms.get(name), entry.remove)
        self._parts.kingdom_names.add(entry.name)
        old = old or Kingdom(name, int(self._rules.starting_gold), "")
        self._parts.kingdoms[name] = old if entry.gold is None else replace(old, gold=entry.gold)

    def _capital(self, entry: shape.KingdomEntry) -> None:
        kingdom = self._parts.kingdoms[self._parts.kingdom_called(entry.name)]
        if self._rules.spies and entry.capital == "":
            capital = ""
        else:
            old = kingdom.capital or ("" if self._rules.spies else None)
            capital = self._cursor.read("capital", entry.capital, self._parts.place_called, old)
        self._parts.kingdoms[kingdom.name] = replace(kingdom, capital=capital)

    def _retire(self, entry: shape.KingdomEntry) -> None:
        """Take a removed kingdom out of the game. Its people leave, and its places turn neutral."""
        if not entry.remove:
            return
        name = self._parts.kingdom_called(entry.name)
        self._parts.kingdoms[name] = replace(
            self._parts.kingdoms[name], out=True, exiled=False, mourning=False
        )
        if all(kingdom.out for kingdom in self._parts.kingdoms.values()):
            raise Refused(f"{name} is the last {self._world.theme.kingdom}. End the game instead.")
        self._parts.legions = {
            n: one for n, one in self._parts.legions.items() if n.kingdom != name
        }
        self._parts.characters = {
            n: one
            for n, one in self._parts.characters.items()
            if n.kingdom != name or not one.alive
        }
        for place in [place for place in self._parts.places.values() if place.owner == name]:
            self._parts.places[place.name] = replace(place, owner=None)

    def _place(self, entry: shape.PlaceEntry) -> None:
        name = self._cursor.read("name", entry.name, self._parts.place_names.add_base)
        old = self._cursor.claim(name, self._parts.places.get(name), entry.remove)
        if entry.remove:
            del self._parts.places[name]
            return
        usual = PlaceKind.TOWN if self._rules.spies else None
        kind = self._cursor.read("kind", entry.kind, PlaceKind.parse, old.kind if old else usual)
        if self._world.map.listed:
            at = old.at if old else self._unused_hex(entry)
        else:
            at = self._cursor.read("at", entry.at, Hex.parse, old.at if old else None)
        owner = (
            self._cursor.read("owner", entry.owner, self._parts.owner, (old and old.owner) or "")
            or None
        )
        self._parts.places[name] = replace(
            old or Place(name, kind, at), kind=kind, at=at, owner=owner
        )

    def _unused_hex(self, entry: shape.PlaceEntry) -> Hex:
        """Return the hex for a new place in a bare list. Rows fill first, so few are drawn."""
        if entry.at is not None:
            raise Refused(f"{entry.name} is given a hex, but there is no [map].")
        taken = {place.at for place in (*self._world.places.values(), *self._parts.places.values())}
        if not (free := self._world.map.terrain.keys() - taken):
            raise Refused(f"With no map, the limit is {limits.LISTED_PLACES} places.")
        return min(free, key=lambda at: (at.row, at.column))

    def _legion(self, entry: shape.LegionEntry) -> None:
        kingdom, text = self._kingdom_and_name(entry.name, entry.kingdom)
        name = Name(
            kingdom, self._cursor.read("name", text, self._parts.own_names[kingdom].add_base)
        )
        old = self._cursor.claim(name, self._parts.legions.get(name), entry.remove)
        if entry.remove:
            del self._parts.legions[name]
        else:
            at = self._cursor.read(
                "at", entry.at, self._parts.hex_or_place, old.at if old else None
            )
            self._parts.legions[name] = replace(old or Legion(name, at), at=at)

    def _character(self, entry: shape.CharacterEntry) -> None:
        kingdom, text = self._kingdom_and_name(entry.name, entry.kingdom)
        name = Name(kingdom, self._cursor.read("name", text, self._parts.own_names[kingdom].add))
        old = self._cursor.claim(name, self._parts.characters.get(name), entry.remove)
        if entry.remove:
            del self._parts.characters[name]
            return
        rank = self._cursor.read("rank", entry.rank, Rank.parse, old.rank if old else None)
        kept_level = old.level if old and rank is Rank.AGENT else 0
        if old and entry.base is None:
            base, at = old.base, old.at
        else:
            base, at = self._cursor.read(
                "base", entry.base, lambda text: self._parts.base(kingdom, text)
            )
        health = self._cursor.read(
            "health", entry.health, Health.parse, old.health if old else Health.GOOD
        )
        level = kept_level if entry.level is None else entry.level
        old = old or Character(name, rank, base, at)
        self._parts.characters[name] = replace(
            old, rank=rank, base=base, at=at, level=level, health=health
        )
        captor = self._cursor.read(
            "held-by", entry.held_by, self._parts.captor, self._captors.pop(name, "")
        )
        if captor == kingdom:
            raise Refused(f"{name.name} cannot be held by his own {self._world.theme.kingdom}.")
        if captor:
            self._captors[name] = captor

    def _sighting(self, entry: shape.SightingEntry) -> None:
        kingdom = self._cursor.read("kingdom", entry.kingdom, self._parts.kingdom_called)
        name = self._cursor.read("character", entry.character, self._parts.character_called)
        if name.kingdom == kingdom:
            raise Refused(
                f"{name} is the {self._world.theme.kingdom}'s own. "
                "A sighting is of a foreign character."
            )
        if not (entry.remove or self._parts.characters[name].alive):
            raise Refused(f"{name} is dead, and only the living are sighted.")
        (self.hidden if entry.remove else self.spotted)[kingdom].add(name)

    def _kingdom_and_name(self, text: str, kingdom: str | None) -> tuple[str, str]:
        """Return whose an entry is, and its own name. Only an edit may leave the kingdom out."""
        if kingdom is not None:
            return self._cursor.read("kingdom", kingdom, self._parts.kingdom_called), text
        if self._mode != "edit" and "/" not in text:
            raise Refused(self._cursor.missing_field("kingdom"))
        return self._parts.kingdom_and_name(text)
