"""Cache results for arguments that cannot be hashed, such as a view."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

_Of = TypeVar("_Of")
_Result = TypeVar("_Result")


def cache_per_object(compute: Callable[[_Of], _Result]) -> Callable[[_Of], _Result]:
    """Decorator: cache the result for each argument, by identity, until that argument is freed.

    The result must not refer to the argument, or neither would ever be freed.
    """
    results: dict[int, _Result] = {}

    @wraps(compute)
    def cached(value: _Of) -> _Result:
        if id(value) not in results:
            results[id(value)] = compute(value)
            weakref.finalize(value, results.pop, id(value), None)
        return results[id(value)]

    return cached
