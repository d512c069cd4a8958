"""Step through a scenario's entries, so that each refusal names the line of its entry."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypeVar

from arcani import limits
from arcani.errors import Problem, Refused
from arcani.formats.toml import TomlFile
from arcani.formats.toml_tables import MOST_PROBLEMS
from arcani.intrigue.soundness import flaws
from arcani.intrigue.terms import Name
from arcani.intrigue.world import World
from arcani.names import did_you_mean, quote

_T = TypeVar("_T")

Mode: TypeAlias = Literal["scenario", "edit", "sketch"]


class EntryCursor:
    """Knows which entry of the document is being applied, and what each earlier one was about."""

    def __init__(self, world: World, document: TomlFile, mode: Mode) -> None:
        self._world, self._document, self._mode = world, document, mode
        self._entry: tuple[str, int] = ("", 0)
        self._entries: dict[tuple[str, str | Name], int] = {}

    def apply_each(self, table: str, entries: Sequence[_T], apply: Callable[[_T], None]) -> None:
        """Apply every entry of a table, and then refuse all the faulty ones together."""
        most = {"kingdoms": limits.KINGDOMS, "characters": limits.CHARACTERS}.get(table)
        if most and len(entries) > most:
            fault = f"There are {len(entries):,} {table}; the limit is {most:,}."
            raise Refused(self._document.problem(fault, table, most))
        problems: list[Problem] = []
        for index, entry in enumerate(entries):
            self._entry = table, index
            try:
                with self._document.at(table, index):
                    apply(entry)
            except Refused as refusal:
                problems += refusal.problems
            if len(problems) >= MOST_PROBLEMS:
                break
        if problems and self._mode != "sketch":
            raise Refused(*problems)

    def read(
        self, field: str, text: str | None, parse: Callable[[str], _T], old: _T | None = None
    ) -> _T:
        """Parse a field of the current entry. One that is left out keeps its `old` value."""
        if text is not None:
            with self._document.at(*self._entry, field):
                return parse(text)
        if old is None:
            raise Refused(self.missing_field(field))
        return old

    def missing_field(self, field: str) -> str:
        """Word the refusal of a new entry that lacks a field, in case its name is misspelt."""
        table = self._entry[0]
        name = str(self._document.data[table][self._entry[1]]["name"]).rpartition("/")[2]
        there = (str(key).rpartition("/")[2] for key in getattr(self._world, table))
        return f"{quote(name)} is new, and needs {quote(field)}.{did_you_mean(name, there)}"

    def claim(self, name: str | Name, old: _T | None, remove: bool = False) -> _T | None:
        """Record that the current entry is about this name, check that it may be, return `old`."""
        table, index = self._entry
        if old and self._mode != "edit":
            raise Refused(f"{name} is in {table} twice. Each needs its own name.")
        if remove and not old:
            raise Refused(f"There is no {name} in {table} to remove.")
        self._entries[table, name] = index
        return old

    def refuse_flaws(self, world: World) -> None:
        """Refuse a world that does not hold together, at the entries that are to blame."""
        problems: dict[str, Problem] = {}
        for fault, table, key, field in flaws(world):
            index = self._entries.get((table, key))
            path = (table,) if index is None else (table, index, field)
            problem = self._document.problem(fault, *path)
            # Of two entries that clash, the later is likelier to be the mistake.
            if fault not in problems or (problem.line or 0) > (problems[fault].line or 0):
                problems[fault] = problem
            if len(problems) >= MOST_PROBLEMS:
                break
        if problems:
            raise Refused(*sorted(problems.values(), key=lambda problem: problem.line or 0))
