"""From a sketch and its legend to a map that a game can be played on."""

from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from arcani import limits
from arcani.errors import Refused
from arcani.formats.maps.legend import WATER, Legend, family, largest_place
from arcani.formats.maps.sketch import UNCLASSED, MapNotes, Pin, Sketch, Stack
from arcani.hexes import Hex, HexMap
from arcani.hexes.geometry import looks_like_a_hex
from arcani.hexes.hexmap import PLAIN, check_size
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.world import Place
from arcani.names import fold, is_control, quote, tidy

_LATEST_START = 999 - limits.MAP_SIDE
_MOST_TERRAINS = 2_000
_RESERVED = str.maketrans(",:/#", "    ")
_SECOND_PLACE = "A hex holds one place with one name, so these were left out: {}."
_NO_PLACE = "These names belong to no village, town or city, and were left out: {}."
_NO_TERRAIN = (
    "No terrain was understood, so every hex counts as open land, even if it is drawn as sea. "
    "Say what each tile or word means, like 1=sea."
)


class UnknownTile(NamedTuple):
    number: int
    name: str
    """What the notes call it, such as `ship` or `tile-12`. A colour alone has no name."""
    at: Hex
    """The first hex that has it."""


@dataclass(frozen=True)
class Survey:
    """What was understood of a map file. Its places have no owners."""

    format: str
    map: HexMap
    places: tuple[Place, ...]
    notes: tuple[str, ...]
    """Whatever was left out, changed or guessed."""
    unknown_tiles: tuple[UnknownTile, ...] = ()
    """The tiles of a Tiled map that neither their names nor the referee explain."""


def survey(sketch: Sketch, legend: Legend) -> Survey:
    """Interpret a sketch by the legend, to give terrain, places and notes for the referee."""
    across, down = _shift(sketch)
    surveyor = _Surveyor(legend, sketch.notes)
    terrain: dict[Hex, str] = {}
    grounds: dict[Stack, tuple[str, PlaceKind | None]] = {}
    pins = dict(sketch.pins)
    for column, row, stack in sketch.stacks():
        at = Hex(column + across, row + down)
        if stack not in grounds:
            kind = largest_place({legend.meaning(mark).kind for mark in stack})
            grounds[stack] = surveyor.terrain(at, stack), kind
        terrain[at], kind = grounds[stack]
        if (own := pins.pop((column, row), [])) or kind:
            surveyor.add_place(at, kind, own)
    for pin in chain.from_iterable(pins.values()):
        surveyor.note_stray(pin)
    legend.check_used()
    terrains = set(terrain.values())
    if len(terrains) > _MOST_TERRAINS:
        raise Refused(f"The map is over the limit of {_MOST_TERRAINS:,} kinds of terrain.")
    land = HexMap(sketch.layout, terrain, legend.impassable(terrains))
    surveyor.add_notes(land)
    warning = () if surveyor.knew_terrain or land.impassable else (_NO_TERRAIN,)
    places, notes = tuple(surveyor.places.values()), warning + sketch.notes.written()
    return Survey(sketch.format, land, places, notes, tuple(sorted(surveyor.unknown.values())))


