"""Going from one zone to another: creeping, running, crossing, and roping a way (R2, R4, R17)."""

from collections.abc import Iterator
from dataclasses import replace

from arcani.raid.alarm import Stir
from arcani.raid.checks import Scene, modifier
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Aid, Move, Outcome, not_understood, sure
from arcani.raid.site import CLIMBED, ROPED, Site, Way, WayKind, crossing
from arcani.raid.state import Progress, Raider
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.checks import Modifier


def is_open(way: Way, progress: Progress) -> bool:
    return way.kind is WayKind.OPEN or way.id in progress.opened or way.key in progress.done


def goings(scene: Scene, raider: Raider, progress: Progress, helpers: int) -> Iterator[Move]:
    """Yield each move that can take him out of his zone."""
    site, load = scene.setup.site, raider.load
    for to, way in site.ways_from(raider.zone).items():
        if load and not can_carry_along(way, progress):
            continue
        if load and load.bearers > 1 + helpers:
            yield sure(Verb.GO, Outcome("strains", raider), to)
        elif is_open(way, progress):
            yield creep(scene, raider, to, helpers)
        else:
            yield from _cross(scene, raider, to, way, helpers)
    if not load:
        yield from _runs(site, raider, progress)


def can_run_along(way: Way, progress: Progress) -> bool:
    """Whether a way is open, and not only by a rope (R17)."""
    return is_open(way, progress) and not way.is_roped(progress.opened)


def can_carry_along(way: Way, progress: Progress) -> bool:
    """Whether a load can be taken along a way (R19)."""
    return is_open(way, progress) or way.kind in (WayKind.DOOR, WayKind.PATH, WayKind.FORD)


def creep(scene: Scene, raider: Raider, to: str, helpers: int) -> Move:
    """Go along an open way (R2). In disguise he has no need to be quiet."""
    there = _arrived(raider, to, helpers)
    if raider.disguised:
        return sure(Verb.GO, Outcome("strolls", there), to, Aid.FILE)
    hindered = _hindrances(scene, raider, helpers)
    secret = scene.raider_checks(there, Attempt("move-silently"), *hindered)[-1]
    outcome = Outcome("hauls" if raider.load else "creeps", there)
    return Move(Order(raider.name, Verb.GO, to), (outcome,), secret=secret, aid=Aid.FILE)


def ropes(site: Site, raider: Raider, progress: Progress) -> Iterator[Move]:
    """Yield a move to rope the way that he has just crossed, and any drop below him (R17)."""
    for to, way in site.ways_from(raider.zone).items():
        if (way.id == raider.behind or way.kind is WayKind.DROP) and not is_open(way, progress):
            yield sure(Verb.ROPE, Outcome("ropes", replace(raider, behind=""), opens=way.id), to)


def _arrived(raider: Raider, to: str, helpers: int) -> Raider:
    winded = raider.load is not None and raider.load.bearers > helpers
    return replace(raider, zone=to, behind="", winded=winded)


def _hindrances(scene: Scene, raider: Raider, helpers: int) -> tuple[Modifier, Modifier]:
    """Return what his load and his followers take off a check to pass unremarked."""
    return modifier("Carrying", scene.rules.burden, -bool(raider.load)), scene.crowd(helpers)


def _runs(site: Site, raider: Raider, progress: Progress) -> Iterator[Move]:
    """Yield each run along two open ways, by the first of the site's ways that leads there (R2)."""

    def onward(zone: str) -> list[str]:
        return [to for to, way in site.ways_from(zone).items() if can_run_along(way, progress)]

    near = onward(raider.zone)
    reached = {raider.zone, *near}
    for through in near:
        for to in onward(through):
            if to not in reached:
                reached.add(to)
                there = replace(raider, zone=to, behind="", disguised=False)
                outcome = Outcome("runs", there, noise=True, through=through)
                yield sure(Verb.RUN, outcome, to, Aid.FILE)


def _cross(scene: Scene, raider: Raider, to: str, way: Way, helpers: int) -> Iterator[Move]:
    """Yield the move across a way that takes a check, unless he may not try it (R4)."""
    attempt, name = crossing(way, scene.setup.site.language)
    if not scene.may_try(raider.name, attempt):
        return
    modifiers = _crossing_modifiers(scene, raider, way.kind, helpers)
    checks = scene.raider_checks(raider, attempt, *modifiers, name=name)
    if checks[-1].action.physical:
        raider = replace(raider, disguised=False)
    there, aid = _arrived(raider, to, helpers), Aid.FILE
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
        case WayKind.FORD:
            failure, success = Outcome("splashes", marked, noise=True), Outcome("wades", there)
        case _:
            if scene.rules.teamwork and way.kind in ROPED:
                there = replace(there, behind=way.id)
            fallen = replace(marked, shaken=raider.shaken or checks[-1].action.shaken)
            failure, success = Outcome("falls", fallen, noise=True), Outcome("crosses", there)
            aid = Aid.LEG_UP if way.kind in CLIMBED else Aid.WATCH
    outcomes = (*not_understood(raider, checks), failure, success)
    yield Move(Order(raider.name, Verb.GO, to), outcomes, checks, aid=aid)


def _crossing_modifiers(
    scene: Scene, raider: Raider, kind: WayKind, helpers: int
) -> Iterator[Modifier]:
    rules = scene.rules
    if kind in (WayKind.GATE, WayKind.FORD):
        yield from _hindrances(scene, raider, helpers)
    if kind not in (WayKind.GATE, WayKind.DOOR):
        yield modifier("A second try", rules.second_try, raider.trail == raider.zone)
    if kind in CLIMBED:
        yield modifier("A leg-up", rules.leg_up, helpers > 0)
