"""A kingdom's mission, played as a raid while the next turn is open (I64, R15).

A kingdom has one try for each turn, and no rewind gives another: the raid stays stored under that
turn, and a turn that was once rolled on the chart is marked.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from arcani.analysis.raids.agents import agent_figure, fitted, site_terms
from arcani.analysis.raids.machine import Machine
from arcani.chance.dice import KeyedDice
from arcani.declared import from_json
from arcani.errors import Conflict, NotFound
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.sites import site_for_mission
from arcani.intrigue.orders.raiding import plot_odds
from arcani.intrigue.world import Plot
from arcani.raid.acts import Act, replay
from arcani.raid.rules import Rules
from arcani.raid.state import Phase, Setup, Side, begin, set_up
from arcani.referee.bridge.pay import title_of
from arcani.referee.bridge.ties import rosters_of
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.raided import plot_of, raid_name, raid_secret
from arcani.referee.campaigns.transactions import reading, writing
from arcani.referee.raids.game import RaidGame
from arcani.referee.raids.payout import party_of, payment_for
from arcani.referee.raids.records import sealed
from arcani.referee.raids.table import RaidTable, announce
from arcani.referee.rosters.open_roster import OpenRoster, open_rosters
from arcani.skirmish.figures import Figure
from arcani.store import raids
from arcani.store.clubs import club_of, save_club
from arcani.store.database import Database
from arcani.store.entries import PlayedRaid
from arcani.store.ids import uid_from
from arcani.store.ledger import Due
from arcani.store.raids import Party, RaidStart
from arcani.store.rules import load_raid


@dataclass(frozen=True, kw_only=True)
class Mission:
    """The raid that a kingdom can play this turn. It holds nothing of the defences."""

    turn: int
    agent: str
    level: int
    verb: str
    mark: str
    """The victim's name, or the place's."""
    site: str
    state: str
    """`waiting`, `begun`, `over`, or after a rewind `spent`."""
    figures: tuple[str, ...]
    """Those of its main roster who could stand for the agent."""


class Begun(NamedTuple):
    """A raid as it stands when the turn closes."""

    kingdom: str
    origin: RaidStart
    acts: tuple[Act, ...]


@dataclass(frozen=True, kw_only=True)
class _MissionRaid(RaidGame):
    """A raid that can be played only while it is its kingdom's mission on the open turn."""

    campaign: str
    kingdom: str

    @contextmanager
    def _playing(self) -> Iterator[RaidTable]:
        with self._database.writing() as connection:
            game = Game(connection, self.campaign, lock=True)
            game.check_running()
            plot = plot_of(game.state().world, self.kingdom)
            table = _table(game, plot, lock=True) if plot else None
            if table is None or table.stored.name != self.name:
                raise Conflict(
                    "That raid is not your mission on the open turn, so it cannot go on."
                )
            yield table
            announce(table.stored)


class Missions:
    """One kingdom's. Get it from `Seat.missions`."""

    def __init__(self, database: Database, campaign: str, kingdom: str) -> None:
        self._database, self._campaign, self._kingdom = database, campaign, kingdom

    def current(self) -> Mission | None:
        """Return this turn's mission, if there is one."""
        with reading(self._database, self._campaign) as game:
            return mission_of(game, game.kingdom(self._kingdom))

    def begin(self, figure: str | None = None, *, turn: int | None = None) -> RaidGame:
        """Begin the raid, with a figure of the kingdom's roster or one made from the agent's level.

        From here on the chart is not rolled: whatever is left at the deadline, the machine plays.
        """
        with reading(self._database, self._campaign) as game:
            game.check_turn(turn)
            kingdom, turn = game.kingdom(self._kingdom), game.turn
            plot = _playable(game, kingdom)
            if _table(game, plot):
                return self.raid(turn)
            chance = plot_odds(game.state().rules, plot)["success"].value
            rules, own, party = _raider(game, kingdom, figure)
        setup = _set_up(plot, chance, rules, own)  # it takes seconds, so no transaction is open
        with writing(self._database, self._campaign, seat=kingdom) as game:
            game.check_turn(turn)
            if _playable(game, kingdom) != plot:
                raise Conflict("The mission has changed meanwhile. Look again.")
            secret = raid_secret(game.row.secret, turn, plot)
            raids.create(
                game.connection,
                name := raid_name(turn, kingdom),
                uid_from(game.row.uid, name),  # the same if it is begun on two devices
                sealed(setup, rules, secret, practice=game.row.practice),
                {Side.RAIDERS: party} if party else {},
                friendly=True,  # the turn pays the roster, so that a rewind can take it back
                campaign=game.row.id,
                kingdom=kingdom,
            )
        return self.raid(turn)

    def raid(self, turn: int | None = None) -> RaidGame:
        """Return the raid that was begun on that turn, by default the open one."""
        with reading(self._database, self._campaign) as game:
            turn, kingdom = turn or game.turn, game.kingdom(self._kingdom)
            name = raid_name(turn, kingdom)
            key = raids.key_of(name, game.row.id)
            if raids.find(game.connection, key) is None:
                raise NotFound("You have begun no raid on that turn.")
        return _MissionRaid(self._database, key, name, campaign=self._campaign, kingdom=kingdom)


