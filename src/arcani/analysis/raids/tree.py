"""The positions that a squad can reach against automatic sentries, and the chances between them.

A turn goes from a `Standing` by an `Option` to a `Landing`, and from there by a `Fork` to the next
standing. Each is made once, when it is first wanted, and then shared.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from arcani import limits
from arcani.analysis.raids.squads import Play, Squad, plays, regrouped
from arcani.errors import Refused
from arcani.raid.alarm import Alarm, Stir, higher, stirred
from arcani.raid.checks import Scene
from arcani.raid.ending import dawning, for_the_house_roll, succeeds
from arcani.raid.forecast import Exposure, Fallen, Forecast, Headings, Result
from arcani.raid.outcomes import Deed
from arcani.raid.state import FigureStatus, Progress, Raid, Raider
from arcani.raid.timing import turns_to_goal
from arcani.raid.view import headings_of
from arcani.raid.watch import after_watch

# What each piece of work counts for, so that any step costs about the same time and memory.
STEPS_A_FORK = 2
_STEPS_A_MOVE = 20
_STEPS_AN_ENDING = 60


class Moment:
    """A turn, the alarm, and who is coming to look."""

    def __init__(self, turn: int, alarm: Alarm, headings: Headings) -> None:
        self.turn, self.alarm, self.headings = turn, alarm, headings


class Standing:
    """A squad and the progress made, as a turn opens, with any goal sentry in its zone."""

    def __init__(self, squad: Squad, progress: Progress, quarry: str) -> None:
        self.squad, self.progress, self.quarry = squad, progress, quarry
        self.options: list[Option] = []
        self.worth: dict[Moment, float] = {}


class Position(NamedTuple):
    standing: Standing
    moment: Moment
    beside: tuple[str, ...] = ()
    """The sentries in the squad's zone. They are known only in a real raid, and not foreseen."""


class Watched:
    """What the sentries may make of a squad, at each moment."""

    def __init__(self, front: Exposure, rear: Exposure | None, stir: Stir, fallen: Fallen) -> None:
        self.front, self.rear, self.stir, self.fallen = front, rear, stir, fallen
        self.forks: dict[Moment, Forks] = {}


class Ending(NamedTuple):
    """The chances of a squad's goal bearer, or its first man, if the raid ends as it stands."""

    success: Fraction
    gets_out: Fraction


class Landing:
    """A squad and the progress made, between its move and the sentries' part of the turn."""

    fight: Ending
    end: Ending
    to_goal: int
    """The fewest further turns in which it could have the goal."""

    def __init__(self, squad: Squad, progress: Progress, watched: Watched, leader: str) -> None:
        self.squad, self.progress, self.watched, self.leader = squad, progress, watched, leader
        self.next: dict[News, Standing] = {}
        self.worth: dict[Moment, float] = {}
        self.endings: tuple[float, float] | None = None
        """The worth of a fight, and of any other end."""


class Option(NamedTuple):
    play: Play
    landings: list[tuple[Landing, float, Fraction]]
    """Each with its chance, roughly and exactly."""


class News(NamedTuple):
    challenger: str
    heard: bool
    quarry: str
    roused: frozenset[str]


class Fork(NamedTuple):
    news: News
    then: Moment
    chance: float
    weight: int


class Forks(NamedTuple):
    """The chances of a fight and of any other end, and each way that the raid goes on."""

    fight: float
    end: float
    onward: list[Fork]
    weights: tuple[int, int, int]
    """Of a fight, of any other end, and of everything."""


