"""The answer to a question: the best plan, and what to compare it with."""

from collections.abc import Iterable
from fractions import Fraction

from arcani.analysis.planner.advice import advice_from, to_the_letter
from arcani.analysis.planner.course import follow
from arcani.analysis.planner.deeds import Deeds, Move
from arcani.analysis.planner.question import Goal, Question
from arcani.analysis.planner.search import Search
from arcani.analysis.planner.size import check_size
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Health, Rank

PLAIN_ATTACK = {Goal.KILL: Move.ASSASSINATE, Goal.STOP: Move.POISON}


class Plan:
    """`best`, `simple` and `attacking` each have a `chance`, and expected `gold` and `losses`."""

    def __init__(self, question: Question) -> None:
        deeds = Deeds(question)
        check_size(deeds)
        self._search = Search(deeds)
        self.question = question
        self.best = follow(deeds, self._search.orders)
        """The plan itself. Its `decisions` hold the orders for all that can happen."""
        opening = zip(deeds.agents, self.best.decisions[0].moves, strict=True)
        self.first_fees = sum(deeds[agent][move].fee for agent, move in opening)
        self.advice = advice_from(self.best.decisions, deeds.healths)
        self.simple = follow(deeds, to_the_letter(self.advice))
        """Keeping to the advice, whoever is lost."""
        all_in = [PLAIN_ATTACK[question.goal]] * len(question.agents)
        self.attacking = follow(deeds, lambda turn, health, agents: all_in)
        """Every agent assassinating on every turn, or poisoning if the goal is to stop."""

    def chances_by_turns(self) -> list[Fraction]:
        """The best chance with one turn, with two, and so on. Each has a plan of its own."""
        return [self._search.chance(turns) for turns in range(1, self.question.turns + 1)]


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
    return Plan(Question(rules, rank, tuple(agents), turns, state, aim, guard, counter, training))