def mission_of(game: Game, kingdom: str) -> Mission | None:
    """Return the raid that a kingdom can play this turn, if any."""
    state = game.state()
    if game.row.over or (plot := plot_of(state.world, kingdom)) is None:
        return None
    table, place = _table(game, plot), state.view(kingdom).place_at.get(plot.at)
    standing = "spent" if _is_spent(game, plot) else "waiting"
    if table:
        standing = "over" if table.raid.phase is Phase.OVER else "begun"
    roster = _main_roster(game, kingdom)
    muster = roster.members.everyone().values() if roster else ()
    return Mission(
        turn=game.turn,
        agent=plot.agent.name,
        level=plot.level,
        verb=plot.verb,
        mark=plot.target.name if plot.target else place.name if place else f"hex {plot.at}",
        site=site_for_mission(plot.verb, raid_rules().skirmish).name,
        state=standing,
        figures=tuple(one.name for one in muster if one.in_play),
    )


def begun(game: Game, *, lock: bool = False) -> list[Begun]:
    """Return the open turn's raids that have been begun."""
    tables = ((plot, _table(game, plot, lock=lock)) for plot in game.state().world.plots)
    return [
        Begun(plot.agent.kingdom, table.stored.origin, tuple(s.act for s in table.stored.steps))
        for plot, table in tables
        if table
    ]


def played_out(raid: Begun) -> PlayedRaid:
    """Have the machine finish a raid with the same dice, so that walking away gains nothing."""
    origin = raid.origin
    setup, rules = from_json(Setup, origin.setup), load_raid(origin.rules)
    dice = KeyedDice(bytes.fromhex(origin.secret))
    now = replay(setup, raid.acts, rules, dice)[-1].raid if raid.acts else begin(setup)
    rest = (act for act, _ in Machine(setup, rules).play_out(now, dice))
    return PlayedRaid(raid.kingdom, origin.rules, origin.setup, [*raid.acts, *rest])


def close(game: Game, played: list[PlayedRaid]) -> None:
    """Store the machine's part of each raid, and mark those that were left to the chart."""
    acts = {one.kingdom: one.acts for one in played}
    for plot in game.state().world.plots:
        kingdom = plot.agent.kingdom
        if table := _table(game, plot):
            for act in acts[kingdom][len(table.stored.steps) :]:
                table.perform(act)
        elif (name := raid_name(game.turn, kingdom)) not in (club := club_of(game)).rolled:
            save_club(game, club._replace(rolled=[*club.rolled, name]))


def dues(game: Game) -> Iterator[Due]:
    """Yield what the open turn's finished raids give to rosters. The title names no victim."""
    for table in (_table(game, plot) for plot in game.state().world.plots):
        if table and table.raid.phase is Phase.OVER:
            title = title_of(game, "a raid")
            if payment := payment_for(table.stored, table.raid, Side.RAIDERS, title):
                yield Due(game.turn, table.stored.name, payment)


def _stored(game: Game, plot: Plot, *, lock: bool = False) -> RaidTable | None:
    key = raids.key_of(raid_name(game.turn, plot.agent.kingdom), game.row.id)
    try:
        return RaidTable(game.connection, key, lock=lock)
    except NotFound:
        return None


def _table(game: Game, plot: Plot, *, lock: bool = False) -> RaidTable | None:
    """Open this plot's raid. After a rewind, the stored one may be another mission's."""
    table, secret = _stored(game, plot, lock=lock), raid_secret(game.row.secret, game.turn, plot)
    return table if table and table.stored.origin.secret == secret else None


def _is_spent(game: Game, plot: Plot) -> bool:
    rolled = raid_name(game.turn, plot.agent.kingdom) in club_of(game).rolled
    return not _table(game, plot) and (rolled or _stored(game, plot) is not None)


def _playable(game: Game, kingdom: str) -> Plot:
    if (plot := plot_of(game.state().world, kingdom)) is None:
        raise Conflict(f"{kingdom} has no raid this turn. One is ordered the turn before.")
    if _is_spent(game, plot):
        raise Conflict("You had this turn's try before the rewind, so the chart is rolled.")
    return plot


def _raider(
    game: Game, kingdom: str, figure: str | None
) -> tuple[Rules, Figure | None, Party | None]:
    if figure is None:
        return raid_rules(), None, None
    if not (roster := _main_roster(game, kingdom)):
        raise NotFound(f"{kingdom} has no roster. The host gives them out.")
    number, own = roster.figure(figure)
    own = replace(own, notes="")  # every player gets the raid's figures when the game is over
    return raid_rules(checks=roster.rules), own, party_of(roster, {number: own})


def _main_roster(game: Game, kingdom: str) -> OpenRoster | None:
    return next(open_rosters(game.connection, rosters_of(game, kingdom)), None)


def _set_up(plot: Plot, chance: Fraction, rules: Rules, own: Figure | None) -> Setup:
    """Set up the raid. Its hardship suits the made figure, so a better one has a better chance."""
    site = site_for_mission(plot.verb, rules.skirmish)
    guards, wary = site_terms(plot.guard, plot.counter)
    made = agent_figure(plot.agent.name, plot.level, site, rules)
    setup, _ = fitted(set_up(site, [made], guards=guards, wary=wary), rules, chance)
    if own is None:
        return setup
    return replace(set_up(site, [own], guards=guards, wary=wary), hardship=setup.hardship)
