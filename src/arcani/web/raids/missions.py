"""The mission that a kingdom can play as a raid this turn."""

from dataclasses import dataclass

from fastapi import APIRouter

from arcani.referee.bridge.missions import Mission
from arcani.referee.campaigns.seat import Seat
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat
from arcani.workers import FILES

router = APIRouter(prefix=SEAT, include_in_schema=False)


@dataclass(frozen=True)
class OpenMission:
    mission: Mission | None


class MissionBegun(Body):
    turn: int
    figure: str | None


@router.get("/mission")
def open_mission(seat: OwnSeat) -> OpenMission:
    return OpenMission(seat.missions.current())


@router.post("/mission", status_code=204)
def begin_mission(body: MissionBegun, seat: OwnSeat) -> None:
    FILES.run(_begin, seat, body.figure, body.turn)


def _begin(seat: Seat, figure: str | None, turn: int) -> None:
    seat.missions.begin(figure, turn=turn)
