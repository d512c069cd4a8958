"""Battles fought with miniatures: one side enters the result, and the others confirm it."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from arcani.hexes import Hex
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.terms import Health, Name
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat, Rewinds

router = APIRouter(prefix=f"{SEAT}/battles", tags=["playing"])


class TableResult(Body):
    at: str = Field(examples=["0906"])
    winner: str
    casualties: dict[str, str] = Field(
        {}, description="`Kingdom/Name` to light, serious, critical or dead."
    )
    figures: dict[str, dict[str, str]] = Field(
        {}, description="By roster and then by figure: light, heavy, dead or absent."
    )

    def parsed(self) -> BattleResult:
        hurt = {Name.parse(name): Health.parse(health) for name, health in self.casualties.items()}
        return BattleResult(Hex.parse(self.at), self.winner, hurt, self.figures)


class Fought(TableResult):
    turn: int
    rewinds: Rewinds = None


class NewResult(Fought):
    seen: TableResult | Literal["nothing"] | None = Field(
        None,
        description="The result that you last read. If given, 409 if another is there by now, "
        "unless it is the same as yours, in which case you agree to it.",
    )


@router.post("/result", status_code=204)
def enter_battle(body: NewResult, seat: OwnSeat) -> None:
    """Enter a table battle's result, or another in place of one not yet agreed."""
    seen = body.seen.parsed() if isinstance(body.seen, TableResult) else body.seen
    seat.enter_battle(**body.model_dump(exclude={"seen"}), seen=seen)


@router.post("/confirmation", status_code=204)
def confirm_battle(body: Fought, seat: OwnSeat) -> None:
    """Agree to the result that `status` shows. Send it back, in case it has changed since."""
    seat.confirm_battle(body.at, body.parsed(), turn=body.turn, rewinds=body.rewinds)
