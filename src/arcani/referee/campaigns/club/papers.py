"""What the pages of a club night show, each read at one moment."""

from dataclasses import dataclass

from arcani.hexes import Hex
from arcani.referee.bridge import ties
from arcani.referee.bridge.battles import forces_at
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.club.night import Night, briefings_of, night_of
from arcani.referee.campaigns.club.pairings import Candidate, Pairing, candidates, pairings_of
from arcani.referee.campaigns.seat import Seat, acting
from arcani.referee.campaigns.transactions import reading, writing
from arcani.store import rosters
from arcani.store.database import Database
from arcani.text.briefing import Briefing


@dataclass(frozen=True, kw_only=True)
class Evening:
    """A player's page of a club night."""

    kingdom: str
    turn: int
    briefings: list[Briefing]
    pairings: list[Pairing]
    rosters: list[str]
    legions: dict[str, str]
    """The roster that each legion fights with."""
    theme_slots: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class HostedEvening:
    """The host's page of a club night.

    A secret part is None until the players have been told that the host looked at it this turn.
    """

    night: Night
    over: bool
    rosters: list[str]
    """Every roster that the host could give to a kingdom."""
    battles: list[Candidate] | None
    briefings: list[Briefing] | None
    theme_slots: dict[str, str]


@dataclass(frozen=True, slots=True)
class ShownForce:
    """A roster as every side of its battle sees it, with no skills or wounds."""

    kingdom: str
    roster: str
    figures: tuple[str, ...]


def evening(database: Database, seat: Seat) -> Evening:
    with reading(database, seat.campaign) as game:
        kingdom = game.kingdom(seat.kingdom)
        return Evening(
            kingdom=kingdom,
            turn=game.turn,
            briefings=briefings_of(game, kingdom),
            pairings=list(pairings_of(game).values()),
            rosters=list(ties.rosters_of(game, kingdom).values()),
            legions=ties.legion_rosters(game, kingdom),
            theme_slots=game.state().world.theme.slots,
        )


def hosted_evening(database: Database, name: str) -> HostedEvening:
    with reading(database, name) as game:
        looks = game.unveiled()
        every = (briefing for kingdom in game.seats for briefing in briefings_of(game, kingdom))
        return HostedEvening(
            night=night_of(game),
            over=game.row.over,
            rosters=list(rosters.sizes(game.connection)),
            battles=candidates(game) if looks & {"battles", "briefings", "map"} else None,
            briefings=sorted(every, key=_by_table) if "briefings" in looks else None,
            theme_slots=game.state().world.theme.slots,
        )


def _by_table(briefing: Briefing) -> tuple[int, Hex]:
    return briefing.table or 0, briefing.at


def forces(database: Database, name: str, kingdom: str | None) -> dict[str, list[ShownForce]]:
    """Return the rosters in each table battle by its hex: of all battles, or of one kingdom's."""
    with reading(database, name) as game:
        battles = (one for one in table_battles.pending(game, kingdom) if one.rosters)
        return {
            str(battle.at): [
                ShownForce(one.kingdom, one.roster, tuple(one.figures))
                for one in forces_at(game, battle.at, battle.sides)
            ]
            for battle in battles
        }


def choose_roster(database: Database, seat: Seat, legion: str, roster: str) -> None:
    # Not for the seat's pages alone, since the other side of a battle sees its rosters.
    with writing(database, seat.campaign) as game:
        ties.tie_legion(game, acting(game, seat.kingdom, None).kingdom, legion, roster)
