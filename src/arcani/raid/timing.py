"""The fewest turns in which the raiders could be done, if every check worked and nobody noticed.

It lets them be everywhere at once, so no real play is quicker.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from arcani.raid.checks import Scene
from arcani.raid.site import ROPED, Site, WayKind
from arcani.raid.state import FigureStatus, Progress, Raider
from arcani.raid.ways import can_carry_along, can_run_along

_OUTSIDE = ""


class Turns(NamedTuple):
    """Counting the open one. Either is more than the site has, if it cannot be done."""

    to_goal: int
    to_leave: int
    """To have it and be out, whether or not the site asks for that."""


def fewest_turns(scene: Scene, raiders: Collection[Raider], progress: Progress) -> Turns:
    """Return how soon these raiders could have the goal, and how soon they could leave with it."""
    site, never = scene.setup.site, scene.setup.site.dawn + 1
    holders = [one for one in raiders if one.has_goal]
    if any(one.status is FigureStatus.OUT for one in holders):
        return Turns(0, 0)
    reached = {one.zone for one in raiders if one.status is not FigureStatus.OUT}
    running = {one.zone for one in holders if not one.load}
    carrying = {one.zone for one in holders if one.load}
    lying = {load.zone for load in progress.lying if load.goal}
    to_goal = 0 if holders else never
    for turn in range(1, never):
        if any(site.zone(zone).exit for zone in running | carrying):
            return Turns(to_goal, turn)
        done = set(progress.done)
        tasks = [one for one in site.tasks if one.zone in reached and done.issuperset(one.after)]
        goals = [task for task in tasks if task.goal and task.id not in done]
        running = _spread(site, running, progress) | {t.zone for t in goals if not t.load}
        carrying = _carried(site, carrying, progress) | {t.zone for t in goals if t.load}
        carrying |= lying & reached
        if running or carrying:
            to_goal = min(to_goal, turn)
        lying |= reached & scene.hunting_ground
        done |= {task.id for task in tasks if not task.goal}
        opened = {*progress.opened, *_openable(scene, reached)}
        reached = _spread(site, reached, progress)
        progress = replace(progress, opened=tuple(opened), done=tuple(done))
    return Turns(to_goal, never)


def _spread(site: Site, zones: set[str], progress: Progress) -> set[str]:
    """Return the zones within one move or run of these."""
    near = set(zones)
    for zone in zones:
        if zone == _OUTSIDE:
            near |= {one.letter for one in site.zones if one.entry}
            continue
        for to, way in site.ways_from(zone).items():
            near.add(to)
            if can_run_along(way, progress):
                near |= {
                    far for far, on in site.ways_from(to).items() if can_run_along(on, progress)
                }
    return near


def _carried(site: Site, zones: set[str], progress: Progress) -> set[str]:
    """Return the zones to which a load can be taken from these in one move."""
    ways = (each for zone in zones for each in site.ways_from(zone).items())
    return zones | {to for to, way in ways if can_carry_along(way, progress)}


def _openable(scene: Scene, reached: set[str]) -> set[str]:
    """Return the ids of the ways that raiders in these zones could unlock or rope."""
    ropes = bool(scene.rules.teamwork)
    return {
        way.id
        for way in scene.setup.site.ways
        if (way.kind is WayKind.DOOR and reached & {way.start, way.end})
        or (ropes and way.kind is WayKind.DROP and way.start in reached)
        or (ropes and way.kind in ROPED and reached >= {way.start, way.end})
    }
