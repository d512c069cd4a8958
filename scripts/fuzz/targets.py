"""What is fuzzed: each reader with its first files, and what must hold of all that it accepts."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from arcani.errors import Refused
from arcani.formats.maps import read_map
from arcani.formats.orders import read_orders
from arcani.formats.roster import read_roster, write_roster
from arcani.formats.rulebook.chart import read_chart, write_chart
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.rulebook.template import changes, template
from arcani.formats.scenario import read_scenario, write_scenario
from arcani.formats.sheets import read_sheets
from arcani.formats.source import Source
from arcani.intrigue.view import view_of
from arcani.names import check_name, fold
from arcani.referee import verify
from arcani.store.rules import dump_intrigue
from arcani.text.rulebook import intrigue_book, skirmish_book
from arcani.text.survey import survey_in_words, survey_json
from benchmarks.hostile import pack
from benchmarks.samples import short_game

EXAMPLES = Path(__file__).parents[2] / "examples"
SEEDS = Path(__file__).with_name("seeds")

_RULES = intrigue_rules()
_FRANKS = view_of(read_scenario(EXAMPLES / "frontier.toml", _RULES), "Franks", _RULES)
_PARTS = b"PARTS\n"


class Target(NamedTuple):
    read: Callable[[Source], None]
    seeds: list[bytes]


@contextmanager
def _accepted() -> Iterator[None]:
    """From here on a refusal is a finding, for Arcani would be refusing its own work."""
    try:
        yield
    except Refused as refusal:
        raise AssertionError(refusal) from refusal


def _table(source: Source) -> None:
    figures = read_roster(source, skirmish_rules()).figures
    with _accepted():
        assert read_roster(Source("", write_roster(figures)), skirmish_rules()).figures == figures


def _workbook(source: Source) -> None:
    """Changes to a zip archive's bytes die at its checksums, so most seeds are its parts."""
    if source.data.startswith(_PARTS):
        texts = source.data.removeprefix(_PARTS).decode(errors="replace").split("\0")
        source = Source(source.name, pack(dict(zip(texts[::2], texts[1::2], strict=False))))
    cells = [cell for sheet in read_sheets(source) for line in sheet.lines for cell in line.cells]
    for cell in cells[:50]:
        for meaning in (cell.whole, cell.percentage):
            with suppress(Refused):
                meaning()
    _table(source)


def _chart(source: Source) -> None:
    chart = read_chart(source)
    with _accepted():
        assert read_chart(Source("", write_chart(chart))) == chart


def _orders(source: Source) -> None:
    orders = read_orders(source, _FRANKS)
    with _accepted():
        assert read_orders(Source.from_text("\n".join(map(str, orders))), _FRANKS) == orders


def _map(source: Source) -> None:
    survey = read_map(source)
    with _accepted():
        names = [place.name for place in survey.places]
        assert list(map(check_name, names)) == names
        assert len(set(map(fold, names))) == len(names)
        assert all(place.at in survey.map for place in survey.places)
        json.dumps(survey_json(survey))
        survey_in_words(survey)


def _scenario(source: Source) -> None:
    world = read_scenario(source, _RULES)
    with _accepted():
        assert (
            read_scenario(Source.from_text(write_scenario(world, _RULES.edition)), _RULES).map
            == world.map
        )


def _house_rules(source: Source) -> None:
    of_intrigue, of_skirmish = intrigue_rules(source), skirmish_rules(source)
    with _accepted():
        intrigue_book(of_intrigue)
        skirmish_book(of_skirmish)
        again = Source.from_text(template(of_intrigue, of_skirmish))
        assert dump_intrigue(intrigue_rules(again)) == dump_intrigue(of_intrigue)
        assert not changes(skirmish_rules(again), of_skirmish)


def _export(source: Source) -> None:
    """Whatever verifies is the game that was exported."""
    proof = verify(source)
    with _accepted():
        assert proof in [verify(Source("", export)) for export in _EXPORTS]


def _parts(workbook: bytes) -> bytes:
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    parts = (name.encode() + b"\0" + archive.read(name) for name in archive.namelist())
    return _PARTS + b"\0".join(parts)


def _seeds(pattern: str, *examples: str) -> list[bytes]:
    files = [*sorted(SEEDS.glob(pattern)), *(EXAMPLES / name for name in examples)]
    return [file.read_bytes() for file in files]


def _encoded(seeds: list[bytes]) -> list[bytes]:
    text = seeds[0].decode()
    return [*seeds, text.encode("utf-16"), text.encode("cp1252", errors="replace")]


_EXPORTS = [short_game(), (EXAMPLES.parent / "tests/promises/format_1/running.json").read_bytes()]
_FIGURES = read_roster(EXAMPLES / "rifles.csv", skirmish_rules()).figures
_WORKBOOKS = [write_roster(_FIGURES, name) for name in ("a.xlsx", "a.ods")]
_PARTED = [
    _PARTS + seed.replace(b"\n@@", b"\0").replace(b"@@\n", b"\0") for seed in _seeds("book*")
]

TARGETS = {
    "tables": Target(_table, _encoded(_seeds("table*", "rifles.csv"))),
    "workbooks": Target(_workbook, [*_WORKBOOKS, *map(_parts, _WORKBOOKS), *_PARTED]),
    "chart": Target(_chart, _seeds("chart*")),
    "orders": Target(_orders, _encoded(_seeds("orders*", "franks-turn-1.txt"))),
    "text-mapper": Target(_map, _seeds("mapper*")),
    "tiled": Target(_map, _seeds("tiled*")),
    "scenario": Target(_scenario, _seeds("scenario*", "frontier.toml")),
    "house-rules": Target(_house_rules, _seeds("rules*")),
    "export": Target(_export, _EXPORTS),
}
