"""The names under which a club's members play."""

from dataclasses import replace

from arcani.errors import Conflict
from arcani.names import check_name, fold
from arcani.referee.campaigns import handovers
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.database import Database
from arcani.store.seasons import save_season, season_of


def wants_name(database: Database, name: str, kingdom: str) -> bool:
    """Whether this seat has no player's name, in a running game whose players give theirs."""
    with reading(database, name) as game:
        players = season_of(game).players
        usual = bool(players) or handovers.invitation_is_out(game)
        return usual and kingdom not in players and not game.row.over


def give_name(database: Database, name: str, kingdom: str, player: str) -> None:
    """Set or change the name of a seat's player."""
    with writing(database, name) as game:
        game.check_running()
        name_player(game, kingdom, player)


def name_player(game: Game, kingdom: str, player: str) -> None:
    """Store a player's name, unless another kingdom that is still in the game has it."""
    player, season = check_name(player, "Your name", forbidden=""), season_of(game)
    for other, holder in season.players.items():
        if other != kingdom and fold(holder) == fold(player) and in_play(game, other):
            raise Conflict(f"{holder} already plays {other}. If you are another, add a letter.")
    save_season(game, replace(season, players={**season.players, kingdom: player}))


def in_play(game: Game, kingdom: str) -> bool:
    """Whether the game has this kingdom, and it has neither fallen nor been retired."""
    kingdoms = game.state().world.kingdoms
    return kingdom in kingdoms and not kingdoms[kingdom].out
