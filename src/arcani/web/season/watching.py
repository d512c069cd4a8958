"""The spectators' page, and the chronicle that everyone gets at the end."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from arcani.drawing.scenes import Scene
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.season.looks import look_of
from arcani.referee.campaigns.season.papers import read_chronicle, sheet_of
from arcani.referee.campaigns.season.watching import Spectacle, spectacle
from arcani.referee.campaigns.transactions import reading
from arcani.store.database import Database
from arcani.store.links import Grant, Role
from arcani.text.document import as_html
from arcani.web.access import Store, holding
from arcani.web.bodies import attachment
from arcani.web.campaigns.boards import Board, Ground, board_of, board_of_world, ground_of, news_in
from arcani.web.campaigns.holders import SEAT, OwnSeat, PastTurn
from arcani.web.campaigns.pages import OF_A_MAP
from arcani.web.pages import page
from arcani.workers import FILES

router = APIRouter(include_in_schema=False)

Spectator = Annotated[Grant, holding(Role.SPECTATOR)]


@router.api_route("/watch", methods=["GET", "HEAD"])
async def watch_page() -> HTMLResponse:
    return page("season/watch.html", modules=OF_A_MAP)


@router.get("/api/watch")
def watch(link: Spectator, database: Store) -> Spectacle:
    return spectacle(database, link.subject)


@router.get("/api/watch/ground", response_model=Ground)
def public_ground(link: Spectator, database: Store) -> Response:
    with reading(database, link.subject) as game:
        return ground_of(game.state().world.map, look_of(game))


@router.get("/api/watch/board")
def public_board(link: Spectator, database: Store, turn: PastTurn = None) -> Board:
    """The map as everyone knows it, or without fog once the game is over."""
    with reading(database, link.subject) as game:
        world, look = game.state(turn).world, look_of(game)
        sheet, rules = sheet_of(game, world.turn), game.rules(world.turn)
    if game.row.over:
        campaign = Campaign(database, link.subject)
        replay = FILES.run(board_of_world, campaign, turn, look, in_full=False)
        return replace(replay, news=news_in(sheet) + replay.news)
    scene = replace(Scene.of_hearsay(world, rules, look), title=game.row.name)
    return board_of(scene, world, rules, news_in(sheet))


@router.get("/api/watch/chronicle", response_class=Response)
def spectators_chronicle(link: Spectator, database: Store) -> Response:
    return chronicle_file(database, link.subject)


@router.get(f"{SEAT}/chronicle.html", response_class=Response)
def players_chronicle(seat: OwnSeat, database: Store) -> Response:
    return chronicle_file(database, seat.campaign)


def chronicle_file(database: Database, name: str) -> Response:
    written = as_html(FILES.run(read_chronicle, database, name))
    return attachment(written.encode(), f"{name}, the chronicle.html", "text/html")
