"""Intercept (I47) and Forge (I48). The letters themselves are no part of a turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from arcani.intrigue.orders.break_ins import BreakIn, BreakInOrder
from arcani.intrigue.world import Seal, Tap

if TYPE_CHECKING:
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.world import Character


class Intercept(BreakInOrder):
    __slots__ = ()
    verb = "intercept"
    about = "Read this turn's letters to and from whoever holds a foreign place."

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.intercepts)

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for break_in in cls.break_ins(turn, orders):
            if break_in.attempt.success:
                turn.taps.add(Tap(break_in.attempt.agent.kingdom, break_in.owner))
            _tell(turn, break_in, "intercept", "interceptor")


class Forge(BreakInOrder):
    __slots__ = ()
    verb = "forge"
    open_to_exiles = False
    about = "Copy the seal of whoever holds a foreign place, to write as them next turn."

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        return bool(rules.forgeries)

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        for break_in in cls.break_ins(turn, orders):
            if break_in.attempt.success:
                turn.seals.add(Seal(break_in.attempt.agent.kingdom, break_in.owner))
            _tell(turn, break_in, "forge", "forger")


def _tell(turn: Turn, break_in: BreakIn, attacker: str, victim: str) -> None:
    """Report the mission. Nothing goes missing, so only a cornered agent is noticed."""
    attempt, place, owner = break_in
    whose = {"kingdom": owner} if attempt.success else {}
    attempt.tell_attacker(turn, attacker, at=str(place.at), **whose)
    if attempt.fate != "unseen":
        attempt.tell_victim(turn, owner, victim, place=place.name, at=str(place.at))
