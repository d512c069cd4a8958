"""Bringing rosters into line with the results that stand. Nothing else pays a result."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from arcani.referee.rosters import changes
from arcani.referee.rosters.open_roster import OpenRoster, open_rosters
from arcani.skirmish.figures import Wounds
from arcani.skirmish.log import Entry
from arcani.store import change_feed, ledger
from arcani.store.database import Connection
from arcani.store.payments import Payment, game_of


class Receipt(NamedTuple):
    """Who a payment has reached, and a sentence that says so."""

    earners: tuple[str, ...]
    """The figures who have it, or will."""
    words: str


def settle(connection: Connection, rosters: Iterable[str]) -> dict[str, list[Entry]]:
    """Pay what these rosters are owed, and take back what they are not. Run twice, it does nothing.

    `rosters` are uids. Returns the entries made, by each roster's name.
    """
    made = {}
    for roster in open_rosters(connection, sorted(set(rosters)), lock=True):  # one order of locks
        if entries := _settle(roster):
            made[roster.name] = entries
            change_feed.publish(connection, roster.name)
    return made


def _settle(roster: OpenRoster) -> list[Entry]:
    """Settle one roster. Pay for a game that the ledger lacks stays: its campaign may be away."""
    dues, awards = ledger.owed_to(roster.connection, roster.uid), roster.log.awards()
    games = {game_of(due.payment.uid) for due in dues}
    owed = {due.payment.uid: due.payment for due in dues if due.stands}
    made = [
        roster.record(changes.reversing(roster, award.number, "take-back"))
        for uid, award in awards.items()
        if game_of(uid) in games and uid not in owed and not award.undone
    ]
    for uid, payment in owed.items():
        if uid not in awards:
            made += _pay(roster, payment)
        elif awards[uid].taken_back:
            made.append(roster.record(changes.reversing(roster, awards[uid].number, "restore")))
    return made


def _pay(roster: OpenRoster, payment: Payment) -> list[Entry]:
    numbers = {uid: number for number, uid in roster.members.uids().items()}
    fought = {numbers[f.figure]: f for f in payment.fighters if f.figure in numbers}
    wounds = {number: one.wound for number, one in fought.items() if one.wound}
    if not wounds:
        return []
    change = changes.rewarding(roster, payment.result, wounds, payment.title)
    lines = {number: fought[number].history or line for number, line in change.milestones.items()}
    return [roster.record(replace(change, milestones=lines), uid=payment.uid)]


def receipt_for(connection: Connection, payment: Payment) -> Receipt | None:
    """Say what the roster really has of a payment. None if it has not been paid yet."""
    roster = next(open_rosters(connection, [payment.roster]), None)
    if roster is None:
        return Receipt((), "The roster has been deleted.")
    if (award := roster.log.awards().get(payment.uid)) is None:
        return None
    if award.undone:
        return Receipt((), "The roster's entry for it has been undone.")
    numbers = {uid: number for number, uid in roster.members.uids().items()}
    present, earners, unpaid = roster.members.everyone(), [], []
    for one in payment.fighters:
        if (number := numbers.get(one.figure, 0)) not in present:
            unpaid.append(f"{one.name} is no longer in the roster.")
        elif (
            then := roster.replayed([number], award.number)[number]
        ) and then.wounds is Wounds.DEAD:
            unpaid.append(f"{one.name} was dead already, and gets nothing.")
        else:
            earners.append(one.name)
    rest = ["The roster has the rest." if unpaid else "The roster has it."] if earners else []
    return Receipt(tuple(earners), " ".join(unpaid + rest))
