"""A campaign's raids, payments and rosters in an export. Only the checksum covers them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from arcani import limits
from arcani.chance.dice import KeyedDice
from arcani.declared import from_json
from arcani.errors import Refused
from arcani.names import check_text
from arcani.raid.acts import Act, replay
from arcani.raid.checking import within_limits
from arcani.raid.state import Setup, Side
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.raided import (
    as_played,
    check_own_dice,
    mission_order,
    raid_name,
    turn_of,
)
from arcani.referee.rosters.open_roster import open_rosters
from arcani.referee.rosters.whole_file import WholeRoster, whole_of
from arcani.store import ledger, raids
from arcani.store.clubs import club_of
from arcani.store.entries import PlayedRaid
from arcani.store.ids import Uid
from arcani.store.payments import Payment
from arcani.store.raids import Party, RaidEntry, RaidStart
from arcani.store.rules import load_raid


@dataclass(frozen=True)
class ExportedRaid:
    """A kingdom's mission, finished or not."""

    turn: Annotated[int, Field(ge=1, le=limits.TURNS + 1)]
    kingdom: str
    uid: Uid
    origin: RaidStart
    party: Party | None
    acts: list[Act]

    @property
    def name(self) -> str:
        return raid_name(self.turn, self.kingdom)

    @property
    def played(self) -> PlayedRaid:
        return as_played(self.kingdom, self.origin, self.acts)

    def steps(self) -> list[RaidEntry]:
        """Play it again. Refuses a raid that could not have been played so."""
        check_own_dice(self.acts)
        setup, rules = (
            within_limits(from_json(Setup, self.origin.setup)),
            load_raid(self.origin.rules),
        )
        played = replay(setup, self.acts, rules, KeyedDice(bytes.fromhex(self.origin.secret)))
        return list(map(RaidEntry, self.acts, played))

    def check(self) -> None:
        _check_texts(self.kingdom, *(self.party.figures if self.party else ()))
        if self.origin.mission:
            mission_order(self.kingdom, self.origin.mission)
        self.steps()


def raids_to_export(game: Game) -> Iterator[ExportedRaid]:
    """Yield each raid that the campaign's kingdoms have begun."""
    for one in raids.of_campaign(game.connection, game.row.id):
        acts = [step.act for step in one.steps]
        party = one.parties.get(Side.RAIDERS)
        yield ExportedRaid(turn_of(one.name), one.kingdom, one.uid, one.origin, party, acts)


def rosters_to_export(game: Game) -> Iterator[WholeRoster]:
    """Yield each roster that is tied, or that has fought for the campaign."""
    claims = (one for claim in game.claims.values() for one in claim.payments or ())
    paid = (due.payment for due in ledger.dues_of(game))
    stored = raids.of_campaign(game.connection, game.row.id)
    uids = {
        *(uid for own in club_of(game).rosters.values() for uid in own),
        *(payment.roster for payment in (*claims, *paid)),
        *(party.roster for raid in stored for party in raid.parties.values()),
    }
    return map(whole_of, open_rosters(game.connection, sorted(uids)))


def check_payment(payment: Payment, game: str) -> None:
    """Refuse a payment with a text that no roster could hold."""
    fighters = (text for one in payment.fighters for text in (one.name, one.history))
    _check_texts(game, payment.roster_name, payment.side, payment.title, *fighters)


def _check_texts(*texts: str) -> None:
    if any(check_text(text, "A name", limits.NOTE_LENGTH) != text for text in texts):
        raise Refused("a name is not in its plain form")
