"""Routes of the Full map. They show secrets only once the players are told of the host's look."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Response

from arcani.drawing.maps import draw_world
from arcani.formats.scenario.shape import Changes
from arcani.formats.scenario.writing import entries_of
from arcani.referee.campaigns import host_secrets
from arcani.referee.campaigns.season.looks import page_look, with_picture
from arcani.web.access import Store
from arcani.web.bodies import Body, streamed
from arcani.web.campaigns.boards import Ground, RefereeBoard, board_of_world, ground_of
from arcani.web.campaigns.holders import HOSTED, Hosted, PastTurn
from arcani.web.campaigns.unveiling import unveil_for_change
from arcani.workers import FILES

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}/secrets", include_in_schema=False)


class SecretToOpen(Body):
    what: Literal["map", "orders", "battles", "briefings", "tasks"]
    turn: int


class BackOnTable(Body):
    at: str
    turn: int


@dataclass(frozen=True, kw_only=True)
class FullBoard(RefereeBoard):
    entries: Changes
    """What the editor's forms show, in a scenario's shape."""
    edits: list[host_secrets.EditMade]


@router.post("/looks", status_code=204)
def look(body: SecretToOpen, hosted: Hosted) -> None:
    """Open one kind of secret for this turn, and tell the players."""
    hosted.unveil(body.what, turn=body.turn)


@router.get("")
def unveiled(hosted: Hosted, database: Store) -> host_secrets.Unveiled:
    """Return the secrets that the host has opened this turn."""
    return host_secrets.unveiled(database, hosted.name)


@router.get("/ground", response_model=Ground)
def ground(hosted: Hosted, database: Store) -> Response:
    """Return the drawn terrain, which is no secret."""
    return ground_of(hosted.world().map, page_look(database, hosted.name))


@router.get("/board")
def board(hosted: Hosted, database: Store, turn: PastTurn = None) -> FullBoard:
    shown = FILES.run(board_of_world, hosted, turn, page_look(database, hosted.name), in_full=True)
    world = hosted.world(shown.turn)
    full = FullBoard(
        **vars(shown),
        battles=hosted.battles(),
        gold={name: kingdom.gold for name, kingdom in world.kingdoms.items()},
        entries=entries_of(world),
        edits=host_secrets.edits(database, hosted.name),
    )
    host_secrets.check_map_open(database, hosted.name)
    return full


@router.get("/drawing", response_class=Response)
def drawing(hosted: Hosted, database: Store, turn: PastTurn = None) -> Response:
    world = hosted.world(turn)
    host_secrets.check_map_open(database, hosted.name)
    name = f"{hosted.name} turn {world.turn}.svg"
    look = page_look(database, hosted.name)
    return streamed(with_picture(database, look, draw_world(world, look)), name, "image/svg+xml")


@router.post("/battles/reopening", status_code=204)
def reopen_battle(body: BackOnTable, hosted: Hosted) -> None:
    unveil_for_change(hosted, body.turn)
    hosted.reopen_battle(body.at, turn=body.turn)
