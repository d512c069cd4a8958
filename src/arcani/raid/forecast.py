"""The exact odds of a turn for one group of raiders against automatic sentries.

It uses only what their side knows. Chances are whole numbers, as shares of their sum, since the
solver asks for very many.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from arcani.chance.odds import Chance
from arcani.raid import fallen, watch
from arcani.raid.alarm import Alarm, higher, stirred
from arcani.raid.checks import Scene
from arcani.raid.fallen import Fate
from arcani.raid.orders import Verb
from arcani.raid.outcomes import Deed, Move, Outcome
from arcani.raid.state import FigureStatus, Load, Progress, Raider
from arcani.raid.watch import Notice, Presence
from arcani.skirmish.checks import Check

Headings: TypeAlias = tuple[tuple[str, str], ...]
"""Each sentry who is coming to look, and where."""
_MOST_OPEN = 2  # Speak and Bluff
_MOST_LOOKS = 4  # Spot, Listen for a noise and for a stone, and Track
_STEPS_AN_EXPOSURE, _STEPS_A_SENTRY, _STEPS_A_LOOK = 30, 8, 35


class Exposure(NamedTuple):
    """A group of raiders as the sentries come to walk."""

    raider: Raider
    """Their leader, or so much of him as decides what a sentry does."""
    cases: frozenset[tuple[tuple[Presence, bool], int]]
    """How their secret checks may fall: their presence and whether he hears, with its weight."""


class Fallen(NamedTuple):
    """The sentries who are down as the others come to walk."""

    down: tuple[str, ...] = ()
    bodies: tuple[Load, ...] = ()
    """Those who lie on the ground."""
    just_laid: Load | None = None
    just_felled: str = ""

    @classmethod
    def after(cls, outcome: Outcome, progress: Progress) -> "Fallen":
        """Return them after an outcome, which `progress` includes."""
        bodies = tuple(progress.bodies.values())
        felled = outcome.lays.name if outcome.lays and outcome.kind == "fells" else ""
        return cls(progress.down, bodies, outcome.lays, felled)


class Result(NamedTuple):
    """All that they learn from the sentries' part of the turn and that bears on the next."""

    alarm: Alarm
    headings: Headings = ()
    challenger: str = ""
    heard: bool = False
    quarry: str = ""
    """The worst of the goal sentries in their zone, if there is one."""
    roused: frozenset[str] = frozenset()
    noticed: bool = False


class _Found(NamedTuple):
    """What some of the sentries come upon."""

    notice: Notice = Notice.NOTHING
    """The gravest, with whose it is and where he stands."""
    sentry: str = ""
    at: str = ""
    heard: bool = False
    """Whether a listener hears any of them."""
    quarry: int = 0
    """The rank of the worst goal sentry in the raiders' zone, or 0."""
    bodies: frozenset[str] = frozenset()

    def joined(self, later: "_Found") -> "_Found":
        """Return what both come upon. Of equal notices, the first sentry's counts."""
        graver, other = (later, self) if later.notice > self.notice else (self, later)
        if not (other.heard > graver.heard or other.quarry or other.bodies):
            return graver
        heard, quarry = self.heard or later.heard, max(self.quarry, later.quarry)
        return _Found(*graver[:3], heard, quarry, self.bodies | later.bodies)


_Spread: TypeAlias = tuple[tuple[_Found, int], ...]
_Place: TypeAlias = tuple[str, str, str]
"""A sentry, and his zone if he is on time and if he dawdles."""


