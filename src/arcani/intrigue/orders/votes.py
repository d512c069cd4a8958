"""I46. Vote and Concede."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.succession import fall
from arcani.intrigue.victory import leaders
from arcani.intrigue.world import Outcome

if TYPE_CHECKING:
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.terms import Name
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import World

MOTIONS = ("standings", "draw")


@dataclass(frozen=True, slots=True)
class Vote(Deal):
    motion: str

    verb = "vote"
    about = "Vote in secret to end the game with this turn. Every player must vote alike."
    usage = "|".join(MOTIONS)

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.votes)

    @classmethod
    def barred_in_exile(cls, view: View) -> str | None:
        barred = view.exiled and view.rules.fewest_people
        return "A court in exile has no vote." if barred else None

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        return cls(crown, aim)

    @classmethod
    def choices(cls, view: View) -> list[str]:
        return list(MOTIONS) if view.rules.victory else ["draw"]

    @property
    def aim(self) -> str:
        return self.motion

    def objection(self, view: View) -> str | None:
        motions = self.choices(view)
        return None if self.motion in motions else f"Write vote {', or vote '.join(motions)}."

    def holds(self, turn: Turn) -> bool:
        return self.motion in MOTIONS


class Concede(Deal):
    __slots__ = ()
    verb = "concede"
    about = "Leave the game for good as this turn ends. Your places turn neutral."
    open_to_exiles = True

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.votes and rules.concessions)

    @classmethod
    def why_not_in_force(cls, rules: Rules) -> str:
        if rules.concessions:
            return super().why_not_in_force(rules)
        return (
            "This campaign's rules have no concede. To leave the game, ask the host to hand your "
            "seat to a bot, which plays on with all that you hold."
        )


def concede(turn: Turn) -> None:
    for order in turn.given(Concede):
        fall(turn, order.actor.kingdom, conceded=True)


def count_votes(turn: Turn, world: World, bots: Collection[str]) -> World:
    """End the game if the players all say so, or if all but one have conceded."""
    votes = {vote.actor.kingdom: vote.motion for vote in turn.given(Vote)}
    if world.outcome or not (votes or turn.given(Concede)):
        return world
    standing = world.contenders
    cast = _cast(turn, world, bots, votes)
    if len(standing) < 2:
        outcome = Outcome(tuple(standing), "survival")
    elif cast == {"draw"}:
        outcome = Outcome(tuple(standing), "draw")
    elif cast == {"standings"}:
        outcome = Outcome(leaders(world, standing, turn.rules), "vote")
    else:
        for voter, motion in votes.items():
            turn.tell(voter, "vote", motion=motion)
        return world
    turn.tell(None, "end", winners=", ".join(outcome.winners), by=outcome.by)
    return replace(world, outcome=outcome)


def _cast(
    turn: Turn, world: World, bots: Collection[str], votes: Mapping[str, str]
) -> set[str | None]:
    """The votes of those who have one. With too few voters, none counts (I72)."""
    if fewest := turn.rules.fewest_people:
        voters = {*turn.opening.contenders}.intersection(world.contenders).difference(bots)
    else:
        voters = {name for name in world.kingdoms if turn.in_play(name) and name not in bots}
    return {votes.get(name) for name in voters} if len(voters) >= fewest else set()
