"""The answer to a question: the best plan, and what to compare it with."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from arcani.analysis.planner.advice import advice_from, to_the_letter
from arcani.analysis.planner.course import Course, follow
from arcani.analysis.planner.model import Move, TurnModel
from arcani.analysis.planner.question import Goal, Question
from arcani.analysis.planner.search import Search
from arcani.analysis.planner.size import check_size
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Health, Rank

PLAIN_ATTACK = {Goal.KILL: Move.ASSASSINATE, Goal.STOP: Move.POISON}


@dataclass(frozen=True, eq=False)
class Plan:
    """What `best_plan` finds. Each course has a `chance`, and expected `gold` and `losses`."""

    question: Question
    """The target, agents, turns and so on that were asked about."""
    best: Course
    """The plan itself. Its `decisions` hold the orders for all that can happen."""
    words_alone: Course
    """Keeping to one move for each agent, turn and health, whoever is lost."""
    attacking: Course
    """Every agent assassinating on every turn, or poisoning if the goal is to stop."""
    _search: Search = field(repr=False)

    def chances_by_turns(self) -> list[Fraction]:
        """The best chance with one turn, with two, and so on. Each has a plan of its own."""
        return [self._search.chance(turns) for turns in range(1, self.question.turns + 1)]


def plan_for(question: Question) -> Plan:
    model = TurnModel(question)
    check_size(model)
    search = Search(model)
    best = follow(model, search.orders)
    words_alone = follow(model, to_the_letter(advice_from(best.decisions)))
    all_in = [PLAIN_ATTACK[question.goal]] * len(question.agents)
    attacking = follow(model, lambda turn, health, agents: all_in)
    return Plan(question, best, words_alone, attacking, search)


def best_plan(
    rules: Rules,
    target: str,
    agents: Iterable[int],
    turns: int,
    *,
    health: str = "good",
    goal: str = "kill",
    guard: int = 0,
    counter: int = 0,
    training: bool = True,
) -> Plan:
    """The best that agents of these levels can do against a target of this rank.

    `goal` is `kill`, or `stop` to keep him from acting on every one of the turns. `guard` and
    `counter` are the levels of the defences supposed. Of plans with the same chance, this is the
    cheapest, and then the one that loses the fewest agents. Too large a question is Refused.
    """
    rank, state, aim = Rank.parse(target), Health.parse(health), Goal.parse(goal)
    asked = Question(rules, rank, tuple(agents), turns, state, aim, guard, counter, training)
    return plan_for(asked)