class Tree:
    """A `rough` one forgets the trails that raiders have left behind, which makes it smaller."""

    def __init__(self, scene: Scene, *, rough: bool) -> None:
        self._scene, self._rough = scene, rough
        self._site, self._forecast = scene.setup.site, Forecast(scene)
        self._steps = 0
        self.limit = limits.RAID_STEPS
        self._moment, self._standings = cache(Moment), cache(Standing)
        self._watched, self._landing = cache(Watched), cache(self._make_landing)
        self._ending, self._to_goal = cache(self._work_out_ending), cache(self._work_out_to_goal)
        self.tricks = cache(self._list_tricks)

    @property
    def steps(self) -> int:
        """The work done so far."""
        return self._steps + self._forecast.steps

    def spend(self, steps: int) -> None:
        """Count work, and refuse past the limit. It is not timed, so all machines refuse alike."""
        self._steps += steps
        if self._steps + self._forecast.steps > self.limit:
            raise self.too_large(f"{limits.RAID_STEPS:,} steps")

    def too_large(self, limit: str) -> Refused:
        return Refused(
            f"{self._site.name} is too large to solve: the limit is {limit}. It can still be "
            "played. Fewer zones, doors, tasks, sentries or turns make it smaller."
        )

    def position(self, raid: Raid, squad: Squad) -> Position:
        beside = raid.beside(squad.front[0])
        standing = self._standing(squad, raid.progress, self._forecast.quarry(beside))
        return Position(standing, self._moment(raid.turn, raid.alarm, headings_of(raid)), beside)

    def options(self, standing: Standing) -> list[Option]:
        """List a squad's options but for its tricks, those nearest to the goal first."""
        every = self._plays(standing, (standing.quarry,) if standing.quarry else ())
        found = [self._option(standing, play) for play in every if not play.is_trick]
        standing.options = sorted(found, key=lambda option: option.landings[-1][0].to_goal)
        return standing.options

    def forks(self, watched: Watched, moment: Moment) -> Forks:
        if (forks := watched.forks.get(moment)) is None:
            forks = watched.forks[moment] = self._work_out_forks(watched, moment)
        return forks

    def next(self, landing: Landing, news: News) -> Standing:
        if (standing := landing.next.get(news)) is None:
            self.spend(_STEPS_A_MOVE // 2)
            groups = (tuple(self._after(one, landing, news) for one in g) for g in landing.squad)
            progress = landing.progress
            for sentry in news.roused:
                progress = progress.roused(sentry)
            standing = landing.next[news] = self._standing(Squad(*groups), progress, news.quarry)
        return standing

    def _after(self, raider: Raider, landing: Landing, news: News) -> Raider:
        leads = raider.name == landing.leader
        raider = after_watch(raider, news.challenger if leads else "", leads and news.heard)
        if self._rough and raider.trail not in ("", raider.zone):
            return replace(raider, trail="", trail_turns=0)
        return raider

    def _standing(self, squad: Squad, progress: Progress, quarry: str) -> Standing:
        laden = any(one.load for one in squad.front)
        return self._standings(squad, progress, "" if laden else quarry)

    def _plays(self, standing: Standing, beside: tuple[str, ...]) -> list[Play]:
        return plays(self._scene, self._forecast, standing.squad, standing.progress, beside)

    def _list_tricks(self, standing: Standing, beside: tuple[str, ...]) -> list[Option]:
        return [self._option(standing, p) for p in self._plays(standing, beside) if p.is_trick]

    def _option(self, standing: Standing, play: Play) -> Option:
        outcomes = list(self._forecast.outcomes(play.move))
        landings, whole = [], sum(weight for _, weight in outcomes)
        for outcome, weight in outcomes:
            deeds, progress = play.deeds(self._scene, outcome), outcome.advance(standing.progress)
            self.spend(_STEPS_A_MOVE * len(deeds))
            watched = self._watch_over(deeds, Fallen.after(outcome, progress))
            squad = regrouped(self._scene, deeds)
            landing = self._landing(squad, progress, watched, outcome.raider.name)
            landings.append((landing, weight / whole, Fraction(weight, whole)))
        return Option(play, landings)

    def _watch_over(self, deeds: list[Deed], fallen: Fallen) -> Watched:
        leader = deeds[0].outcome
        behind = [deed for deed in deeds if deed.outcome.raider.zone != leader.raider.zone]
        rear = self._forecast.exposure(behind) if behind else None
        return self._watched(self._forecast.exposure(deeds), rear, leader.stir, fallen)

    def _results(self, watched: Watched, moment: Moment) -> dict[Result, int]:
        """Weigh the results. A rear counts only towards the alarm, as if by dice of its own."""
        when = moment.turn, stirred(moment.alarm, watched.stir), moment.headings
        results = self._forecast.results(watched.front, *when, watched.fallen)
        if watched.rear is None:
            return results
        both: dict[Result, int] = defaultdict(int)
        alarms: Counter[Alarm] = Counter()
        behind = self._forecast.results(watched.rear, *when, Fallen(watched.fallen.down))
        for result, weight in behind.items():
            alarms[result.alarm] += weight
        for (result, weight), (alarm, share) in product(results.items(), alarms.items()):
            both[result._replace(alarm=higher(result.alarm, alarm))] += weight * share
        return both

    def _work_out_forks(self, watched: Watched, moment: Moment) -> Forks:
        turn, results = moment.turn, self._results(watched, moment)
        self.spend(STEPS_A_FORK * (1 + len(results)))
        out = watched.front.raider.status is FigureStatus.OUT
        ends, sides = (1, 1) if out else dawning(self._site, turn).value.as_integer_ratio()
        fight = end = 0
        onward: dict[tuple[News, Moment], int] = defaultdict(int)
        for result, weight in results.items():
            if result.alarm is Alarm.RAISED:
                fight += weight * sides
                continue
            end += weight * ends
            if ends < sides:
                news = News(result.challenger, result.heard, result.quarry, result.roused)
                then = self._moment(turn + 1, result.alarm, result.headings)
                onward[news, then] += weight * (sides - ends)
        whole = sum(results.values()) * sides
        forks = [Fork(*fork, weight / whole, weight) for fork, weight in onward.items()]
        return Forks(fight / whole, end / whole, forks, (fight, end, whole))

    def _make_landing(
        self, squad: Squad, progress: Progress, watched: Watched, leader: str
    ) -> Landing:
        landing = Landing(squad, progress, watched, leader)
        first = max(squad.front, key=lambda one: one.has_goal)
        brief = Raider("", first.status, first.zone, has_goal=first.has_goal, load=first.load)
        landing.fight = self._ending(for_the_house_roll(brief, squad.front), True)
        landing.end = self._ending(brief, False)
        landing.to_goal = 0 if first.has_goal else self._to_goal(brief, progress)
        return landing

    def _work_out_to_goal(self, raider: Raider, progress: Progress) -> int:
        turns, site = turns_to_goal(self._scene, [raider], progress), self._site
        self.spend((1 + turns) * (_STEPS_A_MOVE + 2 * len(site.ways) + len(site.tasks)))
        return turns

    def _work_out_ending(self, raider: Raider, fight: bool) -> Ending:
        self.spend(_STEPS_AN_ENDING)
        inside = raider.status is FigureStatus.INSIDE
        out = self._scene.get_out(raider).chance.value if inside and fight else Fraction(not inside)
        ends = ((FigureStatus.OUT, out), (FigureStatus.CAUGHT, 1 - out))
        won = (p for end, p in ends if succeeds(self._site, replace(raider, status=end)))
        return Ending(sum(won, Fraction(0)), out)
