"""The mission that a kingdom can play as a raid this turn."""

from dataclasses import dataclass

from fastapi import APIRouter

from arcani.analysis.raids.missions import Outlook
from arcani.chance.odds import in_whole_percent
from arcani.referee.bridge.missions import Mission, MissionOdds
from arcani.referee.campaigns.seat import Seat
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat
from arcani.workers import PLANNER

router = APIRouter(prefix=SEAT, include_in_schema=False)


@dataclass(frozen=True)
class OpenMission:
    mission: Mission | None


@dataclass(frozen=True)
class FigureOdds:
    rolled: str
    """The mission's chances if no raid is played."""
    raided: str
    stakes: list[str]


class MissionBegun(Body):
    turn: int
    figure: str | None


@router.get("/mission")
def open_mission(seat: OwnSeat) -> OpenMission:
    return OpenMission(seat.missions.current())


@router.get("/mission/odds")
def mission_odds(seat: OwnSeat, figure: str | None = None) -> FigureOdds:
    rolled, raided, stakes = PLANNER.run(_odds, seat, figure)
    return FigureOdds(_in_words(rolled), _in_words(raided), stakes)


@router.post("/mission", status_code=204)
def begin_mission(body: MissionBegun, seat: OwnSeat) -> None:
    PLANNER.run(_begin, seat, body.figure, body.turn)  # whose worker has the odds cached


def _odds(seat: Seat, figure: str | None) -> MissionOdds:
    return seat.missions.odds(figure)


def _in_words(outlook: Outlook) -> str:
    chances = outlook._asdict().items()
    return " · ".join(f"{in_whole_percent(chance)}\u00a0{name}" for name, chance in chances)


def _begin(seat: Seat, figure: str | None, turn: int) -> None:
    seat.missions.begin(figure, turn=turn)
