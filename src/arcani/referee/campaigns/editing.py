"""The referee's edits to a running game."""

from dataclasses import replace

from arcani.chance.odds import Number
from arcani.errors import Refused
from arcani.formats.scenario import edited
from arcani.formats.toml import TomlFile
from arcani.intrigue.world import World
from arcani.referee.campaigns import handovers, table_battles
from arcani.referee.campaigns.club.pairings import open_tables
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.store.entries import Amend, Consequence, Edit
from arcani.store.rules import dump_intrigue
from arcani.text.gazette import Told, story


class NoChange(Refused):
    """An edit would leave the world as it is."""


def edit_world(game: Game, changes: TomlFile) -> list[Told]:
    """Apply an edit and put it on record. Return who was told of it."""
    state = game.state()
    world, events = edited(state.world, changes, state.rules)
    if world == state.world:
        raise NoChange("That edit would change nothing.")
    awaited = table_battles.awaited(game)
    game.record(Edit(changes.data), Consequence(events, world))
    coming = game.rules(game.turn + 1)
    if coming.spies and not coming.treasuries and _gave_gold(state.world, world):
        events += game.record(Amend(dump_intrigue(replace(coming, treasuries=Number(1)))))
    handovers.match_seats(game)
    open_tables(game, [battle.at for battle in state.world.battles])
    outbox.battles_edited(game, awaited)
    return story(events, world, world.theme, in_full=True, rules=state.rules)


def _gave_gold(before: World, after: World) -> bool:
    """Whether an edit gave out gold, which in a spies-only campaign turns the fees on (I65)."""
    had = {name: kingdom.gold for name, kingdom in before.kingdoms.items()}
    return any(kingdom.gold > had.get(name, 0) for name, kingdom in after.kingdoms.items())
