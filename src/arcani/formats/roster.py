"""A roster as a table, one figure a row. Figures come in as they stand, with no creation limits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from arcani import limits
from arcani.errors import Problem, Refused
from arcani.formats.cells import Cell
from arcani.formats.source import Readable, load
from arcani.formats.tables import TableRow, read_table, write_table
from arcani.names import fold, keyword, quote
from arcani.skirmish.figures import (
    DESCRIPTIONS,
    Amendment,
    Figure,
    Wounds,
    amended,
    his_skill,
)
from arcani.skirmish.languages import parse_language
from arcani.skirmish.rules import MOST_LISTED, Rules, check_level
from arcani.skirmish.spelling import parse_skill

_NAME = {"name": ["figure", "figure name", "character"]}
_COLUMNS = {
    "language": ["own language", "native language"],
    "points": ["skill points", "unspent points", "pts", "xp"],
    "wounds": ["wound", "wounded"],
    "skills": ["skill", "secondary skills"],
    "shaken": [],
    "retired": [],
    "race": [],
    "weapon": ["weapons"],
    "grade": [],
    "notes": ["note", "comments"],
}
# Headings whose brackets change their meaning, like "Points (spent)" or "Wounds (max)".
_UNLIKE = re.compile(
    r"[(\[][^)\]]*\b(?:max|maximum|old|former|previous|original|other|second|planned|healed)\b"
    r"|(?:points|pts|xp)\W*[(\[](?! *(?:unspent|unused|left|remaining|available|spare|free|saved"
    r"|banked|current|to spend|not spent|optional|skills?|points|pts|xp|sp|[-0-9 #]*) *[)\]])",
    re.IGNORECASE,
)
_BLANK = ("", "none", "n/a")
_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = (*_BLANK, "no", "n", "false", "0")
_WOUNDS = {
    **dict.fromkeys([*_NO, "unhurt", "unwounded", "ok"], Wounds.NONE),
    **dict.fromkeys(["light-wound", "lightly-wounded"], Wounds.LIGHT),
    **dict.fromkeys(["heavy-wound", "heavily-wounded"], Wounds.HEAVY),
    "killed": Wounds.DEAD,
}
# A list with one skill a line reaches us on one line, so a level also ends a skill.
_BETWEEN_SKILLS = re.compile(r"[,;]|(?<=[ =:+][0-9]) (?:[/|&] )?(?=[^\W\d])")
_LEVEL = re.compile(r" ?[ =:(] ?(?:level |lvl? ?|l|\+)?([0-9]{1,6})\)?$", re.IGNORECASE)
_LONGEST_SKILL = 3 * limits.NAME_LENGTH
_MOST_PROBLEMS = 50


class RosterFile(NamedTuple):
    figures: list[Figure]
    ignored: list[str]
    """The headings of the filled columns that mean nothing to Arcani."""
    notes: list[str]
    """Sentences on whatever else was left out, or may have been misread."""


def read_roster(file: Readable, rules: Rules, known: Iterable[Figure] = ()) -> RosterFile:
    """Read a roster's table. A figure who is `known` keeps whatever the file has no column for."""
    source = load(file)
    rows = read_table(source, _NAME, _COLUMNS, _UNLIKE)
    reader = _Reader(rules, known, rows.others.values())
    problems: list[Problem] = []
    for count, row in enumerate(rows, 1):
        if count > limits.FIGURES:
            raise source.refuse(f"A roster has at most {limits.FIGURES:,} figures.", row.line)
        try:
            reader.read(row)
        except Refused as refusal:
            problems += refusal.at(row.source, row.line)
            if len(problems) >= _MOST_PROBLEMS:
                break
    if problems:
        raise Refused(*problems)
    return RosterFile(reader.figures, [*reader.ignored], rows.notes())


def write_roster(figures: Iterable[Figure], name: str = "") -> bytes:
    """Return the figures as a table: xlsx or ods if the file's `name` ends so, or else CSV."""
    return write_table([*_NAME, *_COLUMNS], map(_cells, figures), name)


def skill_level(text: str) -> tuple[str, int]:
    """Parse a skill and its level, from `agility 3`, `agility=3` or `Agility (level 3)`."""
    text = text.strip()
    if len(text) > _LONGEST_SKILL or not (level := _LEVEL.search(text)):
        raise Refused(f"{quote(text)} is not a skill with its level, like agility=3.")
    return text[: level.start()], int(level[1])


