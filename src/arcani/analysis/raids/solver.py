"""A lone raider's best play against automatic sentries, by backward induction over the turns.

No secret outlasts its turn (R6, R9), so what he knows is the whole position, and the play is one
that he could really make. A position's worth is one whole number that holds three expectations,
the weightiest in the highest digits: success, getting out, and turns to spare.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias

from arcani import limits
from arcani.chance.odds import Chance, Origin
from arcani.errors import Refused
from arcani.raid.alarm import Alarm, Stir, stirred
from arcani.raid.checks import Scene
from arcani.raid.ending import succeeds
from arcani.raid.forecast import Exposure, Forecast, Headings, Result
from arcani.raid.moves import Move, moves
from arcani.raid.orders import Order
from arcani.raid.rules import Rules
from arcani.raid.state import FigureStatus, Progress, Raid, Raider, Setup, begin
from arcani.raid.view import headings_of
from arcani.raid.watch import after_watch

# What each piece of work counts for, so that any step costs about the same time and memory.
_STEPS_A_MOVE = 20
_STEPS_A_FORK = 2
_STEPS_AN_ENDING = 60
_BITS_A_STEP = 2_000


@dataclass(frozen=True, slots=True)
class RouteStep:
    turn: int
    zone: str
    """Where he starts the turn; empty outside."""
    order: Order
    checks: tuple[str, ...]
    success: Fraction
    """His chance from here."""


@dataclass(frozen=True, slots=True)
class BestPlay:
    figure: str
    success: Chance
    gets_out: Chance
    route: tuple[RouteStep, ...]
    """The best play's likeliest way to success. It is empty if there is none."""


class Prospect(NamedTuple):
    success: Fraction
    gets_out: Fraction


class _Moment:
    """A turn, the alarm, and who is coming to look. Like those below it is made once and shared."""

    def __init__(self, turn: int, alarm: Alarm, headings: Headings) -> None:
        self.turn, self.alarm, self.headings = turn, alarm, headings


class _Standing:
    """A raider and the progress made, as a turn opens."""

    def __init__(self, raider: Raider, progress: Progress) -> None:
        self.raider, self.progress = raider, progress
        self.options: list[_Option] = []
        self.worth: dict[_Moment, int] = {}


class _Watched:
    """What the sentries may make of one exposure, at each moment."""

    def __init__(self, exposure: Exposure, stir: Stir) -> None:
        self.exposure, self.stir = exposure, stir
        self.forks: dict[_Moment, _Forks] = {}


class _Landing:
    """A raider and the progress made, between his move and the sentries' part of the turn."""

    def __init__(self, raider: Raider, progress: Progress, watched: _Watched) -> None:
        self.raider, self.progress, self.watched = raider, progress, watched
        self.next: dict[_News, _Standing] = {}
        self.worth: dict[_Moment, int] = {}


_News: TypeAlias = tuple[str, bool]
"""Who has challenged him, and whether he has heard anyone."""
_Option: TypeAlias = tuple[Move, list[tuple[_Landing, int]]]


class _Forks(NamedTuple):
    """The weights of a fight, of any other end, and of each way that the raid goes on."""

    fight: int
    end: int
    onward: list[tuple[_News, _Moment, int]]


