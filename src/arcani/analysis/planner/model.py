"""One turn as the planner sees it: each agent's options, and what they do to the target.

Chances are the engine's own. Each is kept as a weight, a whole number out of a common total,
because whole numbers are as exact as fractions and far quicker.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise
from math import lcm
from operator import mul
from typing import Any, NamedTuple, TypeAlias

from arcani.analysis.planner.question import Goal, Question
from arcani.intrigue.healing import MENDS_TO, SEVERITY
from arcani.intrigue.orders.assassinate import Assassinate, assassination_odds
from arcani.intrigue.orders.mission import escape_chance
from arcani.intrigue.orders.poison import DOSES, Poison, after_dose, dose_chances, poison_odds
from arcani.intrigue.orders.train import Train, can_train
from arcani.intrigue.terms import Health


class Move(StrEnum):
    """Where two are equally good, the planner takes the earlier."""

    ASSASSINATE = "assassinate"
    POISON = "poison"
    WAIT = "wait"
    TRAIN = "train"


class Agent(NamedTuple):
    level: int
    may_train: bool


Team: TypeAlias = tuple[Agent, ...]
"""The living agents, sorted, so that two who are alike can swap places and make the same team."""


@dataclass(frozen=True, slots=True, eq=False)
class Attack:
    """I19. What it does to the target and what it risks are separate rolls."""

    spares: Sequence[int]
    """Out of `hit_total`: it does not kill. There is one for each of the model's `survivals`."""
    doses: Mapping[Health, int]
    """Out of `hit_total`, by the dose."""
    lost: int
    """Out of `loss_total`: the agent is cornered and killed."""


Attacks: TypeAlias = tuple[Attack, ...]


@dataclass(frozen=True, slots=True, eq=False)
class AgentOption:
    """A move, as one agent would make it."""

    move: Move
    fee: int
    attack: Attack | None
    becomes: Agent
    """What he is next turn, if he lives."""
    misses: Mapping[Health, int]
    """Out of `hit_total`, by the target's health: it does not meet the goal for this turn."""

    @property
    def lost(self) -> int:
        return self.attack.lost if self.attack else 0


class Survival(NamedTuple):
    """One way for the target to live through a turn."""

    opening: Health
    wound: Health | None
    """His health after the turn's doses, or None if he has had none."""
    outlook: Health | None


class _Chances(NamedTuple):
    kills: Mapping[Health, Fraction]
    doses: Mapping[Health, Fraction]
    lost: Fraction


