"""The raiders whom the solver plays as one, and the turns that it weighs for them.

They keep together: one leads, and the others help him.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from arcani.raid.checks import Scene
from arcani.raid.forecast import Forecast
from arcani.raid.moves import hide, moves
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Deed, Move, Outcome
from arcani.raid.site import WayKind
from arcani.raid.state import Progress, Raider
from arcani.raid.teamwork import is_free, with_helpers
from arcani.raid.watch import disguise_check
from arcani.raid.ways import is_open


class Squad(NamedTuple):
    front: tuple[Raider, ...]
    """They stand together."""
    rear: tuple[Raider, ...] = ()
    """They stand together in the next zone, until they are brought up or left."""


class Play(NamedTuple):
    """A squad's turn: one man's move, those who help him, and those who hide meanwhile."""

    move: Move
    helpers: tuple[Raider, ...] = ()
    hiding: tuple[Raider, ...] = ()

    @property
    def orders(self) -> list[Order]:
        leader = self.move.order
        return [
            leader,
            *(Order(one.name, Verb.HELP, leader.figure) for one in self.helpers),
            *(Order(one.name, Verb.HIDE) for one in self.hiding),
        ]

    def is_to(self, verb: Verb, target: str) -> bool:
        return (self.move.order.verb, self.move.order.target) == (verb, target)

    @property
    def is_trick(self) -> bool:
        """Whether it is a stone, or a blow at a sentry who is not the goal."""
        verb, body = self.move.order.verb, self.move.outcomes[-1].lays
        return verb is Verb.DISTRACT or (verb is Verb.KNOCK_OUT and not (body and body.goal))

    def deeds(self, scene: Scene, outcome: Outcome) -> list[Deed]:
        """Return what each of them does when the move ends so, the leader's first."""
        hides = (hide(scene, one) for one in self.hiding)
        return [
            *with_helpers(scene, Deed(self.move, outcome), self.helpers),
            *(Deed(move, move.outcomes[0]) for move in hides),
        ]


def plays(
    scene: Scene, forecast: Forecast, squad: Squad, progress: Progress, beside: tuple[str, ...]
) -> list[Play]:
    """List the turns that are worth weighing."""
    every = list(_led_by_the_best(scene, forecast, squad.front, progress, beside))
    if lifting := [play for play in every if play.move.order.verb is Verb.CARRY]:
        return lifting  # a captive who is left lying may wake
    joining = list(_joining(scene, forecast, squad, progress, every)) if squad.rear else []
    if joining and (scene.goal_is_carried or not scene.setup.site.zone(squad.rear[0].zone).exit):
        return joining  # they are wanted as bearers, or cannot safely be left
    return [*joining, *(play for play in every if _is_no_idle_rope(scene, play))]


def _joining(
    scene: Scene, forecast: Forecast, squad: Squad, progress: Progress, every: list[Play]
) -> Iterator[Play]:
    """Yield the turn that ropes the way to the rear, or that brings them along it."""
    here, there = squad.front[0].zone, squad.rear[0].zone
    for play in every:
        if play.is_to(Verb.ROPE, there):
            yield play._replace(hiding=squad.rear)
    if is_open(scene.setup.site.ways_from(there)[here], progress):
        for play in _led_by_the_best(scene, forecast, squad.rear, progress, ()):
            if play.is_to(Verb.GO, here):
                yield play._replace(hiding=squad.front)


def _is_no_idle_rope(scene: Scene, play: Play) -> bool:
    """Whether a turn is anything but a rope that no load will need, or that can wait."""
    if play.move.order.verb is not Verb.ROPE:
        return True
    raider, opens = play.move.outcomes[0].raider, play.move.outcomes[0].opens
    is_drop = any(way.id == opens and way.kind is WayKind.DROP for way in scene.setup.site.ways)
    return raider.load is not None or (scene.goal_is_carried and not is_drop)


def regrouped(scene: Scene, deeds: Sequence[Deed]) -> Squad:
    """Return the squad after its deeds. Those left behind are let go, unless a rope can follow."""
    leader = deeds[0].outcome
    everyone = sorted((deed.outcome.raider for deed in deeds), key=lambda one: one.name)
    front = tuple(one for one in everyone if one.zone == leader.raider.zone)
    rear = tuple(one for one in everyone if one.zone != leader.raider.zone)
    can_rope = leader.kind == "crosses" and leader.raider.behind
    alike = len({one.disguised for one in everyone}) == 1
    if rear and alike and (can_rope or leader.kind == "ropes"):
        return Squad(front, rear)
    if scene.goal_is_carried:
        return Squad(front)
    # Nobody will want his rope, so positions that differ only in that are one.
    return Squad(tuple(replace(one, behind="") if one.behind else one for one in front))


def _led_by_the_best(
    scene: Scene,
    forecast: Forecast,
    group: tuple[Raider, ...],
    progress: Progress,
    beside: tuple[str, ...],
) -> Iterator[Play]:
    """Yield each move that one of a group can make, led by whoever is best at its checks."""
    best: dict[tuple[Verb, str], tuple[tuple[Fraction, ...], Play]] = {}
    die = scene.rules.skirmish.die
    for leader in [one for one in group if not is_free(one)] or group:
        helpers = tuple(one for one in group if one is not leader)
        for move in moves(scene, leader, progress, len(helpers), beside):
            if _is_weighed(move, progress, alone=not helpers):
                secret = [move.secret, disguise_check(scene, move.outcomes[-1])]
                chance = tuple(
                    Fraction(prod(map(forecast.ways, checks)), die ** len(checks))
                    for checks in (move.checks, list(filter(None, secret)))
                )
                key = move.order.verb, move.order.target
                if key not in best or chance > best[key][0]:
                    best[key] = chance, Play(move, helpers)
    return (play for _, play in best.values())


def _is_weighed(move: Move, progress: Progress, *, alone: bool) -> bool:
    """Whether the solver considers a move. It has one sentry down at most, besides a goal."""
    outcome = move.outcomes[-1]
    load = outcome.lifts or outcome.lays
    is_goal = load is not None and load.goal
    match move.order.verb:
        case Verb.KNOCK_OUT:
            return not any(body.goal for body in progress.lying) if is_goal else not progress.down
        case Verb.CARRY:
            return is_goal
        case Verb.PUT_DOWN:
            return not is_goal
        case Verb.LISTEN:
            return alone
    return outcome.kind != "strains"