class Solver:
    """For one raider of a setup, as if he were alone. It remembers all that it works out."""

    def __init__(self, setup: Setup, rules: Rules, name: str) -> None:
        self._scene = Scene(replace(setup, automatic=True), rules)
        self._name, self._site = name, setup.site
        self._forecast = forecast = Forecast(self._scene)
        dawn, each = setup.site.dawn, forecast.open_scale * forecast.watch_scale
        house_roll = int(rules.skirmish.die)
        self._scales: list[int] = [
            house_roll * each ** (dawn + 1 - turn) for turn in range(dawn + 2)
        ]
        """For each turn, the denominator of a worth as it opens."""
        self._digit = (dawn + 1) * self._scales[1]
        self._steps = 0
        self._cost = 1 + self._digit.bit_length() // _BITS_A_STEP
        """The steps of one sum: many sentries or turns make its numbers long."""
        self._moment, self._standing = cache(_Moment), cache(_Standing)
        self._watched, self._landing = cache(_Watched), cache(_Landing)
        self._final = cache(self._work_out_final)

    def order(self, raid: Raid) -> Order:
        """His best order now, from what his side knows."""
        return self._best(*self._position(raid))[0].order

    def prospect(self, raid: Raid) -> Prospect:
        return self._prospect(*self._position(raid))

    def route(self, raid: Raid) -> list[RouteStep]:
        standing, moment = self._position(raid)
        steps: list[RouteStep] = []
        while success := self._prospect(standing, moment).success:
            move, landings = self._best(standing, moment)
            checks = (*move.checks, *filter(None, [move.secret]))
            named = tuple(f"{check.name} {check.lowest}+" for check in checks)
            steps.append(RouteStep(moment.turn, standing.raider.zone, move.order, named, success))
            landing = landings[-1][0]
            if not (onward := self._forks(landing.watched, moment).onward):
                break
            worths = [n * self._worth(self._next(landing, news), then) for news, then, n in onward]
            news, moment, _ = onward[worths.index(max(worths))]
            standing = self._next(landing, news)
        return steps

    def _position(self, raid: Raid) -> tuple[_Standing, _Moment]:
        if self._scales[raid.turn] >= 10**limits.RAID_DIGITS:
            raise self._too_large(f"{limits.RAID_DIGITS:,} digits in a chance")
        raider = next(raider for raider in raid.raiders if raider.name == self._name)
        moment = self._moment(raid.turn, raid.alarm, headings_of(raid))
        return self._standing(raider, raid.progress), moment

    def _prospect(self, standing: _Standing, moment: _Moment) -> Prospect:
        success, gets_out = divmod(self._worth(standing, moment) // self._digit, self._digit)
        scale = self._scales[moment.turn]
        return Prospect(Fraction(success, scale), Fraction(gets_out, scale))

    def _best(self, standing: _Standing, moment: _Moment) -> _Option:
        worths = self._worths(standing, moment)
        return standing.options[worths.index(max(worths))]

    def _worth(self, standing: _Standing, moment: _Moment) -> int:
        if (worth := standing.worth.get(moment)) is None:
            worth = standing.worth[moment] = max(self._worths(standing, moment))
        return worth

    def _worths(self, standing: _Standing, moment: _Moment) -> list[int]:
        """Of each of his options."""
        worths = []
        for _, landings in standing.options or self._list_options(standing):
            total = 0
            for landing, weight in landings:
                total += weight * (landing.worth.get(moment) or self._under_watch(landing, moment))
            worths.append(total)
        self._spend(self._cost * (_STEPS_A_FORK + len(worths)))
        return worths

    def _under_watch(self, landing: _Landing, moment: _Moment) -> int:
        fight, end, onward = self._forks(landing.watched, moment)
        self._spend(self._cost * (_STEPS_A_FORK + len(onward)))
        total, raider = 0, landing.raider
        if fight:
            total += fight * self._final(raider.zone, raider.has_goal, moment.turn, True)
        if end:
            total += end * self._final(raider.zone, raider.has_goal, moment.turn, False)
        for news, then, weight in onward:
            standing = landing.next.get(news) or self._next(landing, news)
            total += weight * (standing.worth.get(then) or self._worth(standing, then))
        landing.worth[moment] = total
        return total

    def _forks(self, watched: _Watched, moment: _Moment) -> _Forks:
        if (forks := watched.forks.get(moment)) is None:
            forks = watched.forks[moment] = self._work_out_forks(watched, moment)
        return forks

    def _work_out_forks(self, watched: _Watched, moment: _Moment) -> _Forks:
        alarm, whole = stirred(moment.alarm, watched.stir), self._forecast.watch_scale
        status = watched.exposure.raider.status
        if status is FigureStatus.INSIDE and alarm is not Alarm.RAISED:
            results = self._forecast.results(moment.turn, watched.exposure, alarm, moment.headings)
        else:
            results = {Result(alarm): whole}
        self._spend(_STEPS_A_FORK * (1 + len(results)))
        fight, onward = 0, []
        for (after, headings, challenger, heard, _), weight in results.items():
            if after is Alarm.RAISED:
                fight += weight
            else:
                then = self._moment(moment.turn + 1, after, headings)
                onward.append(((challenger, heard), then, weight))
        if status is FigureStatus.OUT or moment.turn == self._site.dawn:
            return _Forks(fight, whole - fight, [])
        return _Forks(fight, 0, onward)

    def _next(self, landing: _Landing, news: _News) -> _Standing:
        self._spend(_STEPS_A_MOVE // 2)
        landing.next[news] = self._standing(after_watch(landing.raider, *news), landing.progress)
        return landing.next[news]

    def _work_out_final(self, zone: str, has_goal: bool, turn: int, fight: bool) -> int:
        """The worth of ending in that turn, outside if there is no zone."""
        self._spend(_STEPS_AN_ENDING * self._cost)
        raider = Raider(self._name, zone=zone, has_goal=has_goal)
        out = self._scene.get_out(raider).chance.value if zone and fight else Fraction(not zone)
        ends = ((FigureStatus.OUT, out), (FigureStatus.CAUGHT, 1 - out))
        success = sum(p for end, p in ends if succeeds(self._site, replace(raider, status=end)))
        spare = 0 if zone else self._site.dawn - turn
        scale = self._scales[turn + 1]
        return (int(success * scale) * self._digit + int(out * scale)) * self._digit + spare * scale

    def _list_options(self, standing: _Standing) -> list[_Option]:
        for move in moves(self._scene, standing.raider, standing.progress):
            landings = []
            for outcome, weight in self._forecast.outcomes(move):
                watched = self._watched(self._forecast.exposure(move, outcome), outcome.stir)
                progress = outcome.advance(standing.progress)
                landings.append((self._landing(outcome.raider, progress, watched), weight))
            standing.options.append((move, landings))
            self._spend(_STEPS_A_MOVE * len(landings))
        return standing.options

    def _spend(self, steps: int) -> None:
        """Count work, and refuse past the limit. It is not timed, so all machines refuse alike."""
        self._steps += steps
        if self._steps + self._forecast.steps > limits.RAID_STEPS:
            raise self._too_large(f"{limits.RAID_STEPS:,} steps")

    def _too_large(self, limit: str) -> Refused:
        return Refused(
            f"{self._site.name} is too large to solve: the limit is {limit}. It can still be "
            "played. Fewer zones, doors, tasks, sentries or turns make it smaller."
        )


def best_play(setup: Setup, rules: Rules, name: str | None = None) -> BestPlay:
    """For the raider of that name, or else the first."""
    name = name or setup.raiders[0].name
    solver, raid = Solver(setup, rules, name), begin(setup)
    success, gets_out = solver.prospect(raid)
    return BestPlay(
        name,
        Chance.of(success, "The best play, turn by turn", Origin.HOUSE),
        Chance.of(gets_out, "The same play, with or without the goal", Origin.HOUSE),
        tuple(solver.route(raid)),
    )
