"""What a raider can do this turn, and each way that it can end (R2 to R7).

The turn rolls these moves, a view offers them, and the solver searches them.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from arcani.raid.alarm import Stir
from arcani.raid.checks import Scene
from arcani.raid.orders import Order, Verb
from arcani.raid.site import CROSSED_BY, Mishap, Site, Task, Way, WayKind
from arcani.raid.state import FigureStatus, Progress, Raider
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.checks import Check


class Outcome(NamedTuple):
    kind: str
    """That of the event which tells it."""
    raider: Raider
    opens: str = ""
    does: str = ""
    stir: Stir = Stir.NONE
    noise: bool = False
    through: str = ""
    """The zone that he ran through."""
    believed: bool = False
    """Whether a bluff has just worked, so that he is left alone for the turn."""

    def advance(self, progress: Progress) -> Progress:
        if self.opens:
            return replace(progress, opened=tuple(sorted({*progress.opened, self.opens})))
        if self.does:
            return replace(progress, done=tuple(sorted({*progress.done, self.does})))
        return progress


class Move(NamedTuple):
    order: Order
    outcomes: tuple[Outcome, ...]
    """By how many of the `checks` succeed before one fails, so the last is success."""
    checks: tuple[Check, ...] = ()
    """The open ones."""
    secret: Check | None = None
    """Move silently, Hide or Listen."""


def moves(scene: Scene, raider: Raider, progress: Progress) -> list[Move]:
    """The first is what he does without an order."""
    if raider.status is FigureStatus.WAITING:
        return list(_outside(scene, raider))
    if raider.status is not FigureStatus.INSIDE:
        return []
    if raider.challenger:
        return [_answer(scene, raider)]
    return list(_inside(scene, raider, progress))


def _outside(scene: Scene, raider: Raider) -> Iterator[Move]:
    yield _sure(Verb.WAIT, Outcome("waits", raider))
    for zone in scene.setup.site.zones:
        if zone.entry:
            yield _creep(scene, replace(raider, status=FigureStatus.INSIDE), zone.letter)
    yield _leave(raider)


def _inside(scene: Scene, raider: Raider, progress: Progress) -> Iterator[Move]:
    site = scene.setup.site
    here = site.zone(raider.zone)
    for verb, kind in ((Verb.HIDE, "hides"), (Verb.LISTEN, "listens")):
        secret = scene.raider_checks(raider, Attempt(verb))[-1]
        yield Move(Order(raider.name, verb), (Outcome(kind, raider),), secret=secret)
    for task in site.tasks:
        if task.zone == here.letter and _is_due(site, task, progress):
            yield from _task(scene, raider, task, progress)
    for to, way in site.ways_from(here.letter).items():
        if is_open(way, progress):
            yield _creep(scene, raider, to)
        else:
            yield from _cross(scene, raider, to, way)
    yield from _runs(site, raider, progress)
    if here.clothes and not raider.disguised:
        yield _sure(Verb.DISGUISE, Outcome("dresses", replace(raider, disguised=True)))
    if here.exit:
        yield _leave(raider)


def is_open(way: Way, progress: Progress) -> bool:
    return way.kind is WayKind.OPEN or way.id in progress.opened or way.key in progress.done


def goal_reached(site: Site, progress: Progress) -> bool:
    return any(task.goal and task.id in progress.done for task in site.tasks)


def _is_due(site: Site, task: Task, progress: Progress) -> bool:
    spent = task.id in progress.done or (task.goal and goal_reached(site, progress))
    return not spent and all(earlier in progress.done for earlier in task.after)


def _sure(verb: Verb, outcome: Outcome, target: str = "") -> Move:
    return Move(Order(outcome.raider.name, verb, target), (outcome,))


def _leave(raider: Raider) -> Move:
    gone = replace(raider, status=FigureStatus.OUT, zone="", trail="", trail_turns=0)
    return _sure(Verb.LEAVE, Outcome("leaves", gone))


def _creep(scene: Scene, raider: Raider, to: str) -> Move:
    """R2. In disguise he has no need to be quiet."""
    there = replace(raider, zone=to)
    if raider.disguised:
        return _sure(Verb.GO, Outcome("strolls", there), to)
    secret = scene.raider_checks(there, Attempt("move-silently"))[-1]
    return Move(Order(raider.name, Verb.GO, to), (Outcome("creeps", there),), secret=secret)


def _runs(site: Site, raider: Raider, progress: Progress) -> Iterator[Move]:
    """R2: two open ways at once, by the first of the site's ways that leads there."""

    def onward(zone: str) -> list[str]:
        return [to for to, way in site.ways_from(zone).items() if is_open(way, progress)]

    near = onward(raider.zone)
    reached = {raider.zone, *near}
    for through in near:
        for to in onward(through):
            if to not in reached:
                reached.add(to)
                there = replace(raider, zone=to, disguised=False)
                yield _sure(Verb.RUN, Outcome("runs", there, noise=True, through=through), to)


