"""What a raider can do this turn, and each way that it can end (R2 to R7).

The turn rolls these moves, a view offers them, and the solver searches them.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from arcani.raid import loads, ways
from arcani.raid.alarm import Stir
from arcani.raid.checks import Scene
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Aid, Move, Outcome, not_understood, sure
from arcani.raid.site import Mishap, Site, Task
from arcani.raid.state import FigureStatus, Load, Progress, Raider
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.checks import Check

_KEPT = 2048


@lru_cache(_KEPT)
def moves(
    scene: Scene, raider: Raider, progress: Progress, helpers: int, beside: tuple[str, ...]
) -> tuple[Move, ...]:
    """List the moves that he can lead. The first is what he does without an order.

    `helpers` change a move's odds and outcomes, but never which moves there are. `beside` are the
    sentries that he sees in his own zone.
    """
    if raider.status is FigureStatus.WAITING:
        return tuple(_outside(scene, raider, helpers))
    if raider.status is not FigureStatus.INSIDE:
        return ()
    if raider.challenger:
        return (_answer(scene, raider),)
    return tuple(_inside(scene, raider, progress, helpers, beside))


def _outside(scene: Scene, raider: Raider, helpers: int) -> Iterator[Move]:
    yield sure(Verb.WAIT, Outcome("waits", raider), aid=Aid.FILE)
    inside = replace(raider, status=FigureStatus.INSIDE)
    for zone in scene.setup.site.zones:
        if zone.entry:
            yield ways.creep(scene, inside, zone.letter, helpers)
    yield _leave(replace(raider, stayed_out=bool(scene.rules.must_enter)))


def _inside(
    scene: Scene, raider: Raider, progress: Progress, helpers: int, beside: tuple[str, ...]
) -> Iterator[Move]:
    site, rules, winded = scene.setup.site, scene.rules, raider.winded
    here, raider = site.zone(raider.zone), replace(raider, winded=False)
    yield hide(scene, raider, helpers)
    secret = scene.raider_checks(raider, Attempt("listen"))[-1]
    yield Move(Order(raider.name, Verb.LISTEN), (Outcome("listens", raider),), secret=secret)
    if raider.load:
        yield loads.put_down(raider, raider.load)
    else:
        yield from _tasks(scene, raider, progress)
        yield from loads.liftings(raider, progress)
        if rules.knock_outs:
            yield from (loads.knock_out(scene, raider, sentry, helpers) for sentry in beside)
    if not winded:
        yield from ways.goings(scene, raider, progress, helpers)
    if rules.teamwork:
        yield from ways.ropes(site, raider, progress)
        for zone in site.within_throw(raider.zone):
            yield sure(Verb.DISTRACT, Outcome("throws", raider, stone=zone), zone)
    if here.clothes and not (raider.disguised or raider.load):
        yield sure(Verb.DISGUISE, Outcome("dresses", replace(raider, disguised=True)), aid=Aid.FILE)
    if here.exit:
        yield _leave(raider)


def hide(scene: Scene, raider: Raider, helpers: int = 0) -> Move:
    secret = scene.raider_checks(raider, Attempt("hide"), scene.crowd(helpers))[-1]
    order = Order(raider.name, Verb.HIDE)
    return Move(order, (Outcome("hides", raider),), secret=secret, aid=Aid.FILE)


def goal_reached(site: Site, progress: Progress) -> bool:
    """Whether a goal has been reached that leaves nothing to carry."""
    return any(task.goal and not task.load and task.id in progress.done for task in site.tasks)


def _leave(raider: Raider) -> Move:
    gone = replace(raider, status=FigureStatus.OUT, zone="", trail="", trail_turns=0, behind="")
    return sure(Verb.LEAVE, Outcome("leaves", gone), aid=Aid.FILE)


def _tasks(scene: Scene, raider: Raider, progress: Progress) -> Iterator[Move]:
    site = scene.setup.site
    for task in site.tasks:
        spent = task.id in progress.done or (task.goal and goal_reached(site, progress))
        if task.zone == raider.zone and not spent and set(task.after) <= set(progress.done):
            yield from _task(scene, raider, task, progress)


def _task(scene: Scene, raider: Raider, task: Task, progress: Progress) -> Iterator[Move]:
    """Yield the move that does a task, unless he may not try it (R5)."""
    checks: tuple[Check, ...] = ()
    if task.action and task.key not in progress.done:
        attempt = Attempt(
            task.action, difficulty=task.difficulty, language=task.language, skill=task.skill
        )
        if not scene.may_try(raider.name, attempt):
            return
        if task.action != "read" or task.language != scene.setup.figure(raider.name).language:
            checks = scene.raider_checks(raider, attempt)
    doer = replace(raider, has_goal=raider.has_goal or task.goal)
    if task.load:
        doer = loads.laden(doer, Load(task.load, task.bearers, task.goal))
    success = Outcome("does", doer, does=task.id, stir=Stir.WARY if task.loud else Stir.NONE)
    failure = Outcome(
        "fails",
        replace(raider, shaken=raider.shaken or any(check.action.shaken for check in checks)),
        stir=Stir.STEP if task.mishap is Mishap.ALARM else Stir.NONE,
        noise=task.mishap is Mishap.NOISE,
    )
    outcomes = (*not_understood(raider, checks), failure, success) if checks else (success,)
    yield Move(Order(raider.name, Verb.DO, task.id), outcomes, checks)


def bluff_for(scene: Scene, sentry: str) -> Attempt:
    return Attempt("bluff", language=scene.setup.figure(sentry).language)


def _answer(scene: Scene, raider: Raider) -> Move:
    """Return his answer to a challenge (R11)."""
    checks = scene.raider_checks(raider, bluff_for(scene, raider.challenger))
    free = replace(raider, challenger="")
    unmasked = Outcome("unmasked", replace(free, disguised=False), stir=Stir.RAISE)
    outcomes = (*[unmasked] * len(checks), Outcome("believed", free, believed=True))
    return Move(Order(raider.name, Verb.BLUFF), outcomes, checks)
