"""Every check of a raid, with its modifiers. The turn, the odds and the solver all take these."""

from collections.abc import Iterable
from functools import cache

from arcani.chance.odds import Number, Origin
from arcani.raid.rules import Rules
from arcani.raid.state import Raider, Setup
from arcani.skirmish.attempts import Attempt, checks_for, is_barred
from arcani.skirmish.checks import Check, Modifier
from arcani.skirmish.figures import Figure

# R3: which way darkness and cover tell on each action.
_DARKNESS = {"hide": 1, "disguise": 1, "spot": -1, "read": -1, "track": -1}
_COVER = {"hide": 1, "spot": -1}


def modifier(reason: str, number: Number, times: int = 1) -> Modifier:
    """`times` may be a truth: a modifier of 0 is left out of the working."""
    return Modifier(reason, number * times, number.origin)


class Scene:
    """What stays the same throughout a raid."""

    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup, self.rules = setup, rules
        self._checks = cache(self._work_out_checks)
        self._plain = cache(lambda name, attempt: _plain(setup.figure(name), attempt, rules))

    def may_try(self, raider: Raider, attempt: Attempt) -> bool:
        return self._plain(raider.name, attempt) is not None

    def raider_checks(self, raider: Raider, attempt: Attempt) -> tuple[Check, ...]:
        """Those that must all succeed, for what he tries where he stands."""
        return self._checks(raider.name, raider.zone, raider.shaken, raider.disguised, attempt)

    def _work_out_checks(
        self, name: str, zone: str, shaken: bool, disguised: bool, attempt: Attempt
    ) -> tuple[Check, ...]:
        return tuple(
            _with(
                check,
                *self._ground(check, zone),
                modifier("Shaken", self.rules.shaken, -shaken),
                modifier("In disguise", self.rules.costume, disguised and check.action.spoken),
                Modifier("The mission", -(self.setup.hardship // 2), Origin.HOUSE),
            )
            for check in self._plain(name, attempt) or ()
        )

    def sentry_check(self, figure: Figure, action: str, zone: str, *more: Modifier) -> Check:
        """`zone` is where the thing to be noticed is."""
        check = checks_for(figure, Attempt(action), self.rules.skirmish)[-1]
        mission = Modifier("The mission", (self.setup.hardship + 1) // 2, Origin.HOUSE)
        return _with(check, *self._ground(check, zone), *more, mission)

    def get_out(self, raider: Raider) -> Check:
        """R13: the house roll that stands for a fight."""
        rules, depth = self.rules, self.setup.site.depth(raider.zone)
        action = rules.skirmish.actions["other"]._replace(name="Get out")
        far = modifier("Far from an exit", rules.get_out_step, -depth)
        return _with(Check(rules.skirmish, action, rules.get_out), far)

    def _ground(self, check: Check, letter: str) -> Iterable[Modifier]:
        if letter:
            zone, key = self.setup.site.zone(letter), check.action.key
            yield modifier("Darkness", self.rules.darkness, zone.dark * _DARKNESS.get(key, 0))
            yield modifier("Cover", self.rules.cover, zone.cover * _COVER.get(key, 0))


def _with(check: Check, *modifiers: Modifier) -> Check:
    every = (*check.modifiers, *(one for one in modifiers if one.amount))
    return Check(check.rules, check.action, check.difficulty, every, check.language)


def _plain(figure: Figure, attempt: Attempt, rules: Rules) -> tuple[Check, ...] | None:
    """As Skirmish has them, or None if he may not try."""
    barred = is_barred(figure, attempt, rules.skirmish)
    return None if barred else checks_for(figure, attempt, rules.skirmish)
