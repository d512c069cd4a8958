"""Which columns of a roster's table are Arcani's own, and which are the figures' profiles."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from arcani import limits
from arcani.errors import Problem, Refused, Unclear
from arcani.formats.cells import EMPTY, Cell
from arcani.formats.source import Source
from arcani.formats.tables import Rows, TableRow, heading, left_out, naming, read_table
from arcani.names import fold, keyword, quote
from arcani.skirmish.figures import DESCRIPTIONS, Figure
from arcani.skirmish.profiles import text_under
from arcani.skirmish.rules import Rules
from arcani.skirmish.spelling import parse_skill

PointsAre: TypeAlias = Literal["cost", "skill"]
"""What a column headed `points` holds, where the table leaves that unclear."""

_WRITTEN = ("name", "language", "points", "wounds", "skills", "shaken", "retired", *DESCRIPTIONS)
_NAME = {"name": ["figure", "figure name", "character"]}
_COLUMNS = {
    "language": ["own language", "native language"],
    "points": ["pts"],
    "wounds": ["wound"],
    "skills": ["skill", "secondary skills"],
    "shaken": [],
    "retired": [],
    "race": [],
    "weapon": ["weapons"],
    "grade": [],
    "notes": ["note", "comments"],
    "skill points": ["unspent points", "points to spend"],
    "xp": [],
    "wound state": ["wounded"],
}
# An army list has points and wounds too. These headings can mean only Arcani's.
_CLEARER = {"points": "skill points", "wounds": "wound state"}
_UNSPENT = "unspent|unused|left|remaining|available|spare|free|saved|banked|to spend|not spent"
_SAYS_UNSPENT = re.compile(rf"[(\[] *(?:{_UNSPENT}|skills?|xp|sp) *[)\]]", re.IGNORECASE)
# Headings whose brackets change their meaning, like "Points (spent)" or "Wounds (max)".
_UNLIKE = re.compile(
    r"[(\[][^)\]]*\b(?:max|maximum|old|former|previous|original|other|second|planned|healed)\b"
    rf"|(?:points|pts|xp)\W*[(\[](?! *(?:{_UNSPENT}"
    r"|current|optional|skills?|points|pts|xp|sp|[-0-9 #]*) *[)\]])",
    re.IGNORECASE,
)
_COSTS = ("cost", "armycost", "pointscost", "pointcost", "pointsvalue")
_COUNT = re.compile(r"d?[0-9][-0-9d+/.,*() ]*")


class UnclearPoints(Unclear):
    field = "points_are"


class Layout(NamedTuple):
    """What each column of a table holds. A column is given by its index."""

    own: dict[str, int]
    """Arcani's columns, by the field of a figure that each sets."""
    skills: dict[int, str]
    """The headings that name a skill."""
    profile: dict[int, str]
    """The other headings."""
    notes: list[str]
    """Sentences on what was decided."""


def roster_table(source: Source) -> Rows:
    """Find a roster's header in a file."""
    table = read_table(source, _NAME, _COLUMNS, _UNLIKE, repeatable=DESCRIPTIONS)
    if len(table.titles) > limits.ROSTER_HEADINGS:
        raise source.refuse(
            f"A roster's table has at most {limits.ROSTER_HEADINGS} headings, "
            f"and a profile at most {limits.PROFILE_COLUMNS} columns."
        )
    return table


def layout_of(
    table: Rows,
    rows: Sequence[TableRow],
    rules: Rules,
    known: Collection[Figure],
    points_are: PointsAre | None,
) -> Layout:
    """Decide what each column holds, from its heading and its cells."""
    own = dict(table.columns)
    skills = {c: title for c, title in table.others.items() if _is_skill(title, rules)}
    filled = {column for row in rows for column in row.filled}
    _settle_wounds(own, table, rows)
    if _are_counts(row["skills"] for row in rows):  # an army list's rating, like 4+
        del own["skills"]

    notes = []
    if "points" in own and "skill points" not in own:
        title = table.titles[own["points"]]
        unknown = (filled & table.titles.keys()) - {*own.values(), *skills}
        army = bool(unknown or filled & {own.get(what) for what in ("race", "weapon", "grade")})
        if _says_skill(table):
            meaning: PointsAre | None = "skill"
        elif any(text_under(figure.profile, title) for figure in known):  # as in an earlier import
            meaning = points_are or "cost"
        else:
            meaning = _points_are(table, rows, rules, army, known) or points_are
        if meaning is None:
            raise _unclear(title, rows)
        if meaning == "cost":
            del own["points"]
            notes.append(f"{quote(title)} was read as a cost, and gives no skill points.")
        elif unknown and not _says_skill(table):
            notes.append(f"{quote(title)} was read as skill points to spend.")
    if points := [own.pop(name) for name in ("skill points", "points", "xp") if name in own]:
        own["points"] = points[0]

    taken = {*own.values(), *skills}
    profile = _told_apart({c: title for c, title in table.titles.items() if c not in taken})
    kept = (quote(title) for column, title in profile.items() if column in filled)
    empty = (quote(title) for column, title in profile.items() if column not in filled)
    notes = [*naming("Kept in the profile", kept), *notes, *left_out("Empty columns", empty)]
    return Layout(own, skills, profile, notes)


