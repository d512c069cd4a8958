"""A plan boiled down to what a player can remember: each agent's move by turn and health."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from arcani.analysis.planner.course import Agents, Decision, Policy
from arcani.analysis.planner.model import Move
from arcani.intrigue.terms import Health

Advice: TypeAlias = Sequence[Sequence[Mapping[Health, Move]]]
"""For each turn and each agent, his move against every health that he can meet then."""


def advice_from(decisions: Iterable[Decision]) -> Advice:
    """Each agent's move is the one he makes in the likeliest position that he is alive in."""
    turns: dict[int, list[dict[Health, Move]]] = {}
    for decision in sorted(decisions, key=lambda d: (d.turn, -d.chance)):
        rules = turns.setdefault(decision.turn, [{} for _ in decision.agents])
        for rule, agent, move in zip(rules, decision.agents, decision.moves, strict=True):
            if agent:
                rule.setdefault(decision.health, move)
    return list(turns.values())


def to_the_letter(advice: Advice) -> Policy:
    """Do what the advice says whoever is lost, and wait where it says nothing that can be done."""

    def orders(turn: int, health: Health, agents: Agents) -> list[Move]:
        if turn > len(advice):
            return [Move.WAIT] * len(agents)
        moves = [rule.get(health, Move.WAIT) for rule in advice[turn - 1]]
        return [
            Move.WAIT if move is Move.TRAIN and not (agent and agent.may_train) else move
            for agent, move in zip(agents, moves, strict=True)
        ]

    return orders
