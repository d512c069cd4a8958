"""What the players of a raid can do. Each thing is one transaction."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

from arcani.analysis.raids.machine import Machine
from arcani.analysis.raids.solver import TO_WIN, Stakes
from arcani.chance.dice import Dice
from arcani.errors import Conflict
from arcani.formats.raid_orders import read_raid_orders
from arcani.formats.source import Readable, load
from arcani.raid.acts import Fight
from arcani.raid.checking import check_to_order
from arcani.raid.ending import FightResult
from arcani.raid.events import Played
from arcani.raid.orders import Order, Verb
from arcani.raid.state import Phase, Setup, Side
from arcani.referee.raids.records import export, verified
from arcani.referee.raids.table import RaidTable, reading, writing
from arcani.store.database import Database
from arcani.store.raids import Hand
from arcani.text.raids.replays import RaidProof
from arcani.text.raids.reports import Known


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A raider's best order, and his side's chance of success if all take theirs."""

    order: Order
    success: Fraction
    estimate: bool
    """Whether the chance is a party's, which the plan only estimates."""


class HandedIn(NamedTuple):
    """What was left aside when a side's sheet was taken."""

    passed_over: list[str]
    """The lines that were not taken for orders."""
    dropped: list[str]
    """The side's earlier orders for the turn that the sheet replaced or left out."""


@dataclass(frozen=True)
class RaidGame:
    """One stored raid. Each method reads it afresh, so any number of people can share it."""

    _database: Database
    _key: str
    name: str
    _dice: Dice | None = None
    _stakes: ClassVar[Stakes] = TO_WIN
    """What the raiders play for."""

    def known_to(self, side: Side) -> Known:
        """Return what one side knows of the raid."""
        with reading(self._database, self._key) as table:
            return table.known_to(side)

    def known_with_help(self, figure: str, helpers: Iterable[str]) -> Known:
        """Return what the raiders know, with odds as if these were ordered to help a figure."""
        with reading(self._database, self._key) as table:
            return table.known_to(Side.RAIDERS, [Order(one, Verb.HELP, figure) for one in helpers])

    def setup(self) -> Setup:
        """Return the start of the raid, with both sides' figures. It is for the umpire."""
        with reading(self._database, self._key) as table:
            return table.stored.setup

    def give_orders(
        self, side: Side, turn: int, orders: Iterable[Order], *, ready: bool = True
    ) -> None:
        """Set these figures' orders, and keep the rest. The turn is played once all are ready."""
        with self._playing() as table:
            table.give_orders(side, turn, orders, ready=ready)

    def hand_in(self, side: Side, file: Readable) -> HandedIn:
        """Take all of a side's orders for the turn from a file, and make it ready."""
        source = load(file)
        with self._playing() as table:
            read = read_raid_orders(source, table.raid, table.rules, side)
            dropped = read.replacing(table.stored.hands[side].orders)
            table.stored.hand_in(side, Hand())
            table.give_orders(side, table.raid.turn, read.orders, ready=True)
        return HandedIn(
            passed_over=list(map(str, read.passed_over)),
            dropped=[f"{order.figure}: {order.notation}" for order in dropped],
        )

    def settle(self, result: FightResult | None, by: Collection[Side] = tuple(Side)) -> None:
        """Say how the fight went, or with None leave it to the house roll. Players must agree."""
        with self._playing() as table:
            table.propose(by, Fight(result))

    def suggestions(self, figure: str | None = None) -> list[Suggestion]:
        """Work out the best order of every raider who has one to give, or only of `figure`."""
        with self._playing() as table:
            raid, rules = table.raid, table.rules
        check_to_order(raid, Side.RAIDERS)
        if not raid.setup.automatic:
            raise Conflict("Nobody can say what a player's sentries will do.")
        machine, party = Machine(raid.setup, rules, self._stakes), len(raid.raiders) > 1
        orders = [order for order in machine.orders(raid) if figure in (None, order.figure)]
        success = machine.chance(raid)
        return [Suggestion(order, success, party) for order in orders]

    def replay(self) -> list[Played]:
        """Return the finished raid, with both sides and every secret roll."""
        with reading(self._database, self._key) as table:
            return [step.played for step in _over(table).stored.steps]

    def export(self) -> bytes:
        """Return the raid's file, from which anyone can play it again."""
        with reading(self._database, self._key) as table:
            return export(_over(table).stored)

    def verify(self, commitment: str | None = None) -> RaidProof:
        """Play the finished raid again, and check it against its commitment."""
        return verified(self.export().decode(), commitment)

    def _playing(self) -> AbstractContextManager[RaidTable]:
        return writing(self._database, self._key, self._dice)


def _over(table: RaidTable) -> RaidTable:
    if table.raid.phase is not Phase.OVER:
        raise Conflict("The raid is not over yet, so its secrets are still kept.")
    return table
