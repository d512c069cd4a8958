"""How often one client may ask."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

_CLIENTS_REMEMBERED = 10_000


class Rate(NamedTuple):
    per_second: float
    burst: int


class Rates(NamedTuple):
    """The rate limits. Each link has its own, so players who share an address do not share one."""

    link: Rate = Rate(30, 600)
    address: Rate = Rate(300, 6_000)
    """For requests with no valid link: enough for 200 people to load a page through one proxy."""


class Limiter:
    """A token bucket for each of the most recent clients."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def admits(self, client: Hashable) -> bool:
        """Count a request by this client, and return whether it is within the limit."""
        now = self._clock()
        left, then = self._buckets.pop(client, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.per_second)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _CLIENTS_REMEMBERED:
            self._buckets.popitem(last=False)
        return left >= 1
