"""Playing a raid by its own link, or its raiders by their roster's, their seat's or the host's."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response

from arcani.errors import NotFound
from arcani.raid.ending import FightResult
from arcani.raid.orders import Order
from arcani.raid.state import Side
from arcani.referee.campaigns.seat import Seat
from arcani.referee.raids.founding import Raids
from arcani.referee.raids.game import RaidGame
from arcani.referee.raids.links import BOTH, RaidLinks
from arcani.store.links import Grant, Role
from arcani.text.raids.replays import ReplayFrame, frames, proof_in_words
from arcani.text.raids.reports import RaidChoice, RaidReport, report_of
from arcani.text.raids.views import roughly
from arcani.web.access import Store, holding
from arcani.web.bodies import Body, attachment
from arcani.web.raids.sheets import SiteSheet, site_sheet
from arcani.workers import PLANNER

router = APIRouter(prefix="/api/raid", include_in_schema=False)


@dataclass(frozen=True)
class _Player:
    game: RaidGame
    sides: tuple[Side, ...]

    def playing(self, side: Side | None) -> Side:
        """Return the side asked for, by default the first, if this link plays it."""
        if side not in (None, *self.sides):
            raise HTTPException(403, f"This link does not play the {side}.")
        return side or self.sides[0]


def _player(
    link: Annotated[Grant, holding(Role.RAID, Role.ROSTER, Role.HOST, Role.SEAT)],
    database: Store,
    raid: str = "",
    mission: int | None = None,
) -> _Player:
    """Find the raid. A roster or the host names the `raid`, and a seat its `mission` turn."""
    if link.role is Role.RAID:
        sides = tuple(Side) if link.holder == BOTH else (Side(link.holder),)
        return _Player(Raids(database).open(link.subject), sides)
    if link.role is Role.SEAT:
        game = Seat(database, link.subject, link.holder).missions.raid(mission)
    else:
        game = own_raid(Raids(database), link, raid)
        if game.name in RaidLinks(database).on_one_phone():
            return _Player(game, tuple(Side))  # so that the page keeps a screen between them
    return _Player(game, (Side.RAIDERS,))


def own_raid(raids: Raids, link: Grant, name: str) -> RaidGame:
    """Open a raid that this link may play. A roster is not told the names of others' raids."""
    if link.role is Role.HOST or name in (one.name for one in raids.summaries(link.subject)):
        return raids.open(name)
    raise NotFound(f"{link.subject} has no raid of that name.")


Player = Annotated[_Player, Depends(_player)]


@dataclass(frozen=True)
class RaidOpened:
    sheet: SiteSheet
    sides: tuple[Side, ...]


class RaidOrders(Body):
    side: Side
    turn: int
    orders: list[Order]
    ready: bool


class RaidFight(Body):
    result: FightResult | None


@dataclass(frozen=True)
class RaidSuggestion:
    order: Order
    success: str
    estimate: bool


@dataclass(frozen=True)
class RaidReplay:
    frames: list[ReplayFrame]
    proof: str


@router.get("/site")
def raid_site(player: Player) -> RaidOpened:
    known = player.game.known_to(player.sides[0])
    return RaidOpened(site_sheet(known.view.site, known.rules), player.sides)


@router.get("/report")
def raid_report(player: Player, side: Side | None = None) -> RaidReport:
    return report_of(player.game.known_to(player.playing(side)))


@router.get("/helped")
def raid_helped(
    player: Player, figure: str, helper: Annotated[list[str], Query()], turn: int
) -> list[RaidChoice]:
    """A raider's choices if these comrades were to help him, or none once that turn is past."""
    player.playing(Side.RAIDERS)
    report = report_of(player.game.known_with_help(figure, helper))
    found = (one.choices for one in report.figures if one.name == figure and report.turn == turn)
    return next(found, [])


@router.post("/orders")
def raid_orders(body: RaidOrders, player: Player) -> RaidReport:
    side = player.playing(body.side)
    player.game.give_orders(side, body.turn, body.orders, ready=body.ready)
    known = player.game.known_to(side)
    if not known.waiting and side is not player.sides[0]:  # one phone ends on the raiders' view
        known = player.game.known_to(player.sides[0])
    return report_of(known)


@router.post("/fight")
def raid_fight(body: RaidFight, player: Player) -> RaidReport:
    player.game.settle(body.result, player.sides)
    return report_of(player.game.known_to(player.sides[0]))


@router.get("/suggestions")
def raid_suggestions(player: Player, figure: str | None = None) -> list[RaidSuggestion]:
    player.playing(Side.RAIDERS)
    found = PLANNER.run(player.game.suggestions, figure)
    return [RaidSuggestion(one.order, roughly(one.success), one.estimate) for one in found]


@router.get("/replay")
def raid_replay(player: Player) -> RaidReplay:
    return RaidReplay(frames(player.game.replay()), proof_in_words(player.game.verify()))


@router.get("/record", response_class=Response)
def raid_record(player: Player) -> Response:
    return attachment(player.game.export(), f"{player.game.name}.json", "application/json")
