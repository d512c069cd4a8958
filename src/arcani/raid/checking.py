"""Checking one side's orders. It reads only what that side knows."""

from collections.abc import Iterable
from dataclasses import replace

from arcani import limits
from arcani.errors import Conflict, Problem, Refused
from arcani.names import hint, quote
from arcani.raid.checks import Scene
from arcani.raid.orders import Order
from arcani.raid.rules import Rules
from arcani.raid.state import Phase, Raid, Setup, Side
from arcani.raid.teamwork import legal_moves
from arcani.raid.watch import sentry_orders
from arcani.skirmish.checks import Check
from arcani.skirmish.rolling import roll_checks


def players(setup: Setup) -> tuple[Side, ...]:
    return (Side.RAIDERS,) if setup.automatic else tuple(Side)


def within_limits(setup: Setup) -> Setup:
    """For a setup that was read from a record."""
    site = setup.site
    if (
        len(setup.raiders) + len(setup.watch) > limits.RAID_FIGURES
        or len(site.zones) > limits.SITE_ZONES
        or len(site.ways) > limits.SITE_WAYS
        or len(site.tasks) > limits.SITE_TASKS
        or site.dawn > limits.RAID_TURNS
        or len(site.features) > limits.SITE_FEATURES
        or (site.table and max(site.table.width, site.table.depth) > limits.TABLE_MILLIMETRES)
    ):
        raise Refused("it is larger than any raid can be")
    return setup


def to_order(raid: Raid) -> tuple[Side, ...]:
    """The sides whose orders the turn waits for."""
    playing = players(raid.setup) if raid.phase is Phase.SNEAKING else ()
    return tuple(side for side in playing if awaited(raid, side))


def awaited(raid: Raid, side: Side) -> list[str]:
    """Return the names of a side's figures who can take an order."""
    if side is Side.RAIDERS:
        return [raider.name for raider in raid.active]
    watch = zip(raid.sentries, raid.setup.watch, strict=True)
    return [sentry.name for sentry, duty in watch if sentry_orders(raid, sentry, duty)]


def check_to_order(raid: Raid, side: Side) -> None:
    if raid.phase is Phase.OVER:
        raise Conflict("The raid is over.")
    if raid.phase is Phase.FIGHT:
        raise Conflict("The alarm is raised, so there are no more orders. Settle the fight (R13).")
    if side not in players(raid.setup):
        raise Refused("The sentries of this raid are automatic, and take no orders.")
    if side not in to_order(raid):
        raise Conflict("Every sentry is asleep or missing, so there are no orders to give.")


def check_orders(raid: Raid, rules: Rules, side: Side, orders: Iterable[Order]) -> None:
    """Refuses with every fault at once."""
    check_to_order(raid, side)
    problems: list[Problem] = []
    checker = Checker(raid, rules, side)
    for order in orders:
        try:
            checker.add(order)
        except Refused as refusal:
            problems += refusal.problems
    if problems:
        raise Refused(*problems)


class Checker:
    """Takes a side's orders one at a time."""

    def __init__(self, raid: Raid, rules: Rules, side: Side) -> None:
        self._rules, self._side = rules, side
        self._ordered: set[str] = set()
        self.legal: dict[str, dict[Order, tuple[Check, ...]]] = {}
        """For each figure his orders, each with its open checks."""
        if side is Side.RAIDERS:
            scene = Scene(raid.setup, rules)
            for raider in raid.raiders:
                found = legal_moves(scene, raid, raider)
                self.legal[raider.name] = {move.order: move.checks for move in found}
        else:
            for sentry, duty in zip(raid.sentries, raid.setup.watch, strict=True):
                self.legal[sentry.name] = dict.fromkeys(sentry_orders(raid, sentry, duty), ())

    def add(self, order: Order) -> None:
        name = order.figure
        if (legal := self.legal.get(name)) is None:
            raise Refused(f"You have no figure called {quote(name)}.{hint(name, self.legal)}")
        if name in self._ordered:
            raise Refused(f"{name} has two orders. Each figure takes one a turn (R2).")
        if not legal:
            why = "has left the site" if self._side is Side.RAIDERS else "is asleep or missing"
            raise Refused(f"{name} {why}, and takes no orders.")
        if (checks := legal.get(replace(order, rolls=()))) is None:
            could = ", ".join(each.notation for each in legal)
            raise Refused(f"{name} cannot {quote(order.notation)} now. He can: {could}.")
        if not checks and any(face is not None for face in order.rolls):
            raise Refused(f"{quote(order.notation)} has no open check, so it takes no die (R6).")
        roll_checks(checks, order.rolls, lambda _: 1, self._rules.skirmish)  # refuses bad dice
        self._ordered.add(name)