def _cross(scene: Scene, raider: Raider, to: str, way: Way) -> Iterator[Move]:
    """R4."""
    language = scene.setup.site.language if way.kind is WayKind.GATE else None
    attempt = Attempt(CROSSED_BY[way.kind], difficulty=way.difficulty, language=language)
    if not scene.may_try(raider, attempt):
        return
    checks = scene.raider_checks(raider, attempt)
    if checks[-1].action.physical:
        raider = replace(raider, disguised=False)
    there = replace(raider, zone=to)
    marked = replace(raider, trail=raider.zone, trail_turns=int(scene.rules.trail_turns))
    match way.kind:
        case WayKind.DOOR:
            failure = Outcome("lock-holds", raider, noise=True)
            success = Outcome("unlocks", there, opens=way.id)
        case WayKind.GATE:
            failure = Outcome("refused", raider, stir=Stir.STEP)
            success = Outcome("admitted", there, believed=True)
        case WayKind.PATH:
            failure, success = Outcome("strays", marked), Outcome("follows", there)
        case _:
            fallen = replace(marked, shaken=raider.shaken or checks[-1].action.shaken)
            failure, success = Outcome("falls", fallen, noise=True), Outcome("crosses", there)
    outcomes = (*_unheard(raider, checks), failure, success)
    yield Move(Order(raider.name, Verb.GO, to), outcomes, checks)


def _unheard(raider: Raider, checks: tuple[Check, ...]) -> list[Outcome]:
    """A Speak check that fails before a bluff of his own choosing costs only the turn."""
    return [Outcome("not-understood", raider) for _ in checks[1:]]


def _task(scene: Scene, raider: Raider, task: Task, progress: Progress) -> Iterator[Move]:
    """R5."""
    checks: tuple[Check, ...] = ()
    if task.action and task.key not in progress.done:
        attempt = Attempt(
            task.action, difficulty=task.difficulty, language=task.language, skill=task.skill
        )
        if not scene.may_try(raider, attempt):
            return
        if task.action != "read" or task.language != scene.setup.figure(raider.name).language:
            checks = scene.raider_checks(raider, attempt)
    doer = replace(raider, has_goal=raider.has_goal or task.goal)
    success = Outcome("does", doer, does=task.id, stir=Stir.WARY if task.loud else Stir.NONE)
    failure = Outcome(
        "fails",
        replace(raider, shaken=raider.shaken or any(check.action.shaken for check in checks)),
        stir=Stir.STEP if task.mishap is Mishap.ALARM else Stir.NONE,
        noise=task.mishap is Mishap.NOISE,
    )
    outcomes = (*_unheard(raider, checks), failure, success) if checks else (success,)
    yield Move(Order(raider.name, Verb.DO, task.id), outcomes, checks)


def bluff_for(scene: Scene, sentry: str) -> Attempt:
    return Attempt("bluff", language=scene.setup.figure(sentry).language)


def _answer(scene: Scene, raider: Raider) -> Move:
    """R11."""
    checks = scene.raider_checks(raider, bluff_for(scene, raider.challenger))
    free = replace(raider, challenger="")
    unmasked = Outcome("unmasked", replace(free, disguised=False), stir=Stir.RAISE)
    outcomes = (*[unmasked] * len(checks), Outcome("believed", free, believed=True))
    return Move(Order(raider.name, Verb.BLUFF), outcomes, checks)
