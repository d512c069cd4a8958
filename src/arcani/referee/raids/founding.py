"""Starting raids, finding them, and deleting them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from arcani import limits
from arcani.chance.dice import Dice
from arcani.chance.proofs import new_secret
from arcani.errors import Conflict, Refused
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.sites import read_site_and_photograph
from arcani.formats.source import Readable
from arcani.names import check_name, fold
from arcani.raid.site import Site
from arcani.raid.state import Setup, Side, set_up
from arcani.referee.raids.game import RaidGame
from arcani.referee.raids.links import end_links
from arcani.referee.raids.payout import party_of
from arcani.referee.raids.records import sealed
from arcani.referee.raids.table import RaidTable, announce, named
from arcani.referee.rosters.open_roster import OpenRoster
from arcani.skirmish.figures import Figure
from arcani.store import raids
from arcani.store.database import Connection, Database
from arcani.store.ids import new_uid
from arcani.store.raids import Summary
from arcani.store.seasons import save_picture


class Pick(NamedTuple):
    """Figures of a roster. With none named, all that are in play and have room."""

    roster: str
    figures: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The choices that a raid starts with."""

    automatic: bool = True
    guards: int = 0
    wary: bool = False
    friendly: bool = False
    """Nothing goes back to the rosters."""
    seed: str | None = None
    """Whoever knows it can foresee the dice."""


class Raids:
    """The raids of one database that are no campaign's. `dice` stand in for each raid's own."""

    def __init__(self, database: Database, dice: Dice | None = None) -> None:
        self._database = database
        self._dice = dice

    def new(
        self,
        name: str | None,
        site: Readable,
        raiders: Pick,
        sentries: Pick | None = None,
        terms: Terms | None = None,
        rules: Readable | None = None,
    ) -> RaidGame:
        """Start a raid under the raiders' roster's rules. With no name it takes its site's."""
        terms = terms or Terms()
        with self._database.reading() as connection:
            roster = OpenRoster(connection, raiders.roster)
            in_force = raid_rules(rules, roster.rules)
            plan, photograph = read_site_and_photograph(site, roster.rules)
            guarding = OpenRoster(connection, sentries.roster) if sentries else None
            watch = _picked(guarding, sentries.figures) if guarding and sentries else {}
            ours = _picked(roster, raiders.figures)
            if guarding and guarding.uid == roster.uid and ours.keys() & watch.keys():
                raise Refused(
                    f"Both sides are from {roster.name}. Name different figures for each."
                )
            if sentries and not sentries.figures:
                watch = dict(list(watch.items())[: len(plan.manned(terms.guards))])
            parties = {Side.RAIDERS: party_of(roster, ours)}
            parties |= {Side.SENTRIES: party_of(guarding, watch)} if guarding else {}
        setup = _set_up(plan, list(ours.values()), list(watch.values()), terms)
        origin = sealed(setup, in_force, new_secret(terms.seed), practice=terms.seed is not None)
        with self._database.writing() as connection:
            kept = [
                one for one in raids.summaries(connection) if roster.name in one.rosters.values()
            ]
            if len(kept) >= limits.RAIDS:
                raise Conflict(f"A roster keeps at most {limits.RAIDS:,} raids. Delete old ones.")
            name = check_name(
                _fresh_name(connection, plan) if name is None else name, "A raid's name"
            )
            uid = new_uid()
            if not raids.create(connection, name, uid, origin, parties, friendly=terms.friendly):
                raise Conflict(f"There is already a raid called {name}. Choose another name.")
            if photograph:
                save_picture(connection, photograph)
            announce(RaidTable(connection, raids.key_of(name)).stored)
        return self._game(name)

    def open(self, name: str) -> RaidGame:
        """Return the raid of that name."""
        with self._database.reading() as connection:
            return self._game(named(connection, name))

    def summaries(self, raiders: str | None = None) -> list[Summary]:
        """List all raids, or those whose raiders are from one roster, the newest first."""
        with self._database.reading() as connection:
            every = raids.summaries(connection)
        return [one for one in every if raiders is None or one.rosters.get(Side.RAIDERS) == raiders]

    def delete(self, name: str) -> None:
        """Delete a raid with its links and invitations. What it has given to the rosters stays."""
        with self._database.writing() as connection:
            stored = RaidTable(connection, raids.key_of(named(connection, name)), lock=True).stored
            stored.delete()
            end_links(connection, stored.name)
            announce(stored)

    def _game(self, name: str) -> RaidGame:
        return RaidGame(self._database, raids.key_of(name), name, self._dice)


def _picked(roster: OpenRoster, names: Sequence[str]) -> dict[int, Figure]:
    if names:
        return roster.figures(names)
    if in_play := {n: figure for n, figure in roster.members.everyone().items() if figure.in_play}:
        return in_play
    raise Refused(f"{roster.name} has no figure in play.")


def _set_up(site: Site, raiders: list[Figure], sentries: list[Figure], terms: Terms) -> Setup:
    site.check_guards(terms.guards)
    return set_up(
        site, raiders, sentries, automatic=terms.automatic, guards=terms.guards, wary=terms.wary
    )


def _fresh_name(connection: Connection, site: Site) -> str:
    taken = {fold(one.name) for one in raids.summaries(connection)}
    stem = "".join(c for c in site.name[: limits.NAME_LENGTH - 10] if c not in ",:/#").strip()
    return next(name for n in count(1) if fold(name := f"{stem} {n}".strip()) not in taken)
