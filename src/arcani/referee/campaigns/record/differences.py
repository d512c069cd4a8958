"""How one JSON value differs from another. It knows nothing of worlds, so it fits any release's.

A difference is one of:

- `{key: difference}`, for the keys of an object whose values changed;
- `["splice", [at, dropped, added], ...]`, for a list, by its old positions in rising order;
- `["to", value]`, for anything else.

None of them copies, so what a difference gives is never larger than it and the old value together.
JSON Patch can copy, and its libraries take 1 for true and compare long lists slowly.
"""

from collections.abc import Iterator
from typing import Any


def difference(old: object, new: object) -> Any:
    """Return what turns one value into the other. They are compared by `repr`, as 1 == True."""
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        return {key: found for key in new if (found := difference(old[key], new[key]))}
    if isinstance(old, list) and isinstance(new, list):
        splices = list(_splices(old, new))
        return ["splice", *splices] if splices else {}
    return {} if repr(old) == repr(new) else ["to", new]


def _splices(old: list[Any], new: list[Any]) -> Iterator[list[Any]]:
    """Return the edits that turn one list into the other, found in one greedy pass."""
    before = list(map(repr, old))
    positions = {item: at for at, item in enumerate(before)}
    done, added = 0, []
    for item, text in zip(new, map(repr, new), strict=True):
        at = done if before[done : done + 1] == [text] else positions.get(text, -1)
        if at < done:
            added.append(item)
            continue
        if added or at > done:
            yield [done, at - done, added]
        done, added = at + 1, []
    if added or done < len(old):
        yield [done, len(old) - done, added]


def applied(old: Any, change: object) -> Any:
    """Return a value with a difference applied. One that does not fit raises ValueError."""
    match change:
        case dict() if not change:
            return old
        case dict() if isinstance(old, dict) and change.keys() <= old.keys():
            return old | {key: applied(old[key], inner) for key, inner in change.items()}
        case ["splice", *splices] if isinstance(old, list):
            return _spliced(old, splices)
        case ["to", new]:
            return new
    raise ValueError("a difference does not fit")


def _spliced(old: list[Any], splices: list[Any]) -> list[Any]:
    new: list[Any] = []
    done = 0
    for splice in splices:
        match splice:
            case [int(at), int(dropped), list(added)] if done <= at <= at + dropped <= len(old):
                new += old[done:at] + added
                done = at + dropped
            case _:
                raise ValueError("a difference does not fit")
    return new + old[done:]
