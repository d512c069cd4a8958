"""A raid as it lies open during one transaction."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from arcani.chance.dice import Dice, KeyedDice
from arcani.chance.proofs import Commitment
from arcani.errors import Conflict, NotFound, Refused
from arcani.names import hint, quote
from arcani.raid import acts
from arcani.raid.acts import Act, Fight, Turn
from arcani.raid.checking import Checker, awaited, check_orders, players, to_order
from arcani.raid.ending import aftermath
from arcani.raid.events import as_told, witnessed
from arcani.raid.orders import Order
from arcani.raid.state import Phase, Raid, Side, begin
from arcani.raid.table import tabletop
from arcani.raid.view import view
from arcani.referee.raids.payout import pay, receipt
from arcani.store import change_feed, raids, rosters
from arcani.store.database import Connection, Database
from arcani.store.raids import Hand, RaidEntry, StoredRaid
from arcani.text.raids.reports import Known

_OWN_DICE = "In a campaign nobody watches your dice, so Arcani rolls them all, the fight's too."


class RaidTable:
    """A raid, for the length of one transaction. `dice` stand in for its own, as in a test."""

    def __init__(
        self, connection: Connection, key: str, *, lock: bool = False, dice: Dice | None = None
    ) -> None:
        stored = raids.find(connection, key, lock=lock)
        if stored is None:
            raise NotFound("That raid is no longer there.")
        self.stored, self.rules = stored, stored.rules
        self.dice = dice or KeyedDice(bytes.fromhex(stored.origin.secret))

    @property
    def raid(self) -> Raid:
        steps = self.stored.steps
        return steps[-1].played.raid if steps else begin(self.stored.setup)

    def known_to(self, side: Side, supposing: Sequence[Order] = ()) -> Known:
        """Return what one side knows. The odds count the orders that it is `supposing` as given."""
        raid, stored, over = self.raid, self.stored, self.raid.phase is Phase.OVER
        origin, hands = stored.origin, stored.hands
        paid = receipt(stored, raid, side)
        legal = Checker(raid, self.rules, side).legal if supposing else {}
        supposing = [order for order in supposing if order in legal.get(order.figure, ())]
        return Known(
            stored.name,
            view(raid, self.rules, side, (*hands[side].orders, *supposing)),
            self.rules.skirmish,
            witnessed((event for step in stored.steps for event in as_told(step.played)), side),
            hands[side].orders,
            tuple(one for one in to_order(raid) if not hands[one].ready),
            {one: fight for one in Side if (fight := hands[one].fight)},
            Commitment(origin.commitment, origin.practice, origin.secret if over else ""),
            aftermath(raid, self.rules) if over else (),
            paid.earners,
            paid.words,
            stored.in_campaign,
            tabletop(stored.setup, [step.played for step in stored.steps], side),
        )

    def give_orders(self, side: Side, turn: int, orders: Iterable[Order], *, ready: bool) -> None:
        """Set these figures' orders, and keep the rest. The turn is played once all are ready.

        A side is ready when it says so, or when each of its figures has an order.
        """
        orders, raid = tuple(orders), self.raid
        if self._was_played_with(side, turn, orders):
            return
        if turn != raid.turn and raid.phase is Phase.SNEAKING:
            raise Conflict(f"Those orders are for turn {turn}, and turn {raid.turn} is open.")
        check_orders(raid, self.rules, side, orders)
        if self.stored.in_campaign and any(order.rolls for order in orders):
            raise Refused(_OWN_DICE)
        hands = self.stored.hands
        merged = {order.figure: order for order in (*hands[side].orders, *orders)}
        ready = ready or all(name in merged for name in awaited(raid, side))
        self.stored.hand_in(side, Hand(tuple(merged.values()), ready))
        if all(hands[one].ready for one in to_order(raid)):
            self.perform(Turn(hands[Side.RAIDERS].orders, hands[Side.SENTRIES].orders))

    def propose(self, sides: Collection[Side], fight: Fight) -> None:
        """Enter how a fight went. It is settled once every side with a player has said the same."""
        fight, steps = _in_order(fight), self.stored.steps
        if steps and steps[-1].act == fight:
            return
        if self.stored.in_campaign and fight.result:
            raise Refused(_OWN_DICE)
        acts.perform(self.raid, fight, self.rules, self.dice)  # refuses what could not be entered
        for side in sides:
            self.stored.hand_in(side, Hand(fight=fight))
        if all(self.stored.hands[side].fight == fight for side in players(self.stored.setup)):
            self.perform(fight)

    def perform(self, act: Act) -> None:
        """Play an act and store it. The last one pays the rosters."""
        stored, played = self.stored, acts.perform(self.raid, act, self.rules, self.dice)
        stored.append(RaidEntry(act, played))
        if played.raid.phase is Phase.OVER and not stored.friendly:
            pay(stored, played.raid)

    def _was_played_with(self, side: Side, turn: int, orders: tuple[Order, ...]) -> bool:
        """Whether these orders have been played already, as when a lost request is sent again."""
        steps = self.stored.steps
        if not (0 < turn <= len(steps) and isinstance(act := steps[turn - 1].act, Turn)):
            return False
        return set(orders) <= set(act.raiders if side is Side.RAIDERS else act.sentries)


def _in_order(fight: Fight) -> Fight:
    """Sort a fight's lists, so that two entries of one result are equal."""
    if fight.result is None:
        return fight
    hurt = tuple(sorted(fight.result.hurt, key=lambda one: one.name))
    return Fight(replace(fight.result, out=tuple(sorted(set(fight.result.out))), hurt=hurt))


def named(connection: Connection, name: str) -> str:
    """Return the exact name of a raid that is no campaign's."""
    names = {raids.key_of(one.name): one.name for one in raids.summaries(connection)}
    if (found := names.get(raids.key_of(name))) is None:
        known = hint(name, names.values()) or " Start one with: arcani raid new NAME"
        raise NotFound(f"No raid is called {quote(name)}.{known}")
    return found


@contextmanager
def reading(database: Database, key: str) -> Iterator[RaidTable]:
    """Open a raid to read it."""
    with database.reading() as connection:
        yield RaidTable(connection, key)


@contextmanager
def writing(database: Database, key: str, dice: Dice | None = None) -> Iterator[RaidTable]:
    """Open and lock a raid to change it, and then wake its pages."""
    with database.writing() as connection:
        yield (table := RaidTable(connection, key, lock=True, dice=dice))
        announce(table.stored)


def announce(stored: StoredRaid) -> None:
    """Wake the pages that show it, whichever link they were opened with."""
    change_feed.publish(stored.connection, *stored.audience)
    uids = sorted({party.roster for party in stored.parties.values()})
    for roster in rosters.names_of(stored.connection, uids).values():
        change_feed.publish(stored.connection, roster)
