"""Battles fought with miniatures: one side enters the result, and the others confirm it."""

from fastapi import APIRouter
from pydantic import Field

from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.terms import Health, Name
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat

router = APIRouter(prefix=f"{SEAT}/battles", tags=["playing"])


class Fought(Body):
    turn: int
    at: str = Field(examples=["0906"])
    winner: str
    casualties: dict[str, str] = Field(
        {}, description="`Kingdom/Name` to light, serious, critical or dead."
    )


@router.post("/result", status_code=204)
def enter_battle(body: Fought, seat: OwnSeat) -> None:
    """Enter a table battle's result, or another in place of one not yet agreed."""
    seat.enter_battle(body.at, body.winner, body.casualties, turn=body.turn)


@router.post("/confirmation", status_code=204)
def confirm_battle(body: Fought, seat: OwnSeat) -> None:
    """Agree to the result that `status` shows. Send it back, lest it have changed since."""
    hurt = {Name.parse(name): Health.parse(health) for name, health in body.casualties.items()}
    at = Hex.parse(body.at)
    seat.confirm_battle(at, BattleResult(at, body.winner, hurt), turn=body.turn)