def own_headings(profile_headings: Iterable[str]) -> list[str]:
    """Return headings for Arcani's own columns that no column of a profile can pass for."""
    like = {heading(title) for title in profile_headings}
    clearer = {
        name: other
        for name, other in _CLEARER.items()
        if like & {heading(one) for one in (name, *_COLUMNS[name], *_COLUMNS[other])}
    }
    return [clearer.get(name, name) for name in _WRITTEN]


def check_headings(headings: Iterable[str], rules: Rules) -> None:
    """Refuse a profile's heading that a table would give to one of Arcani's own columns."""
    own = {_CLEARER.get(name, name) for name in _WRITTEN}
    for title in headings:
        if fold(title) in own or _is_skill(title, rules):
            raise Refused(
                f"Arcani has a column of its own for {quote(title)}. "
                "Give the profile's column another heading."
            )


def _settle_wounds(own: dict[str, int], table: Rows, rows: Sequence[TableRow]) -> None:
    """Leave under `wounds` only a column that says how hurt a figure is."""
    if _are_counts(row["wounds"] for row in rows):
        del own["wounds"]
    if (state := own.pop("wound state", None)) is not None:
        is_clear = fold(table.titles[state]) == "wound state"
        own["wounds"] = state if is_clear else own.get("wounds", state)


def _points_are(
    table: Rows,
    rows: Sequence[TableRow],
    rules: Rules,
    beside_army_columns: bool,
    known: Collection[Figure],
) -> PointsAre | None:
    """Return what the column `points` holds, or None if it could be either."""
    usual = max(rules.starting_points, rules.top_level * rules.level_cost)
    many = any(_amount(row["points"]) > usual for row in rows)
    if heading(table.titles[table.columns["points"]]) == "pts":  # as army lists head their costs
        return "cost" if many or beside_army_columns else "skill"
    is_bare = not {"language", "skills", "wounds"} & table.columns.keys()
    is_new = {fold(figure.name) for figure in known}.isdisjoint(fold(r["name"].text) for r in rows)
    may_be_costs = many and (beside_army_columns or (is_bare and is_new))
    return None if may_be_costs and not _has_another_cost(table, rows) else "skill"


def _has_another_cost(table: Rows, rows: Sequence[TableRow]) -> bool:
    """Whether a column has costs that are not just the points times a number of figures."""
    costs = [column for column, title in table.others.items() if heading(title) in _COSTS]
    return any(
        _amount(row.filled.get(column, EMPTY)) % points
        for row in rows
        if (points := _amount(row["points"]))
        for column in costs
    )


def _says_skill(table: Rows) -> bool:
    """Whether the heading of `points` says that they are unspent, or Arcani wrote the table."""
    title = table.titles[table.columns["points"]]
    is_export = set(_WRITTEN) <= set(table.titles.values()) | {"wounds"}  # which may be renamed
    return is_export or bool(_SAYS_UNSPENT.search(title))


def _unclear(title: str, rows: Sequence[TableRow]) -> UnclearPoints:
    row = max(rows, key=lambda row: _amount(row["points"]))
    doubt = (
        f"The column {quote(title)} may be an army's costs, or skill points to spend: "
        f"{quote(row['name'].text)} has {_amount(row['points']):,}."
    )
    return UnclearPoints(Problem(doubt, row.source, row.line), 'Head it "cost" or "skill points".')


def _amount(cell: Cell) -> int:
    """Return the number that a cell starts with, as in `42 pts`, or else 0."""
    return int(digits[0]) if (digits := re.match("[0-9]{1,15}", cell.plain)) else 0


def _are_counts(cells: Iterable[Cell]) -> bool:
    """Whether a column holds only a game's numbers, such as how many wounds each can take."""
    texts = {cell.plain for cell in cells if keyword(cell.text) not in ("", "0", "n/a")}
    return bool(texts) and all(map(_COUNT.fullmatch, texts))


def _is_skill(title: str, rules: Rules) -> bool:
    with suppress(Refused):
        return bool(parse_skill(title, rules))
    return False


def _told_apart(titles: dict[int, str]) -> dict[int, str]:
    """Number the headings that come twice, or that are Arcani's own: `Range`, `Range (2)`."""
    seen = Counter(_CLEARER.get(name, name) for name in _WRITTEN)
    taken, apart = {fold(title) for title in titles.values()}, {}
    for column, title in titles.items():
        key = fold(title)
        seen[key] += 1
        while seen[key] > 1 and f"{key} ({seen[key]})" in taken:
            seen[key] += 1
        apart[column] = f"{title} ({seen[key]})" if seen[key] > 1 else title
    return apart
