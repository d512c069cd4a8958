"""Poison: I12, I17, I18, I20 and I21."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from arcani.chance.odds import Odds
from arcani.intrigue.healing import SEVERITY, WOUNDS, wounded
from arcani.intrigue.orders import mission
from arcani.intrigue.orders.shapes import AtCharacter
from arcani.intrigue.rules import ChartOdds, Rules
from arcani.intrigue.terms import LEADERS, NOBLES, Health, Rank
from arcani.intrigue.theme import ROME, Theme

if TYPE_CHECKING:
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character

DOSES = WOUNDS

STOPPED_BY_POISON = frozenset({Rank.KING, *NOBLES, *LEADERS})
"""I21. Agents and the High Priestess carry on."""


@lru_cache(mission.ODDS_KEPT)
def poison_odds(
    rules: Rules,
    level: int | None,
    target: Rank | ChartOdds,
    guard: int = 0,
    counter: int = 0,
    inside: bool = False,
    scouted: bool = False,
    theme: Theme = ROME,
    health: Health = Health.GOOD,
) -> Odds:
    """The odds of a poisoning, which is likelier and safer than assassination (I17).

    `target` is a rank, or assassination figures of your own. `guard` and `counter` are levels.
    The target's `health` changes only the state that a dose leaves him in (I20).
    """
    success, cornered = mission.against(rules, level, target, theme)
    likelier, safer = rules.poison_success, rules.poison_cornering
    stakes = mission.Stakes(
        success.plus(likelier, "Poison", likelier.origin, "I17"),
        cornered.plus(-safer, "Poison", safer.origin, "I17"),
    )
    stakes = mission.defended(rules, stakes, guard, counter, inside, scouted)
    title = mission.attack_title("Poison", level, target)
    odds = mission.mission_odds(title, "Poisons", stakes, rules, level)
    doses = {dose: odds["success"].value * share for dose, share in dose_chances(rules).items()}
    return replace(
        odds,
        notes=(*odds.notes, _what_it_does(target, theme)),
        doses={str(dose): share for dose, share in doses.items()},
        health=_health_chances(Health(health), doses),
    )


def _health_chances(health: Health, doses: Mapping[Health, Fraction]) -> dict[str, Fraction]:
    """The chance of each state that the target can end in, from the best to the worst."""
    ends = {health: 1 - sum(doses.values(), Fraction(0))}
    for dose, share in doses.items():
        after = after_dose(health, dose)
        ends[after] = ends.get(after, 0) + share
    return {str(state): share for state, share in ends.items() if share}


def _what_it_does(target: Rank | ChartOdds, theme: Theme) -> str:
    """The note that poison never kills (I20), and whose order it stops (I21)."""
    stops = "Any dose stops a noble's or leader's order for the turn"
    if not isinstance(target, ChartOdds) and target not in STOPPED_BY_POISON:
        stops += f", but {theme.a(target, titled=True)} carries on"
    return f"Poison never kills: the worst is Critical Wounds. {stops}."


def dose_faces(rules: Rules) -> list[Health]:
    """I20. The faces of the die that decides the dose."""
    return [dose for dose in DOSES for _ in range(rules.dose_weights[dose])]


def dose_chances(rules: Rules) -> dict[Health, Fraction]:
    faces = dose_faces(rules)
    return {dose: Fraction(faces.count(dose), len(faces)) for dose in DOSES if dose in faces}


def after_dose(health: Health, dose: Health) -> Health:
    """The victim's health after a dose. Doses add up to Critical, and never kill (I20)."""
    return wounded(health, SEVERITY[dose])


class Poison(AtCharacter):
    __slots__ = ()
    verb = "poison"
    about = (
        "Wound a known character of another {theme.kingdom}, and stop a noble's or leader's order."
    )
    open_to_exiles = False

    @classmethod
    def remarks(cls, rules: Rules) -> Iterator[str]:
        if rules.steward:
            yield "A poisoned steward does not defend his place that turn."
        if rules.weakness:
            yield "Wounds weaken a man until they heal."

    def odds(self, view: View) -> Odds:
        agent, target = view.characters[self.actor], view.sighted[self.target]
        known = (
            mission.own_escort(view, self.target),
            0,
            *mission.known_edge(view, agent, target.at),
        )
        return mission.as_known(
            poison_odds(view.rules, agent.level, target.rank, *known, view.theme, target.health)
        )

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        def odds(agent: Character, target: Character) -> Odds:
            ground = mission.ground(turn, agent, target)
            return poison_odds(turn.rules, agent.level, target.rank, *ground)

        for attempt, target in mission.attacks(turn, cls.verb, orders, odds):
            if not attempt.success:
                attempt.tell_both(turn, target, "poison", "poisoner")
                continue
            dose = turn.dice.pick(dose_faces(turn.rules), turn.throw(attempt.agent.id, "dose"))
            turn.change(target.id, health=after_dose(turn.latest(target.id).health, dose))
            turn.hurt.add(target.id)
            if target.rank in STOPPED_BY_POISON:
                turn.stopped.add(target.id)
            attempt.tell_both(turn, target, "poison", "poisoner", dose=dose.value)
