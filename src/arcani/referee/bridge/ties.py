"""Which roster stands for whom. The host gives rosters to kingdoms, and players to legions."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from arcani import limits
from arcani.errors import Conflict, NotFound, Refused
from arcani.hexes import Hex
from arcani.intrigue.terms import Name
from arcani.names import fold, hint, quote
from arcani.referee.campaigns.game import Game
from arcani.referee.rosters.desk import Desk
from arcani.store.clubs import club_of, keep_club
from arcani.text.layout import listed


@dataclass(frozen=True, slots=True)
class Force:
    """A roster as it comes to a battle. Every side sees this, so it has no skills or wounds."""

    kingdom: str
    roster: str
    figures: tuple[str, ...]


def give_rosters(game: Game, kingdom: str, rosters: Iterable[str]) -> None:
    """In place of those that it had."""
    kingdom, club = game.kingdom(kingdom), club_of(game)
    named = list(dict.fromkeys(Desk(game.connection, roster).name for roster in rosters))
    if len(named) > limits.KINGDOM_ROSTERS:
        raise Refused(f"A kingdom has at most {limits.KINGDOM_ROSTERS} rosters.")
    others = {other: own for other, own in club.rosters.items() if other != kingdom}
    for other, own in others.items():
        if taken := [roster for roster in named if roster in own]:
            raise Conflict(f"{taken[0]} is a roster of {other}. Take it from them first.")
    legions = {
        legion: roster
        for legion, roster in club.legions.items()
        if Name.parse(legion).kingdom != kingdom or roster in named
    }
    given = others | ({kingdom: named} if named else {})
    keep_club(game, club._replace(rosters=given, legions=legions))


def tie_legion(game: Game, kingdom: str, legion: str, roster: str) -> None:
    """To one of its kingdom's rosters."""
    kingdom, club = game.kingdom(kingdom), club_of(game)
    legions = game.state().view(kingdom).legions
    name = next((one for one in legions if fold(one.name) == fold(legion)), None)
    if name is None:
        known = hint(legion, (one.name for one in legions))
        raise NotFound(f"{kingdom} has no legion called {quote(legion)}.{known}")
    own = rosters_of(game, kingdom)
    chosen = next((one for one in own if fold(one) == fold(roster)), None)
    if chosen is None:
        has = f"It has {listed(own)}." if own else "The host gives rosters to kingdoms."
        raise NotFound(f"{kingdom} has no roster called {quote(roster)}. {has}")
    claim = game.claims.get(str(legions[name].at))
    if claim and claim.result and chosen != legion_rosters(game, kingdom)[name.name]:
        raise Conflict(f"{name.name} has fought this turn. Change its roster on the next.")
    keep_club(game, club._replace(legions={**club.legions, str(name): chosen}))


def rosters_of(game: Game, kingdom: str) -> list[str]:
    """Those that have not been deleted since, the main one first."""
    found = []
    for roster in club_of(game).rosters.get(kingdom, ()):
        with suppress(NotFound):
            found.append(Desk(game.connection, roster).name)
    return found


def legion_rosters(game: Game, kingdom: str) -> dict[str, str]:
    """By each legion's name. It is empty if the kingdom has no roster."""
    if not (own := rosters_of(game, kingdom)):
        return {}
    ties = {legion: roster for legion, roster in club_of(game).legions.items() if roster in own}
    legions = game.state().view(kingdom).legions
    return {legion.name: ties.get(str(legion), own[0]) for legion in legions}


def rosters_at(game: Game, at: Hex, sides: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each side with its legions' rosters, or for a place with no legion with its main one."""
    legions, club = game.state().world.legions, club_of(game)
    for side in filter(club.rosters.__contains__, sides):
        tied = legion_rosters(game, side)
        present = {roster for name, roster in tied.items() if legions[Name(side, name)].at == at}
        yield from ((side, roster) for roster in sorted(present) or rosters_of(game, side)[:1])


def forces_at(game: Game, at: Hex, sides: Iterable[str]) -> list[Force]:
    forces = []
    for side, roster in rosters_at(game, at, sides):
        figures = Desk(game.connection, roster).muster.everyone().values()
        forces.append(Force(side, roster, tuple(one.name for one in figures if one.in_play)))
    return forces
