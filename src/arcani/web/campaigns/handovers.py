"""The seats on the host's page. Links are made under the page's key, and read back with it."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from arcani import limits
from arcani.analysis.bots import BUILT_IN
from arcani.names import choose
from arcani.referee.campaigns.seating import Seating
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import HOSTED, Hosted

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}/seats", include_in_schema=False)

_Key = Annotated[str, Field(min_length=16, max_length=100)]


class SeatChange(Body):
    kingdom: str
    turn: int
    drop_orders: bool


class ToBot(SeatChange):
    bot: str


class ToPerson(SeatChange):
    player: Literal["same", "new"]
    key: _Key


class MissingLinks(Body):
    kingdoms: list[str] = Field(max_length=limits.KINGDOMS)
    key: _Key


class Handout(Body):
    keys: list[_Key] = Field(max_length=4 * limits.KINGDOMS)


@router.post("/bot", status_code=204)
def hand_to_bot(body: ToBot, hosted: Hosted) -> None:
    bot = choose(body.bot, BUILT_IN, "a built-in bot")
    hosted.set_bot(body.kingdom, bot, drop_orders=body.drop_orders, turn=body.turn)


@router.post("/person", status_code=204)
def hand_to_person(body: ToPerson, hosted: Hosted, database: Store) -> None:
    Seating(database, hosted).issue(
        body.kingdom,
        newcomer=body.player == "new",
        drop_orders=body.drop_orders,
        key=body.key,
        turn=body.turn,
    )


@router.post("/links", status_code=204)
def make_missing_links(body: MissingLinks, hosted: Hosted, database: Store) -> None:
    Seating(database, hosted).issue_missing(body.kingdoms, body.key)


@router.post("/handout")
def handout(body: Handout, hosted: Hosted, database: Store) -> dict[str, str]:
    """It changes nothing, and is a POST to keep the keys out of any log of addresses."""
    return Seating(database, hosted).issued_under(body.keys)
