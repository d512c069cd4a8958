"""Which roster stands for whom. The host gives rosters to kingdoms, and players to legions."""

from collections.abc import Iterable, Iterator

from arcani import limits
from arcani.errors import Conflict, NotFound, Refused
from arcani.hexes import Hex
from arcani.intrigue.terms import Name
from arcani.names import fold, hint, quote
from arcani.referee.campaigns.game import Game
from arcani.referee.rosters.open_roster import OpenRoster
from arcani.store import rosters
from arcani.store.clubs import club_of, save_club
from arcani.text.layout import listed


def give_rosters(game: Game, kingdom: str, names: Iterable[str]) -> None:
    """Give a kingdom these rosters, in place of those that it had."""
    kingdom, club = game.kingdom(kingdom), club_of(game)
    given = {
        roster.uid: roster.name for roster in (OpenRoster(game.connection, name) for name in names)
    }
    if len(given) > limits.KINGDOM_ROSTERS:
        raise Refused(f"{kingdom} can have at most {limits.KINGDOM_ROSTERS} rosters.")
    others = {other: own for other, own in club.rosters.items() if other != kingdom}
    for other, own in others.items():
        if other in game.seats and (taken := [given[uid] for uid in own if uid in given]):
            raise Conflict(f"{taken[0]} is a roster of {other}. Take it from them first.")
    legions = {
        legion: uid
        for legion, uid in club.legions.items()
        if Name.parse(legion).kingdom != kingdom or uid in given
    }
    tied = others | ({kingdom: list(given)} if given else {})
    save_club(game, club._replace(rosters=tied, legions=legions))


def tie_legion(game: Game, kingdom: str, legion: str, roster: str) -> None:
    """Tie a legion to one of its kingdom's rosters."""
    kingdom, club = game.kingdom(kingdom), club_of(game)
    legions = game.state().view(kingdom).legions
    name = next((one for one in legions if fold(one.name) == fold(legion)), None)
    if name is None:
        known = hint(legion, (one.name for one in legions))
        raise NotFound(f"{kingdom} has no {game.theme.legion} called {quote(legion)}.{known}")
    own = rosters_of(game, kingdom)
    chosen = next((uid for uid, one in own.items() if fold(one) == fold(roster)), None)
    if chosen is None:
        has = f"It has {listed(own.values())}." if own else "The host gives them out."
        raise NotFound(f"{kingdom} has no roster called {quote(roster)}. {has}")
    claim = game.claims.get(str(legions[name].at))
    if claim and claim.result and own[chosen] != legion_rosters(game, kingdom)[name.name]:
        raise Conflict(f"{name.name} has fought this turn. Change its roster on the next.")
    save_club(game, club._replace(legions={**club.legions, str(name): chosen}))


def rosters_of(game: Game, kingdom: str) -> dict[str, str]:
    """Return the name of each of a kingdom's rosters by its uid, the main one first."""
    return rosters.names_of(game.connection, club_of(game).rosters.get(kingdom, ()))


def legion_rosters(game: Game, kingdom: str) -> dict[str, str]:
    """Return the name of each legion's roster. It is empty if the kingdom has no roster."""
    own = rosters_of(game, kingdom)
    main, ties = next(iter(own.values()), None), club_of(game).legions
    legions = game.state().view(kingdom).legions
    return {one.name: own.get(ties.get(str(one), ""), main) for one in legions} if main else {}


def rosters_at(game: Game, at: Hex, sides: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """Yield the side, uid and name of each roster there. A garrison has the main one."""
    legions = game.state().world.legions
    for side in filter(club_of(game).rosters.__contains__, sides):
        own = [(side, uid, name) for uid, name in rosters_of(game, side).items()]
        tied = legion_rosters(game, side)
        present = {roster for name, roster in tied.items() if legions[Name(side, name)].at == at}
        yield from sorted((one for one in own if one[2] in present), key=lambda o: o[2]) or own[:1]
