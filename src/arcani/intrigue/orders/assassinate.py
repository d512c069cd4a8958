"""Assassinate: I12 to I16, I18 to I20 and I29."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from arcani.chance.odds import Odds, percent
from arcani.errors import Refused
from arcani.intrigue.orders import mission
from arcani.intrigue.orders.shapes import AtCharacter
from arcani.intrigue.rules import ChartOdds, Rules
from arcani.intrigue.terms import Health, Name, Rank
from arcani.intrigue.theme import ROME, Theme

if TYPE_CHECKING:
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character


@lru_cache(mission.ODDS_KEPT)
def assassination_odds(
    rules: Rules,
    level: int | None,
    target: Rank | ChartOdds,
    health: Health = Health.GOOD,
    guard: int = 0,
    counter: int = 0,
    inside: bool = False,
    scouted: bool = False,
    theme: Theme = ROME,
) -> Odds:
    """The odds that an assassin kills, and that he is cornered.

    `target` is a rank, or a chart entry of your own. `guard` and `counter` are levels.
    """
    stakes = mission.defended(
        rules, mission.against(rules, level, target, theme), guard, counter, inside, scouted
    )
    title = mission.attack_title("Assassinate", level, target)
    return mission.mission_odds(
        title, "Kills", easier_if_unwell(rules, stakes, health), rules, level
    )


def easier_if_unwell(rules: Rules, stakes: mission.Stakes, health: Health) -> mission.Stakes:
    """I16. The unwell are easier by a percentage, not by points. Cornering stays as it is."""
    if health == Health.DEAD:
        raise Refused("The target is already dead. Give a health from good to critical.")
    success, cornered = stakes
    if easier := rules.unwell.get(health):
        text = f"The target's health is {health.title()}: +{easier}% of the chance"
        success = success.then(success.value * (1 + percent(easier)), text, easier.origin, "I16")
    return mission.Stakes(success, cornered)


def level_after_kill(rules: Rules, level: int) -> int:
    """An assassin's level once he has succeeded (I29)."""
    return max(level, int(min(level + rules.assassin_levels, rules.top_level)))


def is_fair_game(name: Name, view: View) -> bool:
    """Whether the kingdom may assassinate him: a court in exile needs a bounty on him (I61)."""
    return not view.exiled or any(price.head == name for price in view.prices)


class Assassinate(AtCharacter):
    __slots__ = ()
    verb = "assassinate"
    about = "Kill a known character of another {theme.kingdom}."

    @classmethod
    def targets(cls, actor: Character, view: View) -> list[Name]:
        return [name for name in super().targets(actor, view) if is_fair_game(name, view)]

    def fault(self, actor: Character, view: View) -> str | None:
        if (fault := super().fault(actor, view)) or is_fair_game(self.target, view):
            return fault
        return f"A court in exile kills only for a bounty, and {self.target.name} has none on him."

    def odds(self, view: View) -> Odds:
        agent, target = view.characters[self.actor], view.sighted[self.target]
        known = (
            mission.own_escort(view, self.target),
            0,
            *mission.known_edge(view, agent, target.at),
        )
        return mission.as_known(
            assassination_odds(
                view.rules, agent.level, target.rank, target.health, *known, view.theme
            )
        )

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        def odds(agent: Character, target: Character) -> Odds:
            ground = mission.ground(turn, agent, target)
            return assassination_odds(turn.rules, agent.level, target.rank, target.health, *ground)

        for attempt, target in mission.attacks(turn, cls.verb, orders, odds):
            agent = attempt.agent
            if attempt.success:
                turn.assassinate(target.id, agent.kingdom)
                turn.change(agent.id, level=level_after_kill(turn.rules, agent.level))
            attempt.tell_both(turn, target, "assassinate", "assassin")
