"""What an export holds of the open turn: it is not on record yet, so it cannot be proven."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from arcani import limits
from arcani.analysis.bots import BUILT_IN
from arcani.declared import Key, Keys
from arcani.errors import Refused
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.terms import Name
from arcani.names import check_notes
from arcani.referee.campaigns.deadlines.schedule import Schedule
from arcani.referee.campaigns.deadlines.timer import check_timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.exported_club import check_payment
from arcani.referee.campaigns.record.exported_post import ExportedSettings, check_settings
from arcani.referee.campaigns.record.exported_season import ExportedSeason, season_to_export
from arcani.store.clubs import ClubRow, club_of, save_club
from arcani.store.deadlines import Timer, save_timer, timer_of
from arcani.store.entries import Claim
from arcani.store.ids import Uid
from arcani.store.letters import PostSettings, save_settings, settings_of
from arcani.store.versions import Versions, versions_of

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
class SeatState:
    """One seat, as an export has it."""

    bot: str | None
    orders: list[str] | None
    ready: StrictBool
    notes: str


@dataclass(frozen=True)
class Ties:
    """Which rosters fight for whom, as `ClubRow` has it."""

    rosters: Mapping[str, Sequence[Uid]]
    legions: Mapping[str, Uid]
    rolled: Sequence[str]


@dataclass(frozen=True)
class OpenState:
    """All of a campaign that is changed in place: seats, results, ties and settings."""

    seats: dict[str, SeatState]
    claims: Annotated[dict[str, Claim], Field(alias="battles")]
    when_ready: StrictBool
    timer: _Timer | None = None
    post: ExportedSettings | None = None
    tables: _Tables = None
    season: Annotated[ExportedSeason | None, Field(exclude_if=lambda season: not season)] = None
    ties: Ties | None = None
    versions: Versions = field(default_factory=dict)


def open_state_of(game: Game, *, whole: bool) -> OpenState:
    """Return the open turn and the settings. Only a `whole` one has the players' own things."""
    seats = {
        name: SeatState(seat.bot, seat.orders, seat.ready, seat.notes if whole else "")
        for name, seat in game.seats.items()
    }
    post, club = settings_of(game), club_of(game)
    return OpenState(
        seats,
        game.claims,
        game.row.when_ready,
        timer_of(game),
        post if whole else post._replace(muted={}),
        club.tables,
        season_to_export(game),
        Ties(club.rosters, club.legions, club.rolled),
        {part: v for part, v in versions_of(game).items() if whole or not _is_private(part)},
    )


def _is_private(part: str) -> bool:
    return part.startswith(("notes ", "muted "))


def check_open_state(open_state: OpenState, kingdoms: Collection[str]) -> None:
    """Refuse an open turn that no game with these kingdoms could have."""
    timer = check_timer(open_state.timer or Timer())
    named = {
        *timer.missed,
        *timer.stand_ins,
        *(k for c in open_state.claims.values() for k in c.agreed),
    }
    if set(open_state.seats) != set(kingdoms) or not named <= set(kingdoms):
        raise Refused("the open turn names other kingdoms than the game has")
    if any(turns < 0 for turns in timer.missed.values()):
        raise Refused("its schedule is misshapen")
    if timer.schedule is not None:
        Schedule.parse(timer.schedule)
    check_settings(open_state.post or PostSettings())
    if open_state.season:
        open_state.season.check()
    for legion in open_state.ties.legions if open_state.ties else ():
        Name.parse(legion)
    for at, claim in open_state.claims.items():
        for payment in claim.payments or ():
            check_payment(payment, at)
    for kingdom, seat in open_state.seats.items():
        check_notes(seat.notes, limits.JOINED_NOTES_LENGTH)
        if any(str(load_order(kingdom, line)) != line for line in seat.orders or ()):
            raise Refused("an order is misshapen")


def importable(bot: str | None) -> str | None:
    """Return the bot to seat: `good` in place of a user's own, since no file may choose code."""
    return bot if bot in (None, *BUILT_IN) else "good"


def save_open_state(open_state: OpenState, game: Game) -> None:
    """Store an open state in a campaign that has its seats. The caller sets the deadline."""
    game.update(when_ready=open_state.when_ready)
    game.save_claims(open_state.claims)
    ties = open_state.ties or Ties({}, {}, ())
    save_club(game, ClubRow(open_state.tables, ties.rosters, ties.legions, ties.rolled))
    save_timer(game, open_state.timer or Timer())
    save_settings(game, open_state.post or PostSettings())
    if open_state.season:
        open_state.season.store(game)
    for kingdom, seat in open_state.seats.items():
        before = game.seats[kingdom]
        # A page that is open would ignore other orders under the same revision.
        revision = before.revision + (seat.orders != before.orders)
        game.change_seat(kingdom, revision=revision, **asdict(seat))
