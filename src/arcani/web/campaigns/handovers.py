"""The host says who plays each seat: a bot, or whoever holds its link."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from arcani import limits
from arcani.analysis.bots import BUILT_IN
from arcani.names import choose
from arcani.referee.campaigns.seating import Seating
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import HOSTED, Hosted, OpenTurn

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}", tags=["hosting"])

_Key = Annotated[str, Field(min_length=16, max_length=100)]


class SeatChange(Body):
    kingdom: str
    turn: OpenTurn = None
    drop_orders: bool = Field(False, description="Discard its orders for the open turn.")


class BotSeat(SeatChange):
    bot: str | None = Field(description="`good`, `random`, or null for a person.")


class PersonSeat(SeatChange):
    newcomer: bool = Field(False, description="Discard the last player's notes and addresses.")
    key: _Key | None = Field(
        None, description="A random secret. The same key always makes the same link."
    )


class Issued(BaseModel):
    link: str = Field(description="Root-relative. It cannot be read again.")


class MissingLinks(Body):
    kingdoms: list[str] = Field(max_length=limits.KINGDOMS)
    key: _Key


class Handout(Body):
    keys: list[_Key] = Field(max_length=4 * limits.KINGDOMS)


@router.post("/links", status_code=201)
def issue_seat_link(body: PersonSeat, hosted: Hosted, database: Store) -> Issued:
    """A new link to a kingdom's seat. The old one stops at once, and a bot steps down."""
    return Issued(link=Seating(database, hosted).issue(**body.model_dump()))


@router.put("/bots", status_code=204)
def seat_bot(body: BotSeat, hosted: Hosted) -> None:
    """Hand a kingdom to a built-in bot, which ends its player's link, or back to a person."""
    # Any other bot is code, and no request may choose code to run.
    bot = None if body.bot is None else choose(body.bot, BUILT_IN, "a built-in bot")
    hosted.set_bot(body.kingdom, bot, drop_orders=body.drop_orders, turn=body.turn)


@router.post("/seats/links", status_code=204, include_in_schema=False)
def make_missing_links(body: MissingLinks, hosted: Hosted, database: Store) -> None:
    Seating(database, hosted).issue_missing(body.kingdoms, body.key)


@router.post("/seats/handout", include_in_schema=False)
def handout(body: Handout, hosted: Hosted, database: Store) -> dict[str, str]:
    """Read back the links made under these keys. It is a POST to keep the keys out of logs."""
    return Seating(database, hosted).issued_under(body.keys)
