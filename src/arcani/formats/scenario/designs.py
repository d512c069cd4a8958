"""A scenario as the editor holds it. It need not hold together until it is used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeVar

from arcani.errors import Problem, Refused
from arcani.formats.pictures import Backdrop
from arcani.formats.scenario.draft import NEUTRAL
from arcani.formats.scenario.land import map_table
from arcani.formats.scenario.state import targets
from arcani.formats.scenario.writing import theme_entry
from arcani.formats.toml import Document, KeyPath
from arcani.hexes import Hex, HexMap, Layout
from arcani.hexes.hexmap import check_size
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.theme import Theme
from arcani.intrigue.victory import usual_victory
from arcani.intrigue.world import Character, Kingdom, Legion, Place, World

_T = TypeVar("_T")


@dataclass(frozen=True)
class DrawnKingdom:
    name: str
    gold: int
    capital: str


@dataclass(frozen=True)
class DrawnPlace:
    name: str
    kind: PlaceKind
    at: Hex
    owner: str
    """Empty if it is neutral."""


@dataclass(frozen=True)
class DrawnLegion:
    name: str
    kingdom: str
    at: Hex


@dataclass(frozen=True)
class DrawnCharacter:
    name: str
    kingdom: str
    rank: Rank
    level: int
    base: str
    health: Health


@dataclass(frozen=True)
class DrawnSighting:
    witness: str
    kingdom: str
    name: str


@dataclass(frozen=True)
class DrawnVictory:
    """None is whatever is usual for the map and the rules."""

    cities: int | None
    held: int | None
    first_turn: int | None
    last_turn: int | None
    referee: bool


@dataclass(frozen=True, kw_only=True)
class Muster:
    """All that the referee can change in a running game."""

    table_battles: bool
    kingdoms: list[DrawnKingdom]
    places: list[DrawnPlace]
    legions: list[DrawnLegion]
    characters: list[DrawnCharacter]


@dataclass(frozen=True, kw_only=True)
class Design(Muster):
    name: str
    edition: int
    house_rules: dict[str, int]
    theme: Theme
    victory: DrawnVictory
    layout: Layout
    terrain: dict[Hex, str]
    impassable: list[str]
    picture: Backdrop | None
    sightings: list[DrawnSighting]

    def land(self) -> HexMap:
        if not self.terrain:
            raise Refused("The map has no hex.")
        land = HexMap(self.layout, self.terrain, frozenset(self.impassable))
        first, last = land.corners
        check_size(last.column - first.column + 1, last.row - first.row + 1)
        return land


@dataclass(frozen=True)
class DesignFault:
    """What is wrong, in which table, and with which of its entries if it is one."""

    message: str
    table: str
    index: int | None


@dataclass(frozen=True)
class _Pointing(Document):
    """It has no text, so a problem's line number stands for one of the `paths`."""

    paths: list[KeyPath] = field(default_factory=list)

    def problem(self, message: str, *path: str | int) -> Problem:
        self.paths.append(path)
        return Problem(message, None, len(self.paths))


def tried(
    data: dict[str, Any], build: Callable[[Document], _T]
) -> tuple[_T | None, list[DesignFault]]:
    """What the data builds, or else where its faults lie."""
    document = _Pointing(data)
    try:
        return build(document), []
    except Refused as refusal:
        paths = (
            (p.message, document.paths[p.line - 1] if p.line else ()) for p in refusal.problems
        )
        return None, [_fault(message, *path[:2]) for message, path in paths]


def _fault(message: str, table: str | int = "", index: str | int = "") -> DesignFault:
    return DesignFault(message, str(table), index if isinstance(index, int) else None)


def muster_of(world: World) -> Muster:
    """The dead and the fallen are left out."""
    return Muster(
        table_battles=world.table_battles,
        kingdoms=[
            DrawnKingdom(one.name, one.gold, one.capital)
            for one in world.kingdoms.values()
            if not one.out
        ],
        places=[DrawnPlace(p.name, p.kind, p.at, p.owner or "") for p in world.places.values()],
        legions=[
            DrawnLegion(one.id.name, one.id.kingdom, one.at) for one in world.legions.values()
        ],
        characters=[
            DrawnCharacter(one.name, one.kingdom, one.rank, one.level, one.base, one.health)
            for one in world.characters.values()
            if one.alive
        ],
    )


