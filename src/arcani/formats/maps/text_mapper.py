"""Text Mapper: a line for each hex, such as `0406 light-soil town "Safe Town"`."""

import io
import re
from html import unescape

from arcani.errors import Problem, Refused
from arcani.formats.maps.sketch import Mark, Pin, Sketch
from arcani.hexes import Hex, Layout
from arcani.names import quote, tidy

_POINT = r"(?:(-?\d\d)(-?\d\d)(\d\d)?|(-?\d{1,6})\.(-?\d{1,6})(?:\.(\d{1,6}))?)"
_HEX = re.compile(rf"{_POINT}(?:\s|$|(?=[\"“]))", re.ASCII)
_PATH = re.compile(rf"{_POINT}-[-.\d]++\s++(?P<kind>\S+)", re.ASCII)
_STYLE = re.compile(
    r"#|<|```|\S++\s++(?:attributes|lib|xml|path)\s|(?:text|glow|label|license|other|url)\s"
)
_INCLUDE = re.compile(r"include\s++(\S+)")
# A size may follow a label, and then a transformation such as rotate(30).
_LABEL = re.compile(
    r"(?:\b([a-z]++)=)?[\"“„]([^\"“”]*+)[\"”“]\s*+(?:\d++(?:pt|px)?)?(?:\s*+[a-z]++\([^()]*+\))*+"
)
_TAG = re.compile(r"<[^<>]*>")
_EMBEDDED = "<!-- Source\n"
_LONGEST = 2_000


def read_text_mapper(text: str) -> Sketch:
    sketch = Sketch("Text Mapper", Layout.EVEN_Q)
    if "<svg" in text[:1000]:  # the picture that Text Mapper makes ends with its source
        text = text.partition(_EMBEDDED)[2].partition("\n-->")[0].replace("&#45;", "-")
    for number, raw in enumerate(io.StringIO(text), 1):
        if not (line := raw.strip()):
            continue
        if point := _HEX.match(line):
            if len(line) > _LONGEST:
                raise Refused(Problem(f"The limit is {_LONGEST:,} characters a hex.", None, number))
            _read_hex(sketch, point, line[point.end() :])
        elif path := _PATH.match(line):
            remark = "Rivers, roads and other paths are not terrain, and were left out: {}."
            sketch.notes.add(remark, f"{quote(path['kind'])} on line {number}")
        elif include := _INCLUDE.match(line):
            remark = "An include is never fetched, so any hexes in these are missing: {}."
            sketch.notes.add(remark, quote(include[1]))
        elif not _STYLE.match(line):
            remark = "These lines were not understood, and were left out: {}."
            sketch.notes.add(remark, f"{number} {quote(line[:30])}")
    if not sketch.hexes:
        raise Refused(
            "There is no hex in this file. Give a Text Mapper file, with lines like 0101 forest, "
            "or a hexagonal map from Tiled, as TMX or JSON."
        )
    return sketch


def _read_hex(sketch: Sketch, point: re.Match[str], rest: str) -> None:
    column, row, *level = (int(part) for part in point.groups() if part)
    if any(level):
        sketch.notes.add("Only level 00 is read. These hexes were left out: {}.", point[0].strip())
        return
    at = Hex(column, row)
    words, _, _comment = _LABEL.sub(" ", rest).partition("#")
    words, unclosed, label = words.replace("“", '"').partition('"')
    sketch.draw(at, mark := Mark(tuple(words.split())))
    labels = [text for tag, text in _LABEL.findall(rest) if tag in ("", "name")]
    for text in [*labels, label] if unclosed else labels:
        if name := tidy(unescape(_TAG.sub(" ", text))):
            sketch.pin(at, Pin(name, mark, is_label=True))
