"""Playing a kingdom's mission as a raid, and closing the raids as the turn resolves (I64, R15)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from arcani.analysis.raids.agents import MISSION_STAKES, agent_figure
from arcani.analysis.raids.machine import Machine
from arcani.analysis.raids.missions import Outlook
from arcani.chance.dice import KeyedDice
from arcani.declared import from_json
from arcani.errors import Conflict, NotFound
from arcani.formats.sites import site_for_mission
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.raiding import MISSIONS
from arcani.intrigue.orders.shapes import AtCharacter, AtHex, Order
from arcani.intrigue.view import View
from arcani.intrigue.world import Plot
from arcani.raid.acts import Act, replay
from arcani.raid.state import Phase, Setup, Side, begin
from arcani.referee.bridge.mission_setup import (
    Goer,
    as_known,
    known_chances,
    main_roster,
    set_up_raid,
    stakes_of,
)
from arcani.referee.bridge.open_mission import OpenMission, RaidState, open_mission
from arcani.referee.bridge.pay import title_of
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.raided import as_played, raid_name, turn_of
from arcani.referee.campaigns.transactions import reading, writing
from arcani.referee.raids.game import RaidGame
from arcani.referee.raids.payout import PENDING, payment_for
from arcani.referee.raids.records import sealed
from arcani.referee.raids.table import RaidTable, announce
from arcani.skirmish import rules as skirmish
from arcani.skirmish.figures import Figure, Wounds
from arcani.store import raids
from arcani.store.clubs import club_of, save_club
from arcani.store.database import Database
from arcani.store.entries import BoundMission, PlayedRaid, Resolve
from arcani.store.ids import uid_from
from arcani.store.ledger import Due
from arcani.store.raids import RaidStart
from arcani.store.rules import load_raid
from arcani.text.raids.missions import sway_in_words
from arcani.text.raids.reports import Known, skills_in_words

_CALLED_OFF = "Its mission was called off, so it changes nothing."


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
    state: RaidState
    at_once: bool
    """Whether it is played in the turn of its order, and only moves the chances."""
    skill: int
    """What the figure made from the agent's level has in every skill."""
    figures: dict[str, str]
    """Those of its main roster who could stand for the agent, each with his skills and wounds."""


class MissionOdds(NamedTuple):
    """What the kingdom can expect of its mission. Hidden defences are not counted."""

    rolled: Outlook
    raided: Outlook
    """With one figure's best play."""
    stakes: list[str]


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
    _stakes = MISSION_STAKES

    def known_to(self, side: Side) -> Known:
        """Return what one side knows. Until the turn resolves, the end says what the raid won."""
        known = super().known_to(side)
        if known.view.phase is not Phase.OVER:
            return known
        with reading(self._database, self.campaign) as game:
            found = None if game.row.over else self._open_mission(game)
            if not found and known.receipt == PENDING:
                return self._once_closed(game, known)
            if not (found and (sway := found.status.sway)):
                return known
            view = game.view(self.kingdom)
        won = sway_in_words(sway, known_chances(found.mission, view), view.rules)
        paid = " The roster is paid then." if known.earners else ""
        return replace(known, receipt=won + paid)

    def _once_closed(self, game: Game, known: Known) -> Known:
        """Return the end of a raid that has paid nothing, and is not the open turn's mission."""
        turn = turn_of(self.name)
        if turn > game.turn and not game.row.over:  # a rewind has put its turn ahead again
            return known
        resolved = game.acts(Resolve, since=turn + 1, until=turn + 1)
        if any(raid.kingdom == self.kingdom for act in resolved for raid in act.raids):
            return replace(known, receipt="")
        return replace(known, earners=(), receipt=_CALLED_OFF)

    @contextmanager
    def _playing(self) -> Iterator[RaidTable]:
        with self._database.writing() as connection:
            game = Game(connection, self.campaign, lock=True)
            game.check_running()
            if not self._open_mission(game):
                raise Conflict(
                    "That raid is not your mission on the open turn, so it cannot go on."
                )
            table = _table(game, self.kingdom, lock=True)
            before = table.raid.phase
            yield table
            if before is not table.raid.phase is Phase.OVER:  # so that pages fetch the new odds
                game.change_seat(self.kingdom, revision=game.seats[self.kingdom].revision + 1)
            announce(table.stored)

    def _open_mission(self, game: Game) -> OpenMission | None:
        found = open_mission(game, self.kingdom)
        return found if found and found.stored and found.stored.name == self.name else None


