"""What is done with a design. The page holds it, and sends it whole each time."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from arcani import limits
from arcani.analysis.lab.estimates import share
from arcani.analysis.lab.trials import Trial
from arcani.chance.proofs import new_secret
from arcani.drawing.scenes import Look, Scene
from arcani.drawing.terrain import Terrain
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import house_rules_of, intrigue_rules, rules_for
from arcani.formats.scenario import build_world, write_scenario
from arcani.formats.scenario.designs import (
    Design,
    DesignFault,
    muster_of,
    scenario_of,
    sketch_of,
    tried,
)
from arcani.formats.scenario.writing import picture_table
from arcani.formats.toml import Document
from arcani.intrigue.rules import Rules
from arcani.intrigue.world import Place, World
from arcani.intrigue.worlds import generate_world
from arcani.intrigue.worlds.fairest import fairest
from arcani.referee.campaigns.founding import starting
from arcani.referee.campaigns.season.looks import backdrop_look, stored_picture
from arcani.store.database import Database
from arcani.store.seasons import Season, load_picture, save_season
from arcani.text.theming import glossary_of
from arcani.web.access import HostLink, Store
from arcani.web.bodies import attachment
from arcani.web.campaigns.boards import Board, Ground, board_of, drawn_ground
from arcani.web.campaigns.founding import Founded, addressable
from arcani.web.editor.opening import EDITOR
from arcani.workers import FILES

router = APIRouter(prefix=EDITOR, include_in_schema=False)

_MOST_SEATINGS, _HEXES_SEATED = 30, 30_000
_MOST_GAMES, _GAMES_AT_ONCE = 2_000, 10


class Designed(BaseModel):
    """No `Body`, whose strictness would give a design one type going in and another coming out."""

    design: Design


class ToLookAt(Designed):
    ground: bool


class ToFill(Designed):
    kingdoms: int


class ToPlay(Designed):
    played: Annotated[list[list[str]], Field(max_length=_MOST_GAMES)]
    """The winners of each game so far."""
    games: Annotated[int, Field(ge=1, le=_GAMES_AT_ONCE)]


class ToStart(Designed):
    name: str


@dataclass(frozen=True)
class Looked:
    ground: Ground | None
    board: Board
    faults: list[DesignFault]


@dataclass(frozen=True)
class SeatShare:
    kingdom: str
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Fairness:
    played: list[list[str]]
    shares: list[SeatShare]


@router.post("/look")
def look(body: ToLookAt, _link: HostLink) -> Looked:
    return FILES.run(_look, body)


@router.post("/filling")
def fill_in(body: ToFill, _link: HostLink) -> Design:
    return FILES.run(_filled, body.design, body.kingdoms)


@router.post("/games")
def play_more(body: ToPlay, _link: HostLink) -> Fairness:
    """A few games at a time, so that the page can show progress, and stop."""
    return FILES.run(_played, body)


@router.post("/file", response_class=Response)
def scenario_file(body: Designed, _link: HostLink, database: Store) -> Response:
    written = FILES.run(_written, database, body.design)
    return attachment(written, f"{body.design.name}.toml", "application/toml")


@router.post("/campaign", status_code=201)
def start(body: ToStart, _link: HostLink, database: Store) -> Founded:
    return Founded(
        name=FILES.run(_started, database, addressable(body.name), body.design), notes=[]
    )


def looked_at(
    design: Design, rules: Rules, look: Look, faults: list[DesignFault], ground: bool
) -> Looked:
    world = sketch_of(design, rules)
    board = board_of(Scene.of_world(world, look), world, glossary_of(world))
    return Looked(drawn_ground(Terrain(world.map), look) if ground else None, board, faults)


def _look(body: ToLookAt) -> Looked:
    design = body.design
    built, faults = tried(scenario_of(design), _built)
    rules = built[1] if built else intrigue_rules(edition=design.edition)
    return looked_at(design, rules, backdrop_look(design.picture), faults, body.ground)


def _built(document: Document) -> tuple[World, Rules]:
    rules = rules_for(document)
    return build_world(document, rules), rules


def _filled(design: Design, kingdoms: int) -> Design:
    """Its terrain, its places and its kingdoms' names stay."""
    rules = rules_for(Document(scenario_of(design)))
    seat = partial(
        generate_world,
        kingdoms,
        rules,
        land=design.land(),
        places=[Place(one.name, one.kind, one.at) for one in design.places],
        theme=design.theme,
        realms=[one.name for one in design.kingdoms[:kingdoms]],
    )
    tries = max(1, min(_MOST_SEATINGS, _HEXES_SEATED // len(design.terrain)))
    world = fairest(seat(secrets.token_hex()) for _ in range(tries))
    seated = replace(muster_of(world), table_battles=design.table_battles)
    return replace(design, **vars(seated), sightings=[])


def _played(body: ToPlay) -> Fairness:
    world, rules = _built(Document(scenario_of(body.design)))
    if world.terms is None or len(world.kingdoms) < 2:
        raise Refused("Nobody can win this game without the referee, so bots cannot try it.")
    trial, first = Trial(rules, ("good",), world), len(body.played)
    played = body.played + [[*trial.play(first + n).winners] for n in range(body.games)]
    shares = [
        SeatShare(kingdom, estimate.value, estimate.low or 0, estimate.high or 1)
        for kingdom in world.kingdoms
        if (estimate := share([((kingdom in won) / (len(won) or 1), 1) for won in played]))
    ]
    return Fairness(played, shares)


def _written(database: Database, design: Design) -> bytes:
    world, rules = _built(Document(scenario_of(design)))
    text = write_scenario(world, rules.edition, house_rules_of(rules))
    if design.picture:
        text += picture_table(design.picture, stored_picture(database, design.picture.digest))
    if len(written := text.encode()) > limits.FILE_BYTES:
        raise Refused(
            f"With its picture the file would be over the limit of "
            f"{limits.FILE_BYTES // limits.MEGABYTE} MB. Start the campaign from here, or use a "
            "picture of under 7 MB."
        )
    return written


def _started(database: Database, name: str, design: Design) -> str:
    world, rules = _built(Document(scenario_of(design)))
    with starting(database, name, world, rules, new_secret(None), practice=False) as game:
        game.update(when_ready=True)
        if design.picture:
            load_picture(game.connection, design.picture.digest)
            save_season(game, Season(backdrop=design.picture))
    return game.row.name
