"""Weighing all of a team's sets of orders at once, as columns with a row for each set.

A value is anything that can be averaged, given as a whole-number weight: the chance of failure,
say. Agents differ only by level, so a team is sorted.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, product
from operator import add, mul
from typing import TypeAlias

from arcani.analysis.planner.deeds import Agent, Attacks, Deed, Deeds
from arcani.intrigue.terms import Health

Team: TypeAlias = tuple[Agent, ...]
"""The living agents, sorted."""

Column: TypeAlias = list[int]
"""A number for each set of orders. The first agent's deed changes fastest."""

Options: TypeAlias = Sequence[Sequence[Deed]]
"""The deeds that each agent chooses from."""

Sieve: TypeAlias = Callable[[dict[Deed, Column]], dict[Deed, Column]]


def look_ahead(
    deeds: Deeds, team: Team, later: Callable[[Team], Sequence[int]], sieve: Sieve | None = None
) -> tuple[Options, Mapping[Health | None, Column]]:
    """For each outlook, next turn's value, weighted by which of the attackers are lost.

    `later` gives a team's value next turn for each outlook. `sieve` may drop some of an agent's
    deeds, on seeing what each leads to; the options that come back are those it left.
    """
    futures = [deeds.futures(agent) for agent in team]
    values = [later(tuple(sorted(filter(None, left)))) for left in product(*reversed(futures))]
    table = list(chain.from_iterable(zip(*values, strict=True)))
    options = []
    # Each pass takes one agent's futures off the fast end of the table, and puts his deeds on
    # the slow end. After the last, the outlook is at the fast end.
    for agent, his in zip(team, futures, strict=True):
        given = {future: table[i :: len(his)] for i, future in enumerate(his)}
        blocks = {}
        for deed in deeds[agent].values():
            blocks[deed] = given[deed.then]
            if deed.attack:
                lost, kept = deed.attack.lost, deeds.risk - deed.attack.lost
                pairs = zip(given[None], given[deed.then], strict=True)
                blocks[deed] = [lost * without + kept * with_him for without, with_him in pairs]
        blocks = sieve(blocks) if sieve else blocks
        options.append(list(blocks))
        table = list(chain.from_iterable(blocks.values()))
    outlooks = deeds.outlooks
    return options, {outlook: table[i :: len(outlooks)] for i, outlook in enumerate(outlooks)}


def weigh(deeds: Deeds, options: Options, ahead: Mapping[Health | None, Column]) -> list[Column]:
    """For each health now, the value of all the ways in which the target lives through the turn."""
    attacks: list[Attacks] = [()]
    for his in options:
        blows = [(deed.attack,) if deed.attack else () for deed in his]
        attacks = [others + blow for blow in blows for others in attacks]
    sums: dict[Health, Iterable[int]] = {}
    for case, weights in zip(deeds.cases, zip(*map(deeds.fate, attacks), strict=True), strict=True):
        values = map(mul, weights, ahead[case.outlook])
        sums[case.opening] = map(add, sums[case.opening], values) if case.wound else values
    return list(map(list, sums.values()))


def deeds_in(row: int, options: Options) -> list[Deed]:
    chosen = []
    for his in options:
        row, choice = divmod(row, len(his))
        chosen.append(his[choice])
    return chosen
