"""A squad's best play against automatic sentries, by backward induction over the turns.

No secret outlasts its turn (R6, R9), so what the raiders know is the whole position, and the play
is one that they could really make. It is the best play without tricks, since planning for those
would take ten times as long. But it throws a stone wherever that does better still, and in a real
raid it also weighs a blow at any sentry who is within reach.

Plays are compared in floating point, and the chances of the chosen one are then worked out exactly.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from arcani import limits
from arcani.analysis.raids.squads import Play, Squad
from arcani.analysis.raids.tree import (
    STEPS_A_FORK,
    Landing,
    Moment,
    Option,
    Position,
    Standing,
    Tree,
)
from arcani.errors import Refused
from arcani.raid.checks import Scene
from arcani.raid.rules import Rules
from arcani.raid.state import Raid, Setup

# Among plays that are as good, it prefers to get out, and then to be quick.
_TIE_TO_LIFE, _TIE_TO_A_TURN = 1e-9, 1e-13
# Shares of the limit on steps: the most that tricks get, and the point past which they get none.
_FOR_TRICKS, _NO_MORE_TRICKS = 0.3, 0.9


class Stakes(NamedTuple):
    """What success, getting out and getting out with no alarm are each worth. None is below 0."""

    goal: float = 1.0
    life: float = 0.0
    quiet: float = 0.0


TO_WIN = Stakes()


class Prospect(NamedTuple):
    """The chances of the best play."""

    success: Fraction
    gets_out: Fraction
    unseen: Fraction
    """That he gets out with no alarm raised."""


class RouteStep(NamedTuple):
    """One turn of the likeliest way to success."""

    turn: int
    zone: str
    """Where the leader starts the turn; empty outside."""
    play: Play
    success: Fraction
    """The chance from here."""


class Solver:
    """It remembers all that it works out. Given no squad, it plays the first raider alone.

    It is exact for a setup with one raider. For a party it plans on a rough tree, and leaves out
    whoever is not in the squad.
    """

    def __init__(self, setup: Setup, rules: Rules, stakes: Stakes = TO_WIN) -> None:
        scene = Scene(replace(setup, automatic=True), rules)
        self._tree, self._dawn = Tree(scene, rough=len(setup.raiders) > 1), setup.site.dawn
        self._stakes = stakes._replace(life=stakes.life + _TIE_TO_LIFE)
        self._best = cache(self._work_out_best)
        self._steps_for_tricks = int(limits.RAID_STEPS * _FOR_TRICKS)

    @property
    def steps(self) -> int:
        """The work done so far."""
        return self._tree.steps

    @contextmanager
    def giving_up_at(self, steps: int) -> Iterator[None]:
        """Drop the rest of a block once the work done in all passes this many steps."""
        self._tree.limit = min(steps, limits.RAID_STEPS)
        with suppress(Refused):
            yield
        self._tree.limit = limits.RAID_STEPS

    def worth(self, raid: Raid, squad: Squad | None = None) -> float:
        """Return what the best play without tricks is worth, by the stakes."""
        standing, moment, _ = self._position(raid, squad)
        return self._worth(standing, moment)

    def play(self, raid: Raid, squad: Squad | None = None) -> Play:
        """Return the best turn now, from what the raiders know."""
        return self._best(self._position(raid, squad)).play

    def prospect(self, raid: Raid, squad: Squad | None = None) -> Prospect:
        """Return the chances of the best play."""
        return self._prospect(self._position(raid, squad))

    def route(self, raid: Raid, squad: Squad | None = None) -> Iterator[RouteStep]:
        """Yield the best play's likeliest way to success."""
        tree, position = self._tree, self._position(raid, squad)
        while success := self._prospect(position).success:
            play, landings = self._best(position)
            members = (one for group in position.standing.squad for one in group)
            zone = next(one.zone for one in members if one.name == play.move.order.figure)
            yield RouteStep(position.moment.turn, zone, play, success)
            landing = landings[-1][0]
            if not (onward := tree.forks(landing.watched, position.moment).onward):
                return
            news, then, *_ = max(
                onward, key=lambda f: f.chance * self._worth(tree.next(landing, f.news), f.then)
            )
            position = Position(tree.next(landing, news), then)

    def _position(self, raid: Raid, squad: Squad | None) -> Position:
        return self._tree.position(raid, squad or Squad(raid.raiders[:1]))

    def _prospect(self, start: Position) -> Prospect:
        """Follow the best play from a position, a turn at a time, down every fall of the dice."""
        success = gets_out = unseen = Fraction(0)
        now = {start: Fraction(1)}
        while now:
            landed, now = self._landed(now), defaultdict(Fraction)
            for (landing, moment), chance in landed.items():
                forks = self._tree.forks(landing.watched, moment)
                fight, end, whole = forks.weights
                share = chance / whole
                success += share * (fight * landing.fight.success + end * landing.end.success)
                gets_out += share * (fight * landing.fight.gets_out + end * landing.end.gets_out)
                unseen += share * end * landing.end.gets_out
                for news, then, _, weight in forks.onward:
                    now[Position(self._tree.next(landing, news), then)] += share * weight
        if max(success.denominator, gets_out.denominator) >= 10**limits.RAID_DIGITS:
            raise self._tree.too_large(f"{limits.RAID_DIGITS:,} digits in a chance")
        return Prospect(success, gets_out, unseen)

    def _landed(self, now: dict[Position, Fraction]) -> dict[tuple[Landing, Moment], Fraction]:
        """Return where the best moves from some positions lead, with the chance of each."""
        landed: dict[tuple[Landing, Moment], Fraction] = defaultdict(Fraction)
        for position, chance in now.items():
            for landing, _, share in self._best(position).landings:
                landed[landing, position.moment] += chance * share
        return landed

    def _work_out_best(self, position: Position) -> Option:
        tree, (standing, moment, beside) = self._tree, position
        best, _ = self._best_of(standing.options or tree.options(standing), moment)
        before = tree.steps
        most = min(before + self._steps_for_tricks, int(limits.RAID_STEPS * _NO_MORE_TRICKS))
        with self.giving_up_at(most):  # tricks have had their share, so the plain move stands
            tree.spend(1)
            best, _ = self._best_of([best, *tree.tricks(standing, beside)], moment)
        self._steps_for_tricks -= tree.steps - before
        return best

    def _worth(self, standing: Standing, moment: Moment) -> float:
        if (worth := standing.worth.get(moment)) is None:
            options = standing.options or self._tree.options(standing)
            worth = standing.worth[moment] = self._best_of(options, moment)[1]
        return worth

    def _best_of(self, options: list[Option], moment: Moment) -> tuple[Option, float]:
        """Return the best option and its worth. One that could not be better is not followed."""
        self._tree.spend(STEPS_A_FORK * len(options))
        best, most = options[0], -1.0
        for option in options:
            ceiling = worth = 0.0
            for landing, chance, _ in option.landings:
                ceiling += chance * (landing.worth.get(moment) or self._ceiling(landing, moment))
            if ceiling > most:
                for landing, chance, _ in option.landings:
                    worth += chance * (landing.worth.get(moment) or self._watched(landing, moment))
                if worth > most:
                    best, most = option, worth
        return best, most

    def _ceiling(self, landing: Landing, moment: Moment) -> float:
        """Return the most that a landing could be worth, without looking at any later turn."""
        goal, life, quiet = self._stakes
        left = self._dawn - moment.turn
        at_best = life + quiet + left * _TIE_TO_A_TURN
        if landing.to_goal > left:
            return at_best
        fight = self._tree.forks(landing.watched, moment).fight
        return fight * self._endings(landing)[0] + (1 - fight) * (goal + at_best)

    def _watched(self, landing: Landing, moment: Moment) -> float:
        """Return a landing's worth, over all that the sentries may do."""
        tree = self._tree
        fight, end, onward, _ = tree.forks(landing.watched, moment)
        tree.spend(STEPS_A_FORK + len(onward))
        by_fight, by_end = self._endings(landing)
        spare = 0 if landing.squad.front[0].zone else self._dawn - moment.turn
        total = fight * by_fight + end * (by_end + spare * _TIE_TO_A_TURN)
        for news, then, chance, _ in onward:
            standing = landing.next.get(news) or tree.next(landing, news)
            total += chance * (standing.worth.get(then) or self._worth(standing, then))
        landing.worth[moment] = total
        return total

    def _endings(self, landing: Landing) -> tuple[float, float]:
        if landing.endings is None:
            goal, life, quiet = self._stakes
            fight, end = (
                goal * e.success + life * e.gets_out for e in (landing.fight, landing.end)
            )
            landing.endings = fight, end + quiet * landing.end.gets_out
        return landing.endings
