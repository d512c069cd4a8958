"""What is done to a raid. A setup and its acts are the whole record: replay them to verify."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from arcani.chance.dice import Dice
from arcani.raid.ending import FightResult, enter_fight, roll_fight
from arcani.raid.events import Played
from arcani.raid.orders import Order
from arcani.raid.rules import Rules
from arcani.raid.state import Raid, Setup, begin
from arcani.raid.turn import play_turn


@dataclass(frozen=True, slots=True)
class Turn:
    raiders: tuple[Order, ...] = ()
    sentries: tuple[Order, ...] = ()
    kind: Literal["turn"] = "turn"


@dataclass(frozen=True, slots=True)
class Fight:
    result: FightResult | None = None
    """None leaves it to the house roll."""
    kind: Literal["fight"] = "fight"


Act: TypeAlias = Turn | Fight


def perform(raid: Raid, act: Act, rules: Rules, dice: Dice) -> Played:
    if isinstance(act, Turn):
        return play_turn(raid, rules, dice, act.raiders, act.sentries)
    if act.result is None:
        return roll_fight(raid, rules, dice)
    return enter_fight(raid, rules, act.result)


def replay(setup: Setup, acts: Iterable[Act], rules: Rules, dice: Dice) -> list[Played]:
    raid, record = begin(setup), []
    for act in acts:
        record.append(played := perform(raid, act, rules, dice))
        raid = played.raid
    return record
