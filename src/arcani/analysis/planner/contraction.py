"""The value of every set of orders that a team can be given, by tensor contraction.

A value is any whole number that can be averaged, such as the weight of failure. Next turn's values
form a table, or tensor, with an axis for each agent: he is lost, or lives on at some level. Agents
are lost independently, so the table can be averaged over one axis at a time. That is a contraction,
and it costs far less than averaging the whole table again for each set of orders.

`look_ahead` averages over what befalls the agents, and `weigh` over what befalls the target.
A table is a flat list in which the first axis changes fastest.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, product
from operator import add, mul
from typing import TypeAlias

from arcani.analysis.planner.model import Agent, AgentOption, Attacks, Team, TurnModel
from arcani.intrigue.terms import Health

Menus: TypeAlias = Sequence[Sequence[AgentOption]]
"""The options that each agent of a team chooses from."""

Column: TypeAlias = list[int]
"""A value for each set of orders, which is a row. The first agent's option changes fastest."""

Slices: TypeAlias = dict[AgentOption, list[int]]
"""For each of one agent's options, the table that is left if he takes it."""


def look_ahead(
    model: TurnModel,
    team: Team,
    later: Callable[[Team], Sequence[int]],
    prune: Callable[[Slices], Slices] = lambda slices: slices,
) -> tuple[Menus, list[Column]]:
    """The options that `prune` leaves, and for each outlook next turn's expected value.

    `later` gives a team's value next turn, for each outlook.
    """
    table = _next_turns_table(model, team, later)
    menus = []
    for agent in team:
        slices = prune(contract(model, agent, table))
        menus.append(list(slices))
        # His options become the last axis, which leaves the next agent's axis first.
        table = list(chain.from_iterable(slices.values()))
    return menus, _split_first_axis(table, len(model.outlooks))


def _next_turns_table(
    model: TurnModel, team: Team, later: Callable[[Team], Sequence[int]]
) -> list[int]:
    """It has an axis for each agent's next state, and a last one for the outlook."""
    axes = [model.next_states[agent] for agent in reversed(team)]  # `product` varies the last first
    values = [later(tuple(sorted(filter(None, states)))) for states in product(*axes)]
    return list(chain.from_iterable(zip(*values, strict=True)))


def contract(model: TurnModel, agent: Agent, table: list[int]) -> Slices:
    """Average away the first axis, which is this agent's next state, for each of his options."""
    states = model.next_states[agent]
    given = dict(zip(states, _split_first_axis(table, len(states)), strict=True))
    slices = {}
    for option in model.options[agent].values():
        slices[option] = given[option.becomes]
        if option.attack:
            lost, kept = option.attack.lost, model.loss_total - option.attack.lost
            pairs = zip(given[None], given[option.becomes], strict=True)
            slices[option] = [lost * without + kept * with_him for without, with_him in pairs]
    return slices


def _split_first_axis(table: list[int], length: int) -> list[list[int]]:
    return [table[i::length] for i in range(length)]


def weigh(model: TurnModel, menus: Menus, ahead: Sequence[Column]) -> list[Iterable[int]]:
    """For each health now, each row's value, summed over the ways in which the target survives."""
    rows: list[Attacks] = [()]
    for menu in menus:
        his = [(option.attack,) if option.attack else () for option in menu]
        rows = [others + attack for attack in his for others in rows]
    weights = zip(*map(model.survival_weights, rows), strict=True)
    sums: dict[Health, Iterable[int]] = {}
    for (opening, _, outlook), column in zip(model.survivals, weights, strict=True):
        values = map(mul, column, ahead[model.outlooks.index(outlook)])
        sums[opening] = map(add, sums[opening], values) if opening in sums else values
    return list(sums.values())


def options_in(row: int, menus: Menus) -> list[AgentOption]:
    """The set of orders that a row stands for."""
    chosen = []
    for menu in menus:
        row, choice = divmod(row, len(menu))
        chosen.append(menu[choice])
    return chosen
