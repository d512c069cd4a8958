"""One link for the whole club, by which each member claims a free seat under his name."""

from dataclasses import dataclass, replace

from arcani.drawing.heraldry import Arms
from arcani.errors import Conflict
from arcani.names import check_name, fold
from arcani.referee.campaigns import handovers, status
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.season.looks import shields_in_use
from arcani.referee.campaigns.seating import issue_link, link_under
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.database import Database
from arcani.store.seasons import save_season, season_of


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
            if not game.state().world.kingdoms[kingdom].out
        ]
        return Invitation(game.row.name, game.row.title, seats)


def claim(database: Database, name: str, kingdom: str, player: str, key: str) -> str:
    """Give a free seat to a player, and return its link. The same `key` gets the same link."""
    player = check_name(player, "Your name", forbidden="")
    with writing(database, name) as game:
        kingdom, season = game.kingdom(kingdom), season_of(game)
        if link := link_under(game, kingdom, key):
            return link
        game.check_running()
        if kingdom not in _free_seats(game):
            raise Conflict(f"The seat of {kingdom} is taken. Choose another.")
        for other, holder in season.players.items():
            if fold(holder) == fold(player) and other in game.seats:
                raise Conflict(f"{holder} already plays {other}. If you are another, add a letter.")
        if game.turn > 1:
            handovers.to_newcomer(game, kingdom)
        save_season(game, replace(season, players={**season.players, kingdom: player}))
        game.change_seat(kingdom, notes="")
        game.note_change(f"holder {kingdom}")
        return issue_link(game, kingdom, key)


def _free_seats(game: Game) -> set[str]:
    """Return the kingdoms that can be claimed. A seat stays claimed if its link is revoked."""
    taken = {*handovers.linked(game), *season_of(game).players}
    return set() if game.row.over else set(status.players(game)) - taken
