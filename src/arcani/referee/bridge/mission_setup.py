"""Setting up a kingdom's mission as a raid. Solving takes seconds, so it needs no transaction."""

from dataclasses import dataclass, replace
from threading import Lock
from typing import Self

from cachetools import LRUCache, cached

from arcani.analysis.raids.missions import MissionRaid, raid_at_once, raid_of_plot
from arcani.chance.proofs import digest_of
from arcani.errors import NotFound
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import site_for_mission
from arcani.intrigue.orders.mission import chances_of
from arcani.intrigue.orders.raiding import plot_odds
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.rules import OFF
from arcani.intrigue.sway import Chances
from arcani.intrigue.view import View
from arcani.intrigue.world import Plot
from arcani.raid.rules import Rules
from arcani.referee.bridge.ties import rosters_of
from arcani.referee.campaigns.game import Game
from arcani.referee.raids.payout import party_of
from arcani.referee.rosters.open_roster import OpenRoster, open_rosters
from arcani.skirmish import rules as skirmish
from arcani.skirmish.figures import Figure
from arcani.store.raids import Party
from arcani.store.rules import dump_skirmish
from arcani.text.raids.missions import stakes_in_words, with_stakes


@dataclass(frozen=True)
class Goer:
    """Who stands for the agent: a roster's figure, or with None the one made from his level."""

    rules: Rules
    figure: Figure | None = None
    party: Party | None = None

    @classmethod
    def named(cls, game: Game, kingdom: str, figure: str | None) -> Self:
        if figure is None:
            return cls(mission_rules(skirmish_rules()))
        if not (roster := main_roster(game, kingdom)):
            raise NotFound(f"{kingdom} has no roster. The host gives them out.")
        number, own = roster.figure(figure)
        own = replace(own, notes="")  # every player gets the raid's figures when the game is over
        return cls(mission_rules(roster.rules), own, party_of(roster, {number: own}))


def main_roster(game: Game, kingdom: str) -> OpenRoster | None:
    return next(open_rosters(game.connection, rosters_of(game, kingdom)), None)


@cached(LRUCache(32), lambda checks: digest_of(dump_skirmish(checks)), Lock())
def mission_rules(checks: skirmish.Rules) -> Rules:
    """Return the rules of a mission's raid, cached because odds are cached by their identity.

    They have no tricks. The best play does not plan for those, so a player who did would beat it.
    """
    return replace(raid_rules(checks=checks), teamwork=OFF, knock_outs=OFF)


def set_up_raid(mission: Plot | Order, view: View, goer: Goer) -> MissionRaid:
    """Set up the raid of a plot, or of one of this turn's orders."""
    site = site_for_mission(mission.verb, goer.rules.skirmish)
    if isinstance(mission, Plot):
        return raid_of_plot(mission, view.rules, site, goer.rules, goer.figure)
    agent, chances = view.characters[mission.actor], known_chances(mission, view)
    raid = raid_at_once(agent, chances, view.rules, site, goer.rules, goer.figure)
    site = with_stakes(site, stakes_of(raid, mission, view))
    return raid._replace(setup=replace(raid.setup, site=site))


def stakes_of(raid: MissionRaid, mission: Plot | Order, view: View) -> list[str]:
    """Say how the raid can move the mission's chances, if it is played at once."""
    if isinstance(mission, Plot) or raid.par is None:
        return []
    return stakes_in_words(mission.actor, known_chances(mission, view), view.rules, raid.par)


def as_known(mission: Plot | Order, view: View) -> Plot | Order:
    """Return a plot with no defences, and with its target as last seen. An order hides nothing."""
    if isinstance(mission, Order):
        return mission
    seen = view.knowledge.characters.get(mission.target) if mission.target else None
    plot = replace(mission, guard=0, counter=0)
    return replace(plot, rank=seen.rank, health=seen.health) if seen else plot


def known_chances(mission: Plot | Order, view: View) -> Chances:
    """Return the chart's chances for a mission, as its kingdom knows them."""
    known = as_known(mission, view)
    if isinstance(known, Plot):
        return chances_of(plot_odds(view.rules, known), view.rules, known.level)
    odds = known.odds(view)
    assert odds, "open_mission offers only an order that has odds"
    return chances_of(odds, view.rules, view.characters[known.actor].level)
