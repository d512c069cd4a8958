"""Lots for whatever is made up rather than rolled for: a map, a name, a bot's whim."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from math import floor
from random import Random
from typing import TypeVar

_T = TypeVar("_T")


class Lots:
    """A stream of choices that is the same on every Python, and tells nothing of its key.

    Streams with different keys are independent, so one may be public and another secret.
    """

    def __init__(self, *key: str | int) -> None:
        digest = blake2b("\0".join(map(str, key)).encode(errors="surrogatepass"), digest_size=16)
        # Of Random's methods, only this one is promised never to change.
        self._next = Random(int.from_bytes(digest.digest())).random

    def below(self, count: int) -> int:
        return floor(self._next() * count)

    def pick(self, options: Sequence[_T]) -> _T:
        return options[floor(self._next() * len(options))]

    def picks(self, options: Sequence[_T]) -> Iterator[_T]:
        """One `pick` after another, each made only when it is asked for."""
        draw, count = self._next, len(options)
        while True:
            yield options[floor(draw() * count)]

    def shuffled(self, items: Iterable[_T]) -> list[_T]:
        return sorted(items, key=lambda _: self._next())
