"""A player's private notes."""

from fastapi import APIRouter

from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat

router = APIRouter(prefix=f"{SEAT}/notes", tags=["playing"])


class Notes(Body):
    notes: str


@router.get("")
def notes(seat: OwnSeat) -> Notes:
    """The player's private notes."""
    return Notes(notes=seat.sheet().notes)


@router.put("", status_code=204)
def keep_notes(body: Notes, seat: OwnSeat) -> None:
    """Replace them."""
    seat.keep_notes(body.notes)
