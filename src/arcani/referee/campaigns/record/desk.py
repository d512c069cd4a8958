"""What an export holds of the open turn: it is not on record yet, so it cannot be proven."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from arcani import limits
from arcani.analysis.bots import BUILT_IN
from arcani.declared import Key, Keys
from arcani.errors import Refused
from arcani.intrigue.orders.notation import load_order
from arcani.names import check_notes
from arcani.referee.campaigns.deadlines.schedule import Schedule
from arcani.referee.campaigns.deadlines.timer import checked, restarted
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.exported_post import (
    ExportedSettings,
    check_settings,
    settings_to_export,
)
from arcani.referee.campaigns.record.exported_season import ExportedSeason, season_to_export
from arcani.store.campaigns import SeatRow
from arcani.store.clubs import ClubRow, club_of, keep_club
from arcani.store.deadlines import Timer, keep, timer_of
from arcani.store.entries import Claim
from arcani.store.letters import PostSettings, keep_settings

# The host's choices travel, and no date.
_Timer = Annotated[
    Timer,
    Keys("Timer", paused=Key(kind=StrictBool), due=None, reminder=None, held=None, trouble=None),
]
_Tables = Annotated[
    Annotated[StrictInt, Field(ge=0, le=limits.TABLES)] | None,
    Field(exclude_if=lambda tables: tables is None),
]


@dataclass(frozen=True)
class _Seat:
    bot: str | None
    orders: list[str] | None
    ready: StrictBool
    notes: str


@dataclass(frozen=True)
class Desk:
    seats: dict[str, _Seat]
    claims: Annotated[dict[str, Claim], Field(alias="battles")]
    when_ready: StrictBool
    timer: _Timer | None = None
    post: ExportedSettings | None = None
    tables: _Tables = None
    season: Annotated[ExportedSeason | None, Field(exclude_if=lambda season: not season)] = None


def desk_of(game: Game) -> Desk:
    """A finished game's export is for everyone, and a player's notes are not."""
    seats = {
        name: _Seat(seat.bot, seat.orders, seat.ready, "" if game.row.over else seat.notes)
        for name, seat in game.seats.items()
    }
    settings = (
        timer_of(game),
        settings_to_export(game),
        club_of(game).tables,
        season_to_export(game),
    )
    return Desk(seats, game.claims, game.row.when_ready, *settings)


def check_desk(desk: Desk, kingdoms: Collection[str]) -> None:
    timer = checked(desk.timer or Timer())
    named = {*timer.missed, *timer.stand_ins, *(k for c in desk.claims.values() for k in c.agreed)}
    if set(desk.seats) != set(kingdoms) or not named <= set(kingdoms):
        raise Refused("the open turn names other kingdoms than the game has")
    if any(turns < 0 for turns in timer.missed.values()):
        raise Refused("its schedule is misshapen")
    if timer.schedule is not None:
        Schedule.parse(timer.schedule)
    check_settings(desk.post or PostSettings())
    if desk.season:
        desk.season.check()
    for kingdom, seat in desk.seats.items():
        check_notes(seat.notes)
        if any(str(load_order(kingdom, line)) != line for line in seat.orders or ()):
            raise Refused("an order is misshapen")


def lay_out(desk: Desk, game: Game) -> None:
    """A file must not choose code to run, so the good bot stands in for any of a user's own."""
    game.update(when_ready=desk.when_ready)
    game.keep_claims(desk.claims)
    keep_club(game, ClubRow(desk.tables))
    keep(game, restarted(desk.timer or Timer()))
    keep_settings(game, desk.post or PostSettings())
    if desk.season:
        desk.season.store(game)
    for kingdom, seat in desk.seats.items():
        bot = seat.bot if seat.bot in (None, *BUILT_IN) else "good"
        game.add_seat(SeatRow(kingdom, bot, seat.orders, seat.ready, notes=seat.notes))