def design_of(
    world: World,
    rules: Rules,
    house_rules: Mapping[str, int],
    picture: Backdrop | None = None,
    granted: Sequence[DrawnSighting] = (),
) -> Design:
    usual, stated = asdict(usual_victory(len(world.cities), rules)), asdict(world.victory)
    victory: dict[str, Any] = {
        key: None if value == usual[key] else value for key, value in stated.items()
    }
    victory["referee"] = world.victory.referee
    return Design(
        **vars(muster_of(world)),
        name=world.title,
        edition=rules.edition,
        house_rules=dict(house_rules),
        theme=world.theme,
        victory=DrawnVictory(**victory),
        layout=world.map.layout,
        terrain=dict(world.map.terrain),
        impassable=sorted(world.map.impassable),
        picture=picture,
        sightings=list(granted),
    )


def sightings_in(world: World) -> list[DrawnSighting]:
    return [DrawnSighting(witness, *name) for witness, name in targets(world)]


def scenario_of(design: Design) -> dict[str, Any]:
    """As a scenario file would be parsed, but for its picture."""
    drawn = {(one.kingdom, one.name) for one in design.characters if one.health is not Health.DEAD}
    realms = {kingdom.name for kingdom in design.kingdoms}
    victory = {key.replace("_", "-"): value for key, value in asdict(design.victory).items()}
    return {
        "name": design.name,
        "edition": design.edition,
        "battles": "table" if design.table_battles else "dice",
        "theme": theme_entry(design.theme),
        "intrigue": design.house_rules,
        "map": map_table(design.land()).model_dump(by_alias=True),
        "victory": victory,
        **{table: list(map(_entry, getattr(design, table))) for table in _TABLES},
        "sightings": [
            {"kingdom": seen.witness, "character": f"{seen.kingdom}/{seen.name}"}
            for seen in design.sightings
            if (seen.kingdom, seen.name) in drawn and seen.witness in realms - {seen.kingdom}
        ],
    }


_TABLES = ("kingdoms", "places", "legions", "characters")


def _entry(drawn: Any) -> dict[str, Any]:
    """A capital or a base that is not chosen yet is left out, and so is asked for."""
    values = {
        key: value if type(value) is int else str(value) for key, value in vars(drawn).items()
    }
    if values.get("owner") == "":
        values["owner"] = NEUTRAL
    return {key: value for key, value in values.items() if value != "" or key == "name"}


def changes_between(seen: Muster, now: Muster, *, naming_all: bool = False) -> dict[str, Any]:
    """A referee's edit that sets only what differs, so it undoes no other edit made meanwhile.

    With `naming_all` each entry has the same place in it as in `now`, so a fault can point to any.
    """
    changes: dict[str, Any] = {}
    if now.table_battles != seen.table_battles:
        changes["battles"] = "table" if now.table_battles else "dice"
    retired = {one.name for one in seen.kingdoms} - {one.name for one in now.kingdoms}
    for table in _TABLES:
        before = {_identity(entry): entry for entry in map(_entry, getattr(seen, table))}
        entries = []
        for entry in map(_entry, getattr(now, table)):
            old = before.pop(identity := _identity(entry), {})
            changed = {key: value for key, value in entry.items() if old.get(key) != value}
            if changed or naming_all:
                entries.append(dict(identity) | changed)
        gone = (dict(identity) for identity in before)
        entries += [one | {"remove": True} for one in gone if one.get("kingdom") not in retired]
        if entries:
            changes[table] = entries
    return changes


def _identity(entry: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    return tuple((key, entry[key]) for key in ("name", "kingdom") if key in entry)


def sketch_of(design: Design, rules: Rules) -> World:
    """Whatever of it can be drawn. No game can be played on this."""
    land = design.land()
    kingdoms = {one.name: Kingdom(one.name, one.gold, one.capital) for one in design.kingdoms}
    places = {
        one.name: Place(one.name, one.kind, one.at, one.owner if one.owner in kingdoms else None)
        for one in design.places
    }
    legions = {
        name: Legion(name, one.at)
        for one in design.legions
        if (name := Name(one.kingdom, one.name)).kingdom in kingdoms
    }
    characters = {
        name: Character(name, one.rank, one.base, base.at, one.level, one.health)
        for one in design.characters
        if (name := Name(one.kingdom, one.name)).kingdom in kingdoms
        if (base := legions.get(Name(one.kingdom, one.base)) or places.get(one.base))
    }
    cities = sum(place.kind is PlaceKind.CITY for place in places.values())
    stated = {key: value for key, value in asdict(design.victory).items() if value is not None}
    usual = usual_victory(cities, rules)
    return World(
        title=design.name,
        map=land,
        kingdoms=kingdoms,
        places=places,
        legions=legions,
        characters=characters,
        victory=replace(usual, **stated),
        theme=design.theme,
    )