class Forecast:
    """It remembers all that it works out."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._die = int(scene.rules.skirmish.die)
        self.steps = 0
        """A count of the work done so far, for a caller that must limit it."""
        self._ways: dict[tuple[object, int], int] = {}
        self._exposures: dict[object, Exposure] = {}
        self._places = cache(self._work_out_places)
        self._alone = cache(self._work_out_alone)
        self._standing = cache(self._work_out_standing)
        self._together = cache(self._work_out_together)
        self._results = cache(self._work_out_results)
        self._late, self._on_time = _shares(watch.dawdling(scene.rules))
        goals = [duty for duty in scene.setup.watch if duty.goal and scene.rules.knock_outs]
        goals.sort(key=lambda duty: -scene.quality(duty).amount)
        self._ranks = {duty.figure.name: rank for rank, duty in enumerate(goals, 1)}
        self._ranked = ["", *self._ranks]

    def quarry(self, sentries: Sequence[str]) -> str:
        """Return the goal sentry among these who is easiest to fell, if there is one."""
        return self._ranked[max((self._ranks.get(name, 0) for name in sentries), default=0)]

    def ways(self, check: Check | None) -> int:
        """Return how many faces of the die pass a check."""
        if check is None:
            return 0
        if (key := (check.difficulty, check.bonus)) not in self._ways:
            self._ways[key] = int(check.chance.value * self._die)
        return self._ways[key]

    def outcomes(self, move: Move) -> Iterator[tuple[Outcome, int]]:
        """Yield each outcome that a move can have, with its weight."""
        left: int = self._die**_MOST_OPEN
        for outcome, check in zip(move.outcomes, [*move.checks, None], strict=True):
            passing = left * self.ways(check) // self._die
            if left > passing:
                yield outcome, left - passing
            left = passing

    def exposure(self, deeds: Sequence[Deed]) -> Exposure:
        """Return that of the first deed's raider, and of those who are noticed with him."""
        scene, leader = self._scene, deeds[0].outcome.raider
        worst = [watch.presence(scene, d, deeds, secret=False, disguise=False) for d in deeds]
        group = [
            (d, who) for d, who in zip(deeds, worst, strict=True) if who.group == worst[0].group
        ]
        brief = Raider(leader.name if leader.disguised else "", leader.status, leader.zone)
        key = brief, *((who, deed.move.order.verb, *self._secret_ways(deed)) for deed, who in group)
        if key not in self._exposures:
            self.steps += _STEPS_AN_EXPOSURE * len(group)
            cases = self._cases([deed for deed, _ in group], deeds)
            self._exposures[key] = Exposure(brief, frozenset(cases.items()))
        return self._exposures[key]

    def results(
        self, exposure: Exposure, turn: int, alarm: Alarm, headings: Headings, fallen: Fallen
    ) -> dict[Result, int]:
        """Weigh each result. `alarm` is as the raiders' own moves left it."""
        if alarm is Alarm.RAISED or exposure.raider.status is not FigureStatus.INSIDE:
            return {Result(alarm): 1}
        results: dict[Result, int] = {}
        places = self._places(turn, alarm, headings, fallen.down)
        for (who, listened), weight in exposure.cases:
            each = (self._alone(one, who, alarm, listened, fallen.bodies) for one in places)
            together = self._together(tuple(each))
            self.steps += 1 + len(places) + len(together)
            for found, share in together:
                for result, part in self._results(found, exposure.raider, who, alarm, fallen):
                    results[result] = results.get(result, 0) + weight * share * part
        return results

    def _secret_ways(self, deed: Deed) -> tuple[int | None, int]:
        """Return the faces that pass his move's secret check, if it has one, and his Disguise."""
        secret, disguise = deed.move.secret, watch.disguise_check(self._scene, deed.outcome)
        return self.ways(secret) if secret else None, self.ways(disguise)

    def _cases(self, group: list[Deed], deeds: Sequence[Deed]) -> Counter[tuple[Presence, bool]]:
        cases = self._own_cases(group[0], deeds)
        for deed in group[1:]:
            joined: Counter[tuple[Presence, bool]] = Counter()
            for (other, _), share in self._own_cases(deed, deeds).items():
                for (who, listened), weight in cases.items():
                    joined[who.joined(other), listened] += weight * share
            cases = joined
        return cases

    def _own_cases(self, deed: Deed, deeds: Sequence[Deed]) -> Counter[tuple[Presence, bool]]:
        cases: Counter[tuple[Presence, bool]] = Counter()
        for secret, one in self._falls(deed.move.secret):
            for disguise, other in self._falls(watch.disguise_check(self._scene, deed.outcome)):
                who = watch.presence(self._scene, deed, deeds, secret=secret, disguise=disguise)
                cases[who, secret and deed.move.order.verb is Verb.LISTEN] += one * other
        return cases

    def _falls(self, check: Check | None) -> list[tuple[bool, int]]:
        ways = self.ways(check)
        return [fall for fall in ((True, ways), (False, self._die - ways)) if fall[1]]

    def _work_out_places(
        self, turn: int, alarm: Alarm, headings: Headings, down: tuple[str, ...]
    ) -> list[_Place]:
        duties = {duty.figure.name: duty for duty in self._scene.setup.watch}
        self.steps += len(duties)
        return [
            (name, *watch.due(duty, turn, alarm, dict(headings).get(name, "")))
            for name, duty in duties.items()
            if name not in down
        ]

    def _work_out_alone(
        self, place: _Place, who: Presence, alarm: Alarm, listened: bool, bodies: tuple[Load, ...]
    ) -> _Spread:
        self.steps += _STEPS_A_SENTRY
        name, on_time, behind = place
        spread: Counter[_Found] = Counter()
        for at, pace in ((on_time, self._on_time), (behind, self._late)):
            for found, weight in self._standing(name, at, who, alarm, listened, bodies):
                spread[found] += pace * weight
        return tuple((+spread).items())

    def _work_out_standing(
        self,
        name: str,
        at: str,
        who: Presence,
        alarm: Alarm,
        listened: bool,
        bodies: tuple[Load, ...],
    ) -> _Spread:
        """Weigh what one sentry comes upon where he stands."""
        scene, duty = self._scene, self._scene.setup.duty(name)
        heard = listened and scene.setup.site.in_earshot(at, who.zone)
        quarry = self._ranks.get(name, 0) if at == who.zone else 0
        notices, left = [], self._die**_MOST_LOOKS
        for look in watch.looks(scene, duty, at, who, alarm):
            passing = left * self.ways(look.check) // self._die
            notices.append((_Found(look.notice, name, at, heard, quarry), passing))
            left -= passing
        self.steps += _STEPS_A_SENTRY + _STEPS_A_LOOK * len(notices)
        spread = (*notices, (_Found(heard=heard, quarry=quarry), left))
        for body in bodies:
            falls = self._falls(fallen.finding(scene, duty, at, body, alarm))
            finds = [(_Found(bodies=frozenset([body.name] if ok else [])), n) for ok, n in falls]
            spread = _joined(spread, tuple(finds))
        return spread

    def _work_out_together(self, spreads: tuple[_Spread, ...]) -> _Spread:
        """Join the sentries, who are independent."""
        total: _Spread = ((_Found(), 1),)
        for spread in spreads:
            self.steps += 1 + len(total) * len(spread) // 3
            total = _joined(total, spread)
        return total

    def _work_out_results(
        self, found: _Found, raider: Raider, who: Presence, alarm: Alarm, down: Fallen
    ) -> list[tuple[Result, int]]:
        """Weigh what follows from all that the sentries have come upon."""
        self.steps += _STEPS_A_SENTRY
        result = Result(alarm, heard=found.heard, quarry=self._ranked[found.quarry])
        if found.notice:
            duty = self._scene.setup.duty(found.sentry)
            stir, heading, challenges = watch.reaction(
                self._scene, duty, found.at, found.notice, raider.name, who, alarm
            )
            result = result._replace(
                alarm=stirred(alarm, stir),
                headings=((found.sentry, heading),) if heading else (),
                challenger=found.sentry if challenges else "",
                noticed=True,
            )
        results = [(result, 1)]
        for name in down.down:
            results = [
                (_befallen(result, name, fate, alarm), weight * share)
                for result, weight in results
                for fate, share in self._fates(name, found, down)
                if share
            ]
        return results

    def _fates(self, name: str, found: _Found, down: Fallen) -> list[tuple[Fate | None, int]]:
        wakes, sleeps = _shares(fallen.waking(self._scene.rules))
        missed, unmissed = _shares(fallen.missing(self._scene.rules))
        if name in found.bodies:
            return [(Fate.FOUND, (wakes + sleeps) * (missed + unmissed))]
        if not any(body.name == name and body != down.just_laid for body in down.bodies):
            wakes, sleeps = 0, wakes + sleeps
        if name == down.just_felled:
            missed, unmissed = 0, missed + unmissed
        return [
            (Fate.WAKES, wakes * (missed + unmissed)),
            (Fate.MISSED, sleeps * missed),
            (None, sleeps * unmissed),
        ]


def _shares(chance: Chance) -> tuple[int, int]:
    """Return the weights for and against."""
    passing, whole = chance.value.as_integer_ratio()
    return passing, whole - passing


def _joined(earlier: _Spread, later: _Spread) -> _Spread:
    joined: dict[_Found, int] = {}
    for first, one in earlier:
        for second, other in later:
            both = first.joined(second)
            joined[both] = joined.get(both, 0) + one * other
    return tuple(joined.items())


def _befallen(result: Result, name: str, fate: Fate | None, before: Alarm) -> Result:
    if fate is None:
        return result
    result = result._replace(alarm=higher(result.alarm, stirred(before, fate.stir)))
    return result._replace(roused=result.roused | {name}, noticed=True) if fate.rouses else result
