"""Add a kingdom to a running game. It is recorded as an edit, and shows the host no secret."""

from arcani.chance.lots import Lots
from arcani.errors import Conflict
from arcani.formats.scenario.differences import changes_between
from arcani.formats.scenario.writing import entries_of
from arcani.formats.toml import TomlFile
from arcani.intrigue.worlds.latecomers import with_latecomer
from arcani.names import check_name, fold
from arcani.referee.campaigns.editing import edit_world
from arcani.referee.campaigns.transactions import writing
from arcani.store.database import Database


def add_latecomer(database: Database, name: str, kingdom: str, *, turn: int | None = None) -> None:
    kingdom = check_name(kingdom, "A kingdom's name")
    with writing(database, name) as game:
        game.check_turn(turn)
        if fold(kingdom) in map(fold, game.seats):
            raise Conflict(
                f"There is already {game.theme.a_kingdom} called {kingdom}. Choose another name."
            )
        world, rules = game.state().world, game.state().rules
        lots = Lots(game.row.secret, "latecomer", game.turn, len(game.seats))
        joined = with_latecomer(world, kingdom, rules, lots)
        edit_world(game, TomlFile(changes_between(entries_of(world), entries_of(joined))))
