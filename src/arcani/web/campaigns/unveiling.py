"""The host's way to the secrets. Each route first tells the players, unless the game is over."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from arcani.drawing.maps import draw_world
from arcani.formats.scenario.state import State
from arcani.formats.source import Source
from arcani.referee.campaigns.campaign import Campaign
from arcani.text.gazette import Told
from arcani.web.bodies import Body, attachment, long_attachment
from arcani.web.campaigns.boards import Ground, RefereeBoard, board_of_world, ground_of
from arcani.web.campaigns.holders import HOSTED, Hosted, PastTurn
from arcani.workers import PAPERS

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}/secrets", tags=["hosting"])


class Edit(Body):
    changes: str = Field(description="TOML in a scenario's shape, as for `arcani campaign edit`.")


class Edited(BaseModel):
    told: list[Told]


class Ruling(Body):
    at: str
    winner: str | None = Field(description="Null leaves it to the dice.")
    casualties: dict[str, str] = Field({})


def _unveiled(hosted: Hosted) -> Campaign:
    hosted.unveil("map")
    return hosted


Unveiled = Annotated[Campaign, Depends(_unveiled)]


@router.post("/export", response_class=Response)
def export_campaign(hosted: Hosted) -> Response:
    """The whole record, to keep or to import elsewhere."""
    hosted.unveil("export")
    return long_attachment(hosted.save_export, f"{hosted.name}.json", "application/json")


@router.post("/state")
def state(unveiled: Unveiled, turn: PastTurn = None) -> State:
    """The referee's view, as `arcani campaign state --json` prints it."""
    return unveiled.world(turn)


@router.post("/map.svg", response_class=Response)
def full_map(unveiled: Unveiled, turn: PastTurn = None) -> Response:
    """The referee's map."""
    world = unveiled.world(turn)
    name = f"{unveiled.name} turn {world.turn}.svg"
    return attachment(draw_world(world).encode(), name, "image/svg+xml")


@router.post("/edits")
def edit(body: Edit, unveiled: Unveiled) -> Edited:
    """Change the world. The answer says who was told what."""
    return Edited(told=unveiled.edit(Source.from_text(body.changes)))


@router.post("/battles", status_code=204)
def settle_battle(body: Ruling, unveiled: Unveiled) -> None:
    """Enter a table battle's result. The referee's word needs no confirming."""
    unveiled.settle_battle(body.at, body.winner, body.casualties)


@router.post("/ground", include_in_schema=False)
def ground(unveiled: Unveiled) -> Ground:
    return ground_of(unveiled.world().map)


@router.post("/board", include_in_schema=False)
def board(unveiled: Unveiled, turn: PastTurn = None) -> RefereeBoard:
    shown = PAPERS.run(board_of_world, unveiled, turn, in_full=True)
    gold = {name: kingdom.gold for name, kingdom in unveiled.world(turn).kingdoms.items()}
    return RefereeBoard(**vars(shown), battles=unveiled.battles(), gold=gold)
