"""Whether a site can be played: every zone can be reached and left, and every task done."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from arcani.raid.site import Site, steps_from

Fault: TypeAlias = tuple[str, str] | tuple[str, str, int]
"""A message, and the table and entry that it is about."""


def faults(site: Site) -> Iterator[Fault]:
    """Yield each reason why a site cannot be played."""
    yield from _zone_faults(site)
    yield from _goal_faults(site)
    yield from _task_faults(site)
    if (site.earliest_dawn or 0) > site.dawn:
        yield f"The earliest dawn cannot be after the latest, turn {site.dawn}.", "earliest-dawn"
    for index, post in enumerate(site.posts):
        for here, there in pairwise([*post.round, post.round[0]]):
            if there != here and there not in site.walks_from(here):
                fault = (
                    f"{post.name} cannot walk from {here} to {there}. A round follows open ways, "
                    "doors and gates, and from its last zone returns to its first."
                )
                yield fault, "sentries", index
                break


def _zone_faults(site: Site) -> Iterator[Fault]:
    """Yield the faults of the zones: no entry or exit, no way in or out, or two in one spot."""
    entries = [zone.letter for zone in site.zones if zone.entry]
    exits = {zone.letter for zone in site.zones if zone.exit}
    if not entries or not exits:
        lacking = "exit" if entries else "entry"
        yield f"The site has no {lacking}. Give a zone {lacking} = true.", "zones"
        return
    reached = steps_from(entries, site.ways_from)
    places: dict[tuple[int, int], str] = {}
    for index, zone in enumerate(site.zones):
        if zone.letter not in reached:
            yield f"No way leads to zone {zone.letter} from an entry.", "zones", index
        elif exits.isdisjoint(steps_from([zone.letter], site.ways_from)):
            yield f"No way leads from zone {zone.letter} to an exit.", "zones", index
        if (first := places.setdefault((zone.x, zone.y), zone.letter)) != zone.letter:
            yield f"Zones {first} and {zone.letter} have the same x and y.", "zones", index


def _goal_faults(site: Site) -> Iterator[Fault]:
    """Yield the faults of the goals: none, or one to be carried off where nobody need get out."""
    tasks, posts = [task for task in site.tasks if task.goal], site.manned(0)
    if not (tasks or any(post.goal for post in posts)):
        yield "The site has no goal. Give goal = true to a task, or a sentry on duty.", "tasks"
    carried = any(task.load for task in tasks) or any(post.goal for post in site.posts)
    if carried and not site.escape:
        yield "A goal that is carried must be got out, so escape cannot be false.", "escape"


def _task_faults(site: Site) -> Iterator[Fault]:
    """Yield the tasks that wait for each other."""
    done: set[str] = set()
    for _ in site.tasks:
        done |= {task.id for task in site.tasks if done.issuperset(task.after)}
    for index, task in enumerate(site.tasks):
        if task.id not in done:
            fault = f"{task.id} can never be done: the tasks that it comes after wait in a circle."
            yield fault, "tasks", index
