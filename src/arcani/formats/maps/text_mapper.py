"""Text Mapper: a line for each hex, such as `0406 light-soil town "Safe Town"`."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape

from arcani.errors import Problem, Refused
from arcani.formats.maps.sketch import Mark, Pin, Sketch
from arcani.hexes import Layout
from arcani.names import quote, tidy

_POINT = r"(?:(-?\d\d)(-?\d\d)(\d\d)?|(-?\d{1,6})\.(-?\d{1,6})(?:\.(\d{1,6}))?)"
_HEX = re.compile(rf"{_POINT}(?:\s|$|(?=[\"“#]))", re.ASCII)
_PATH = re.compile(rf"{_POINT}-[-.\d]++\s++(?P<kind>\S+)", re.ASCII)
_STYLE = re.compile(
    r"#|<|\S++\s++(?:attributes|lib|xml|path)\s|(?:text|glow|label|license|other|url)\s"
    r"|option\s++(?:global|coordinates-format)\b"
)
_INCLUDE = re.compile(r"include\s++(\S+)")
# A size may follow a label, and then a transformation such as rotate(30).
_LABEL = re.compile(
    r"(?:\b([a-z]++)=)?[\"“„]([^\"“”]*+)[\"”“]\s*+(?:\d++(?:pt|px)?)?"
    r"((?:\s*+[a-z]++\([^()]*+\))*+)"
)
_COMMENT = re.compile(r"([\"“„][^\"“”]*+[\"”“])|#.*")  # a # within a label starts none
_TAG = re.compile(r"<[^<>]*>")
_OPTION = re.compile(r"option\s++(horizontal|swap-even-odd)(?![\w-])", re.ASCII | re.I)
_LAYOUTS = {  # as the Obsidian plug-in draws its options
    frozenset(): Layout.EVEN_Q,
    frozenset({"swap-even-odd"}): Layout.ODD_Q,
    frozenset({"horizontal"}): Layout.EVEN_R,
    frozenset({"horizontal", "swap-even-odd"}): Layout.ODD_R,
}
_EMBEDDED = "<!-- Source\n"
_LONGEST = 2_000
_MOST_UNREAD = 100_000


def read_text_mapper(text: str) -> Sketch:
    sketch = Sketch("Text Mapper", Layout.EVEN_Q)
    unread = 0
    options: frozenset[str] = frozenset()
    for number, line in _lines(text):
        if point := _HEX.match(line):
            _read_hex(sketch, point, line[point.end() :])
        elif path := _PATH.match(line):
            remark = "Rivers, roads and other paths are not terrain, and were left out: {}."
            sketch.notes.add(remark, f"{quote(path['kind'])} on line {number}")
        elif option := _OPTION.match(line):
            options |= {option[1].lower()}
            sketch.layout = _LAYOUTS[options]
        elif include := _INCLUDE.match(line):
            remark = "An include is never fetched, so any hexes in these are missing: {}."
            sketch.notes.add(remark, quote(include[1]))
        elif not _STYLE.match(line):
            if (unread := unread + 1) > _MOST_UNREAD:
                raise Refused(f"Over {_MOST_UNREAD:,} lines are not in Text Mapper's format.")
            remark = "These lines were not understood, and were left out: {}."
            sketch.notes.add(remark, f"{number} {quote(line[:30])}")
    if not sketch.columns:
        raise Refused(
            "There is no hex in this file. Give a Text Mapper file, with lines like 0101 forest, "
            "or a hexagonal map from Worldographer, or from Tiled as TMX or JSON."
        )
    return sketch


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its number. An SVG's embedded source is read too."""
    if "<svg" in text[:1000] and _EMBEDDED in text:  # Text Mapper's picture ends with its source
        text = text.partition(_EMBEDDED)[2].partition("\n-->")[0].replace("&#45;", "-")
    for number, raw in enumerate(io.StringIO(text), 1):
        if len(line := raw.strip()) > _LONGEST and _HEX.match(line):
            fault = f"A hex's line is over the limit of {_LONGEST:,} characters."
            raise Refused(Problem(fault, line=number))
        if line:
            yield number, line


def _read_hex(sketch: Sketch, point: re.Match[str], rest: str) -> None:
    """Draw the hex at `point` on the sketch, with the words and labels in the rest of its line."""
    column, row, *level = (int(part) for part in point.groups() if part)
    if any(level):
        sketch.notes.add("Only level 00 is read. These hexes were left out: {}.", point[0].strip())
        return
    mark, names = _parse_description(rest)
    sketch.draw(column, row, mark)
    for name in names:
        sketch.pins[column, row].append(Pin(name, mark, is_label=True))


@lru_cache(256)
def _parse_description(rest: str) -> tuple[Mark, tuple[str, ...]]:
    """Parse the words and labels of a hex's line. It is cached, since most lines repeat."""
    rest = _COMMENT.sub(r"\1", rest)
    words, _, unclosed = _LABEL.sub(" ", rest).replace("“", '"').partition('"')
    # The hex's own name is the one after name=, or else the first that is not moved or turned.
    found = sorted(_LABEL.findall(rest), key=lambda label: (not label[0], bool(label[2])))
    labels = [text for tag, text, _ in found if tag in ("", "name")]
    return Mark(tuple(words.split())), tuple(filter(None, map(_shown, [*labels, unclosed])))


def _shown(label: str) -> str:
    """Return what a label shows. In the Obsidian plug-in, `note|name` is a link that shows name."""
    link, _, name = _TAG.sub(" ", label).partition("|")
    return tidy(unescape(name.partition("|")[0] or link))
