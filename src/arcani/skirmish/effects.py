"""What one entry of a roster's log does to one figure.

A figure is the sum of the effects that stand. So any entry can be taken back, and two copies of a
log can be joined, without losing what was done since.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias, get_args

from arcani.skirmish.figures import Figure, Wounds, worse
from arcani.skirmish.profiles import Profile, profile_changes, replayed_profile
from arcani.skirmish.rules import MOST_POINTS, Rules

Particular: TypeAlias = Literal[
    "name", "language", "shaken", "retired", "race", "weapon", "grade", "notes"
]


@dataclass(frozen=True, slots=True)
class Effect:
    joins: Figure | None = None
    leaves: bool = False
    sets: Mapping[Particular, str | bool] = field(default_factory=dict)
    levels: Mapping[str, int] = field(default_factory=dict)
    """The levels gained or lost in each skill."""
    points: int = 0
    """Gained or spent."""
    earns: int = 0
    """Experience, which a figure who is dead by then does not get (S6)."""
    heals: Wounds = Wounds.NONE
    """Wounds up to these are cleared. Worse ones, which the healer had not seen, stay."""
    wound: Wounds = Wounds.NONE
    """His wounds become at least these."""
    profile: Profile = field(default_factory=dict)
    """The columns of his profile that change."""


def effect_between(before: Figure | None, after: Figure | None) -> Effect:
    """Return the effect that turns one figure into the other. None is one off the roster."""
    if before is None or after is None:
        return Effect(joins=after, leaves=before is not None)
    particulars = {what: getattr(after, what) for what in get_args(Particular)}
    levels = {
        key: after.level(key) - before.level(key) for key in {**before.skills, **after.skills}
    }
    return Effect(
        sets={what: now for what, now in particulars.items() if now != getattr(before, what)},
        levels={skill: gain for skill, gain in levels.items() if gain},
        points=balance(after) - balance(before),
        heals=Wounds.NONE if worse(before.wounds, after.wounds) is after.wounds else before.wounds,
        wound=Wounds.NONE if after.wounds is before.wounds else after.wounds,
        profile=profile_changes(before.profile, after.profile),
    )


def applied(figure: Figure, effect: Effect, rules: Rules) -> Figure:
    """Return the figure as the effect leaves him."""
    earned = 0 if figure.wounds is Wounds.DEAD else effect.earns
    points = min(balance(figure) + effect.points + earned, MOST_POINTS)
    skills = {**figure.skills, **{key: figure.level(key) + n for key, n in effect.levels.items()}}
    healed = worse(effect.heals, figure.wounds) is effect.heals
    particulars: dict[str, Any] = {str(what): value for what, value in effect.sets.items()}
    return replace(
        figure,
        points=max(points, 0),
        debt=max(-points, 0),
        skills={key: min(n, int(rules.top_level)) for key, n in skills.items() if n > 0},
        wounds=worse(Wounds.NONE if healed else figure.wounds, effect.wound),
        profile=replayed_profile(figure.profile, effect.profile)
        if effect.profile
        else figure.profile,
        **particulars,
    )


def replayed(effects: Iterable[Effect], rules: Rules) -> Figure | None:
    """Return the figure that these effects add up to, or None if he is not on the roster."""
    figure = None
    for effect in effects:
        if effect.leaves:
            return None
        figure = effect.joins or (figure and applied(figure, effect, rules))
    return figure


def balance(figure: Figure) -> int:
    """Return his points, or his debt as a negative number. Points set by hand clear a debt."""
    return figure.points or -figure.debt
