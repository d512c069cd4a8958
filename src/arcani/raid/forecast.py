"""The exact odds of one raider's turn against automatic sentries, from what his side knows.

Chances are whole numbers over a fixed denominator, since the solver asks for very many.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from arcani.raid import watch
from arcani.raid.alarm import Alarm, stirred
from arcani.raid.checks import Scene
from arcani.raid.moves import Move, Outcome
from arcani.raid.orders import Verb
from arcani.raid.state import Raider
from arcani.raid.watch import Notice, Presence
from arcani.skirmish.checks import Check

Headings: TypeAlias = tuple[tuple[int, str], ...]
"""Each sentry who is coming to look, by his place in the watch, and where."""
_MOST_OPEN = 2  # Speak and Bluff
_MOST_SECRET = 2  # the move's own, and Disguise
_MOST_LOOKS = 3  # Spot, Listen and Track
_STEPS_AN_EXPOSURE, _STEPS_A_SENTRY, _STEPS_A_LOOK = 30, 8, 35


class Exposure(NamedTuple):
    """A raider as the sentries come to walk."""

    raider: Raider
    """Only so much of him as decides what a sentry does."""
    cases: tuple[tuple[Presence, bool, int], ...]
    """How his secret checks may fall: his presence, whether a Listen succeeded, and the weight."""


class Result(NamedTuple):
    """All that he learns from the sentries' part of the turn and that bears on the next."""

    alarm: Alarm
    headings: Headings = ()
    challenger: str = ""
    heard: bool = False
    noticed: bool = False


class _Gravest(NamedTuple):
    """Among some of the sentries: the gravest notice, whose it is, and whether any is near."""

    notice: Notice = Notice.NOTHING
    sentry: int = 0
    at: str = ""
    near: bool = False


_Spread: TypeAlias = tuple[tuple[_Gravest, int], ...]


