"""Convert between a scenario's `[map]` table and a map."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import product

from arcani.errors import Refused
from arcani.formats.scenario.shape import MapTable
from arcani.formats.toml import TomlFile
from arcani.hexes import Hex, HexMap, Layout
from arcani.hexes.hexmap import PLAIN, check_size
from arcani.intrigue.soundness import off_the_map
from arcani.names import check_name, choose, keyword, quote


def build_map(table: MapTable | None, document: TomlFile) -> HexMap:
    """Build a scenario's map. With no table, it is that of a bare list of places."""
    if table is None or table.listed:
        return HexMap.for_a_list()
    with document.at("map", "columns"):
        check_size(table.columns, table.rows)
    with document.at("map", "layout"):
        layout = choose(table.layout, Layout, "a hex layout")
    first = Hex(table.first_column, table.first_row)
    last = Hex(first.column + table.columns - 1, first.row + table.rows - 1)
    terrain = dict.fromkeys(_rectangle(first, last), PLAIN)
    whole = HexMap(layout, dict(terrain))

    for word, labels in table.terrain.items():
        with document.at("map", "terrain", word):
            cover = _terrain_word(word)
            for at in _parse_hexes(labels, whole):
                if terrain[at] not in (PLAIN, cover):
                    raise Refused(f"Hex {at} is both {terrain[at]} and {cover}. Choose one.")
                terrain[at] = cover
    with document.at("map", "holes"):
        for at in _parse_hexes(table.holes, whole):
            terrain.pop(at, None)
        if not terrain:
            raise Refused("The holes leave no hex on the map.")
    with document.at("map", "impassable"):
        return HexMap(layout, terrain, frozenset(map(_terrain_word, table.impassable)))


def check_impassable(land: HexMap) -> None:
    """Refuse an impassable terrain that no hex has, if it looks like a misspelling of another."""
    covers = set(land.terrain.values())
    for word in sorted(land.impassable - covers):
        if near := get_close_matches(word, covers - land.impassable, n=1, cutoff=0.8):
            raise Refused(f"No hex is {quote(word)}. Did you mean {near[0]}?")


def map_table(land: HexMap) -> MapTable:
    first, last = land.corners
    covers: dict[str, list[str]] = defaultdict(list)
    for at, cover in sorted(land.terrain.items()):
        if cover != PLAIN:
            covers[cover].append(str(at))
    return MapTable.model_construct(
        columns=last.column - first.column + 1,
        rows=last.row - first.row + 1,
        layout=land.layout.value,
        first_column=first.column,
        first_row=first.row,
        impassable=sorted(land.impassable),
        holes=[str(at) for at in _rectangle(first, last) if at not in land],
        terrain=dict(sorted(covers.items())),
        listed=land.listed,
    )


def _rectangle(first: Hex, last: Hex) -> Iterator[Hex]:
    columns, rows = range(first.column, last.column + 1), range(first.row, last.row + 1)
    return map(Hex._make, product(columns, rows))


def _terrain_word(word: str) -> str:
    return check_name(keyword(word), "A kind of terrain", forbidden="")


def _parse_hexes(labels: list[str], land: HexMap) -> Iterator[Hex]:
    for at in map(Hex.parse, labels):
        if at not in land:
            raise Refused(off_the_map(land, at))
        yield at
