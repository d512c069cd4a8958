"""What a plan comes to: its exact chance, cost and losses, and each decision on the way."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple, TypeAlias

from arcani.analysis.planner.model import Agent, Attacks, Move, TurnModel
from arcani.analysis.planner.question import Goal
from arcani.intrigue.terms import Health

Agents: TypeAlias = tuple[Agent | None, ...]
"""In the order of the question, with None for each who is lost."""

Policy: TypeAlias = Callable[[int, Health, Agents], Sequence[Move]]
"""A move for each agent, from what the attacker knows: the turn, counted from 1, the target's
health as he sees it (I9), and his own agents' fates (I24)."""

_Position: TypeAlias = tuple[Health, Agents]


@dataclass(frozen=True, slots=True)
class Decision:
    """A position that a plan can come to, how likely that is, and the orders to give there."""

    turn: int
    health: Health
    agents: Agents
    """Each has a `level` and `may_train`, or is None once lost."""
    chance: Fraction
    moves: tuple[Move, ...]
    """One for each agent: `assassinate`, `poison`, `wait` or `train`."""
    fees: int


@dataclass(frozen=True, slots=True)
class Course:
    """`gold` and `losses` are expected values. Orders end once the goal is met or missed."""

    so_far: tuple[Fraction, ...]
    """The chance that the goal would be met, if each turn were the last."""
    gold: Fraction
    losses: Fraction
    decisions: tuple[Decision, ...]

    @property
    def chance(self) -> Fraction:
        """That of meeting the goal."""
        return self.so_far[-1]


def follow(model: TurnModel, policy: Policy) -> Course:
    """Carry every position forward a turn at a time, with its weight."""
    play = cache(partial(_play, model))
    positions: dict[_Position, int] = {(model.question.health, model.agents): 1}
    total, acted = 1, 0
    gold = losses = Fraction(0)
    so_far, decisions = [], []
    for turn in range(1, model.question.turns + 1):
        reached: dict[_Position, int] = defaultdict(int)
        fees = lost = 0
        acted *= model.turn_total
        for (health, agents), weight in positions.items():
            moves = tuple(policy(turn, health, agents))
            played, chance = play(health, agents, moves), Fraction(weight, total)
            decisions.append(Decision(turn, health, agents, chance, moves, played.fees))
            fees += weight * played.fees
            lost += weight * played.lost
            acted += weight * played.acted
            for position, share in played.positions:
                reached[position] += weight * share
        gold += Fraction(fees, total)
        losses += Fraction(lost, total * model.loss_total)
        positions, total = reached, total * model.turn_total
        failed = sum(positions.values()) if model.question.goal is Goal.KILL else acted
        so_far.append(1 - Fraction(failed, total))
    return Course(tuple(so_far), gold, losses, tuple(decisions))


class _Played(NamedTuple):
    """One turn's orders from one position. All but the fees are weights."""

    fees: int
    lost: int
    acted: int
    positions: list[tuple[_Position, int]]


def _play(model: TurnModel, health: Health, agents: Agents, moves: Sequence[Move]) -> _Played:
    fees = lost = acted = 0
    attacks: Attacks = ()
    teams: list[tuple[Agents, int]] = [((), 1)]
    for agent, move in zip(agents, moves, strict=True):
        states = [(agent, 1)]
        if agent:
            option = model.options[agent][move]
            fees, states = fees + option.fee, [(option.becomes, 1)]
            if attack := option.attack:
                attacks, lost = (*attacks, attack), lost + attack.lost
                states = [(option.becomes, model.loss_total - attack.lost), (None, attack.lost)]
        teams = [((*team, state), w * part) for team, w in teams for state, part in states if part]
    positions = []
    for survival, weight in zip(model.survivals, model.survival_weights(attacks), strict=True):
        if weight and survival.opening is health:
            if survival.outlook:
                positions += [((survival.outlook, team), weight * share) for team, share in teams]
            else:
                acted += weight * model.loss_total ** len(attacks)
    return _Played(fees, lost, acted, positions)
