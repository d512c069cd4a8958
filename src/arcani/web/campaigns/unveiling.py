"""The host's way to the secrets. Each route first tells the players, unless the game is over."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from arcani.drawing.maps import draw_world
from arcani.errors import Conflict
from arcani.formats.scenario.state import State
from arcani.formats.source import Source
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.season.looks import page_look, with_picture
from arcani.store.entries import Secrets
from arcani.text.gazette import Told
from arcani.web.access import Store
from arcani.web.bodies import Body, long_attachment, streamed
from arcani.web.campaigns.holders import HOSTED, Hosted, OpenTurn, PastTurn

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}/secrets", tags=["hosting"])


class Edit(Body):
    changes: str = Field(description="TOML in a scenario's shape, as for `arcani campaign edit`.")
    turn: OpenTurn = None


class Edited(BaseModel):
    told: list[Told]


class Ruling(Body):
    at: str
    winner: str | None = Field(description="Null leaves it to the dice.")
    casualties: dict[str, str] = Field({})
    figures: dict[str, dict[str, str]] = Field({})
    turn: OpenTurn = None


def _unveiled(hosted: Hosted) -> Campaign:
    hosted.unveil("map")
    return hosted


Unveiled = Annotated[Campaign, Depends(_unveiled)]


def unveil_for_change(hosted: Campaign, turn: int | None, what: Secrets = "map") -> None:
    """Tell the players that the host has opened the secrets, unless that turn has passed.

    The change itself then refuses a late request, or finds that it has been made already.
    """
    with suppress(Conflict):
        hosted.unveil(what, turn=turn)


@router.post("/export", response_class=Response)
def export_campaign(hosted: Hosted, whole: bool = False) -> Response:
    """The game as one file. Once it is over, only a `whole` one has private post and rosters."""
    hosted.unveil("export")
    name = f"{hosted.name}{' (private)' if whole else ''}.json"
    return long_attachment(partial(hosted.save_export, whole=whole), name, "application/json")


@router.post("/state")
def state(unveiled: Unveiled, turn: PastTurn = None) -> State:
    """The referee's view, as `arcani campaign state --json` prints it."""
    return unveiled.world(turn)


@router.post("/map.svg", response_class=Response)
def full_map(unveiled: Unveiled, database: Store, turn: PastTurn = None) -> Response:
    """The referee's map."""
    world = unveiled.world(turn)
    name = f"{unveiled.name} turn {world.turn}.svg"
    look = page_look(database, unveiled.name)
    return streamed(with_picture(database, look, draw_world(world, look)), name, "image/svg+xml")


@router.post("/edits")
def edit(body: Edit, hosted: Hosted) -> Edited:
    """Change the world. The answer says who was told what."""
    unveil_for_change(hosted, body.turn)
    return Edited(told=hosted.edit(Source.from_text(body.changes), turn=body.turn))


@router.post("/battles", status_code=204)
def settle_battle(body: Ruling, hosted: Hosted) -> None:
    """Enter a table battle's result. The referee's word needs no confirming."""
    unveil_for_change(hosted, body.turn)
    hosted.settle_battle(
        body.at, body.winner, body.casualties, figures=body.figures, turn=body.turn
    )
