"""A chain of Skirmish checks: its exact chance, and the best way to spend points on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import lcm, prod
from typing import NamedTuple

from arcani.errors import Refused
from arcani.skirmish.attempts import Attempt, skills_used
from arcani.skirmish.experience import learn, why_not
from arcani.skirmish.figures import Figure
from arcani.skirmish.odds import figure_chance
from arcani.skirmish.rules import Rules

MOST_LINKS = 12
MOST_TRIES = 20
MOST_SPENDINGS = 5_000


class Link(NamedTuple):
    """One action of a chain. Without `tries` of its own it draws on the chain's retries."""

    attempt: Attempt
    tries: int | None = None


@dataclass(frozen=True)
class Chain:
    """Actions that must all succeed, in order. `retries` are shared, and spent as he needs them."""

    links: Sequence[Link]
    retries: int = 0

    def __post_init__(self) -> None:
        if not 1 <= len(self.links) <= MOST_LINKS:
            raise Refused(f"A chain has from 1 to {MOST_LINKS} actions, not {len(self.links)}.")
        if not 0 <= self.retries <= MOST_TRIES:
            raise Refused(f"A chain has from 0 to {MOST_TRIES} retries, not {self.retries}.")
        for link in self.links:
            if link.tries is not None and not 1 <= link.tries <= MOST_TRIES:
                raise Refused(f"An action has from 1 to {MOST_TRIES} tries, not {link.tries}.")

    def chance(self, tries: Sequence[Fraction]) -> Fraction:
        """The chance of getting past the first links, given the chance of one try at each."""
        pairs = list(zip(self.links, tries, strict=False))
        alone = prod(1 - (1 - chance) ** link.tries for link, chance in pairs if link.tries)
        sharing = [chance for link, chance in pairs if not link.tries]
        return alone * _with_retries(sharing, self.retries)


class Prospect(NamedTuple):
    """How a figure fares on a chain, with these levels `bought` first."""

    figure: Figure
    bought: Mapping[str, int]
    tries: list[Fraction]
    """The chance of one try at each link."""
    progress: list[Fraction]
    """The chance of getting past each link, and all before it."""

    @property
    def chance(self) -> Fraction:
        return self.progress[-1]


def chain_prospect(figure: Figure, chain: Chain, rules: Rules) -> Prospect:
    tries = [figure_chance(figure, link.attempt, rules) for link in chain.links]
    progress = [chain.chance(tries[:count]) for count in range(1, len(tries) + 1)]
    return Prospect(figure, {}, tries, progress)


def best_spending(figure: Figure, chain: Chain, rules: Rules, *, new: bool = False) -> Prospect:
    """The legal purchases that give the best chance, and among those the cheapest.

    `new` says that he is still being created, and so may take up any language (S7, S8).
    """
    used = [skills_used(figure, link.attempt, rules) for link in chain.links]
    skills = list(dict.fromkeys(skill for of_link in used for skill in of_link))
    candidates = list(islice(_spendings(figure, skills, rules, new), MOST_SPENDINGS + 1))
    if len(candidates) > MOST_SPENDINGS:
        raise Refused(
            f"There are over {MOST_SPENDINGS:,} ways to spend {figure.points:,} points on "
            f"{len(skills)} skills, which is the limit. Ask about fewer points or fewer actions."
        )
    known: dict[tuple[int, ...], Fraction] = {}

    def one_try(trained: Figure, index: int) -> Fraction:
        key = (index, *map(trained.level, used[index]))
        if key not in known:
            known[key] = figure_chance(trained, chain.links[index].attempt, rules)
        return known[key]

    def merit(trained: Figure) -> tuple[Fraction, int]:
        return chain.chance([one_try(trained, index) for index in range(len(used))]), trained.points

    best = max(candidates, key=merit)
    bought = {skill: more for skill in skills if (more := best.level(skill) - figure.level(skill))}
    return chain_prospect(best, chain, rules)._replace(bought=bought)


def _with_retries(chances: Sequence[Fraction], retries: int) -> Fraction:
    """The chance of passing them all with no more than that many failures along the way.

    Each chance becomes a count of the faces of one large die, because whole numbers are far
    quicker than fractions.
    """
    faces = lcm(*(chance.denominator for chance in chances))
    ways = [1] + [0] * retries  # of getting this far, by the number of failures
    for chance in chances:
        passing, trying = chance.numerator * faces // chance.denominator, 0
        for failures, arriving in enumerate(ways):
            trying = trying * (faces - passing) + arriving
            ways[failures] = trying * passing
    total = sum(count * faces ** (retries - failures) for failures, count in enumerate(ways))
    return Fraction(total, faces ** (len(chances) + retries))


def _spendings(figure: Figure, skills: Sequence[str], rules: Rules, new: bool) -> Iterator[Figure]:
    """The figure after each legal way to spend some or all of his points on these skills."""
    if not skills:
        yield figure
        return
    skill, *rest = skills
    while True:
        yield from _spendings(figure, rest, rules, new)
        if why_not(figure, skill, rules, new=new):
            return
        figure = learn(figure, skill, rules, new=new)
