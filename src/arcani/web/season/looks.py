"""A player's shield, and the picture under a map."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Path, Response

from arcani.drawing.heraldry import DESIGNS, Arms
from arcani.referee.campaigns.season import looks
from arcani.referee.campaigns.transactions import reading
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat

router = APIRouter(include_in_schema=False)

_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


@dataclass(frozen=True)
class Shield:
    art: str
    about: str
    bearer: str | None


class ShieldChosen(Body):
    shield: int


@router.get(f"{SEAT}/shields")
def shields(seat: OwnSeat, database: Store) -> list[Shield]:
    with reading(database, seat.campaign) as game:
        bearers = {number: kingdom for kingdom, number in looks.shields_in_use(game).items()}
    return [Shield(Arms(n).art(), Arms(n).about, bearers.get(n)) for n in range(DESIGNS)]


@router.put(f"{SEAT}/shield", status_code=204)
def choose_shield(body: ShieldChosen, seat: OwnSeat, database: Store) -> None:
    looks.choose_shield(database, seat.campaign, seat.kingdom, body.shield)


@router.get(f"{looks.PICTURES}/{{digest}}", response_class=Response)
def picture(digest: Annotated[str, Path(pattern="^[0-9a-f]{64}$")], database: Store) -> Response:
    """Serve a map's picture. It needs no link, and so is cached. Its address cannot be guessed."""
    found = looks.stored_picture(database, digest)
    return Response(found.data, media_type=found.media_type, headers=_FOR_GOOD)