class Missions:
    """One kingdom's. Get it from `Seat.missions`."""

    def __init__(self, database: Database, campaign: str, kingdom: str) -> None:
        self._database, self._campaign, self._kingdom = database, campaign, kingdom

    def current(self) -> Mission | None:
        """Return this turn's mission, if there is one."""
        with reading(self._database, self._campaign) as game:
            kingdom = game.kingdom(self._kingdom)
            found = None if game.row.over else open_mission(game, kingdom)
            return _described(game, kingdom, found) if found else None

    def odds(self, figure: str | None = None) -> MissionOdds:
        """Work out the mission's odds with a roster's figure, or with the agent's own."""
        with reading(self._database, self._campaign) as game:
            kingdom = game.kingdom(self._kingdom)
            view, goer = game.view(kingdom), Goer.named(game, kingdom, figure)
            mission = as_known(_playable(game, kingdom).mission, view)
        raid = set_up_raid(mission, view, goer)
        rolled = Outlook.of(known_chances(mission, view))
        return MissionOdds(rolled, raid.outlook, stakes_of(raid, mission, view))

    def begin(self, figure: str | None = None, *, turn: int | None = None) -> RaidGame:
        """Begin the raid, with a figure of the kingdom's roster or one made from the agent's level.

        It cannot be taken back: whatever is left when the turn resolves, the machine plays.
        """
        with reading(self._database, self._campaign) as game:
            game.check_turn(turn)
            kingdom, turn = game.kingdom(self._kingdom), game.turn
            if (found := _playable(game, kingdom)).stored:
                return self.raid(turn)
            view, goer = game.view(kingdom), Goer.named(game, kingdom, figure)
        raid = set_up_raid(found.mission, view, goer)
        with writing(self._database, self._campaign, seat=kingdom) as game:
            game.check_turn(turn)
            if _playable(game, kingdom).mission != found.mission:
                raise Conflict("The mission has changed meanwhile. Look again.")
            origin = sealed(raid.setup, raid.rules, found.secret, practice=game.row.practice)
            bound = BoundMission(str(found.mission), raid.par) if raid.par else None
            raids.create(
                game.connection,
                name := raid_name(turn, kingdom),
                uid_from(game.row.uid, name),  # the same if it is begun on two devices
                replace(origin, mission=bound),
                {Side.RAIDERS: goer.party} if goer.party else {},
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


def begun(game: Game, *, lock: bool = False) -> list[Begun]:
    """Return the open turn's raids that have been begun."""
    found = ((kingdom, open_mission(game, kingdom, lock=lock)) for kingdom in game.seats)
    return [
        Begun(kingdom, one.stored.origin, tuple(step.act for step in one.stored.steps))
        for kingdom, one in found
        if one and one.stored
    ]


def played_out(raid: Begun) -> PlayedRaid:
    """Have the machine finish a raid with the same dice, so that walking away gains nothing."""
    origin = raid.origin
    setup, rules = from_json(Setup, origin.setup), load_raid(origin.rules)
    dice = KeyedDice(bytes.fromhex(origin.secret))
    now = replay(setup, raid.acts, rules, dice)[-1].raid if raid.acts else begin(setup)
    rest = (act for act, _ in Machine(setup, rules, MISSION_STAKES).play_out(now, dice))
    return as_played(raid.kingdom, origin, [*raid.acts, *rest])


def close(game: Game, turn: Resolve) -> None:
    """Store the machine's part of each raid, and mark the missions that were left to the chart."""
    for raid in turn.raids:
        table = _table(game, raid.kingdom)
        for act in raid.acts[len(table.stored.steps) :]:
            table.perform(act)
    rolled = _with_a_mission(game, turn) - {raid.kingdom for raid in turn.raids}
    club = club_of(game)
    if new := sorted({raid_name(game.turn, kingdom) for kingdom in rolled} - {*club.rolled}):
        save_club(game, club._replace(rolled=[*club.rolled, *new]))


def dues(game: Game) -> Iterator[Due]:
    """Yield what the open turn's finished raids give to rosters. The title names no victim."""
    for table in (_table(game, raid.kingdom) for raid in begun(game)):
        if table.raid.phase is Phase.OVER:
            title = title_of(game, "a raid")
            if payment := payment_for(table.stored, table.raid, Side.RAIDERS, title):
                yield Due(game.turn, table.stored.name, payment)


def _with_a_mission(game: Game, turn: Resolve) -> set[str]:
    """Return the kingdoms that could have played a raid, and will now learn how the dice fall."""
    state = game.state()
    kingdoms = {plot.agent.kingdom for plot in state.world.plots}
    if state.rules.raids and state.rules.raids_at_once:
        orders = (load_order(k, line) for k, lines in turn.orders.items() for line in lines)
        kingdoms |= {order.actor.kingdom for order in orders if order.verb in MISSIONS}
    return kingdoms


def _table(game: Game, kingdom: str, *, lock: bool = False) -> RaidTable:
    key = raids.key_of(raid_name(game.turn, kingdom), game.row.id)
    return RaidTable(game.connection, key, lock=lock)


def _playable(game: Game, kingdom: str) -> OpenMission:
    if (found := open_mission(game, kingdom)) is None:
        if game.state().rules.raids_at_once:
            how = "Order a mission, and add the deal that plays it as a raid."
        else:
            how = "One is ordered the turn before."
        raise Conflict(f"{kingdom} has no raid this turn. {how}")
    if found.spent:
        raise Conflict("You had this turn's try before the rewind, so the chart is rolled.")
    return found


def _described(game: Game, kingdom: str, found: OpenMission) -> Mission:
    mission, view, status = found.mission, game.view(kingdom), found.status
    level = mission.level if isinstance(mission, Plot) else view.characters[mission.actor].level
    rules = Goer.named(game, kingdom, None).rules
    site = site_for_mission(mission.verb, rules.skirmish)
    figures = {}
    if roster := main_roster(game, kingdom):
        fit = (one for one in roster.members.everyone().values() if one.in_play)
        figures = {one.name: _skills_and_wounds(one, roster.rules) for one in fit}
    return Mission(
        turn=game.turn,
        agent=status.agent,
        level=level,
        verb=mission.verb,
        mark=_mark(mission, view),
        site=site.name,
        state=status.state,
        at_once=status.at_once,
        skill=max(agent_figure(status.agent, level, site, rules).skills.values(), default=0),
        figures=figures,
    )


def _skills_and_wounds(figure: Figure, rules: skirmish.Rules) -> str:
    """A raid's own line leaves out a light wound, which changes no check."""
    light = ", Lightly Wounded" if figure.wounds is Wounds.LIGHT else ""
    return skills_in_words(figure, rules) + light


def _mark(mission: Plot | Order, view: View) -> str:
    """Name the mission's victim, or its place as the kingdom knows it."""
    if isinstance(mission, Plot | AtCharacter) and mission.target:
        return mission.target.name
    assert isinstance(mission, Plot | AtHex)
    place = view.place_at.get(mission.at)
    return place.name if place else f"hex {mission.at}"