def _shift(sketch: Sketch) -> tuple[int, int]:
    """Return how many columns and rows to move the map by, so that every hex can have a label."""
    sides = set(sketch.columns), set(chain.from_iterable(sketch.columns.values()))
    check_size(*(max(side) - min(side) + 1 for side in sides))
    # An even shift keeps the stagger.
    across, down = (0 if 0 <= n <= _LATEST_START else (2 - n) // 2 * 2 for n in map(min, sides))
    if across or down:
        sketch.notes.add(
            f"A map's numbers must start between 0 and {_LATEST_START}, so this one was moved by "
            f"{across:+} columns and {down:+} rows."
        )
    return across, down


class _Surveyor:
    """Collects a map's places, and notes on whatever was not understood, hex by hex."""

    def __init__(self, legend: Legend, notes: MapNotes) -> None:
        self.places: dict[str, Place] = {}
        self.unknown: dict[int, UnknownTile] = {}
        self.knew_terrain = False
        self._legend = legend
        self._notes = notes
        self._strange: dict[str, Hex] = {}
        self._left_out: dict[str, Hex] = {}

    def terrain(self, at: Hex, stack: Stack) -> str:
        """Return a hex's terrain: the topmost that is known, else an unknown word, else plain."""
        meanings = {mark: self._legend.meaning(mark) for mark in reversed(stack)}
        known = [meaning.terrain for meaning in meanings.values() if meaning.terrain]
        strange = (word for meaning in meanings.values() for word in meaning.strange)
        terrain = next(chain(known, strange), PLAIN)
        self.knew_terrain |= bool(known)
        for mark, meaning in meanings.items():
            if mark.tile and not meaning.known:
                tile = UnknownTile(mark.tile, "".join(meaning.strange[:1]), at)
                self.unknown.setdefault(mark.tile, tile)
            for word in meaning.strange + meaning.landmarks:
                (self._strange if word == terrain else self._left_out).setdefault(word, at)
        return terrain

    def add_place(self, at: Hex, drawn: PlaceKind | None, pins: list[Pin]) -> None:
        """Add the hex's place, if any: the largest there, under its name or the hex's label."""
        kinds = {pin: self._kind(pin, at) for pin in pins}
        kind = largest_place({drawn, *kinds.values()})
        names = [pin.name for pin, its in kinds.items() if pin.name and kind and its is kind]
        names += [pin.name for pin in kinds if pin.name and pin.is_label]
        if not kind and (guess := self._guess_town(pins)):
            kind, names = PlaceKind.TOWN, [guess]
        name = names[0] if kind and names else ""
        if kind:
            place = Place(self._unique_name(name, kind, at), kind, at)
            self.places[fold(place.name)] = place
        for pin, its in kinds.items():
            if pin.name not in ("", name):
                remark = _SECOND_PLACE if its else _NO_PLACE
                self._notes.add(remark, f"{quote(pin.name)} at {at}")

    def note_stray(self, pin: Pin) -> None:
        """Note that an object lies on no hex."""
        self._legend.meaning(pin.mark)  # so that `check_used` accepts a meaning given for it
        self._notes.add("Objects that lie on no hex were left out: {}.", quote(pin.name))

    def add_notes(self, land: HexMap) -> None:
        """Add notes on unknown words, passable water and places that cannot be reached."""
        say = self._notes.add
        for word, at in self._strange.items():
            say("Unfamiliar terrain keeps the name it has in the file: {}.", f"{word} (as at {at})")
        for word, at in self._left_out.items():
            if word not in self._strange:
                say(
                    "These mean nothing in the game, and were left out: {}.", f"{word} (as at {at})"
                )
        for word in sorted(set(land.terrain.values()) - land.impassable):
            if family(word) in WATER:
                say("Legions can march over this water: {}.", word)
        for place in self.places.values():
            if not land.passable(place.at):
                say("No legion can reach a place on impassable terrain: {}.", place.name)

    def _kind(self, pin: Pin, at: Hex) -> PlaceKind | None:
        """Return the kind of place that a pin stands for, or note its words as left out."""
        meaning = self._legend.meaning(pin.mark)
        if not meaning.kind and not (pin.name and pin.is_label):
            for word in filter(None, (meaning.terrain, *meaning.strange, *meaning.landmarks)):
                self._left_out.setdefault(word, at)
        return meaning.kind

    def _guess_town(self, pins: list[Pin]) -> str | None:
        """Return the name of an object with no class, which is taken for a town, or None."""
        for pin in pins:
            if pin.name and pin.mark == UNCLASSED and self._legend.meaning(UNCLASSED).strange:
                self._notes.add("Objects with no class were taken for towns: {}.", quote(pin.name))
                return pin.name
        return None

    def _unique_name(self, label: str, kind: PlaceKind, at: Hex) -> str:
        """Make a unique name from a place's label, with no mark that an order could not hold."""
        name = "".join(c for c in label[: 2 * limits.NAME_LENGTH] if not is_control(c))
        name = tidy(name.translate(_RESERVED))
        if not name or looks_like_a_hex(name):
            name = f"{kind.title()} {name or at}"
        name = name[: limits.NAME_LENGTH].rstrip()
        endings = chain([f" {at}"], (f" {at} {lap}" for lap in count(2)))
        stem = name
        while fold(name) in self.places:
            ending = next(endings)
            name = stem[: limits.NAME_LENGTH - len(ending)].rstrip() + ending
        if not label:
            self._notes.add("Places with no label are named for their hexes: {}.", name)
        elif name != label:
            remark = "A name must be unique and short, and free of , : / and #. Renamed: {}."
            self._notes.add(remark, f"{quote(label)} to {name}")
        return name
