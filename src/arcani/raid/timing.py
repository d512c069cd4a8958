"""The fewest turns in which the raiders could be done, if every check worked and nobody noticed.

It lets them be everywhere at once, so no real play is quicker. Each count includes the open turn,
and is more than the site has if the thing cannot be done.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from arcani.raid.checks import Scene
from arcani.raid.site import ROPED, Site, Way, WayKind
from arcani.raid.state import FigureStatus, Progress, Raider
from arcani.raid.ways import can_carry_along, can_run_along

_OUTSIDE = ""


class Turns(NamedTuple):
    to_goal: int
    to_leave: int
    """To have it and be out, whether or not the site asks for that."""


def turns_to_goal(scene: Scene, raiders: Collection[Raider], progress: Progress) -> int:
    """Return how soon these raiders could have the goal."""
    turns = (turn for turn, zones in enumerate(_goal_zones(scene, raiders, progress)) if zones)
    return next(turns, scene.setup.site.dawn + 1)


def fewest_turns(scene: Scene, raiders: Collection[Raider], progress: Progress) -> Turns:
    """Return how soon these raiders could have the goal, and how soon they could leave with it."""
    if any(one.has_goal and one.status is FigureStatus.OUT for one in raiders):
        return Turns(0, 0)
    site, by_turn = scene.setup.site, enumerate(_goal_zones(scene, raiders, progress))
    exits = {zone.letter for zone in site.zones if zone.exit}
    leaving = (turn + 1 for turn, zones in by_turn if zones & exits)
    return Turns(turns_to_goal(scene, raiders, progress), next(leaving, site.dawn + 1))


def _goal_zones(
    scene: Scene, raiders: Collection[Raider], progress: Progress
) -> Iterator[set[str]]:
    """Yield the zones in which a raider could hold the goal: now, and after each turn."""
    site, done = scene.setup.site, set(progress.done)
    reached = {one.zone for one in raiders if one.status is not FigureStatus.OUT}
    running = {one.zone for one in raiders if one.has_goal and not one.load}
    carrying = {one.zone for one in raiders if one.has_goal and one.load}
    lying = {load.zone for load in progress.lying if load.goal}
    for_runs = {way for way in site.ways if can_run_along(way, progress)}
    for_loads = {way for way in site.ways if can_carry_along(way, progress)}
    for _ in range(site.dawn + 1):
        yield running | carrying
        due = [t for t in site.tasks if t.zone in reached and done.issuperset(t.after)]
        goals = [task for task in due if task.goal and task.id not in done]
        running = _spread(site, running, for_runs) | {t.zone for t in goals if not t.load}
        carrying |= _step(site, carrying, for_loads) | {t.zone for t in goals if t.load}
        carrying |= lying & reached
        lying |= reached & scene.hunting_ground
        done |= {task.id for task in due if not task.goal}
        opened = {way for way in site.ways if way.key in done or _can_unlock(way, reached)}
        roped = {way for way in site.ways if scene.rules.teamwork and _can_rope(way, reached)}
        reached = _spread(site, reached, for_runs)
        for_runs |= opened
        for_loads |= opened | roped


def _spread(site: Site, zones: set[str], for_runs: set[Way]) -> set[str]:
    """Return the zones within one move or run of these."""
    entries = {zone.letter for zone in site.zones if zone.entry and _OUTSIDE in zones}
    inside = zones - {_OUTSIDE}
    near = {to for zone in inside for to in site.ways_from(zone)}
    return zones | entries | near | _step(site, _step(site, inside, for_runs), for_runs)


def _step(site: Site, zones: set[str], ways: set[Way]) -> set[str]:
    """Return the zones that are one of those ways from these."""
    return {to for zone in zones for to, way in site.ways_from(zone).items() if way in ways}


def _can_unlock(way: Way, reached: set[str]) -> bool:
    return way.kind is WayKind.DOOR and (way.start in reached or way.end in reached)


def _can_rope(way: Way, reached: set[str]) -> bool:
    crossed = way.kind in ROPED and way.end in reached
    return way.start in reached and (crossed or way.kind is WayKind.DROP)
