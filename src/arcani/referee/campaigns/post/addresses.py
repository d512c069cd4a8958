"""Who can write and be written to, by the names that letters give them."""

from collections.abc import Iterable

from arcani.errors import Refused
from arcani.intrigue.letters import ALL, REFEREE
from arcani.names import fold
from arcani.referee.campaigns.game import Game


def address_of(kingdom: str) -> str:
    """Return a kingdom's name as letters use it: capitalised if it is `all` or `referee`."""
    return kingdom.capitalize() if kingdom in (ALL, REFEREE) else kingdom


def kingdoms_by_address(game: Game) -> dict[str, str]:
    return {address_of(kingdom): kingdom for kingdom in game.seats}


def find_address(game: Game, text: str, *words: str) -> str:
    """Return the kingdom's address, or the one of `words`, that `text` spells in any case."""
    known = {fold(name): name for name in (*words, *kingdoms_by_address(game))}
    if found := text if text in words else known.get(fold(text)):
        return found
    raise game.no_such_kingdom(text, known.values())


def addressees(game: Game, names: Iterable[str]) -> list[str]:
    """Return the addresses sorted and in one spelling, so that no typing habit betrays a writer."""
    found = {find_address(game, name, ALL, REFEREE) for name in names}
    if not found:
        raise Refused(f"Say whom the letter is to: {game.theme.kingdoms}, all or referee.")
    return sorted(found & {ALL, REFEREE} if ALL in found else found)
