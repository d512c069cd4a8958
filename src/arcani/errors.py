"""What can go wrong: input that is refused, and trouble that is nobody's input."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Problem(NamedTuple):
    """One thing that is wrong, and where."""

    message: str
    source: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{where}: {self.message}" if where else self.message


class Refused(ValueError):
    """Bad input. Each problem says what would be right, and nothing stored has changed."""

    def __init__(self, *problems: str | Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def at(self, source: str | None, line: int | None = None) -> Iterable[Problem]:
        """The problems, with this position on any that has none yet."""
        return [
            Problem(p.message, p.source or source or None, p.line or line) for p in self.problems
        ]


class NotFound(Refused):
    """No campaign, roster, kingdom or the like goes by that name."""


class Unclear(Refused):
    """A file could mean two things. The first problem says which, and a page then asks."""

    field = ""
    """The field of the request that takes the answer."""


class Conflict(Refused):
    """Well-formed, but overtaken by events: a closed turn, a stale page, a name in use."""


class Clash(Conflict):
    """A file and the copy here disagree, and the import was not told which of them wins."""


class OneWayClash(Clash):
    """A clash that only the copy here can win."""


class Failure(RuntimeError):
    """Arcani could not do its part: a full disk, a damaged database, a missing extra."""


@contextmanager
def located(source: str | None, line: int | None = None) -> Iterator[None]:
    """Give a file and line to any refusal raised inside."""
    try:
        yield
    except Refused as refusal:
        raise type(refusal)(*refusal.at(source, line)) from None


@contextmanager
def unlocated() -> Iterator[None]:
    """Take the file and line off any refusal raised inside, for text that no person wrote."""
    try:
        yield
    except Refused as refusal:
        raise type(refusal)(*(problem.message for problem in refusal.problems)) from None


def trouble_in(error: Exception) -> str:
    """An unforeseen error's own words might name a secret, so it is told by its kind and place."""
    if isinstance(error, Failure | Refused):
        return str(error)
    if isinstance(error, MemoryError):
        return "That needed more memory than Arcani may use, and was stopped."
    from traceback import extract_tb

    place = extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}"
    return f"Arcani has met a fault of its own: {type(error).__name__} in {where}."
