"""Settles one order by the turn's own code, and reads off what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from arcani.chance.odds import Odds
from arcani.chance.table_dice import DiceGiven, Die, TableDice
from arcani.intrigue.events import Event, Fact, witnessed
from arcani.intrigue.one_roll.questions import AgainstCharacter, Question, Relocation, SpyHunt
from arcani.intrigue.one_roll.staging import ACTOR, OURS, TARGET, THEIRS, staged
from arcani.intrigue.orders.captives import settle_captives
from arcani.intrigue.orders.own_missions import take_gold
from arcani.intrigue.terms import Health
from arcani.intrigue.turn import Turn

_NOT_ASKED_FOR = ("clue",)
"""The book has no clues, so its own dice are enough to settle a mission."""


@dataclass(frozen=True, kw_only=True)
class MissionRoll:
    """What came of one order. A fact that the order does not have is None."""

    question: Question
    odds: Odds
    dice: tuple[Die, ...]
    success: bool
    """For Relocate, whether he arrives undiscovered."""
    cornered: bool
    escaped: bool | None
    """None unless he was cornered."""
    dose: Health | None
    health: Health | None
    """The target's, afterwards."""
    stopped: bool
    """Whether the target loses his order for the turn."""
    held: bool
    """Whether the target is carried off."""
    levels_gained: int
    facts: Mapping[str, Fact]
    """All that his own side is told, such as the `gold` that a thief took."""
    told_actor: tuple[Event, ...]
    """What the side that gave the order learns."""
    told_rival: tuple[Event, ...]


def roll_mission(question: Question, dice: DiceGiven | None = None) -> MissionRoll:
    """Roll one order as a turn would, with nothing stored.

    A real die is a D100 for each chance in turn: success, cornering, and escape if he is cornered.
    The die of a dose comes after those. If the real dice run out, DieMissing says what is next.
    """
    odds = question.odds()
    table = TableDice(dice or DiceGiven(), _NOT_ASKED_FOR)
    turn, order = staged(question, table)
    turn.orders[type(order)].append(order)
    turn.step(type(order))
    target = turn.characters[TARGET] if isinstance(question, AgainstCharacter) else None
    take_gold(turn)
    settle_captives(turn)
    table.ask_for_missing()
    held = TARGET in turn.captives

    ours, theirs = witnessed(turn.events, OURS), witnessed(turn.events, THEIRS)
    facts = {name: fact for event in ours for name, fact in event.facts.items()}
    fate = facts.get("fate", "unseen")
    return MissionRoll(
        question=question,
        odds=odds,
        dice=tuple(table.thrown),
        success=_succeeded(question, turn, facts),
        cornered=fate != "unseen",
        escaped=None if fate == "unseen" else fate == "escaped",
        dose=Health(str(facts["dose"])) if "dose" in facts else None,
        health=target.health if target else None,
        stopped=target is not None and (held or TARGET in turn.stopped or not target.alive),
        held=held,
        levels_gained=turn.characters[ACTOR].level - turn.opening.characters[ACTOR].level,
        facts=facts,
        told_actor=ours,
        told_rival=theirs,
    )


def _succeeded(question: Question, turn: Turn, facts: Mapping[str, Fact]) -> bool:
    if isinstance(question, Relocation):
        return ACTOR not in turn.spotted[THEIRS]
    if isinstance(question, SpyHunt):
        return TARGET in turn.spotted[OURS]
    return bool(facts.get("success")) or facts.get("result") == "won"
