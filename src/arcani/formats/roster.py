"""A roster as a table, one figure a row. Figures come in as they stand, with no creation limits."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, cast

from arcani import limits
from arcani.errors import Problem, Refused
from arcani.formats.cells import EMPTY, Cell
from arcani.formats.roster_columns import Layout, PointsAre, layout_of, own_headings, roster_table
from arcani.formats.source import Readable, load
from arcani.formats.tables import TableRow, write_table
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
from arcani.skirmish.profiles import headings_of
from arcani.skirmish.rules import MOST_LISTED, Rules, check_level
from arcani.skirmish.spelling import parse_skill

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
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_LONGEST_SKILL = 3 * limits.NAME_LENGTH
_MOST_PROBLEMS = 50


class RosterFile(NamedTuple):
    figures: list[Figure]
    notes: list[str]
    """Sentences on what was kept as a profile, was left out, or may have been misread."""


def read_roster(
    file: Readable,
    rules: Rules,
    known: Collection[Figure] = (),
    points_are: PointsAre | None = None,
) -> RosterFile:
    """Read a roster's table. A figure who is `known` keeps whatever the file has no column for.

    If the column `points` may be an army's costs, the file is refused unless `points_are` says.
    """
    source = load(file)
    table = roster_table(source)
    rows = list(islice(table, limits.FIGURES + 1))
    if len(rows) > limits.FIGURES:
        raise source.refuse(f"A roster has at most {limits.FIGURES:,} figures.", rows[-1].line)
    layout = layout_of(table, rows, rules, known, points_are)
    reader = _Reader(rules, known, layout)
    problems: list[Problem] = []
    for row in rows:
        try:
            reader.read(row)
        except Refused as refusal:
            problems += refusal.at(row.source, row.line)
            if len(problems) >= _MOST_PROBLEMS:
                break
    if problems:
        raise Refused(*problems)
    return RosterFile(reader.figures, layout.notes + table.notes())


def write_roster(figures: Collection[Figure], name: str = "") -> bytes:
    """Return the figures as a table: xlsx or ods if the file's `name` ends so, or else CSV."""
    headings = headings_of(figure.profile for figure in figures)
    keys = list(map(fold, headings))
    rows = (_cells(figure) + _profile_cells(figure, keys) for figure in figures)
    return write_table(own_headings(headings) + headings, rows, name)


def skill_level(text: str) -> tuple[str, int]:
    """Parse a skill and its level, from `agility 3`, `agility=3` or `Agility (level 3)`."""
    text = text.strip()
    if len(text) > _LONGEST_SKILL or not (level := _LEVEL.search(text)):
        raise Refused(f"{quote(text)} is not a skill with its level, like agility=3.")
    return text[: level.start()], int(level[1])


class _Reader:
    """Builds figures from a roster's rows."""

    def __init__(self, rules: Rules, known: Iterable[Figure], layout: Layout) -> None:
        self.rules, self.layout = rules, layout
        self.known = {fold(figure.name): figure for figure in known}
        self.figures: list[Figure] = []
        self.lines: dict[str, int] = {}
        self.skills_with_columns = {fold(parse_skill(t, rules)) for t in layout.skills.values()}
        self.profile_keys = {fold(title) for title in layout.profile.values()}

    def read(self, row: TableRow) -> None:
        """Add the figure that a row describes."""
        key = fold(row["name"].text)
        figure = self.known.get(key) or Figure("", self.rules.own_language)
        cells = {what: row.filled.get(column, EMPTY) for what, column in self.layout.own.items()}
        figure = amended(figure, _amendment(cells) | {"profile": self._profile(figure, row)})
        if self.lines.setdefault(key, row.line) != row.line:
            raise Refused(
                f"{figure.name} is already on line {self.lines[key]}. Each needs a name of his own."
            )
        if keyword(row["language"].text) not in _BLANK:
            language = parse_language(row["language"].text, self.rules.languages)
            figure = replace(figure, language=language)
        self.figures.append(self._with_skills(figure, row))

    def _profile(self, figure: Figure, row: TableRow) -> dict[str, str]:
        """Return the row's changes to a figure's profile. An empty cell takes a column away."""
        titles = self.layout.profile
        filled = {titles[c]: cell.text for c, cell in row.filled.items() if c in titles}
        emptied = self.profile_keys.intersection(map(fold, figure.profile)) - set(map(fold, filled))
        return dict.fromkeys(emptied, "") | filled

    def _with_skills(self, figure: Figure, row: TableRow) -> Figure:
        """Return the figure with the row's skills.

        A list of skills replaces all of his own. Without one, a skill's column changes only that
        skill.
        """
        skills = {} if "skills" in self.layout.own else dict(figure.skills)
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
        listed = row["skills"] if "skills" in self.layout.own else EMPTY
        for text in _BETWEEN_SKILLS.split(listed.text):
            if keyword(text) not in _BLANK:
                yield skill_level(text)
        for column, cell in row.filled.items():
            if title := self.layout.skills.get(column):
                yield title, _number(cell, f"The level of {title}")


def _amendment(cells: Mapping[str, Cell]) -> Amendment:
    """Return the changes that Arcani's columns make, apart from language and skills."""
    fields: dict[str, Any] = {}
    for column, cell in cells.items():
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


def _profile_cells(figure: Figure, keys: Iterable[str]) -> list[str | int]:
    """Return his text under each folded heading. A number is one, so that costs can be added up."""
    texts = {fold(heading): text for heading, text in figure.profile.items()}
    cells = (texts.get(key, "") for key in keys)
    return [int(text) if _PLAIN_NUMBER.fullmatch(text) else text for text in cells]


def _skill_list(skills: Mapping[str, int]) -> str:
    return ", ".join(f"{skill} {level}" for skill, level in skills.items())
