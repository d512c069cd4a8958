"""A rulebook as plain text, as Markdown and as JSON, and the player's aid as plain text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from arcani.text.aid import WHAT_IT_DOES
from arcani.text.document import Document, Section, Table
from arcani.text.layout import columns
from arcani.text.odds import ORIGINS
from arcani.text.rulebook import Rule, Rulebook, RuleNumber

_WIDTH = 80
_MARKUP = re.compile(r"[\\`*_<>|\[\]&#]")
_CLAUSES = "An origin in round brackets belongs to the clause or number before it."


def books_in_text(books: Iterable[Rulebook]) -> str:
    blocks = []
    for book in books:
        blocks += [f"{book.title}\n{'=' * len(book.title)}", wrapped(book.about)]
        for chapter in book.chapters:
            blocks.append(f"{chapter.title}\n{'-' * len(chapter.title)}")
            blocks += map(rule_in_text, chapter.rules)
    legend = [f"[{origin}] {meaning}" for origin, meaning in ORIGINS.items()]
    return "\n\n".join([*blocks, "\n".join([*legend, _CLAUSES])])


def rule_in_text(rule: Rule) -> str:
    blocks = [wrapped(paragraph, "  ") for paragraph in rule.paragraphs]
    if rule.figures:
        blocks.append(columns(([f.key, f"{f.value:,}", _whose(f)] for f in rule.figures), "    "))
    blocks += (table_in_text(table, "  ") for table in rule.tables)
    return f"{rule.id} {rule.title} [{rule.origin}]\n" + "\n\n".join(blocks)


def table_in_text(table: Table, indent: str = "") -> str:
    lines = [indent + table.title, columns([table.header, *table.rows], indent)]
    return "\n".join([*lines, wrapped(table.note, indent)]).rstrip()


def aid_in_text(aid: Document) -> str:
    """Write the player's aid for a terminal. A table's rows are too long for columns."""
    parts = [aid.title]
    for block in aid.blocks:
        match block:
            case Section(heading, lines):
                parts.append(_bullets(heading, "", lines))
            case Table(title, header, rows, note):
                parts.append(_bullets(title, note, (_row_in_words(header, row) for row in rows)))
    return "\n\n".join(parts)


def _row_in_words(header: Sequence[str], row: Sequence[str]) -> str:
    """Write a row as a line: `Duke: power 6, fee 500`, or `hire (King; 9,000): Take on...`."""
    name, *cells = row
    if header[-1] != WHAT_IT_DOES:
        figures = (f"{what.lower()} {cell}" for what, cell in zip(header[1:], cells, strict=True))
        return f"{name}: {', '.join(figures)}"
    *terms, about = cells
    return f"{name} ({'; '.join(terms)}): {about}" if terms else f"{name}: {about}"


def _bullets(heading: str, note: str, lines: Iterable[str]) -> str:
    items = ("-" + wrapped(line, "  ")[1:] for line in lines)
    return "\n".join(filter(None, [heading.upper(), wrapped(note), *items]))


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def _whose(figure: RuleNumber) -> str:
    changed = f" in place of {figure.default:,}" if figure.value != figure.default else ""
    return f"[{figure.origin}]{changed}"


def books_in_markdown(books: Sequence[Rulebook]) -> str:
    blocks = [
        "# The rules",
        "`arcani rules show --markdown` prints this page from the rules in force. Add "
        "`--rules FILE` for a club's own, `--spies` for a spies-only campaign's, or `--edition N` "
        "for an older edition's.",
        f"Every rule and number has an origin. {_CLAUSES} Under each rule are its numbers, by "
        "the keys that a house rules file uses.",
        _grid(["Origin", "Means"], ([origin, meaning] for origin, meaning in ORIGINS.items())),
    ]
    for book in books:
        blocks += [f"## {book.title}", book.about]
        for chapter in book.chapters:
            blocks.append(f"### {chapter.title}")
            blocks += map(rule_in_markdown, chapter.rules)
    return "\n\n".join(blocks)


def rule_in_markdown(rule: Rule) -> str:
    return "\n\n".join(_blocks(rule))


def _blocks(rule: Rule) -> Iterator[str]:
    yield f"#### {rule.id}. {rule.title} ({rule.origin})"
    yield from map(_escaped, rule.paragraphs)
    if rule.figures:
        yield " · ".join(f"`{f.key}` {f.value:,} ({f.origin})" for f in rule.figures)
    for table in rule.tables:
        yield from (f"**{table.title}**", _grid(table.header, table.rows))
        if table.note:
            yield _escaped(table.note)


def _grid(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def book_json(book: Rulebook, only: str | None = None) -> dict[str, Any]:
    """The book as JSON, with every rule or just the one whose id is `only`."""
    rules = [(c, rule) for c in book.chapters for rule in c.rules if only in (None, rule.id)]
    return {
        "title": book.title,
        "about": book.about,
        "rules": [
            {
                "id": rule.id,
                "chapter": chapter.title,
                "title": rule.title,
                "origin": rule.origin,
                "text": "\n\n".join(rule.paragraphs),
                "tables": [vars(table) for table in rule.tables],
            }
            for chapter, rule in rules
        ],
        "numbers": {
            f.key: {"value": f.value, "origin": f.origin, "default": f.default, "rule": rule.id}
            for _, rule in rules
            for f in rule.figures
        },
    }
