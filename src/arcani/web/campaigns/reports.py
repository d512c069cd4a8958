"""What a player reads: the report, its map, and after the end everything."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel

from arcani.drawing.maps import draw_view
from arcani.errors import Conflict
from arcani.intrigue.view import View
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.season.looks import page_look, with_picture
from arcani.referee.campaigns.season.papers import sheet_of
from arcani.referee.campaigns.seat import Seat
from arcani.referee.campaigns.transactions import reading
from arcani.referee.practice import is_solo_practice
from arcani.store.seasons import season_of
from arcani.text.dispatch import dispatch
from arcani.text.document import as_html
from arcani.text.gazette import TurnTold
from arcani.text.report import Report
from arcani.web.access import Store
from arcani.web.bodies import long_attachment, streamed
from arcani.web.campaigns.boards import (
    Board,
    Ground,
    Land,
    SeatBoard,
    board_of_view,
    board_of_world,
    ground_of,
    land_of,
)
from arcani.web.campaigns.holders import SEAT, OwnSeat, PastTurn
from arcani.workers import FILES

router = APIRouter(prefix=SEAT, tags=["playing"])


class Chronicle(BaseModel):
    turns: list[TurnTold]


def _finished(seat: OwnSeat, database: Store) -> Campaign:
    """Open the whole campaign to a seat, secrets and all, but only once the game is over."""
    if seat.view().outcome is None:
        raise Conflict("That tells every secret, so it waits for the game's end.")
    return Campaign(database, seat.campaign)


Finished = Annotated[Campaign, Depends(_finished)]


@router.get("/report")
def report(seat: OwnSeat, turn: PastTurn = None) -> Report:
    """All that the kingdom knows, as `arcani campaign report --json` prints it."""
    return seat.report(turn)  # no quick read: the last one plays every turn again, for its rolls


@router.get("/report.html", response_class=Response)
def report_with_map(
    seat: OwnSeat, database: Store, turn: PastTurn = None, rolls: bool = False
) -> Response:
    """The report with its map, as one file to keep or print. The last can list the `rolls`."""
    view, look = _titled(seat, turn), page_look(database, seat.campaign)
    drawing = draw_view(view, look)
    told = replace(seat.report(view.turn, rolls=rolls), title=view.title)
    page = as_html(dispatch(told, view.theme, drawing, rolls=rolls))
    return streamed(with_picture(database, look, page), f"{_file_name(view)}.html", "text/html")


@router.get("/map.svg", response_class=Response)
def drawn_map(seat: OwnSeat, database: Store, turn: PastTurn = None) -> Response:
    """The kingdom's map, under fog."""
    view, look = _titled(seat, turn), page_look(database, seat.campaign)
    drawing = draw_view(view, look)
    return streamed(
        with_picture(database, look, drawing), f"{_file_name(view)}.svg", "image/svg+xml"
    )


@router.get("/terrain")
def terrain(seat: OwnSeat) -> Land:
    """Every hex of the map. It never changes."""
    return land_of(seat.view().map)


@router.get("/chronicle")
def chronicle(campaign: Finished) -> Chronicle:
    """Once the game is over: each turn's orders and deeds, with their doers."""
    return Chronicle(turns=FILES.run(campaign.chronicle))


@router.get("/export", response_class=Response)
def finished_export(campaign: Finished) -> Response:
    """Once the game is over: its whole record, for `arcani campaign verify`."""
    return long_attachment(campaign.save_export, f"{campaign.name}.json", "application/json")


# These three are shaped for the page, and change with it.


@router.get("/ground", include_in_schema=False, response_model=Ground)
def ground(seat: OwnSeat, database: Store) -> Response:
    return ground_of(seat.view().map, page_look(database, seat.campaign))


@router.get("/board", include_in_schema=False)
def board(seat: OwnSeat, database: Store, turn: PastTurn = None) -> SeatBoard:
    view = seat.view(turn)
    told = replace(seat.report(view.turn, rolls=False), title=seat.campaign)
    for_one = told.practice and is_solo_practice(Campaign(database, seat.campaign).status())
    with reading(database, seat.campaign) as game:
        sheet, season = sheet_of(game, min(view.turn, game.turn)), season_of(game)
    return board_of_view(view, told, sheet, season, for_one=for_one)


@router.get("/replay", include_in_schema=False)
def replay(campaign: Finished, database: Store, turn: PastTurn = None) -> Board:
    return FILES.run(
        board_of_world, campaign, turn, page_look(database, campaign.name), in_full=False
    )


def _titled(seat: Seat, turn: int | None) -> View:
    """Return the view with the campaign's name as its title, since generated worlds share one."""
    return replace(seat.view(turn), title=seat.campaign)


def _file_name(view: View) -> str:
    return f"{view.title}, {view.kingdom} turn {view.turn}"
