"""What helps a newcomer: suggested orders, and one practice game after another."""

from threading import Lock
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from arcani.errors import Conflict
from arcani.referee import practice
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.seat import Seat
from arcani.text.advice import Suggestion, advice, warnings_for
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat
from arcani.workers import FILES, TURNS

router = APIRouter(prefix=SEAT, include_in_schema=False)

_ONE_NEW_GAME_AT_A_TIME = Lock()


class Suggestions(BaseModel):
    turn: int
    orders: list[Suggestion]
    warnings: list[str]


class NextGame(Body):
    kingdoms: Literal[2, 4, 8, 12] | None
    """None for the first game again."""
    bot: Literal["easy", "good", "master", "random"]


class NextLink(BaseModel):
    link: str


@router.get("/suggestions")
def suggestions(seat: OwnSeat) -> Suggestions:
    """The good bot's orders for those who have none yet. Nothing is stored."""
    return TURNS.run(_suggested, seat)


@router.post("/practice/ending", status_code=204)
def play_out(seat: OwnSeat, database: Store) -> None:
    FILES.run(practice.play_out, Campaign(database, seat.campaign))


@router.post("/practice/next")
def play_again(body: NextGame, seat: OwnSeat, database: Store) -> NextLink:
    with _ONE_NEW_GAME_AT_A_TIME:
        link = FILES.run(practice.play_again, database, seat.campaign, body.kingdoms, body.bot)
    return NextLink(link=link)


def _suggested(seat: Seat) -> Suggestions:
    sheet = seat.sheet()
    view = sheet.view
    if view.outcome or not view.characters:
        raise Conflict("You have no more orders to give in this game.")
    return Suggestions(
        turn=view.turn, orders=advice(view, sheet.orders), warnings=warnings_for(view)
    )
