"""Setting up a campaign's mission as a raid, so that playing it is as good as rolling it (R15)."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from arcani.analysis.raids.agents import (
    HARDSHIPS,
    MISSION_STAKES,
    agent_figure,
    first_hardship,
    fitted,
    prospect_of,
)
from arcani.analysis.raids.solver import TO_WIN, Prospect
from arcani.chance.odds import Number, Origin, percent
from arcani.intrigue import rules as intrigue
from arcani.intrigue.orders.mission import chances_of
from arcani.intrigue.orders.raiding import plot_odds
from arcani.intrigue.rules import OFF
from arcani.intrigue.sway import Chances, Par, Sway
from arcani.intrigue.terms import Name
from arcani.intrigue.world import Character, Plot
from arcani.raid.rules import Rules
from arcani.raid.site import Site
from arcani.raid.state import Setup, set_up
from arcani.skirmish.figures import Figure

_FAIR_GAME = Fraction(35, 100), Fraction(65, 100)
"""The least and the most that a raid played at once aims to give the agent's own figure."""
_STRONG_GUARD = 5
_NEAR = percent(10)
_MOST_FOR_TRAINING = percent(15)


class Outlook(NamedTuple):
    """The chances that a mission succeeds, that its agent is cornered, and that he dies."""

    success: Fraction
    cornered: Fraction
    killed: Fraction

    @classmethod
    def of(cls, chances: Chances) -> "Outlook":
        success, cornered, escape = (chance.value for chance in chances)
        return cls(success, cornered, cornered * (1 - escape))


class MissionRaid(NamedTuple):
    """A raid that is ready to begin, and what its best play makes of the mission."""

    setup: Setup
    rules: Rules
    outlook: Outlook
    par: Par | None = None
    """What it is weighed by, if it is played at once."""


def raid_at_once(
    agent: Character,
    chances: Chances,
    chart: intrigue.Rules,
    site: Site,
    rules: Rules,
    own: Figure | None = None,
) -> MissionRaid:
    """Set up the raid that moves a mission's `chances`, which are as the kingdom knows them.

    The hardship and the par are those of the agent's own figure, even if a roster's goes.
    """
    # A miss can take off no more than the chance itself, so the stakes are largest at this aim.
    success, (least, most) = chances.success.value, _FAIR_GAME
    aim = success and success / (success + percent(chart.raid_gain))
    made = agent_figure(agent.name, agent.level, site, rules)
    setup = fitted(set_up(site, [made]), rules, min(max(aim, least), most))
    usual = prospect_of(setup, rules)
    unseen, gets_out = round(100 * usual.unseen), round(100 * usual.gets_out)
    par = Par(round(100 * usual.success), unseen, 100 - gets_out)
    if own:
        setup = replace(set_up(site, [own]), hardship=setup.hardship)
    outlook = swayed_outlook(agent.id, chances, chart, par, prospect_of(setup, rules))
    return MissionRaid(setup, rules, outlook, par)


def swayed_outlook(
    agent: Name, chances: Chances, chart: intrigue.Rules, par: Par, play: Prospect
) -> Outlook:
    """Average a mission's chances over the endings of a raid that is played in that way."""
    goals = {True: play.success, False: 1 - play.success}
    endings = {
        "unseen": play.unseen,
        "fled": play.gets_out - play.unseen,
        "caught": 1 - play.gets_out,
    }
    # The goal moves only success and the ending only the rest, so their link does not matter.
    parts = []
    for goal, ending in product(goals, endings):
        outlook = Outlook.of(Sway(agent, goal, ending, par).applied_to(chances, chart))
        parts.append([goals[goal] * endings[ending] * chance for chance in outlook])
    return Outlook(*(sum(column, Fraction(0)) for column in zip(*parts, strict=True)))


def raid_of_plot(
    plot: Plot, chart: intrigue.Rules, site: Site, rules: Rules, own: Figure | None = None
) -> MissionRaid:
    """Set up the raid that is played a turn late, in place of the chart's rolls."""
    chances = chances_of(plot_odds(chart, plot), chart, plot.level)
    rules = _with_escape(rules, chances.escape.value)
    guards, wary = bool(plot.guard) + (plot.guard >= _STRONG_GUARD), bool(plot.counter)
    made = agent_figure(plot.agent.name, plot.level, site, rules)
    setup = _nearest(set_up(site, [made], guards=guards, wary=wary), rules, Outlook.of(chances))
    if own:
        setup = _held_back(set_up(site, [own], guards=guards, wary=wary), setup, rules)
    return MissionRaid(setup, rules, plain_outlook(prospect_of(setup, rules)))


def plain_outlook(play: Prospect) -> Outlook:
    """Return a mission's outlook where the raid itself decides it."""
    return Outlook(play.success, 1 - play.unseen, 1 - play.gets_out)


@lru_cache(128)  # a raid's odds are cached by the identity of its rules
def _with_escape(rules: Rules, escape: Fraction) -> Rules:
    """Return the rules with a house roll that he passes as often as he escapes when cornered."""
    die = rules.skirmish.die
    needed = Number(die + 1 - round(escape * die), Origin.HOUSE)
    return replace(rules, get_out=needed, get_out_step=OFF)


def _nearest(setup: Setup, rules: Rules, chart: Outlook) -> Setup:
    """Return the setup with the hardship that brings the best play nearest the chart.

    Success comes first: both the best play's, and that of a player who cares for nothing else.
    """

    def reckless_gain(one: Setup) -> Fraction:
        return prospect_of(one, rules, TO_WIN).success - chart.success

    def misses(one: Setup) -> tuple[Fraction, Fraction]:
        play = plain_outlook(prospect_of(one, rules))
        gaps = [abs(ours - theirs) for ours, theirs in zip(play, chart, strict=True)]
        return max(gaps[0], reckless_gain(one), _NEAR), max(gaps)

    middle = first_hardship(setup, lambda one: reckless_gain(one) <= _NEAR).hardship
    around = (replace(setup, hardship=one) for one in HARDSHIPS if abs(one - middle) <= 1)
    return min(around, key=misses)


def _held_back(own: Setup, made: Setup, rules: Rules) -> Setup:
    """Give a roster's figure the made one's hardship, or more if his training gains too much."""

    def is_fair(one: Setup) -> bool:
        return all(
            prospect_of(one, rules, stakes).success - prospect_of(made, rules, stakes).success
            <= _MOST_FOR_TRAINING
            for stakes in (MISSION_STAKES, TO_WIN)
        )

    own = replace(own, hardship=made.hardship)
    return own if is_fair(own) else first_hardship(own, is_fair, made.hardship)
