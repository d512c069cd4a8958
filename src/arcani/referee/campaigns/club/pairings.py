"""The open turn's pairings. A battle that gets no table is simply left to the dice."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from arcani.errors import Conflict, Refused
from arcani.hexes import Hex
from arcani.intrigue.world import Battle
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.club.picking import pick, weight_of
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.table_battles import PendingBattle
from arcani.store.clubs import club_of
from arcani.store.entries import Claim, Overrule
from arcani.text.briefing import prize_in_words


@dataclass(frozen=True, slots=True)
class Pairing:
    """The battle at one table of the evening, without its hex. It holds no secret."""

    table: int
    sides: tuple[str, ...]
    settled: bool


@dataclass(frozen=True, slots=True)
class Candidate:
    """A battle that could be fought on the table. Only its sides may know its hex."""

    at: Hex
    sides: tuple[str, ...]
    stakes: str
    on_table: bool
    has_result: bool


def pairings_of(game: Game) -> dict[Hex, Pairing]:
    """Return the numbered tables by hex. There are none unless the host has set how many."""
    if club_of(game).tables is None:
        return {}
    fought = sorted(_on_table(game), key=lambda battle: battle.sides)
    return {one.at: Pairing(n, one.sides, not one.awaited) for n, one in enumerate(fought, 1)}


def candidates(game: Game) -> list[Candidate]:
    """Return every battle between people, the most important first."""
    world, rules = game.state().world, game.state().rules
    return [
        Candidate(
            one.at, one.sides, prize_in_words(world, one.at), not one.by_dice, bool(one.result)
        )
        for one in sorted(
            _between_people(game),
            key=lambda one: weight_of(Battle(one.at, one.sides), world, rules),
            reverse=True,
        )
    ]


def fill_tables(game: Game, settled: Collection[Hex] = ()) -> None:
    """Choose which battles go to the table this turn.

    Battles with a result keep their tables, and those at the `settled` hexes stay as they are.
    """
    if not game.state().world.table_battles:
        return
    world, rules, tables = game.state().world, game.state().rules, club_of(game).tables
    kept = [one for one in _on_table(game) if one.result or one.at in settled]
    passed = {*settled, *(one.at for one in kept)}
    free = [Battle(one.at, one.sides) for one in _between_people(game) if one.at not in passed]
    if tables is not None:
        weighed = ((battle, weight_of(battle, world, rules)) for battle in free)
        free = list(pick(weighed, tables - len(kept), [k for one in kept for k in one.sides]))
    _assign_tables(game, {*(one.at for one in kept), *(battle.at for battle in free)})


def open_tables(game: Game, settled: Collection[Hex] = ()) -> None:
    """Fill the tables if their number is limited. Call this as a turn opens, or after an edit."""
    if game.state().world.table_battles and club_of(game).tables is not None:
        fill_tables(game, settled)


def pair(game: Game, hexes: Iterable[str | Hex]) -> None:
    """Send just the battles at these hexes to the table, and leave the rest to the dice."""
    chosen = {one.at: one for one in (table_battles.playable(game, at, None) for at in hexes)}
    for kingdom, count in Counter(k for one in chosen.values() for k in one.sides).items():
        if count > 1:
            raise Refused(f"{kingdom} would be at {count} tables at once. Choose one of them.")
    for battle in _on_table(game):
        if battle.result and battle.at not in chosen:
            raise Conflict(
                f"The battle at {battle.at} has a result. Keep it, or overrule it first."
            )
    _assign_tables(game, chosen)


def moved(before: Iterable[PendingBattle], after: Iterable[PendingBattle]) -> Iterator[Overrule]:
    """Yield an act for the record for each battle that moved to or from the table."""
    for old, new in zip(before, after, strict=True):
        if old.by_dice != new.by_dice:
            yield Overrule(new.at, list(new.sides), "unpaired" if new.by_dice else "paired")


def _assign_tables(game: Game, on_table: Collection[Hex]) -> None:
    """Mark the battles at these hexes for the table, and the others for the dice.

    With limited tables a bot's battle is marked too, or a player who returns could be at two
    tables.
    """
    claims, limited = game.claims, club_of(game).tables is not None
    people = {one.at for one in _between_people(game)}
    for battle in table_battles.pending(game):
        if battle.at in on_table:
            if not battle.result:
                claims.pop(str(battle.at), None)
        elif limited or battle.at in people:
            claims[str(battle.at)] = Claim(None, battle.sides)
    game.save_claims(claims)


def _on_table(game: Game) -> list[PendingBattle]:
    return [battle for battle in table_battles.pending(game) if not battle.by_dice]


def _between_people(game: Game) -> list[PendingBattle]:
    """Return the battles that could go to the table, since no side is a bot."""
    battles = table_battles.pending(game) if game.state().world.table_battles else []
    return [one for one in battles if not any(game.seats[side].bot for side in one.sides)]
