"""Knocking a sentry out (R18), and picking up and putting down a load (R19)."""

from collections.abc import Iterator
from dataclasses import replace

from arcani.raid.alarm import Stir
from arcani.raid.checks import Scene, modifier
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Aid, Move, Outcome, sure
from arcani.raid.state import Load, Progress, Raider
from arcani.skirmish.attempts import Attempt


def knock_out(scene: Scene, raider: Raider, sentry: str, helpers: int) -> Move:
    """Return his blow at a sentry who stands in his zone."""
    rules, duty = scene.rules, scene.setup.duty(sentry)
    attempt = Attempt("other", difficulty=int(rules.knock_out), skill="agility", physical=True)
    held = modifier("Helpers hold him", rules.holding, helpers)
    checks = scene.raider_checks(raider, attempt, held, scene.quality(duty, -1), name="Knock out")
    body = Load(sentry, goal=duty.goal, sentry=True, zone=raider.zone)
    outcomes = (
        Outcome("bungles", raider, stir=Stir.STEP, noise=True),
        Outcome("fells", raider, lays=body),
    )
    return Move(Order(raider.name, Verb.KNOCK_OUT, sentry), outcomes, checks, aid=Aid.HOLD)


def liftings(raider: Raider, progress: Progress) -> Iterator[Move]:
    """Yield a move to pick up each load that lies in his zone."""
    here = {load.name: load for load in progress.lying if load.zone == raider.zone}
    for load in here.values():
        yield sure(Verb.CARRY, Outcome("lifts", laden(raider, load), lifts=load), load.name)


def laden(raider: Raider, load: Load) -> Raider:
    """Return a raider who has taken up a load. It ends a disguise."""
    has_goal = raider.has_goal or load.goal
    return replace(raider, load=replace(load, zone=""), has_goal=has_goal, disguised=False)


def unladen(raider: Raider) -> Raider:
    """Return a raider without his load, and without the goal if that is what it was."""
    was_goal = raider.load is not None and raider.load.goal
    return replace(raider, load=None, has_goal=raider.has_goal and not was_goal)


def put_down(raider: Raider, load: Load) -> Move:
    outcome = Outcome("puts-down", unladen(raider), lays=replace(load, zone=raider.zone))
    return sure(Verb.PUT_DOWN, outcome)
