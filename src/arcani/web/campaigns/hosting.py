"""The host runs a campaign. Nothing here shows a secret that he has not opened, so he can play."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from arcani.drawing.heraldry import arms_of
from arcani.errors import Conflict
from arcani.referee.campaigns.deadlines.timer import Deadline
from arcani.referee.campaigns.season.papers import sheet_of
from arcani.referee.campaigns.seating import Seating
from arcani.referee.campaigns.status import Status
from arcani.referee.campaigns.transactions import reading
from arcani.referee.campaigns.waiting import awaiting_an_answer, unruled_tasks
from arcani.store.seasons import season_of
from arcani.text.gazette import Gazette
from arcani.text.layout import counted
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.boards import Switches, switches_of
from arcani.web.campaigns.holders import HOSTED, Hosted, OpenTurn
from arcani.web.campaigns.unveiling import unveil_for_change

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}", tags=["hosting"])


class WaitingCounts(BaseModel):
    unruled: int
    unanswered: int


class Running(BaseModel):
    status: Status
    linked: list[str] = Field(description="The kingdoms that have a link.")
    gazette: Gazette = Field(description="As `arcani campaign gazette --json` prints it.")
    news: list[str] = Field(
        description="The gazette as it is printed: its headline, then each story."
    )
    theme_slots: dict[str, str] = Field(description="The theme's words, under Rome's.")
    players: dict[str, str] = Field(description="The name under which each seat was claimed.")
    arms: dict[str, str] = Field(description="Each kingdom's shield, as SVG.")
    deadline: Deadline | None
    trouble: bool = Field(description="Whether a due turn or a notice is failing.")
    unread: int = Field(description="How many letters to the referee wait to be read.")
    switches: Switches
    scored: bool = Field(description="Whether cities decide who leads.")
    waiting: WaitingCounts | None = Field(description="Null until the host may see the Tasks.")


class ToResolve(Body):
    turn: int = Field(description="Naming it makes it safe to ask twice.")
    dice: bool = Field(False, description="Dice settle table battles with no agreed result.")
    all_ruled: bool = Field(False, description="409 if a Task has no ruling.")


class Resolution(BaseModel):
    turn: int
    already: bool


class Rewind(Body):
    to: int
    turn: OpenTurn = None


class Ending(Body):
    winners: list[str] | None = Field(None, description="Default: most cities, if they count.")
    turn: OpenTurn = None


class Pace(Body):
    when_ready: bool


@router.get("")
def running(hosted: Hosted, database: Store) -> Running:
    """How the campaign stands, as every player knows it."""
    status = hosted.status()
    with reading(database, hosted.name) as game:
        season, sheet = season_of(game), sheet_of(game, game.turn)
        state, waiting = game.state(), None
        if "tasks" in game.unveiled():
            unruled, unanswered = unruled_tasks(game), awaiting_an_answer(game)
            waiting = WaitingCounts(unruled=len(unruled), unanswered=len(unanswered))
    arms = {k: one.art() for k, one in arms_of(status.kingdoms, season.shields).items()}
    news = [sheet.headline, *(story.text for story in sheet.stories), *sheet.notices]
    linked = Seating(database, hosted).linked()
    timing = hosted.timetable.timing()
    return Running(
        status=status,
        linked=linked,
        gazette=hosted.gazette(),
        news=news,
        theme_slots=state.world.theme.slots,
        arms=arms,
        players=dict(season.players),
        deadline=timing.deadline,
        trouble=bool(timing.trouble) or any(channel.trouble for channel in hosted.channels.all()),
        unread=hosted.post.unread(),
        switches=switches_of(state.rules),
        scored=state.is_scored,
        waiting=waiting,
    )


@router.put("/pace", status_code=204)
def set_pace(body: Pace, hosted: Hosted) -> None:
    """Whether each turn resolves by itself once every player is ready."""
    hosted.resolve_when_ready(body.when_ready)


@router.post("/resolution")
def resolve_turn(body: ToResolve, hosted: Hosted) -> Resolution:
    """Resolve the open turn, whoever is still awaited."""
    if body.all_ruled:  # a refusal would tell him that there is a Task
        unveil_for_change(hosted, body.turn, "tasks")
    try:
        resolved = hosted.resolve(body.turn, dice_for_battles=body.dice, all_ruled=body.all_ruled)
    except Conflict:
        status = hosted.status()
        if status.turn != body.turn or body.dice or not status.battles_awaited:
            raise
        # The referee's own refusal says where they are.
        battles = counted(status.battles_awaited, "table battle")
        raise Conflict(f"Turn {status.turn} waits for {battles}, unless dice settle it.") from None
    return Resolution(turn=resolved.turn, already=resolved.already)


@router.post("/rewind", status_code=204)
def rewind(body: Rewind, hosted: Hosted) -> None:
    """Open an earlier turn again, with the same dice, and drop the open turn's orders."""
    hosted.rewind(body.to, turn=body.turn)


@router.get("/latecomers", include_in_schema=False)
def latecomers(hosted: Hosted) -> dict[str, int]:
    """The turn in which each kingdom joined, for those that a rewind can remove."""
    return hosted.latecomers()


@router.post("/end", status_code=204)
def end_campaign(body: Ending, hosted: Hosted) -> None:
    """End the game, and open every secret to every player."""
    hosted.end(body.winners, turn=body.turn)
