"""Letters: a player's own, the referee's own, and the referee's way into everyone's."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from arcani import limits
from arcani.referee.campaigns.post.inboxes import ShownLetter
from arcani.referee.campaigns.post.mailbox import Mailbox
from arcani.referee.campaigns.post.office import GivenTask
from arcani.referee.campaigns.post.opened import OpenedLetter, ShownOpened
from arcani.referee.campaigns.post.overview import PostOverview
from arcani.referee.campaigns.post.sending import LetterDraft, Sent
from arcani.store.letters import HIGHEST_NUMBER, Allowed
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import HOSTED, SEAT, Hosted, OwnSeat

router = APIRouter(prefix=f"{SEAT}/letters", tags=["playing"])
host_router = APIRouter(prefix=f"{HOSTED}/{{campaign}}", tags=["hosting"])

After = Annotated[int, Query(description="Only those with a higher number.")]
Skipped = Annotated[int, Query(ge=0, le=HIGHEST_NUMBER, description="How many letters to skip.")]
Next = Annotated[int | None, Field(description="If there are more letters, give this as `after`.")]


class Letters(BaseModel):
    letters: list[ShownLetter]
    next: Next


class OpenedLetters(BaseModel):
    letters: list[ShownOpened]
    next: Next


class NewLetter(Body):
    text: str
    to: list[str] = Field([], description="Kingdoms, `all` or `referee`.")
    unsigned: bool = False
    seal: str | None = Field(None, description="The kingdom whose forged seal it is to bear.")
    answers: int | None = Field(None, description="In place of `to`: a letter's number.")
    answered_text: str | None = Field(None, description="If given, that letter must have it.")


class SentLetter(BaseModel):
    letter: ShownLetter
    notes: list[str] = Field(description="Such as that a bot will not read it.")


class Read(Body):
    numbers: list[int]


class Muting(Body):
    sender: str | None = Field(description="A kingdom, or null for all unsigned post.")
    muted: bool = True


class Allowing(Body):
    allowed: Allowed


class TasksGiven(BaseModel):
    tasks: list[GivenTask]


class OfTurn(Body):
    turn: int


class TaskAnswer(OfTurn):
    character: str
    text: str


def _send(mailbox: Mailbox, body: NewLetter) -> SentLetter:
    return _sent(mailbox.send(LetterDraft(**body.model_dump())))


def _sent(sent: Sent) -> SentLetter:
    return SentLetter(letter=sent.letter, notes=list(sent.notes))


def _opened_page(read: Callable[[int, int], list[OpenedLetter]], after: int) -> OpenedLetters:
    size = limits.LETTERS_A_PAGE
    found = read(after, size + 1)
    return OpenedLetters(letters=found[:size], next=after + size if len(found) > size else None)


@router.get("")
def own_letters(seat: OwnSeat, after: After = 0) -> Letters:
    """A page of what the kingdom has sent, got or intercepted, but for what it has muted."""
    return Letters(**seat.post.page(after)._asdict())


@router.post("", status_code=201)
def write_letter(body: NewLetter, seat: OwnSeat) -> SentLetter:
    """Send a letter. It is delivered at once."""
    return _send(seat.post, body)


@router.put("/read", status_code=204)
def mark_read(body: Read, seat: OwnSeat) -> None:
    """Note that the player has read these. Nobody else can tell."""
    seat.post.mark_read(body.numbers)


@router.put("/muted", status_code=204)
def mute(body: Muting, seat: OwnSeat) -> None:
    """Hide a correspondent's letters, or bring them back. The writer is not told."""
    seat.post.mute(body.sender, body.muted)


@router.get("/opened")
def everyones_letters(seat: OwnSeat, after: Skipped = 0) -> OpenedLetters:
    """Every letter with its real writer, once a campaign that opens its letters is over."""
    return _opened_page(seat.post.everyones, after)


@router.get("/overview", include_in_schema=False)
def own_overview(seat: OwnSeat, after: After = 0) -> PostOverview:
    return seat.post.overview(after)


@host_router.get("/letters")
def referees_letters(hosted: Hosted, after: After = 0) -> Letters:
    """A page of the referee's own, and those to everyone."""
    return Letters(**hosted.post.page(after)._asdict())


@host_router.post("/letters", status_code=201)
def write_as_referee(body: NewLetter, hosted: Hosted) -> SentLetter:
    """Send a letter as the referee."""
    return _send(hosted.post, body)


@host_router.put("/letters/read", status_code=204, include_in_schema=False)
def mark_read_as_referee(body: Read, hosted: Hosted) -> None:
    hosted.post.mark_read(body.numbers)


@host_router.get("/letters/overview", include_in_schema=False)
def referees_overview(hosted: Hosted, after: After = 0) -> PostOverview:
    return hosted.post.overview(after)


@host_router.get("/letters/latest", include_in_schema=False)
def referees_latest(hosted: Hosted) -> PostOverview:
    return hosted.post.latest()


@host_router.put("/letters/allowed", status_code=204)
def allow_letters(body: Allowing, hosted: Hosted) -> None:
    """Allow all letters, signed ones only, or none but the referee's."""
    hosted.post.allow(body.allowed)


@host_router.post("/secrets/letters")
def open_the_post(hosted: Hosted, after: Skipped = 0) -> OpenedLetters:
    """Every letter with its real writer. The players are told."""
    return _opened_page(hosted.post.open_all, after)


@host_router.post("/secrets/tasks", include_in_schema=False)
def read_tasks(body: OfTurn, hosted: Hosted) -> TasksGiven:
    hosted.unveil("tasks")
    return TasksGiven(tasks=hosted.post.tasks(body.turn))


@host_router.post("/secrets/tasks/answers", status_code=201)
def answer_task(body: TaskAnswer, hosted: Hosted) -> SentLetter:
    """Answer a character's Task of a resolved turn. The players are told that Tasks were read."""
    hosted.unveil("tasks")
    return _sent(hosted.post.answer_task(body.character, body.text, turn=body.turn))
