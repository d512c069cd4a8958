"""A player's open turn: how it stands, what can be ordered, and the orders themselves."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from arcani import limits
from arcani.chance.proofs import digest_of
from arcani.declared import to_json
from arcani.errors import Conflict, unlocated
from arcani.hexes import Hex
from arcani.intrigue.checking import Preview
from arcani.intrigue.view import View
from arcani.memo import cache_per_object
from arcani.referee.bridge.open_mission import RaidState
from arcani.referee.campaigns.changing_orders import EarlierChange
from arcani.referee.campaigns.deadlines.timer import Deadline
from arcani.referee.campaigns.seat import Sheet
from arcani.referee.campaigns.table_battles import ShownBattle
from arcani.text.order_sheets import Understood
from arcani.text.report import report_of
from arcani.web.access import Store, quick_read
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import SEAT, OwnSeat, Rewinds
from arcani.web.campaigns.options import destination

router = APIRouter(prefix=SEAT, tags=["playing"])

State = Literal["awaited", "ready", "computer", "out"]
Earlier = Annotated[
    list[EarlierChange],
    Field(
        default_factory=list,
        max_length=limits.UNANSWERED_CHANGES,
        description="Your own changes to these orders that had no answer yet when you made this "
        "one, oldest first. Whether they were saved or refused, they then cause no clash.",
    ),
]


class OpenRaid(BaseModel):
    agent: str
    state: RaidState
    at_once: bool = Field(description="Whether it only moves the chances of this turn's order.")


class SeatStatus(BaseModel):
    kingdom: str
    turn: int
    over: bool
    ready: bool
    stamp: str = Field(
        description="Changes only with the kingdom's report, or the orders in force."
    )
    revision: int = Field(description="Changes with its orders, and with each turn and rewind.")
    rewinds: int = Field(description="How often the game has been rewound.")
    post: int = Field(description="Changes when its letters do.")
    kingdoms: dict[str, State]
    battles: list[ShownBattle] = Field(description="Those pending that it is a side in.")
    deadline: Deadline | None
    raid: OpenRaid | None = Field(description="The raid that it can play this turn, or has played.")


@dataclass(frozen=True)
class Given(Understood):
    at: Hex | None
    to: Annotated[Hex | None, Field(description="The hex it is aimed at.")]


class Checked(BaseModel):
    turn: int
    text: str
    orders: list[Given]
    fees: int
    left: int = Field(description="The gold that the fees leave.")
    passed_over: list[str] = Field(description="The lines that were not taken for orders.")
    dropped: list[str] = Field(description="The saved orders that these replace or leave out.")


class Saved(Checked):
    revision: int
    ready: bool


class Written(Body):
    turn: int = Field(description="Any other than the open turn is refused.")
    text: str = Field(description="An order sheet: one `Name: order` a line.")


class ToSave(Written):
    revision: int | None = Field(None, description="If given, any but the latest is refused.")
    rewinds: Rewinds = None
    seen: dict[str, str] | None = Field(
        None,
        description="By character, the order that you last read: the words after the colon, or an "
        "empty string if he rests. Deals go under the kingdom's name, a line each. If given, only "
        "the characters here or in `text` are changed, and 409 if one has another order by now.",
    )
    earlier: Earlier
    ready: bool = Field(False, description="Whether this is all for the turn.")
    typed: bool = Field(True, description="If false, a refusal gives no line numbers.")


class Readiness(Body):
    turn: int
    revision: int | None = None
    rewinds: Rewinds = None
    seen: dict[str, str] | None = Field(
        None, description="All the orders, as for `PUT orders`. If given, 409 if others are saved."
    )
    earlier: Earlier
    ready: bool = True


@router.get("/status")
async def seat_status(seat: OwnSeat, database: Store) -> SeatStatus:
    """The open turn, and who is awaited. It is cheap: ask for it to learn of a new turn."""
    sheet = await quick_read(database, seat.sheet)
    view = sheet.view
    states: dict[str, State] = dict.fromkeys(sorted(row.kingdom for row in view.standings), "ready")
    states.update(dict.fromkeys(sheet.awaited, "awaited"))
    states.update(dict.fromkeys(sheet.bots, "computer"))
    states.update({row.kingdom: "out" for row in view.standings if row.out})
    return SeatStatus(
        kingdom=view.kingdom,
        turn=view.turn,
        over=view.outcome is not None,
        ready=sheet.ready,
        stamp=stamp_of(view),
        revision=sheet.revision,
        rewinds=sheet.rewinds,
        post=sheet.post,
        kingdoms=states,
        battles=list(sheet.battles),
        deadline=sheet.deadline,
        raid=OpenRaid.model_validate(sheet.raid, from_attributes=True) if sheet.raid else None,
    )


@router.get("/orders")
async def orders_given(seat: OwnSeat, database: Store) -> Saved:
    """The orders saved for the open turn."""
    return _saved(await quick_read(database, seat.sheet))


@router.put("/orders")
async def give_orders(body: ToSave, seat: OwnSeat) -> Saved:
    """Replace the kingdom's orders. One bad line refuses them all, and each is listed."""
    # A plain `def` would go to a thread twice: for this, and again to check the answer's shape.
    rest = dict(body)
    with nullcontext() if rest.pop("typed") else unlocated():
        given = await run_in_threadpool(seat.give_orders, rest.pop("text"), **rest)
    return _saved(given)


@router.post("/orders/check")
def check_orders(body: Written, seat: OwnSeat) -> Checked:
    """What saving these orders would answer. Nothing is stored."""
    view = seat.view()
    if body.turn != view.turn:
        raise Conflict(f"That was for turn {body.turn}, and turn {view.turn} is open.")
    return _checked(seat.check_sheet(body.text))


@router.put("/ready", status_code=204)
def set_ready(body: Readiness, seat: OwnSeat) -> None:
    """Say that the saved orders are all, or take that back. The turn may resolve at once."""
    seat.set_ready(**dict(body))


def _saved(sheet: Sheet) -> Saved:
    checked = _checked(sheet)
    return Saved(**vars(checked), revision=sheet.revision, ready=sheet.ready)


def _checked(sheet: Sheet) -> Checked:
    view, previews = sheet.view, sheet.previews()

    def given(preview: Preview) -> Given:
        actor = view.characters.get(preview.order.actor)
        return Given.of(preview, view, at=actor and actor.at, to=destination(preview.order, view))

    fees = sum(preview.fee for preview in previews)
    return Checked(
        turn=view.turn,
        text="".join(f"{preview.order.line_in(view)}\n" for preview in previews),
        orders=list(map(given, previews)),
        fees=fees,
        left=view.gold - fees,
        passed_over=list(sheet.passed_over),
        dropped=[order.line_in(view) for order in sheet.dropped],
    )


@cache_per_object
def stamp_of(view: View) -> str:
    """Return a digest of the kingdom's report. A count of edits would betray the unseen ones."""
    stamp = digest_of(to_json(report_of(view)))
    return (digest_of([stamp, "too few people"]) if view.rules.with_more_people else stamp)[:16]
