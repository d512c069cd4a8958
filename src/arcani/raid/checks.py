"""Every check of a raid, with its modifiers. The turn, the odds and the solver all take these."""

from collections.abc import Iterable
from functools import cache, cached_property

from arcani.chance.odds import Number, Origin
from arcani.raid.alarm import Alarm
from arcani.raid.rules import Rules
from arcani.raid.site import Quality, steps_from
from arcani.raid.state import Duty, Raider, Setup
from arcani.skirmish.attempts import Attempt, checks_for, is_barred
from arcani.skirmish.checks import Check, Modifier
from arcani.skirmish.figures import Figure

# R3: which way darkness and cover tell on each action.
_DARKNESS = {"hide": 1, "disguise": 1, "spot": -1, "read": -1, "track": -1}
_COVER = {"hide": 1, "spot": -1}
# R10: the steps by which a sentry is better than average.
_GRADES = {Quality.RAW: -1, Quality.AVERAGE: 0, Quality.EXPERIENCED: 1, Quality.VETERAN: 2}


def modifier(reason: str, number: Number, times: int = 1) -> Modifier:
    """`times` may be a truth: a modifier of 0 is left out of the working."""
    return Modifier(reason, number * times, number.origin)


class Scene:
    """What stays the same throughout a raid."""

    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup, self.rules = setup, rules
        self._checks = cache(self._work_out_checks)
        self._plain = cache(lambda name, attempt: _plain(setup.figure(name), attempt, rules))
        self._sentries: dict[object, Check] = {}

    def may_try(self, raider: str, attempt: Attempt) -> bool:
        return self._plain(raider, attempt) is not None

    def raider_checks(
        self, raider: Raider, attempt: Attempt, *more: Modifier, name: str = ""
    ) -> tuple[Check, ...]:
        """Return the checks that must all succeed, for what he tries where he stands.

        `more` go on the last of them, and `name` takes the place of its action's.
        """
        state = raider.name, raider.zone, raider.shaken, raider.disguised
        return self._checks(*state, attempt, more, name)

    def _work_out_checks(
        self,
        raider: str,
        zone: str,
        shaken: bool,
        disguised: bool,
        attempt: Attempt,
        more: tuple[Modifier, ...],
        name: str,
    ) -> tuple[Check, ...]:
        checks = [
            _with(
                check,
                *self._ground(check, zone),
                modifier("Shaken", self.rules.shaken, -shaken),
                modifier("In disguise", self.rules.costume, disguised and check.action.spoken),
                Modifier("The mission", -(self.setup.hardship // 2), Origin.HOUSE),
            )
            for check in self._plain(raider, attempt) or ()
        ]
        return (*checks[:-1], *(_with(last, *more, name=name) for last in checks[-1:]))

    def sentry_check(
        self, duty: Duty, action: str, zone: str, alarm: Alarm, *more: Modifier
    ) -> Check:
        """Return a sentry's check to notice something in `zone`."""
        check = self._sentry_plain(duty.figure, action)
        wary = modifier("Wary", self.rules.wary, alarm is Alarm.WARY)
        mission = Modifier("The mission", (self.setup.hardship + 1) // 2, Origin.HOUSE)
        return _with(check, *self._ground(check, zone), *more, wary, self.quality(duty), mission)

    def _sentry_plain(self, figure: Figure, action: str) -> Check:
        key = action, tuple(figure.skills.items()), figure.wounds
        if key not in self._sentries:
            self._sentries[key] = checks_for(figure, Attempt(action), self.rules.skirmish)[-1]
        return self._sentries[key]

    def quality(self, duty: Duty, times: int = 1) -> Modifier:
        """Return what a sentry's quality adds to his checks, or with -1 to one against him."""
        steps = _GRADES[duty.quality] * times
        return modifier(f"The sentry is {duty.quality}", self.rules.quality, steps)

    def crowd(self, helpers: int) -> Modifier:
        """Return what a raider's helpers take off his check to pass unremarked (R16)."""
        return modifier("Others with him", self.rules.file, -(helpers // 2))

    def get_out(self, raider: Raider) -> Check:
        """Return the house roll that stands for a fight (R13)."""
        rules, depth = self.rules, self.setup.site.depth(raider.zone)
        check = Check(rules.skirmish, rules.skirmish.actions["other"], rules.get_out)
        far = modifier("Far from an exit", rules.get_out_step, -depth)
        laden = modifier("Carrying", rules.burden, -raider.load.bearers if raider.load else 0)
        return _with(check, far, laden, name="Get out")

    @cached_property
    def goal_is_carried(self) -> bool:
        tasks = self.setup.site.tasks
        return bool(self.hunting_ground) or any(task.goal and task.load for task in tasks)

    @cached_property
    def hunting_ground(self) -> set[str]:
        """The zones to which a sentry who is the goal could walk."""
        site = self.setup.site
        starts = [duty.round[0] for duty in self.setup.watch if duty.goal]
        return set(steps_from(starts, site.walks_from))

    def _ground(self, check: Check, letter: str) -> Iterable[Modifier]:
        if letter:
            zone, key = self.setup.site.zone(letter), check.action.key
            yield modifier("Darkness", self.rules.darkness, zone.dark * _DARKNESS.get(key, 0))
            yield modifier("Cover", self.rules.cover, zone.cover * _COVER.get(key, 0))


def _with(check: Check, *modifiers: Modifier, name: str = "") -> Check:
    every = (*check.modifiers, *(one for one in modifiers if one.amount))
    action = check.action._replace(name=name) if name else check.action
    return Check(check.rules, action, check.difficulty, every, check.language)


def _plain(figure: Figure, attempt: Attempt, rules: Rules) -> tuple[Check, ...] | None:
    """As Skirmish has them, or None if he may not try."""
    barred = is_barred(figure, attempt, rules.skirmish)
    return None if barred else checks_for(figure, attempt, rules.skirmish)
