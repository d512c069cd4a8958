"""What an agent can do on a turn, with the engine's own chances as whole-number weights."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import combinations, pairwise
from math import lcm
from typing import NamedTuple, TypeAlias

from arcani.analysis.planner.question import Goal, Question
from arcani.hexes import Hex
from arcani.intrigue.healing import MENDS_TO, SEVERITY
from arcani.intrigue.orders.assassinate import Assassinate, assassination_odds
from arcani.intrigue.orders.mission import escape_chance
from arcani.intrigue.orders.poison import DOSES, Poison, after_dose, dose_chances, poison_odds
from arcani.intrigue.orders.train import Train, can_train
from arcani.intrigue.terms import Health, Name, Rank
from arcani.intrigue.world import Character


class Move(StrEnum):
    """Where two are equally good, the planner takes the earlier."""

    ASSASSINATE = "assassinate"
    POISON = "poison"
    WAIT = "wait"
    TRAIN = "train"


class Agent(NamedTuple):
    level: int
    may_train: bool


@dataclass(frozen=True, slots=True, eq=False)
class Attack:
    """I19. What it does to the target and what it risks are separate rolls."""

    kills: Mapping[Health, int]
    """Out of `Deeds.luck`, by the target's health."""
    doses: Mapping[Health, int]
    """Out of `Deeds.luck`, by the dose."""
    lost: int
    """Out of `Deeds.risk`: the agent is cornered and killed."""


