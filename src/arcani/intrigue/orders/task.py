"""I35 and I68. Task: whatever else the club's campaign allows, and the referee's ruling on it."""

from collections.abc import Sequence
from typing import Self

from arcani.chance.odds import Chance, Odds, Origin, percent
from arcani.intrigue.events import Event, Fact
from arcani.intrigue.orders import mission
from arcani.intrigue.orders.shapes import Worded
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.world import Awaited, Character, TaskRuling

_EVERYONE = frozenset(Rank)


class Task(Worded):
    __slots__ = ()
    verb = "task"
    about = "Anything else your club allows, in your own words. Poison can stop it."
    ranks = _EVERYONE - {Rank.AGENT}

    @classmethod
    def ranks_under(cls, rules: Rules) -> frozenset[Rank]:
        return _EVERYONE if rules.tasks else cls.ranks

    @classmethod
    def summary(cls, rules: Rules) -> str:
        if rules.tasks:
            return "Anything else, in your own words. The referee sets its chance."
        return cls.about

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return 0

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        rulings = {(ruling.actor, ruling.task): ruling for ruling in turn.opening.rulings}
        for actor, order in orders:
            if not turn.rules.tasks:
                turn.tell(actor.kingdom, "task", character=actor.name, task=order.text)
                continue
            if ruling := rulings.get((actor.id, order.text)):
                unanswered = _roll(turn, actor, ruling) and not ruling.answer
            else:
                turn.tell(actor.kingdom, "task-unruled", character=actor.name, task=order.text)
                unanswered = True
            if unanswered:
                turn.awaited.append(Awaited(turn.opening.turn, actor.id, order.words))


def _roll(turn: Turn, actor: Character, ruling: TaskRuling) -> bool:
    """Roll a Task as a mission with the referee's chances, and return whether it succeeded."""
    chances = {
        name: Chance.of(percent(points), "The referee's ruling", Origin.CLUB, "I68")
        for name, points in (("success", ruling.success), ("cornered", ruling.corner))
    }
    attempt = mission.attempt(turn, actor, Odds("Task", chances))
    answer: dict[str, Fact] = {"answer": ruling.answer} if attempt.success and ruling.answer else {}
    attempt.tell_attacker(turn, "task-rolled", task=ruling.task, **answer)
    if ruling.against and attempt.fate != "unseen" and turn.in_play(ruling.against):
        attempt.tell_victim(turn, ruling.against, "meddler")
    return attempt.success


def is_task(event: Event) -> bool:
    """Whether an event tells how a Task went, well or badly."""
    told = event.kind in ("task", "task-rolled", "task-unruled")
    return told or str(event.facts.get("order")).startswith(f"{Task.verb} ")
