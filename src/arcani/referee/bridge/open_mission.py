"""The mission that a kingdom can play as a raid in the open turn, and how it binds him (I64).

A kingdom has one try for each turn, and no rewind gives another: the raid stays stored under that
turn, and a turn whose missions were once rolled is marked. It is the stored raid that binds the
agent, so nothing that replaces the saved orders can free him.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from arcani.errors import Conflict
from arcani.intrigue.checking import faults
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.raiding import Raid
from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.intrigue.sway import Sway
from arcani.intrigue.terms import Name
from arcani.intrigue.view import View
from arcani.intrigue.world import Plot
from arcani.raid.state import Phase
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.raided import (
    mission_order,
    plot_of,
    raid_name,
    raid_secret,
    sway_of,
)
from arcani.store import raids
from arcani.store.clubs import club_of
from arcani.store.raids import StoredRaid

RaidState = Literal["waiting", "begun", "over", "spent"]
"""`spent` is after a rewind, when the turn's try has gone on something else."""


@dataclass(frozen=True)
class RaidStatus:
    """How far a kingdom has got with the open turn's raid."""

    agent: str
    state: RaidState
    at_once: bool
    """Whether it is played in the turn of its order, and only moves the chances."""
    sway: Sway | None


@dataclass(frozen=True)
class OpenMission:
    mission: Plot | Order
    """An order of this turn, or where raids are played a turn late, last turn's plot."""
    secret: str
    stored: StoredRaid | None
    """Its raid, once that is begun."""
    spent: bool

    @property
    def agent(self) -> Name:
        return self.mission.agent if isinstance(self.mission, Plot) else self.mission.actor

    @property
    def status(self) -> RaidStatus:
        state: RaidState = "begun" if self.stored else "spent" if self.spent else "waiting"
        sway = None
        if self.stored and self.stored.steps:
            raid, bound = self.stored.steps[-1].played.raid, self.stored.origin.mission
            if raid.phase is Phase.OVER:
                state, sway = "over", sway_of(self.agent.kingdom, bound, raid) if bound else None
        return RaidStatus(self.agent.name, state, isinstance(self.mission, Order), sway)


def open_mission(game: Game, kingdom: str, *, lock: bool = False) -> OpenMission | None:
    """Return the mission that a kingdom can play as a raid this turn, or has played."""
    state, name = game.state(), raid_name(game.turn, kingdom)
    plot = plot_of(state.world, kingdom)
    if not (plot or (state.rules.raids and state.rules.raids_at_once)):
        return None
    stored = raids.find(game.connection, raids.key_of(name, game.row.id), lock=lock)
    if (mission := plot or _order_to_raid(game, kingdom, stored)) is None:
        return None
    secret = raid_secret(game.row.secret, game.turn, mission)
    if stored and stored.origin.secret == secret:  # after a rewind it may be another mission's
        return OpenMission(mission, secret, stored, spent=False)
    return OpenMission(mission, secret, None, spent=bool(stored) or name in club_of(game).rolled)


def _order_to_raid(game: Game, kingdom: str, stored: StoredRaid | None) -> Order | None:
    """Return the stored raid's order if it can still be given, or else the one named for a raid."""
    given = [load_order(kingdom, line) for line in game.seats[kingdom].orders or ()]
    orders = [one for deal in given if isinstance(deal, Raid) for one in given if deal.is_for(one)]
    if stored and stored.origin.mission:
        orders.insert(0, mission_order(kingdom, stored.origin.mission))
    return next((order for order in orders if _can_be_tried(order, game.view(kingdom))), None)


def _can_be_tried(order: Order, view: View) -> bool:
    """Whether the order is legal, and not one that the kingdom can see will find nothing."""
    if any(faults(view, _with_deal(order))):
        return False
    odds = order.odds(view)
    return odds is not None and "cornered" in odds.chances


def bound_order(game: Game, kingdom: str) -> Order | None:
    """Return the order whose raid the kingdom has begun this turn, if there is one."""
    found = open_mission(game, kingdom)
    return found.mission if found and found.stored and isinstance(found.mission, Order) else None


def with_mission(lines: Sequence[str], order: Order) -> list[str]:
    """Return a kingdom's stored orders with a begun raid's, in place of any that clash with it."""
    bound = _with_deal(order)
    given = (load_order(order.actor.kingdom, line) for line in lines)
    kept = [one for one in given if not _clashes(one, order)]
    return list(map(str, [*(one for one in bound if one not in kept), *kept]))


def keep_mission(game: Game, view: View, orders: list[Order]) -> list[Order]:
    """Add a begun raid's order to a whole sheet that leaves it out. Refuse one that changes it."""
    if (order := bound_order(game, view.kingdom)) is None:
        return orders
    if any(_clashes(one, order) for one in orders):
        raise _bound(game, order)
    orders = [*(one for one in _with_deal(order) if one not in orders), *orders]
    if found := [fault for _, fault in faults(view, orders)]:
        raise IllegalOrder(*found)
    return orders


def check_mission_kept(game: Game, kingdom: str, orders: Iterable[Order]) -> None:
    """Refuse a change that withdraws or alters the order of a begun raid."""
    if (order := bound_order(game, kingdom)) and not {*_with_deal(order)} <= {*orders}:
        raise _bound(game, order)


def _with_deal(order: Order) -> list[Order]:
    kingdom, agent = order.actor
    return [order, Raid(Name(kingdom, kingdom), agent)]


def _clashes(other: Order, order: Order) -> bool:
    """Whether it is another order for that agent, or a raid by someone else."""
    if isinstance(other, Raid):
        return not other.is_for(order)
    return other.actor == order.actor and not other.is_deal and other != order


def _bound(game: Game, order: Order) -> Conflict:
    words = order.words_in(game.view(order.actor.kingdom))
    return Conflict(
        f"{order.actor.name} has begun this turn's raid, so the raid and his order “{words}” stand."
    )