class Forecast:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._watch = scene.setup.watch
        self._die = die = int(scene.rules.skirmish.die)
        self._late, self._paces = watch.dawdling(scene.rules).value.as_integer_ratio()
        self.open_scale: int = die**_MOST_OPEN
        """What the weights of `outcomes` add up to."""
        each = self._paces * die**_MOST_LOOKS
        self.watch_scale: int = die**_MOST_SECRET * each ** len(self._watch)
        """What the weights of `results` add up to."""
        self.steps = 0
        """A count of the work done so far, for a caller that must limit it."""
        self._ways: dict[tuple[object, int], int] = {}
        self._exposures: dict[object, Exposure] = {}
        self._places = cache(self._work_out_places)
        self._alone = cache(self._work_out_alone)
        self._standing = cache(self._work_out_standing)
        self._together = cache(self._work_out_together)
        self._reaction = cache(self._work_out_reaction)

    def ways(self, check: Check | None) -> int:
        """How many faces of the die pass it."""
        if check is None:
            return 0
        if (key := (check.difficulty, check.bonus)) not in self._ways:
            self._ways[key] = int(check.chance.value * self._die)
        return self._ways[key]

    def outcomes(self, move: Move) -> Iterator[tuple[Outcome, int]]:
        left = self.open_scale
        for outcome, check in zip(move.outcomes, [*move.checks, None], strict=True):
            passing = left * self.ways(check) // self._die
            if left > passing:
                yield outcome, left - passing
            left = passing

    def exposure(self, move: Move, outcome: Outcome) -> Exposure:
        raider = outcome.raider
        key = (
            watch.presence(move, outcome, secret=False, disguise=False),
            (raider.name, raider.status, raider.shaken, move.order.verb, self.ways(move.secret)),
        )
        if key not in self._exposures:
            self._exposures[key] = self._work_out_exposure(move, outcome)
        return self._exposures[key]

    def _work_out_exposure(self, move: Move, outcome: Outcome) -> Exposure:
        raider, listens = outcome.raider, move.order.verb is Verb.LISTEN
        self.steps += _STEPS_AN_EXPOSURE
        cases: Counter[tuple[Presence, bool]] = Counter()
        for secret, one in self._falls(move.secret):
            for disguise, other in self._falls(watch.disguise_check(self._scene, outcome)):
                who = watch.presence(move, outcome, secret=secret, disguise=disguise)
                cases[who, listens and secret] += one * other
        brief = Raider(raider.name, raider.status, raider.zone, disguised=raider.disguised)
        return Exposure(brief, tuple((*case, weight) for case, weight in cases.items()))

    def results(
        self, turn: int, exposure: Exposure, alarm: Alarm, headings: Headings
    ) -> dict[Result, int]:
        """`alarm` is as the raiders' own moves left it, and not yet raised."""
        results: dict[Result, int] = {}
        places, wary = self._places(turn, headings), alarm is Alarm.WARY
        for who, listened, weight in exposure.cases:
            spreads = tuple(self._alone(place, who, wary, listened) for place in places)
            together = self._together(spreads)
            self.steps += 1 + len(spreads) + len(together)
            for gravest, share in together:
                result = self._reaction(gravest, exposure.raider, alarm)
                results[result] = results.get(result, 0) + weight * share
        return results

    def _falls(self, check: Check | None) -> list[tuple[bool, int]]:
        ways = self.ways(check)
        return [fall for fall in ((True, ways), (False, self._die - ways)) if fall[1]]

    def _work_out_places(self, turn: int, headings: Headings) -> list[tuple[int, str, str]]:
        self.steps += len(self._watch)
        coming = dict(headings)
        return [
            (i, *watch.due(duty, turn, coming.get(i, ""))) for i, duty in enumerate(self._watch)
        ]

    def _work_out_alone(
        self, place: tuple[int, str, str], who: Presence, wary: bool, listened: bool
    ) -> _Spread:
        self.steps += _STEPS_A_SENTRY
        index, on_time, behind = place
        spread: Counter[_Gravest] = Counter()
        for at, pace in ((on_time, self._paces - self._late), (behind, self._late)):
            near = listened and self._scene.setup.site.in_earshot(at, who.zone)
            for notice, weight in self._standing(index, at, who, wary):
                found = _Gravest(notice, index, at, near) if notice else _Gravest(near=near)
                spread[found] += pace * weight
        return tuple((+spread).items())

    def _work_out_standing(
        self, index: int, at: str, who: Presence, wary: bool
    ) -> list[tuple[Notice, int]]:
        notices, left = [], self._die**_MOST_LOOKS
        for look in watch.looks(self._scene, self._watch[index].figure, at, who, wary):
            passing = left * self.ways(look.check) // self._die
            notices.append((look.notice, passing))
            left -= passing
        self.steps += _STEPS_A_SENTRY + _STEPS_A_LOOK * len(notices)
        return [*notices, (Notice.NOTHING, left)]

    def _work_out_reaction(self, gravest: _Gravest, raider: Raider, alarm: Alarm) -> Result:
        self.steps += _STEPS_A_SENTRY
        notice, index, at, near = gravest
        if not notice:
            return Result(alarm, heard=near)
        duty = self._watch[index]
        stir, heading, challenges = watch.reaction(self._scene, duty, at, notice, raider)
        headings = ((index, heading),) if heading else ()
        return Result(stirred(alarm, stir), headings, duty.figure.name * challenges, near, True)

    def _work_out_together(self, spreads: tuple[_Spread, ...]) -> _Spread:
        """Join the sentries, who are independent. Of equal notices, the first sentry's counts."""
        total = {_Gravest(): 1}
        for spread in spreads:
            self.steps += 1 + len(total) * len(spread) // 4
            joined: dict[_Gravest, int] = {}
            for first, one in total.items():
                for second, other in spread:
                    graver = second if second.notice > first.notice else first
                    if not graver.near and (first.near or second.near):
                        graver = graver._replace(near=True)
                    joined[graver] = joined.get(graver, 0) + one * other
            total = joined
        return tuple(total.items())
