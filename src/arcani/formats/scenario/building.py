"""Apply a scenario's entries, or the referee's edits, to a world."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from arcani import limits
from arcani.errors import Problem, Refused
from arcani.formats.scenario import shape
from arcani.formats.toml import TomlFile
from arcani.formats.toml_tables import MOST_PROBLEMS
from arcani.hexes.geometry import Hex, looks_like_a_hex
from arcani.intrigue.rules import Rules
from arcani.intrigue.soundness import base_at, flaws
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.world import Captive, Character, Kingdom, Legion, Place, World
from arcani.names import check_name, did_you_mean, fold, hint, quote

_T = TypeVar("_T")

NEUTRAL = "neutral"
NOBODY = "nobody"


class _NameIndex:
    """Names as first spelled, found again in any letter case."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._spelled = {fold(name): name for name in names}

    def add(self, text: str) -> str:
        """Check a name and add it if it is new. Return its first spelling."""
        return self._spelled.setdefault(fold(text), check_name(text))

    def get(self, text: str) -> str | None:
        return self._spelled.get(fold(text))

    def find(self, text: str, what: str) -> str:
        if (name := self.get(text)) is None:
            raise Refused(f"There is no {what} {quote(text)}.{hint(text, self._spelled.values())}")
        return name


class WorldBuilder:
    """Applies entries to a world, and refuses each faulty one with its line in the document.

    In a `scenario` an entry adds what it names. In an `edit` it can also change or remove it.
    A `sketch` leaves out the faulty entries and checks nothing more, so it can only be drawn.
    """

    def __init__(
        self,
        world: World,
        rules: Rules,
        document: TomlFile,
        mode: Literal["scenario", "edit", "sketch"],
    ) -> None:
        self._world, self._rules, self._document, self._mode = world, rules, document, mode
        self._kingdoms = dict(world.kingdoms)
        self._places = dict(world.places)
        self._legions = dict(world.legions)
        self._characters = {one.id: one.character for one in world.captives} | dict(
            world.characters
        )
        self._captors = {one.id: one.captor for one in world.captives}
        self.spotted: dict[str, set[Name]] = defaultdict(set)
        self.hidden: dict[str, set[Name]] = defaultdict(set)

        self._kingdom_names = _NameIndex(world.kingdoms)
        self._place_names = _NameIndex(world.places)
        self._own_names: dict[str, _NameIndex] = defaultdict(_NameIndex)
        for kingdom, name in (*world.legions, *self._characters):
            self._own_names[kingdom].add(name)
        self._entry: tuple[str, int] = ("", 0)
        self._entries: dict[tuple[str, str | Name], int] = {}

    def apply(self, changes: shape.Changes) -> World:
        self._apply_each("kingdoms", changes.kingdoms, self._kingdom)
        self._apply_each("places", changes.places, self._place)
        self._apply_each("kingdoms", changes.kingdoms, self._capital)
        self._apply_each("legions", changes.legions, self._legion)
        self._apply_each("characters", changes.characters, self._character)
        self._apply_each("kingdoms", changes.kingdoms, self._retire)
        self._apply_each("sightings", changes.sightings, self._sighting)
        world = replace(
            self._world,
            kingdoms=dict(sorted(self._kingdoms.items())),
            places=dict(sorted(self._places.items())),
            legions=dict(sorted(self._legions.items())),
        )
        if changes.battles:
            world = replace(world, table_battles=changes.battles == "table")
        characters = {
            name: replace(one, at=base_at(world, one) or one.at) if one.alive else one
            for name, one in sorted(self._characters.items())
        }
        captives = [
            Captive(characters.pop(name), captor)
            for name, captor in sorted(self._captors.items())
            if name in characters and characters[name].alive and not self._kingdoms[captor].out
        ]
        world = replace(world, characters=characters, captives=tuple(captives))
        if self._mode != "sketch":
            self._refuse_flaws(world)
        return world

    # Entries

    def _kingdom(self, entry: shape.KingdomEntry) -> None:
        name = self._kingdom_names.get(entry.name) or self._read("name", entry.name, check_name)
        if fold(name) == NEUTRAL:
            raise Refused(f"{quote(name)} means that nobody owns a place. Choose another name.")
        old = self._claim(name, self._kingdoms.get(name), entry.remove)
        self._kingdom_names.add(entry.name)
        old = old or Kingdom(name, int(self._rules.starting_gold), "")
        self._kingdoms[name] = old if entry.gold is None else replace(old, gold=entry.gold)

    def _capital(self, entry: shape.KingdomEntry) -> None:
        kingdom = self._kingdoms[self._kingdom_called(entry.name)]
        if self._rules.spies and entry.capital == "":
            capital = ""
        else:
            old = kingdom.capital or ("" if self._rules.spies else None)
            capital = self._read("capital", entry.capital, self._place_called, old)
        self._kingdoms[kingdom.name] = replace(kingdom, capital=capital)

    def _retire(self, entry: shape.KingdomEntry) -> None:
        """Take a removed kingdom out of the game. Its people leave, and its places turn neutral."""
        if not entry.remove:
            return
        name = self._kingdom_called(entry.name)
        self._kingdoms[name] = replace(self._kingdoms[name], out=True, exiled=False, mourning=False)
        if all(kingdom.out for kingdom in self._kingdoms.values()):
            raise Refused(f"{name} is the last {self._world.theme.kingdom}. End the game instead.")
        self._legions = {n: one for n, one in self._legions.items() if n.kingdom != name}
        self._characters = {
            n: one for n, one in self._characters.items() if n.kingdom != name or not one.alive
        }
        for place in [place for place in self._places.values() if place.owner == name]:
            self._places[place.name] = replace(place, owner=None)

    def _place(self, entry: shape.PlaceEntry) -> None:
        name = self._read("name", entry.name, self._base_name_parser(self._place_names))
        old = self._claim(name, self._places.get(name), entry.remove)
        if entry.remove:
            del self._places[name]
            return
        usual = PlaceKind.TOWN if self._rules.spies else None
        kind = self._read("kind", entry.kind, PlaceKind.parse, old.kind if old else usual)
        if self._world.map.listed:
            at = old.at if old else self._unused_hex(entry)
        else:
            at = self._read("at", entry.at, Hex.parse, old.at if old else None)
        owner = self._read("owner", entry.owner, self._owner, (old and old.owner) or "") or None
        self._places[name] = replace(old or Place(name, kind, at), kind=kind, at=at, owner=owner)

    def _unused_hex(self, entry: shape.PlaceEntry) -> Hex:
        """Return the hex for a new place in a bare list. Rows fill first, so few are drawn."""
        if entry.at is not None:
            raise Refused(f"{entry.name} is given a hex, but there is no [map].")
        taken = {place.at for place in (*self._world.places.values(), *self._places.values())}
        if not (free := self._world.map.terrain.keys() - taken):
            raise Refused(f"With no map, the limit is {limits.LISTED_PLACES} places.")
        return min(free, key=lambda at: (at.row, at.column))

    def _legion(self, entry: shape.LegionEntry) -> None:
        kingdom, text = self._kingdom_and_name(entry.name, entry.kingdom)
        name = Name(
            kingdom, self._read("name", text, self._base_name_parser(self._own_names[kingdom]))
        )
        old = self._claim(name, self._legions.get(name), entry.remove)
        if entry.remove:
            del self._legions[name]
        else:
            at = self._read("at", entry.at, self._hex_or_place, old.at if old else None)
            self._legions[name] = replace(old or Legion(name, at), at=at)

    def _character(self, entry: shape.CharacterEntry) -> None:
        kingdom, text = self._kingdom_and_name(entry.name, entry.kingdom)
        name = Name(kingdom, self._read("name", text, self._own_names[kingdom].add))
        old = self._claim(name, self._characters.get(name), entry.remove)
        if entry.remove:
            del self._characters[name]
            return
        rank = self._read("rank", entry.rank, Rank.parse, old.rank if old else None)
        kept_level = old.level if old and rank is Rank.AGENT else 0
        if old and entry.base is None:
            base, at = old.base, old.at
        else:
            base, at = self._read("base", entry.base, lambda text: self._base(kingdom, text))
        health = self._read(
            "health", entry.health, Health.parse, old.health if old else Health.GOOD
        )
        level = kept_level if entry.level is None else entry.level
        old = old or Character(name, rank, base, at)
        self._characters[name] = replace(
            old, rank=rank, base=base, at=at, level=level, health=health
        )
        captor = self._read("held-by", entry.held_by, self._captor, self._captors.pop(name, ""))
        if captor == kingdom:
            raise Refused(f"{name.name} cannot be held by his own {self._world.theme.kingdom}.")
        if captor:
            self._captors[name] = captor

    def _sighting(self, entry: shape.SightingEntry) -> None:
        kingdom = self._read("kingdom", entry.kingdom, self._kingdom_called)
        name = self._read("character", entry.character, self._character_called)
        if name.kingdom == kingdom:
            raise Refused(
                f"{name} is the {self._world.theme.kingdom}'s own. "
                "A sighting is of a foreign character."
            )
        if not (entry.remove or self._characters[name].alive):
            raise Refused(f"{name} is dead, and only the living are sighted.")
        (self.hidden if entry.remove else self.spotted)[kingdom].add(name)

    # Names

    def _kingdom_called(self, text: str) -> str:
        return self._kingdom_names.find(text, "kingdom")

    def _owner(self, text: str) -> str:
        return "" if fold(text) in ("", NEUTRAL) else self._kingdom_called(text)

    def _captor(self, text: str) -> str:
        free = fold(text) in ("", NOBODY) and not self._kingdom_names.get(text)
        return "" if free else self._kingdom_called(text)

    def _hex_or_place(self, text: str) -> Hex:
        if place := self._places.get(self._place_names.get(text) or ""):
            return place.at
        if self._world.map.listed:
            raise Refused(f"There is no place {quote(text)}.{hint(text, self._places)}")
        return Hex.parse(text)

    def _place_called(self, text: str) -> str:
        return self._place_names.find(text, "place")

    def _character_called(self, text: str) -> Name:
        kingdom, text = self._kingdom_and_name(text, None)
        name = Name(kingdom, self._own_names[kingdom].find(text, f"character in {kingdom} called"))
        if name not in self._characters:
            raise Refused(f"{name} is not a character.")
        return name

    def _kingdom_and_name(self, text: str, kingdom: str | None) -> tuple[str, str]:
        """Split `Huns/Bleda` into kingdom and name. `Bleda` will do if one kingdom has him."""
        if kingdom is not None:
            return self._read("kingdom", kingdom, self._kingdom_called), text
        prefix, slash, name = text.partition("/")
        if slash:
            return self._kingdom_called(prefix), name
        if self._mode != "edit" and self._entry[0] != "sightings":
            raise Refused(self._missing_field("kingdom"))
        owners = [owner for owner, names in self._own_names.items() if names.get(text)]
        if len(owners) == 1:
            return owners[0], text
        if owners:
            raise Refused(
                f"Several {self._world.theme.kingdoms} have {quote(text)}. "
                f"Write {owners[0]}/{text}."
            )
        known = hint(text, (name for _, name in (*self._characters, *self._legions)))
        raise Refused(
            f"Nobody is called {quote(text)}, "
            f"and a newcomer needs {self._world.theme.a_kingdom}.{known}"
        )

    def _base(self, kingdom: str, text: str) -> tuple[str, Hex]:
        if legion := self._legions.get(Name(kingdom, self._own_names[kingdom].get(text) or "")):
            return legion.id.name, legion.at
        if place := self._places.get(self._place_names.get(text) or ""):
            return place.name, place.at
        bases = [*(name for owner, name in self._legions if owner == kingdom), *self._places]
        raise Refused(
            f"{quote(text)} is no place, "
            f"and no {self._world.theme.legion} of {kingdom}.{hint(text, bases)}"
        )

    @staticmethod
    def _base_name_parser(names: _NameIndex) -> Callable[[str], str]:
        def add(text: str) -> str:
            if looks_like_a_hex(text):
                raise Refused(f"{quote(text)} would be read as a hex. Give the name a letter.")
            return names.add(text)

        return add

    # Keeping track of lines

    def _apply_each(self, table: str, entries: Sequence[_T], apply: Callable[[_T], None]) -> None:
        """Apply every entry of a table, and then refuse all the faulty ones together."""
        most = {"kingdoms": limits.KINGDOMS, "characters": limits.CHARACTERS}.get(table)
        if most and len(entries) > most:
            fault = f"There are {len(entries):,} {table}; the limit is {most:,}."
            raise Refused(self._document.problem(fault, table, most))
        problems: list[Problem] = []
        for index, entry in enumerate(entries):
            self._entry = table, index
            try:
                with self._document.at(table, index):
                    apply(entry)
            except Refused as refusal:
                problems += refusal.problems
            if len(problems) >= MOST_PROBLEMS:
                break
        if problems and self._mode != "sketch":
            raise Refused(*problems)

    def _read(
        self, field: str, text: str | None, parse: Callable[[str], _T], old: _T | None = None
    ) -> _T:
        """Parse a field of the current entry. One that is left out keeps its `old` value."""
        if text is not None:
            with self._document.at(*self._entry, field):
                return parse(text)
        if old is None:
            raise Refused(self._missing_field(field))
        return old

    def _missing_field(self, field: str) -> str:
        """Word the refusal of a new entry that lacks a field, in case its name is misspelt."""
        table = self._entry[0]
        name = str(self._document.data[table][self._entry[1]]["name"]).rpartition("/")[2]
        there = (str(key).rpartition("/")[2] for key in getattr(self._world, table))
        return f"{quote(name)} is new, and needs {quote(field)}.{did_you_mean(name, there)}"

    def _claim(self, name: str | Name, old: _T | None, remove: bool = False) -> _T | None:
        """Record that the current entry is about this name, check that it may be, return `old`."""
        table, index = self._entry
        if old and self._mode != "edit":
            raise Refused(f"{name} is in {table} twice. Each needs its own name.")
        if remove and not old:
            raise Refused(f"There is no {name} in {table} to remove.")
        self._entries[table, name] = index
        return old

    def _refuse_flaws(self, world: World) -> None:
        problems: dict[str, Problem] = {}
        for fault, table, key, field in flaws(world):
            index = self._entries.get((table, key))
            path = (table,) if index is None else (table, index, field)
            problem = self._document.problem(fault, *path)
            # Of two entries that clash, the later is likelier to be the mistake.
            if fault not in problems or (problem.line or 0) > (problems[fault].line or 0):
                problems[fault] = problem
            if len(problems) >= MOST_PROBLEMS:
                break
        if problems:
            raise Refused(*sorted(problems.values(), key=lambda problem: problem.line or 0))
