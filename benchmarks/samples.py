"""Well-formed files of any size, one maker for each reader. Sizes are in percent of the largest."""

import base64
import json
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from arcani import limits
from arcani.formats.maps import read_map
from arcani.formats.orders import read_orders
from arcani.formats.roster import read_roster
from arcani.formats.rulebook.chart import read_chart
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.scenario import read_scenario
from arcani.formats.source import Source
from arcani.formats.tables import write_table
from arcani.formats.temporary import TemporaryBuffer
from arcani.intrigue import View, view_of
from arcani.intrigue.rules import CHART_ROWS, LEVELS
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.differences import applied
from arcani.referee.campaigns.record.export_reader import read_export
from arcani.referee.campaigns.record.exports import replaced
from arcani.store.database import Database

SIDE = limits.MAP_SIDE


class Sample(NamedTuple):
    make: Callable[[int], str | bytes]
    read: Callable[[Source], object]


def as_source(content: str | bytes) -> Source:
    return Source("sample", content) if isinstance(content, bytes) else Source.from_text(content)


def _roster(name: str, percent: int) -> bytes:
    count = limits.FIGURES * percent // 100
    rows: Iterator[list[str | int]] = (
        [f"Été {n:04}", n % 7, "agility 2, read:Ferach 1"] for n in range(count)
    )
    return write_table(["name", "points", "skills"], rows, name)


def _chart_list(percent: int) -> str:
    cells = islice(cycle(product(CHART_ROWS, LEVELS)), 210 * percent // 100)
    return "target,level,success,corner\n" + "".join(f"{r},{n},40,35\n" for r, n in cells)


def _chart_grid(percent: int) -> str:
    """A chart has only so many cells, so this one says them again and again."""
    rows = islice(cycle(CHART_ROWS), 14 * percent)
    top = " ".join(map(str, LEVELS))
    return f"Level {top}\n" + "".join(f"{row}{' 40/35' * len(LEVELS)}\n" for row in rows)


def _text_mapper(percent: int) -> str:
    words = cycle(["dark-green fir-forest"] * 48 + ['soil town "Ford" 20'])
    hexes = product(range(1, SIDE * percent // 100 + 1), range(1, SIDE + 1))
    return "".join(f"{column:03}.{row:03} {next(words)}\n" for column, row in hexes)


def _tiled(form: str, percent: int) -> str:
    rows = SIDE * percent // 100
    tiles = [n % 7 + 1 for n in range(SIDE * rows)]
    towns = [
        {"name": f"Town {n:04}", "x": 48 * (n % SIDE), "y": n // SIDE * 56} for n in range(9 * rows)
    ]
    shape = {"orientation": "hexagonal", "staggeraxis": "x", "width": SIDE, "height": rows}
    shape |= {"tilewidth": 64, "tileheight": 56, "hexsidelength": 32}
    if form == "json":
        layers = [{"data": tiles}, {"type": "objectgroup", "objects": towns}]
        return json.dumps(shape | {"layers": layers})
    if form == "csv":
        data = f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
    else:
        packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles)))
        data = f'<data encoding="base64" compression="zlib">{packed.decode()}</data>'
    objects = "".join(f"<object {attributes(town)}/>" for town in towns)
    return (
        f"<map {attributes(shape)}><layer>{data}</layer><objectgroup>{objects}</objectgroup></map>"
    )


def attributes(values: dict[str, object]) -> str:
    return " ".join(f'{name}="{value}"' for name, value in values.items())


def _house_rules(percent: int) -> str:
    action = '[skirmish.actions.a{:03}]\nskill = "agility"\ndifficulty = 7\nsuccess = "Done it."\n'
    return "".join(map(action.format, range(2 * percent)))


def _scenario(percent: int) -> str:
    head = (
        f"[map]\ncolumns = {SIDE}\nrows = {SIDE * percent // 100}\n"
        '[[kingdoms]]\nname = "A"\ncapital = "Home"\n'
        '[[places]]\nname = "Home"\nkind = "town"\nat = "0101"\nowner = "A"\n'
        '[[characters]]\nname = "A/King"\nrank = "king"\nbase = "Home"\n'
    )
    agent = '[[characters]]\nname = "A/Agent {:05}"\nrank = "baron"\nbase = "Home"\n'
    return head + "".join(map(agent.format, range(_crowd(percent))))


def _crowd(percent: int) -> int:
    return (limits.CHARACTERS - 10) * percent // 100


@cache
def crowded_view(percent: int) -> View:
    rules = intrigue_rules()
    return view_of(read_scenario(as_source(_scenario(percent)), rules), "A", rules)


def _orders(percent: int) -> str:
    crowded_view(percent)
    return "".join(f"> - **Agent {n:05}:** task Hold the ford\n" for n in range(_crowd(percent)))


def _read_orders(source: Source) -> object:
    return read_orders(source, crowded_view(round(100 * source.data.count(b"\n") / _crowd(100))))


@cache
def short_game() -> bytes:
    with TemporaryDirectory() as folder:
        database = Database(str(Path(folder, "sample.db")))
        campaign = Campaigns(database).new("sample", kingdoms=4, seed="sample")
        campaign.set_bot(campaign.status().kingdoms)
        for _ in range(5):
            campaign.resolve()
        data = campaign.export()
        database.close()
    return data


def _export(percent: int) -> str:
    """A real game's turns, repeated, every other world whole. It reads, but would not verify."""
    export = json.loads(short_game())
    first, second, *_ = export["turns"]
    start = {key: part for key, part in export["first"].items() if key != "map"}
    whole = replaced(first, "difference", "world", applied(start, first["difference"]))
    turns = islice(cycle([whole, second]), limits.TURNS * percent // 100)
    return json.dumps(export | {"turns": list(turns)})


def _read_export(source: Source) -> object:
    with TemporaryBuffer() as scratch, read_export(source, scratch) as export:
        return sum(1 for _ in export.entries()), export.ending()


def _read_roster(source: Source) -> object:
    return read_roster(source, skirmish_rules())


SAMPLES = {
    "roster, CSV": Sample(partial(_roster, "a.csv"), _read_roster),
    "roster, xlsx": Sample(partial(_roster, "a.xlsx"), _read_roster),
    "roster, ods": Sample(partial(_roster, "a.ods"), _read_roster),
    "chart, list": Sample(_chart_list, read_chart),
    "chart, grid": Sample(_chart_grid, read_chart),
    "orders": Sample(_orders, _read_orders),
    "Text Mapper": Sample(_text_mapper, read_map),
    "Tiled, CSV": Sample(partial(_tiled, "csv"), read_map),
    "Tiled, zlib": Sample(partial(_tiled, "zlib"), read_map),
    "Tiled, JSON": Sample(partial(_tiled, "json"), read_map),
    "house rules": Sample(_house_rules, skirmish_rules),
    "scenario": Sample(_scenario, lambda source: read_scenario(source, intrigue_rules())),
    "export": Sample(_export, _read_export),
}
