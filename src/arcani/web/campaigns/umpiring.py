"""The host's word on Tasks, dossiers and captives.

In a spies-only campaign he is the umpire. In any other, the players are told of his look.
"""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from arcani.referee.campaigns import host_secrets
from arcani.referee.campaigns.waiting import Waiting
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import HOSTED, Hosted, OpenTurn
from arcani.web.campaigns.unveiling import unveil_for_change

router = APIRouter(prefix=f"{HOSTED}/{{campaign}}/secrets", tags=["hosting"])

Seen = Annotated[
    str | None, Field(description="The words that were shown. If given, 409 once they differ.")
]


class NewRuling(Body):
    character: str
    success: int = Field(description="In percent.")
    corner: int = Field(0, description="In percent.")
    answer: str = Field("", description="What a success is told.")
    against: str | None = Field(None, description="The kingdom that hears of a cornered agent.")
    turn: OpenTurn = None
    seen: Seen = None


class NewAnswer(Body):
    character: str
    text: str = Field(description="An empty one tells nobody.")
    turn: int | None = Field(None, description="The order's turn, if several wait.")
    seen: Seen = None


class NewDossier(Body):
    about: str
    text: str | None = Field(description="Null removes it.")
    false: bool = False
    seen: Seen = None


class Releasing(Body):
    character: str
    turn: OpenTurn = None


@router.get("/desk", include_in_schema=False)
def desk(hosted: Hosted, database: Store) -> host_secrets.OpenPapers:
    return host_secrets.open_papers(database, hosted.name)


@router.post("/waiting")
def waiting(hosted: Hosted) -> Waiting:
    """The Tasks to rule on and the orders to answer, as `arcani campaign waiting` lists them."""
    hosted.unveil("tasks")
    return hosted.umpire.waiting()


@router.post("/rulings", status_code=204)
def rule_on_task(body: NewRuling, hosted: Hosted) -> None:
    """Set the chances of the Task that a character has now."""
    unveil_for_change(hosted, body.turn, "tasks")
    hosted.umpire.rule(**body.model_dump())


@router.post("/answers", status_code=204)
def answer_order(body: NewAnswer, hosted: Hosted) -> None:
    """Say what came of an earlier turn's order that waits for the referee's word."""
    hosted.unveil("tasks")
    hosted.umpire.answer(**body.model_dump())


@router.post("/dossiers", status_code=204)
def write_dossier(body: NewDossier, hosted: Hosted) -> None:
    """Write, replace or remove a dossier. `secrets/state` lists them."""
    hosted.unveil("map")
    if body.text is None:
        hosted.umpire.remove_dossier(body.about, false=body.false, seen=body.seen)
    else:
        hosted.umpire.write_dossier(body.about, body.text, false=body.false, seen=body.seen)


@router.post("/releases", status_code=204)
def release_captive(body: Releasing, hosted: Hosted) -> None:
    """Send a captive home at once."""
    unveil_for_change(hosted, body.turn)
    hosted.umpire.release(body.character, turn=body.turn)
