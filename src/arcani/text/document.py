"""A paper as a tree of headings, lists and sentences, and its rendering as text or as HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from arcani.drawing.inks import INK, SEPIA, SERIF, VELLUM, inert
from arcani.text.layout import columns

_STYLE = f"""
body {{ max-width: 52rem; margin: 0 auto; padding: 1rem; background: {VELLUM}; color: {INK};
  font: 1.05rem/1.4 {SERIF}; font-variant-numeric: lining-nums; overflow-wrap: break-word; }}
header {{ border-bottom: 4px double {SEPIA}; text-align: center; }}
h1 {{ margin: .2rem 0; font-size: 1.9rem; font-weight: 400; line-height: 1.1; }}
h2 {{ margin: 1.4rem 0 .3rem; color: #7d2620; font-size: 1.25rem; font-variant-caps: small-caps;
  break-after: avoid; }}
header p, .note {{ margin: .3rem 0; color: {SEPIA}; font-style: italic; break-after: avoid; }}
header + p {{ font-size: 1.15rem; font-weight: 700; text-align: center; }}
ul {{ margin: 0; padding-left: 1.2rem; }}
main > svg {{ display: block; width: 100%; height: auto; max-height: 95vh; break-inside: avoid; }}
main > h2 + svg {{ max-height: 24rem; break-after: page; }}
.table {{ overflow-x: auto; }}
table {{ width: 100%; border-collapse: collapse; font-size: .92em; }}
th, td {{ padding: .2rem .4rem; border-bottom: 1px solid #cdbb92; text-align: left;
  vertical-align: top; }}
th {{ color: {SEPIA}; }}
tr {{ break-inside: avoid; }}
@page {{ margin: 16mm; }}
@media print {{ body {{ padding: 0; background: none; font-size: 10.5pt; }} }}
"""


@dataclass(frozen=True)
class Section:
    """A heading over a list of sentences, with a note after it. An empty one is left out."""

    heading: str
    lines: Sequence[str]
    note: str = ""


class LeadSection(Section):
    """A section under a headline. That may hold names, so plain text keeps its letter case."""


@dataclass(frozen=True)
class Table:
    """A title, rows of cells and a note. A paper leaves out a table that has no rows."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


@dataclass(frozen=True)
class Drawing:
    """An SVG drawing. Plain text shows `rows` in its place, or nothing."""

    svg: str
    heading: str = ""
    rows: Sequence[Sequence[object]] = ()


Block: TypeAlias = str | Section | Table | Drawing
"""A string is a paragraph."""


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]
    campaign: str = ""
    """The name to put over the title of a page, if the title does not give it."""


def as_text(document: Document) -> str:
    """Render a paper as plain text that survives being pasted into a mail or a chat."""
    blocks = ("\n".join(filter(None, _text_lines(block))) for block in document.blocks)
    return "\n\n".join(filter(None, [document.title, *blocks]))


def _text_lines(block: Block) -> list[str]:
    match block:
        case str():
            return [block]
        case Section(heading, lines, note) if lines:
            heading = heading if isinstance(block, LeadSection) else heading.upper()
            return [heading, *(f"- {line}" for line in lines), note]
        case Table(title, header, rows, note) if rows:
            return [title.upper(), note, columns([header, *rows], "  ")]
        case Drawing(_, heading, figures) if figures:
            return [heading.upper(), columns(figures, "  ")]
    return []


def as_html(document: Document) -> str:
    """Render a paper as one HTML file to mail or print, which loads nothing and runs nothing."""
    header = _element("p", document.campaign) + _element("h1", document.title)
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _element("title", " · ".join(filter(None, [document.campaign, document.title]))),
            f"<style>{_STYLE}</style>\n<main><header>{header}</header>",
            *filter(None, map(_html, document.blocks)),
            "</main></html>\n",
        ]
    )


def _html(block: Block) -> str:
    match block:
        case str():
            return _element("p", block)
        case Section(heading, lines, note) if lines:
            items = "\n".join(_element("li", line) for line in lines)
            return f"{_element('h2', heading)}<ul>\n{items}</ul>{_note(note)}"
        case Table(title, header, rows, note) if rows:
            return _element("h2", title) + _note(note) + _table(header, rows)
        case Drawing(svg, heading):
            return _element("h2", heading) + svg
    return ""


def _table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f'<th scope="col">{inert(cell)}</th>' for cell in header)
    cells = ("".join(f"<td>{inert(cell)}</td>" for cell in row) for row in rows)
    body = "\n".join(f"<tr>{row}</tr>" for row in cells)
    table = f"<table><thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table>"
    return f'<div class="table" tabindex="0">{table}</div>'


def _note(text: str) -> str:
    return f'<p class="note">{inert(text)}</p>' if text else ""


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{inert(text)}</{tag}>" if text else ""
