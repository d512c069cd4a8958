"""How a campaign stands, and whom it waits for."""

from collections.abc import Mapping
from dataclasses import dataclass

from arcani import limits
from arcani.intrigue.theme import WORDS
from arcani.intrigue.world import Outcome
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.game import Game


@dataclass(frozen=True, kw_only=True)
class Status:
    """How a campaign stands. It holds no secret, so a host who also plays may see it."""

    name: str
    title: str
    turn: int
    outcome: Outcome | None
    practice: bool
    commitment: str
    when_ready: bool
    kingdoms: tuple[str, ...]
    out: tuple[str, ...]
    bots: Mapping[str, str]
    awaited: tuple[str, ...]
    battles_awaited: int
    waits_for_referee: bool = False
    """He rules on Tasks, so only he or a deadline resolves a turn, whatever `when_ready` says."""
    kingdom_words: tuple[str, str] = WORDS["kingdom"]
    """What the game calls one kingdom, and several."""


def status_of(game: Game) -> Status:
    row, world = game.row, game.state().world
    return Status(
        name=row.name,
        title=row.title,
        turn=row.turn,
        outcome=world.outcome,
        practice=row.practice,
        commitment=row.commitment,
        when_ready=row.when_ready,
        kingdoms=tuple(world.kingdoms),
        out=tuple(name for name, kingdom in world.kingdoms.items() if kingdom.out),
        bots={name: seat.bot for name, seat in game.seats.items() if seat.bot},
        awaited=tuple(awaited(game)),
        battles_awaited=len(table_battles.awaited(game)),
        waits_for_referee=bool(game.state().rules.tasks),
        kingdom_words=(world.theme.kingdom, world.theme.kingdoms),
    )


def players(game: Game) -> list[str]:
    """Return the kingdoms that people play and that are still in the game."""
    kingdoms = game.state().world.kingdoms
    return [name for name, seat in game.seats.items() if not seat.bot and not kingdoms[name].out]


def awaited(game: Game) -> list[str]:
    """Return the kingdoms whose players are not yet ready."""
    return [] if game.row.over else [name for name in players(game) if not game.seats[name].ready]


def all_ready(game: Game) -> bool:
    """Whether the turn should now resolve by itself. `transactions.writing` says when it may."""
    return game.row.all_ready and waits_for_nothing(game)


def waits_for_nothing(game: Game) -> bool:
    """Whether turns resolve once all are ready, and no player or table battle is still awaited."""
    if not game.row.when_ready or game.row.over or game.turn > limits.TURNS:
        return False
    if game.state().rules.tasks:  # to wait only when there is a Task would betray that there is one
        return False
    return bool(players(game)) and not awaited(game) and not table_battles.awaited(game)
