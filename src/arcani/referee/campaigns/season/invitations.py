"""One link for the whole club, by which each member claims a free seat under his name."""

from dataclasses import dataclass

from arcani.drawing.heraldry import Arms
from arcani.errors import Conflict
from arcani.referee.campaigns import handovers
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.season.looks import shields_in_use
from arcani.referee.campaigns.season.players import in_play, name_player
from arcani.referee.campaigns.seating import issue_link, link_under
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.database import Database
from arcani.store.seasons import season_of


@dataclass(frozen=True)
class OfferedSeat:
    kingdom: str
    arms: str
    free: bool
    player: str
    """The player's name, "A bot", or nothing."""


@dataclass(frozen=True)
class Invitation:
    name: str
    title: str
    seats: list[OfferedSeat]


@dataclass(frozen=True)
class ClaimedSeat:
    kingdom: str
    link: str
    in_play: bool


def invitation(database: Database, name: str) -> Invitation:
    """Return what the invitation page shows: each seat, and whether it is free."""
    with reading(database, name) as game:
        free, players, shields = _free_seats(game), season_of(game).players, shields_in_use(game)
        seats = [
            OfferedSeat(
                kingdom,
                Arms(shields[kingdom]).art(),
                kingdom in free,
                "A bot" if seat.bot else players.get(kingdom, ""),
            )
            for kingdom, seat in game.seats.items()
            if in_play(game, kingdom)
        ]
        return Invitation(game.row.name, game.row.title, seats)


def claim(database: Database, name: str, kingdom: str, player: str, key: str) -> str:
    """Give a free seat to a player, and return its link.

    `key` is his device's secret. It gets the same link again, and holds one seat at a time.
    """
    with writing(database, name) as game:
        kingdom = game.kingdom(kingdom)
        if link := link_under(game, kingdom, key):
            return link
        game.check_running()
        if kingdom not in _free_seats(game):
            raise Conflict(f"The seat of {kingdom} is taken. Choose another.")
        for own in _claimed(game, key):
            if own.in_play:
                raise Conflict(
                    f"You already have the seat of {own.kingdom}. To change it, ask your host."
                )
        if game.turn > 1 or game.seats[kingdom].bot:
            handovers.to_newcomer(game, kingdom)
        name_player(game, kingdom, player)
        game.change_seat(kingdom, notes="")
        game.note_change(f"holder {kingdom}")
        return issue_link(game, kingdom, key)


def claimed(database: Database, name: str, key: str) -> list[ClaimedSeat]:
    """Return the seats that were claimed with this key, and whose links still work."""
    with reading(database, name) as game:
        return _claimed(game, key)


def _claimed(game: Game, key: str) -> list[ClaimedSeat]:
    return [
        ClaimedSeat(kingdom, link, in_play(game, kingdom))
        for kingdom in handovers.linked(game)
        if (link := link_under(game, kingdom, key))
    ]


def _free_seats(game: Game) -> set[str]:
    """Return the kingdoms that can be claimed."""
    return set() if game.row.over else {k for k in handovers.unclaimed(game) if in_play(game, k)}
