"""A player's private notes."""

from fastapi import APIRouter
from pydantic import Field

from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat

router = APIRouter(prefix=f"{SEAT}/notes", tags=["playing"])


class Notes(Body):
    notes: str


class NewNotes(Notes):
    seen: str | None = Field(None, description="The notes as you last read them.")


@router.get("")
def notes(seat: OwnSeat) -> Notes:
    """The player's private notes."""
    return Notes(notes=seat.sheet().notes)


@router.put("", status_code=204)
def keep_notes(body: NewNotes, seat: OwnSeat) -> None:
    """Replace the notes. With `seen`, the answer is 409 if they have since been changed."""
    seat.keep_notes(body.notes, seen=body.seen)
