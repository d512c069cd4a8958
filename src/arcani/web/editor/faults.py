"""Find which entry of a draft each of the reader's refusals is about."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from arcani.errors import Problem, Refused
from arcani.formats.toml import KeyPath, TomlFile

_T = TypeVar("_T")


@dataclass(frozen=True)
class EntryFault:
    """What is wrong, in which table, and with which of its entries if it is one."""

    message: str
    table: str
    index: int | None


@dataclass(frozen=True)
class _PathDocument(TomlFile):
    """A document with no text, where a problem's line number counts into `paths`."""

    paths: list[KeyPath] = field(default_factory=list)

    def problem(self, message: str, *path: str | int) -> Problem:
        self.paths.append(path)
        return Problem(message, None, len(self.paths))

    def fault(self, problem: Problem) -> EntryFault:
        path = self.paths[problem.line - 1] if problem.line else ()
        table, index, *_ = (*path, "", "")
        return EntryFault(problem.message, str(table), index if isinstance(index, int) else None)


def build_or_faults(
    data: dict[str, Any], build: Callable[[TomlFile], _T]
) -> tuple[_T | None, list[EntryFault]]:
    """Return what `build` makes of the data, or None and the faults for which it refuses."""
    document = _PathDocument(data)
    try:
        return build(document), []
    except Refused as refusal:
        return None, [document.fault(problem) for problem in refusal.problems]