class TurnModel:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.healths = _healths(question.health)
        self.outlooks = (*self.healths, None) if question.goal is Goal.STOP else self.healths
        """How the next turn can open: with the target in some health, or None if he has acted."""
        self.survivals = [
            Survival(health, wound, self._outlook(health, wound))
            for health in self.healths
            for wound in (None, *dict.fromkeys(after_dose(health, dose) for dose in DOSES))
        ]

        levels = sorted({level for start in question.agents for level in self._career(start)})
        chances = {level: self._chances(level) for level in levels}
        each = [one for by_move in chances.values() for one in by_move.values()]
        self.hit_total = lcm(
            *(p.denominator for c in each for p in (*c.kills.values(), *c.doses.values()))
        )
        """The weight of certainty, for what one attack does to the target."""
        self.loss_total = lcm(*(c.lost.denominator for c in each))
        """The same, for whether the attacker is lost."""
        self.turn_total: int = (self.hit_total * self.loss_total) ** len(question.agents)
        """The same, for all that happens in one turn."""

        # If no level is worse than the one below it, putting off training cannot raise the
        # chance. Waiting then ends an agent's training, which leaves far fewer plans to weigh.
        self._may_put_off = not all(
            _no_worse(chances[low][move], chances[high][move])
            for low, high in pairwise(levels)
            for move in chances[low]
        )
        self.options = dict(pair for n in levels for pair in self._options(n, chances[n]))
        self.next_states = {
            agent: [None, *dict.fromkeys(option.becomes for option in options.values())]
            for agent, options in self.options.items()
        }
        """All that each agent can be next turn. None is lost."""
        self.survival_weights = cache(self._survival_weights)
        self._dosed = cache(self._dose_weights)
        place = {(health, wound): i for i, (health, wound, _) in enumerate(self.survivals)}
        self._after_dose = [
            {dose: place[health, after_dose(wound or health, dose)] for dose in DOSES}
            for health, wound, _ in self.survivals
        ]

    @property
    def agents(self) -> tuple[Agent, ...]:
        """As they are on the first turn."""
        return tuple(map(self.recruit, self.question.agents))

    def recruit(self, level: int) -> Agent:
        return Agent(level, self.question.training and can_train(self.question.rules, level))

    def _survival_weights(self, attacks: Attacks) -> Sequence[int]:
        """The weight of each of `survivals`; the rest is the target's death.

        Times the weight of each attacker's being lost or not, it is out of `turn_total`.
        """
        weights: Iterable[int] = self._dosed(tuple([attack for attack in attacks if attack.doses]))
        for attack in attacks:
            if not attack.doses:  # I38: an assassin meets the health that the turn opened with
                weights = map(mul, weights, attack.spares)
        idle = (self.hit_total * self.loss_total) ** (len(self.question.agents) - len(attacks))
        return [weight * idle for weight in weights]

    def _dose_weights(self, poisonings: Attacks) -> Sequence[int]:
        """The weight of each of `survivals` after these alone. I38: doses add."""
        if not poisonings:
            return [0 if wound else 1 for _, wound, _ in self.survivals]
        before, doses = self._dosed(poisonings[:-1]), poisonings[-1].doses
        harmless = self.hit_total - sum(doses.values())
        weights = [weight * harmless for weight in before]
        for weight, places in zip(before, self._after_dose, strict=True):
            for dose, share in doses.items():
                weights[places[dose]] += weight * share
        return weights

    def is_held(self, health: Health | None) -> bool:
        """Whether his wounds alone meet the goal for this turn. I6: the Critical take no order."""
        return self.question.goal is Goal.STOP and health is Health.CRITICAL

    def _outlook(self, health: Health, wound: Health | None) -> Health | None:
        if wound:
            return wound  # I21: any dose stops his order. I40: and he does not heal.
        if self.question.goal is Goal.STOP and not self.is_held(health):
            return None
        return MENDS_TO.get(health, health)

    def _career(self, level: int) -> Iterator[int]:
        """The levels that he can train through."""
        yield level
        while self.recruit(level).may_train:
            level += 1
            yield level

    def _chances(self, level: int) -> dict[Move, _Chances]:
        asked = self.question
        rules, target, defences = asked.rules, asked.target, (asked.guard, asked.counter)
        no_escape = 1 - escape_chance(rules, level).value
        killing = {h: assassination_odds(rules, level, target, h, *defences) for h in self.healths}
        poison = poison_odds(rules, level, target, *defences)
        return {
            Move.ASSASSINATE: _Chances(
                {health: odds["success"].value for health, odds in killing.items()},
                {},
                killing[asked.health]["cornered"].value * no_escape,  # I16: whatever his health
            ),
            Move.POISON: _Chances(
                {},
                {dose: poison["success"].value * p for dose, p in dose_chances(rules).items()},
                poison["cornered"].value * no_escape,
            ),
        }

    def _options(
        self, level: int, chances: Mapping[Move, _Chances]
    ) -> Iterator[tuple[Agent, dict[Move, AgentOption]]]:
        """Those of a veteran at this level, who may not train, and of a recruit, who may."""
        rules, recruit, veteran = self.question.rules, self.recruit(level), Agent(level, False)
        him: Any = veteran  # a fee asks only for his level, and `Character` is slow to import
        attacks = {
            move: self._attack(move, order.fee(him, rules), chances[move], veteran)
            for move, order in ((Move.ASSASSINATE, Assassinate), (Move.POISON, Poison))
        }
        misses = dict.fromkeys(self.healths, self.hit_total)
        yield veteran, {**attacks, Move.WAIT: AgentOption(Move.WAIT, 0, None, veteran, misses)}
        if recruit.may_train:
            wait = AgentOption(
                Move.WAIT, 0, None, recruit if self._may_put_off else veteran, misses
            )
            train = AgentOption(
                Move.TRAIN, Train.fee(him, rules), None, self.recruit(level + 1), misses
            )
            yield recruit, {**attacks, Move.WAIT: wait, Move.TRAIN: train}

    def _attack(self, move: Move, fee: int, chances: _Chances, becomes: Agent) -> AgentOption:
        total = self.hit_total
        spares = {h: total - int(chances.kills.get(h, 0) * total) for h in self.healths}
        doses = {dose: int(chance * total) for dose, chance in chances.doses.items()}
        lost = int(chances.lost * self.loss_total)
        attack = Attack([spares[opening] for opening, _, _ in self.survivals], doses, lost)
        stops = sum(doses.values()) if self.question.goal is Goal.STOP else 0
        return AgentOption(move, fee, attack, becomes, {h: spares[h] - stops for h in self.healths})


def _healths(start: Health) -> tuple[Health, ...]:
    """Every health that the target can open a turn with, from the best."""
    found = {start, *DOSES}
    while mended := {MENDS_TO.get(health, health) for health in found} - found:
        found |= mended
    return tuple(sorted(found, key=lambda health: (SEVERITY[health], health in DOSES)))


def _no_worse(low: _Chances, high: _Chances) -> bool:
    """Whether the higher level is as deadly and as safe, and wounds only ever help either."""
    return (
        high.lost <= low.lost
        and all(high.kills[health] >= low.kills[health] for health in low.kills)
        and all(high.doses[dose] >= low.doses[dose] for dose in low.doses)
        and all(
            kills[better] <= kills[worse]
            for kills in (low.kills, high.kills)
            for better, worse in combinations(kills, 2)
            if SEVERITY[better] < SEVERITY[worse]
        )
    )
