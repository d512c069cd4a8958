"""Remembering what was worked out from a value that cannot be hashed, such as a view."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

_Of = TypeVar("_Of")
_Result = TypeVar("_Result")


def cache_per_object(work_out: Callable[[_Of], _Result]) -> Callable[[_Of], _Result]:
    """Keep each result as long as its value. A result that held the value would keep both."""
    results: dict[int, _Result] = {}

    @wraps(work_out)
    def remembering(value: _Of) -> _Result:
        if id(value) not in results:
            results[id(value)] = work_out(value)
            weakref.finalize(value, results.pop, id(value), None)
        return results[id(value)]

    return remembering
