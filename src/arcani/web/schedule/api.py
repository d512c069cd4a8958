"""The host's routes for a campaign's timetable and notice addresses. No player reaches them."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from arcani.referee.campaigns.deadlines.schedule import zones
from arcani.referee.campaigns.deadlines.timetable import Timing
from arcani.referee.campaigns.notices import apprise_client
from arcani.referee.campaigns.notices.channels import Channel
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import HOSTED, Hosted
from arcani.web.pages import page

pages = APIRouter(include_in_schema=False)
router = APIRouter(prefix=f"{HOSTED}/{{campaign}}", tags=["hosting"])


class TimetableChange(Body):
    """Whatever is left out stays as it is."""

    schedule: str | None = Field(
        None, description="Like `Wednesday 20:00 Europe/London`, or `off`."
    )
    paused: bool | None = None
    extend: str | None = Field(None, description="Like `2 days`, or `2026-10-29 20:00`.")
    remind_hours: int | None = Field(None, description="0 for no reminder.")
    bot_after: int | None = Field(None, description="Missed turns in a row; 0 for never.")
    turn: int | None = Field(None, description="If given, any but the open turn is refused.")


class NewChannel(Body):
    address: str = Field(description="An Apprise address. It cannot be read again.")
    kingdom: str | None = Field(None, description="Whose it is. By default, the whole group's.")


class Notices(BaseModel):
    channels: list[Channel]
    kingdoms: tuple[str, ...]
    unavailable: str | None = Field(description="Why this server can send no notice.")


class Trial(BaseModel):
    trouble: str | None


@pages.api_route("/host/schedule", methods=["GET", "HEAD"])
def schedule_page() -> HTMLResponse:
    return page("schedule/schedule.html", zones=zones().values())


@router.get("/schedule")
def timing(hosted: Hosted) -> Timing:
    """The deadline, and who has missed turns."""
    return hosted.timetable.timing()


@router.patch("/schedule")
def change_timetable(body: TimetableChange, hosted: Hosted) -> Timing:
    """Set the schedule, pause, extend, or choose when a bot stands in for an absent player."""
    return hosted.timetable.change(**body.model_dump())


@router.get("/notices")
def notices(hosted: Hosted) -> Notices:
    """The addresses that get notices, each by its service alone, and how sending goes."""
    kingdoms = hosted.status().kingdoms
    return Notices(
        channels=hosted.channels.all(),
        kingdoms=kingdoms,
        unavailable=apprise_client.why_unavailable(),
    )


@router.post("/notices", status_code=201)
def add_channel(body: NewChannel, hosted: Hosted) -> Channel:
    """Add an address."""
    return hosted.channels.add(body.address, body.kingdom)


@router.delete("/notices/{number}", status_code=204)
def remove_channel(number: int, hosted: Hosted) -> None:
    """Drop an address, with whatever waits to go to it."""
    hosted.channels.remove(number)


@router.post("/notices/{number}/trial")
def try_channel(number: int, hosted: Hosted) -> Trial:
    """Send a trial notice now."""
    return Trial(trouble=hosted.channels.test(number))