Attacks: TypeAlias = tuple[Attack, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Deed:
    move: Move
    fee: int
    attack: Attack | None
    then: Agent
    """What he is next turn, if he lives."""

    @property
    def lost(self) -> int:
        return self.attack.lost if self.attack else 0


class Case(NamedTuple):
    """One way for the target to live through a turn."""

    opening: Health
    wound: Health | None
    """His health after the turn's doses, or None if he has had none."""
    outlook: Health | None


class _Chances(NamedTuple):
    kills: Mapping[Health, Fraction]
    doses: Mapping[Health, Fraction]
    lost: Fraction


class Deeds:
    """Every deed that one question can call for, and what they do together."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.healths = _healths(question.health)
        self.outlooks = (*self.healths, None) if question.goal is Goal.STOP else self.healths
        """What can follow a turn that the target lives through. None is that he has acted."""
        self.cases = [
            Case(health, wound, self._outlook(health, wound))
            for health in self.healths
            for wound in (None, *dict.fromkeys(after_dose(health, dose) for dose in DOSES))
        ]
        places = {(health, wound): place for place, (health, wound, _) in enumerate(self.cases)}
        self._after = [
            {dose: places[health, after_dose(wound or health, dose)] for dose in DOSES}
            for health, wound, _ in self.cases
        ]

        levels = sorted({level for start in question.agents for level in self._career(start)})
        chances = {level: self._chances(level) for level in levels}
        each = [one for by_move in chances.values() for one in by_move.values()]
        self.luck = lcm(
            *(p.denominator for c in each for p in (*c.kills.values(), *c.doses.values()))
        )
        self.risk = lcm(*(c.lost.denominator for c in each))
        self.certain: int = (self.luck * self.risk) ** len(question.agents)
        """The weight of all that can happen in one turn."""

        # If no level is worse than the one below it, putting off training cannot raise the
        # chance. Waiting then ends an agent's training, which leaves far fewer plans to weigh.
        self._may_put_off = not all(
            _no_worse(chances[low][move], chances[high][move])
            for low, high in pairwise(levels)
            for move in chances[low]
        )
        self._open = dict(pair for level in levels for pair in self._deeds(level, chances[level]))
        self._futures = {
            agent: [None, *dict.fromkeys(deed.then for deed in deeds.values())]
            for agent, deeds in self._open.items()
        }
        self.dearest = max(deed.fee for deeds in self._open.values() for deed in deeds.values())
        self._fates = {Attacks(): [0 if wound else self.certain for _, wound, _ in self.cases]}

    def __getitem__(self, agent: Agent) -> Mapping[Move, Deed]:
        return self._open[agent]

    @property
    def agents(self) -> tuple[Agent, ...]:
        """As they are on the first turn."""
        return tuple(map(self.recruit, self.question.agents))

    def recruit(self, level: int) -> Agent:
        return Agent(level, self.question.training and can_train(self.question.rules, level))

    def futures(self, agent: Agent) -> Sequence[Agent | None]:
        """All that he can be next turn. None is lost."""
        return self._futures[agent]

    def fate(self, attacks: Attacks) -> Sequence[int]:
        """The weight of each case; the rest is the target's death. Multiplied by the weight of
        each attacker's own fate, it is out of `certain`."""
        if (fate := self._fates.get(attacks)) is None:
            last, fate = attacks[-1], [0] * len(self.cases)
            harmless = self.luck - sum(last.doses.values())
            for case, weight in enumerate(self.fate(attacks[:-1])):
                if weight := weight // (self.luck * self.risk):
                    # I38. An assassin meets the health that the turn opened with, and doses add.
                    fate[case] += weight * (harmless - last.kills.get(self.cases[case].opening, 0))
                    for dose, share in last.doses.items():
                        fate[self._after[case][dose]] += weight * share
            self._fates[attacks] = fate
        return fate

    def is_held(self, health: Health) -> bool:
        """Whether his wounds alone meet the goal for this turn. I6: the Critical take no order."""
        return self.question.goal is Goal.STOP and health is Health.CRITICAL

    def miss(self, deed: Deed, health: Health) -> int:
        """Out of `luck`, the weight of this deed's not meeting the goal for this turn."""
        if not deed.attack:
            return self.luck
        stops = sum(deed.attack.doses.values()) if self.question.goal is Goal.STOP else 0
        return self.luck - deed.attack.kills.get(health, 0) - stops

    def _outlook(self, health: Health, wound: Health | None) -> Health | None:
        if wound:
            return wound  # I21: any dose stops his order. I40: and he does not heal.
        if self.question.goal is Goal.STOP and not self.is_held(health):
            return None
        return MENDS_TO.get(health, health)

    def _career(self, level: int) -> Iterator[int]:
        yield level
        while self.recruit(level).may_train:
            level += 1
            yield level

    def _chances(self, level: int) -> dict[Move, _Chances]:
        asked = self.question
        rules, target, defences = asked.rules, asked.target, (asked.guard, asked.counter)
        caught = 1 - escape_chance(rules, level).value
        blade = {h: assassination_odds(rules, level, target, h, *defences) for h in self.healths}
        poison = poison_odds(rules, level, target, *defences)
        return {
            Move.ASSASSINATE: _Chances(
                {health: odds["success"].value for health, odds in blade.items()},
                {},
                blade[asked.health]["cornered"].value * caught,  # I16: whatever his health
            ),
            Move.POISON: _Chances(
                {},
                {dose: poison["success"].value * p for dose, p in dose_chances(rules).items()},
                poison["cornered"].value * caught,
            ),
        }

    def _deeds(
        self, level: int, chances: Mapping[Move, _Chances]
    ) -> Iterator[tuple[Agent, dict[Move, Deed]]]:
        rules, recruit, veteran = self.question.rules, self.recruit(level), Agent(level, False)
        him = Character(Name("", ""), Rank.AGENT, "", Hex(1, 1), level)
        attacks = {
            move: Deed(move, order.fee(him, rules), self._attack(chances[move]), veteran)
            for move, order in ((Move.ASSASSINATE, Assassinate), (Move.POISON, Poison))
        }
        yield veteran, {**attacks, Move.WAIT: Deed(Move.WAIT, 0, None, veteran)}
        if recruit.may_train:
            wait = Deed(Move.WAIT, 0, None, recruit if self._may_put_off else veteran)
            train = Deed(Move.TRAIN, Train.fee(him, rules), None, self.recruit(level + 1))
            yield recruit, {**attacks, Move.WAIT: wait, Move.TRAIN: train}

    def _attack(self, chances: _Chances) -> Attack:
        return Attack(
            {health: int(chance * self.luck) for health, chance in chances.kills.items()},
            {dose: int(chance * self.luck) for dose, chance in chances.doses.items()},
            int(chances.lost * self.risk),
        )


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
