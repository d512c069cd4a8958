"""Exact odds beside the dice libraries icepool and dyce, which must give the same fractions.

The fixed plan is 6 agents over 10 turns against a King. The two best always assassinate, and the
rest poison until he is Serious. Doses, healing and lost agents count. Each peer runs it as a
Markov chain on whole numbers, and is handed each agent's chances for nothing. As in Arcani, each
state's step is made once, harm and losses are summed apart, and teams that begin alike share those
sums. Arcani works the chances out from the rules, and also gives the gold, the losses and every
position on the way.

No run remembers anything from the one before. The three take turns, and each one's least CPU time
counts.
"""

import gc
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from math import lcm
from time import process_time
from typing import Any, NamedTuple, TypeAlias

import icepool
from dyce import H
from dyce.h import aggregate_weighted

from arcani.analysis.planner.course import follow
from arcani.analysis.planner.model import Move, TurnModel
from arcani.analysis.planner.question import Question
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue import Health, Rank, assassination_odds
from arcani.intrigue.healing import SEVERITY
from arcani.intrigue.orders.mission import escape_chance
from arcani.intrigue.orders.poison import DOSES, dose_chances, poison_odds
from benchmarks.report import report

ROUNDS = 9
INTRIGUE = intrigue_rules()

AGENTS, TURNS = (8, 6, 5, 3, 2, 1), 10
HEALTHS = (Health.GOOD, *DOSES)
TEAMS = 1 << len(AGENTS)
KILL = 100
DEAD = len(HEALTHS) * TEAMS
"""A peer's state is the target's wounds times TEAMS, plus a bit for each living agent."""


def fixed_move(agent: int, health: Health) -> Move:
    strikes = agent < 2 or SEVERITY[health] >= SEVERITY[Health.SERIOUS]
    return Move.ASSASSINATE if strikes else Move.POISON


def plan_by_arcani() -> Fraction:
    for remembering in (assassination_odds, poison_odds, escape_chance):
        remembering.cache_clear()
    moves = {health: [fixed_move(i, health) for i in range(len(AGENTS))] for health in HEALTHS}
    model = TurnModel(Question(INTRIGUE, Rank.KING, AGENTS, TURNS, training=False))
    return follow(model, lambda turn, health, agents: moves[health]).chance


Faces: TypeAlias = tuple[tuple[int, int], ...]
"""Each face of a die, and its weight."""


class AgentDice(NamedTuple):
    harm: Faces
    lives: Faces


def agent_dice(agent: int, health: Health) -> AgentDice:
    level = AGENTS[agent]
    if fixed_move(agent, health) is Move.POISON:
        odds = poison_odds(INTRIGUE, level, Rank.KING)
        harms = {SEVERITY[dose]: share for dose, share in dose_chances(INTRIGUE).items()}
    else:
        odds, harms = assassination_odds(INTRIGUE, level, Rank.KING, health), {KILL: Fraction(1)}
    success = odds["success"].value
    lost = odds["cornered"].value * (1 - escape_chance(INTRIGUE, level).value)
    return AgentDice(
        _weights({0: 1 - success, **{harm: success * share for harm, share in harms.items()}}),
        _weights({0: lost, 1 << agent: 1 - lost}),
    )


def _weights(chances: Mapping[int, Fraction]) -> Faces:
    whole = lcm(*(chance.denominator for chance in chances.values()))
    return tuple((face, int(chance * whole)) for face, chance in chances.items())


GIVEN = [[agent_dice(agent, health) for agent in range(len(AGENTS))] for health in HEALTHS]


def _chain(die: Callable[[dict[int, int]], Any], apply: Callable[..., Any]) -> Callable[[int], Any]:
    """The step from each state, as one peer's die."""

    @cache
    def total(dice: tuple[Faces, ...]) -> Any:
        if len(dice) > 1:
            return total(dice[:-1]) + total(dice[-1:])
        return die(dict(dice[0]) if dice else {0: 1})

    @cache
    def step(state: int) -> Any:
        if state == DEAD:
            return DEAD
        wounds, team = divmod(state, TEAMS)
        living = [his for agent, his in enumerate(GIVEN[wounds]) if team >> agent & 1]
        harm = total(tuple(his.harm for his in reversed(living)))  # the poisoners first
        lives = total(tuple(his.lives for his in living))

        def after(harm: int) -> int:
            if harm >= KILL:
                return DEAD
            return TEAMS * (min(3, wounds + harm) if harm else max(0, wounds - 1))

        return apply(apply(harm, after) + lives, lambda state: min(state, DEAD))

    return step


def plan_by_icepool() -> Fraction:
    step = _chain(icepool.Die, partial(icepool.Die.map, star=False))
    end = icepool.Die([TEAMS - 1]).map(step, repeat=TURNS, star=False)
    return Fraction(end.probability(DEAD))


def plan_by_dyce() -> Fraction:
    step, states = _chain(H, H.apply), H({TEAMS - 1: 1})
    for _ in range(TURNS):
        states = aggregate_weighted((step(state), count) for state, count in states.items())
    return Fraction(states[DEAD], states.total)


def main() -> None:
    ways = {"arcani": plan_by_arcani, "icepool": plan_by_icepool, "dyce": plan_by_dyce}
    seconds, answers = dict.fromkeys(ways, float("inf")), set()
    for _ in range(ROUNDS):
        for name, way in ways.items():
            gc.collect()
            start = process_time()
            answers.add(way())
            seconds[name] = min(seconds[name], process_time() - start)
    if len(answers) > 1:
        raise SystemExit("The answers differ.")
    print(", ".join(f"{name} {least * 1000:.2f} ms" for name, least in seconds.items()))
    ratio = min(seconds["icepool"], seconds["dyce"]) / seconds["arcani"]
    figure = f"{ratio:.2f} times the faster peer's speed"
    report("A fixed plan, 6 agents over 10 turns", figure, "at least 1", ratio >= 1)


if __name__ == "__main__":
    main()
