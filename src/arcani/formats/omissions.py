"""Tell a command or a page what a reader, deep inside its work, has left out of a file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LISTENER: ContextVar[Callable[[str], object] | None] = ContextVar("omissions", default=None)


@contextmanager
def hearing_omissions(listener: Callable[[str], object]) -> Iterator[None]:
    """Within this block, give `listener` each note on what was left out of a file."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def tell_omissions(file: str, notes: Iterable[str]) -> None:
    """Give a file's notes to whoever is listening."""
    if listener := _LISTENER.get():
        for note in notes:
            listener(f"{file}: {note}" if file else note)
