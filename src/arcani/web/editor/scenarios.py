"""Preview, fill in, try, save and start a draft scenario. The page sends it whole each time."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from arcani import limits
from arcani.analysis.lab.estimates import share
from arcani.analysis.lab.trials import Trial
from arcani.chance.proofs import new_secret
from arcani.drawing.scenes import MapStyle, Scene
from arcani.drawing.terrain import Terrain
from arcani.errors import Refused
from arcani.formats.pictures import Backdrop
from arcani.formats.rulebook.intrigue_rules import house_rules_of, intrigue_rules, rules_for
from arcani.formats.rulebook.missions import MissionTable, mission_forms, mission_from
from arcani.formats.scenario import build_world, sketch_world, theme_from, write_scenario
from arcani.formats.scenario.filling import filled_in
from arcani.formats.scenario.shape import Changes, Scenario
from arcani.formats.scenario.writing import picture_table, theme_entry
from arcani.formats.themes import with_words
from arcani.formats.toml import TomlFile
from arcani.formats.toml_tables import validated
from arcani.intrigue.rules import LATEST_EDITION, Rules
from arcani.intrigue.theme import Theme
from arcani.intrigue.world import World
from arcani.names import keyword
from arcani.referee.campaigns.founding import starting
from arcani.referee.campaigns.season.looks import backdrop_look, stored_picture
from arcani.store.database import Database
from arcani.store.seasons import Season, load_picture, save_season
from arcani.web.access import HostLink, Store
from arcani.web.bodies import attachment
from arcani.web.campaigns.boards import Board, Ground, board_of, drawn_ground
from arcani.web.campaigns.founding import Founded, addressable
from arcani.web.editor.faults import EntryFault, build_or_faults
from arcani.web.editor.opening import EDITOR
from arcani.workers import FILES

router = APIRouter(prefix=EDITOR, include_in_schema=False)

_MOST_GAMES, _GAMES_AT_ONCE = 2_000, 10


class DraftScenario(BaseModel):
    scenario: dict[str, Any]
    """The file as JSON. The scenario's reader checks it, so that each fault names its entry."""
    picture: Backdrop | None = None
    """In place of the file's `[picture]`, which is too large to send with every change."""

    @property
    def document(self) -> TomlFile:
        return TomlFile(self.scenario)


class DraftToPreview(DraftScenario):
    ground: bool
    """Whether to draw the terrain too."""


class ToFill(DraftScenario):
    kingdoms: int


class ToPlay(DraftScenario):
    played: Annotated[list[list[str]], Field(max_length=_MOST_GAMES)]
    """The winners of each game so far."""
    games: Annotated[int, Field(ge=1, le=_GAMES_AT_ONCE)]


class ToReword(DraftScenario):
    words: dict[str, Any]


class MissionToCheck(BaseModel):
    name: str
    table: dict[str, Any]


class ToStart(DraftScenario):
    name: str


@dataclass(frozen=True)
class DraftPreview:
    ground: Ground | None
    board: Board
    faults: list[EntryFault]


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


@router.post("/preview")
def preview(body: DraftToPreview, _link: HostLink) -> DraftPreview:
    """Draw a draft, and list its faults."""
    return FILES.run(_preview, body)


@router.post("/words")
def reword(body: ToReword, _link: HostLink) -> str | Theme:
    """Return the draft's `theme` with the host's words laid over it."""
    document, draft = body.document, validated(Scenario, body.document)
    theme = theme_from(draft.theme, document, intrigue_rules(spies=draft.spies))
    return theme_entry(with_words(theme, body.words, document))


@router.post("/mission")
def check_mission(body: MissionToCheck, _link: HostLink) -> dict[str, MissionTable]:
    """Return one mission under its verb, as house rules would hold it, or refuse it."""
    own = mission_from(keyword(body.name), body.table)
    return mission_forms({own.verb: own})


@router.post("/filling")
def fill_in(body: ToFill, _link: HostLink) -> Changes:
    """Seat kingdoms fairly on the draft's map, keeping all that the host has set."""
    return FILES.run(_fill_in, body)


@router.post("/games")
def play_more(body: ToPlay, _link: HostLink) -> Fairness:
    """Have bots play a few more games, so that the page can show progress, and stop."""
    return FILES.run(_play_more, body)


@router.post("/file", response_class=Response)
def scenario_file(body: DraftScenario, _link: HostLink, database: Store) -> Response:
    title, written = FILES.run(_write_file, database, body)
    return attachment(written, f"{title}.toml", "application/toml")


@router.post("/campaign", status_code=201)
def start_campaign(body: ToStart, _link: HostLink, database: Store) -> Founded:
    return Founded(name=FILES.run(_start, database, addressable(body.name), body), notes=[])


def draw_preview(
    body: DraftToPreview, rules: Rules, look: MapStyle, faults: list[EntryFault]
) -> DraftPreview:
    world = sketch_world(body.document, rules)
    board = board_of(Scene.of_world(world, look), world, rules)
    return DraftPreview(
        drawn_ground(Terrain(world.map), look) if body.ground else None, board, faults
    )


def _preview(body: DraftToPreview) -> DraftPreview:
    draft = validated(Scenario, body.document)
    _, faults = build_or_faults(body.scenario, _world_and_rules)
    try:
        rules = rules_for(body.document)
    except Refused:  # it is among the faults
        rules = intrigue_rules(edition=draft.edition or LATEST_EDITION, spies=draft.spies)
    return draw_preview(body, rules, backdrop_look(body.picture), faults)


def _world_and_rules(document: TomlFile) -> tuple[World, Rules]:
    rules = rules_for(document)
    return build_world(document, rules), rules


def _fill_in(body: ToFill) -> Changes:
    return filled_in(body.document, body.kingdoms, rules_for(body.document), secrets.token_hex())


def _play_more(body: ToPlay) -> Fairness:
    world, rules = _world_and_rules(body.document)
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


def _write_file(database: Database, draft: DraftScenario) -> tuple[str, bytes]:
    """Return the scenario's title and its file."""
    world, rules = _world_and_rules(draft.document)
    text = write_scenario(world, rules.edition, house_rules_of(rules), spies=rules.spies)
    if draft.picture:
        text += picture_table(draft.picture, stored_picture(database, draft.picture.digest))
    if len(written := text.encode()) > limits.FILE_BYTES:
        raise Refused(
            f"With its picture the file would be over the limit of "
            f"{limits.FILE_BYTES // limits.MEGABYTE} MB. Start the campaign from here, or use a "
            "picture of under 7 MB."
        )
    return world.title, written


def _start(database: Database, name: str, draft: DraftScenario) -> str:
    world, rules = _world_and_rules(draft.document)
    with starting(database, name, world, rules, new_secret(None), practice=False) as game:
        game.update(when_ready=True)
        if draft.picture:
            load_picture(game.connection, draft.picture.digest)
            save_season(game, Season(backdrop=draft.picture))
    return game.row.name
