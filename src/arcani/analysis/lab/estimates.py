"""Figures with 95% confidence intervals.

The game is the unit of sampling: what happens within one is not independent, so a hundred orders
in one game are weaker evidence than one order in each of a hundred.
"""

from collections.abc import Sequence
from math import ceil, floor, fsum, sqrt
from statistics import NormalDist, median
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_FIRST_T = (12.706, 4.303, 3.182)
_FEWEST_FOR_A_MEDIAN = 6

Sample = Sequence[tuple[float, float]]
"""For each game, an amount and what it is out of."""


class Estimate(NamedTuple):
    """There is no interval where the games are too few to give one."""

    value: float
    low: float | None = None
    high: float | None = None


def ratio(sample: Sample) -> Estimate | None:
    """All the amounts over all they are out of, which cannot be negative. None for 0 out of 0."""
    if (found := _linearised(sample)) is None:
        return None
    value, low, high = _around(*found)
    return Estimate(value, None if low is None else max(low, 0), high)


def share(sample: Sample) -> Estimate | None:
    """A ratio from 0 to 1, with Wilson's interval for as many trials as the games are worth."""
    if (found := _linearised(sample)) is None:
        return None
    value, errors = found
    trials = fsum(out_of for _, out_of in sample)
    if variance := fsum(error * error for error in errors):
        trials = min(trials, value * (1 - value) / variance)
    else:
        trials = sum(out_of > 0 for _, out_of in sample)
    pull = _Z * _Z / trials
    centre = (value + pull / 2) / (1 + pull)
    half = sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull)
    return Estimate(value, max(centre - half, 0), min(centre + half, 1))


def difference(first: Sample, second: Sample) -> Estimate | None:
    """The second ratio less the first, seed by seed, so that luck common to both cancels."""
    before, after = _linearised(first), _linearised(second)
    if before is None or after is None:
        return None
    errors = [b - a for a, b in zip(before[1], after[1], strict=True)]
    return _around(after[0] - before[0], errors)


def middle(values: Sequence[float]) -> Estimate:
    """The median, between the two ranks that hold the true one 19 times in 20."""
    ranked, count = sorted(values), len(values)
    if count < _FEWEST_FOR_A_MEDIAN:
        return Estimate(median(ranked))
    spread = _Z * sqrt(count) / 2
    low, high = max(floor(count / 2 - spread), 1), min(ceil(count / 2 + spread) + 1, count)
    return Estimate(median(ranked), ranked[low - 1], ranked[high - 1])


def _linearised(sample: Sample) -> tuple[float, list[float]] | None:
    """The ratio, and how far each game pulls it."""
    if not (total := fsum(out_of for _, out_of in sample)):
        return None
    value = fsum(amount for amount, _ in sample) / total
    return value, [(amount - value * out_of) / total for amount, out_of in sample]


def _around(value: float, errors: Sequence[float]) -> Estimate:
    if (games := len(errors)) < 2:
        return Estimate(value)
    half = _t(games - 1) * sqrt(fsum(error * error for error in errors) * games / (games - 1))
    return Estimate(value, value - half, value + half)


def _t(freedom: int) -> float:
    """Student's 97.5th percentile. From 4 degrees of freedom on, its series is within 0.3%."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    z = _Z
    first, second = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3