class _Reader:
    """Builds figures from a roster's rows. `titles` are the other headings, which may be skills."""

    def __init__(self, rules: Rules, known: Iterable[Figure], titles: Iterable[str]) -> None:
        self.rules = rules
        self.known = {fold(figure.name): figure for figure in known}
        self.figures: list[Figure] = []
        self.lines: dict[str, int] = {}
        self.ignored: dict[str, None] = {}
        self.skill_columns: dict[str, str] = {}
        for title in titles:
            with suppress(Refused):
                self.skill_columns[title] = fold(parse_skill(title, rules))
        self.skills_with_columns = set(self.skill_columns.values())

    def read(self, row: TableRow) -> None:
        """Add the figure that a row describes."""
        key = fold(row["name"].text)
        figure = self.known.get(key) or Figure("", self.rules.own_language)
        figure = amended(figure, _amendment(row))
        if self.lines.setdefault(key, row.line) != row.line:
            raise Refused(
                f"{figure.name} is already on line {self.lines[key]}. Each needs a name of his own."
            )
        if row["language"]:
            language = parse_language(row["language"].text, self.rules.languages)
            figure = replace(figure, language=language)
        self.figures.append(self._with_skills(figure, row))

    def _with_skills(self, figure: Figure, row: TableRow) -> Figure:
        """Return the figure with the row's skills.

        A list of skills replaces all of his own. Without one, a skill's column changes only that
        skill.
        """
        skills = {} if "skills" in row.cells else dict(figure.skills)
        holder = replace(figure, skills=skills)
        given = set()
        for text, level in self._levels(row):
            if (skill := his_skill(holder, text, self.rules)) in given:
                raise Refused(f"{self.rules.skill_name(skill)} is given twice. Give it once.")
            given.add(skill)
            skills[skill] = check_level(level, self.rules, least=0)
            if len(skills) > MOST_LISTED:
                raise Refused(f"A figure has room for {MOST_LISTED} skills.")
        emptied = {s for s in skills.keys() - given if fold(s) in self.skills_with_columns}
        return replace(figure, skills={s: n for s, n in skills.items() if n and s not in emptied})

    def _levels(self, row: TableRow) -> Iterator[tuple[str, int]]:
        """Yield each skill and level from the row's list, and from columns headed by a skill."""
        for text in _BETWEEN_SKILLS.split(row["skills"].text):
            if keyword(text) not in _BLANK:
                yield skill_level(text)
        for title, cell in row.others:
            if title in self.skill_columns:
                yield title, _number(cell, f"The level of {title}")
            else:
                self.ignored[title] = None


def _amendment(row: TableRow) -> Amendment:
    """Return the changes that a row makes to a figure, apart from his language and skills."""
    fields: dict[str, Any] = {}
    for column, cell in row.cells.items():
        if column == "points":
            fields[column] = _number(cell, "Points")
        elif column == "wounds":
            fields[column] = _WOUNDS.get(keyword(cell.text), cell.text)
        elif column in ("shaken", "retired"):
            fields[column] = _is_ticked(cell, column)
        elif column == "name" or column in DESCRIPTIONS:
            fields[column] = cell.text
    return cast(Amendment, fields)


def _number(cell: Cell, what: str) -> int:
    """Read a whole number from a cell, where a blank is 0."""
    return 0 if keyword(cell.text) in _BLANK else cell.whole(what)


def _is_ticked(cell: Cell, column: str) -> bool:
    word = keyword(cell.text)
    if word not in (*_YES, *_NO, column):
        raise cell.wrong(column.capitalize(), "yes or no")
    return word not in _NO


def _cells(figure: Figure) -> list[str | int]:
    """Return a figure's row of the table."""
    ticks = ["yes" if tick else "no" for tick in (figure.shaken, figure.retired)]
    words = [getattr(figure, what) for what in DESCRIPTIONS]
    skills = _skill_list(figure.skills)
    return [figure.name, figure.language, figure.points, figure.wounds, skills, *ticks, *words]


def _skill_list(skills: Mapping[str, int]) -> str:
    return ", ".join(f"{skill} {level}" for skill, level in skills.items())
