"""What the host and the players can see and do for a club night. Each is one transaction."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from arcani import limits
from arcani.errors import Refused
from arcani.hexes import Hex
from arcani.referee.bridge import ties
from arcani.referee.bridge.battles import forces_at
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.club import pairings
from arcani.referee.campaigns.club.pairings import Candidate, Pairing
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store.clubs import club_of, save_club
from arcani.store.database import Database
from arcani.store.entries import Edit
from arcani.text.briefing import Briefing, briefing


@dataclass(frozen=True, kw_only=True)
class Night:
    """The pairings and rosters of a club night. It holds no secret."""

    turn: int
    table_battles: bool
    tables: int | None
    """With None, every battle between people goes to the table."""
    pairings: tuple[Pairing, ...]
    rosters: Mapping[str, tuple[str, ...]]
    """The names of each kingdom's rosters, the main one first."""


class Club:
    """One campaign's club night, from `Campaign.club`.

    A method that is given a `turn` is refused if another turn is open.
    """

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name

    def night(self) -> Night:
        """Return the open turn's pairings and each kingdom's rosters."""
        with reading(self._database, self._name) as game:
            return night_of(game)

    def candidates(self) -> list[Candidate]:
        """Return every battle between people, the most important first. Their hexes are secret."""
        with reading(self._database, self._name) as game:
            return pairings.candidates(game)

    def briefings(self, kingdom: str) -> list[Briefing]:
        """Return a briefing for each battle that the kingdom is to fight on the table."""
        with reading(self._database, self._name) as game:
            return briefings_of(game, game.kingdom(kingdom))

    def set_tables(self, tables: int | None, *, turn: int | None = None) -> None:
        """Set how many battles a turn go to the table (None for all), and pair this turn again."""
        check_tables(tables)
        with self._changing_pairings(turn) as game:
            if not game.state().world.table_battles:
                game.record(Edit({"battles": "table"}))
            save_club(game, club_of(game)._replace(tables=tables))
            pairings.fill_tables(game)

    def pair(self, hexes: Iterable[str | Hex], *, turn: int | None = None) -> None:
        """Send just these battles to the table this turn, and notify the players affected."""
        with self._changing_pairings(turn) as game:
            pairings.pair(game, hexes)

    def give_rosters(self, kingdom: str, rosters: Iterable[str]) -> None:
        """Replace a kingdom's rosters. The first is used wherever its player chooses no other."""
        with writing(self._database, self._name) as game:
            game.check_running()
            ties.give_rosters(game, kingdom, rosters)

    def tie(self, kingdom: str, roster: str, legion: str | None = None) -> None:
        """Give a kingdom a roster: for that legion to fight with, or else as its main one."""
        with writing(self._database, self._name) as game:
            game.check_running()
            had = ties.rosters_of(game, game.kingdom(kingdom)).values()
            ties.give_rosters(game, kingdom, [*had, roster] if legion else [roster, *had])
            if legion:
                ties.tie_legion(game, kingdom, legion, roster)

    def legions(self, kingdom: str) -> dict[str, str]:
        """Return the name of the roster that each of the kingdom's legions fights with."""
        with reading(self._database, self._name) as game:
            return ties.legion_rosters(game, game.kingdom(kingdom))

    @contextmanager
    def _changing_pairings(self, turn: int | None) -> Iterator[Game]:
        """Open a transaction to change the pairings, and then notify those whose battles moved."""
        with writing(self._database, self._name) as game:
            game.check_turn(turn)
            before = table_battles.pending(game)
            yield game
            for act in pairings.moved(before, table_battles.pending(game)):
                outbox.announce(game, "the pairings have changed", game.record(act))


def check_tables(tables: int | None) -> None:
    """Refuse a number of tables that is out of range."""
    if tables is not None and not 0 <= tables <= limits.TABLES:
        raise Refused(f"A club night has from 0 to {limits.TABLES} tables, not {tables:,}.")


def night_of(game: Game) -> Night:
    """Return the open turn's pairings and each kingdom's rosters."""
    return Night(
        turn=game.turn,
        table_battles=game.state().world.table_battles,
        tables=club_of(game).tables,
        pairings=tuple(pairings.pairings_of(game).values()),
        rosters={k: tuple(ties.rosters_of(game, k).values()) for k in game.seats},
    )


def briefings_of(game: Game, kingdom: str) -> list[Briefing]:
    """Return a briefing for each battle that the kingdom is to fight on the table."""
    tables = {at: pairing.table for at, pairing in pairings.pairings_of(game).items()}
    return [
        briefing(
            game.state().view(kingdom),
            battle.at,
            tables.get(battle.at),
            [(force.kingdom, force.roster) for force in forces_at(game, battle.at, battle.sides)],
        )
        for battle in table_battles.pending(game, kingdom)
        if not battle.by_dice
    ]
