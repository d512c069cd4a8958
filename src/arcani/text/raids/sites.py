"""A site in words: its briefings, and its plan as tables."""

from collections.abc import Iterator

from arcani.raid.alarm import Alarm
from arcani.raid.site import Mishap, Post, Quality, Site, Task, Way, WayKind, Zone, crossing
from arcani.raid.state import Side
from arcani.skirmish.rules import Rules
from arcani.skirmish.spelling import parse_difficulty
from arcani.text.layout import columns, listed
from arcani.text.rulebook_out import wrapped

WAYS = {
    WayKind.OPEN: "open",
    WayKind.WALL: "wall",
    WayKind.CLIFF: "cliff",
    WayKind.DROP: "drop",
    WayKind.GAP: "gap",
    WayKind.DOOR: "locked door",
    WayKind.GATE: "guarded gate",
    WayKind.PATH: "faint path",
    WayKind.FORD: "ford",
}


def place(site: Site, letter: str) -> str:
    """Name a zone: `the Yard (C)`."""
    name = site.zone(letter).name
    return f"{'' if name.lower().startswith('the ') else 'the '}{name} ({letter})"


def briefing(site: Site, side: Side) -> str:
    return site.raiders_briefing if side is Side.RAIDERS else site.sentries_briefing


def victory(site: Site) -> str:
    tasks, posts = [task for task in site.tasks if task.goal], site.manned(0)
    goals = [f"{task.name} ({task.zone})" for task in tasks]
    if wanted := [post.name for post in posts if post.goal]:
        anyone = len(wanted) == len(posts) > 1
        goals.append(f"Carry off {'any one sentry' if anyone else listed(wanted, 'or')}")
    if wanted or any(task.load for task in tasks):
        then = "What is taken must be carried out."
    else:
        then = "Whoever does it must get out." if site.escape else "It counts at once."
    return f"Goal: {listed(goals, 'or')}. {then} {_dawn(site)}"


def _dawn(site: Site) -> str:
    if site.earliest_dawn in (None, site.dawn):
        return f"Dawn comes after turn {site.dawn}."
    return f"Dawn comes after a turn from {site.earliest_dawn} to {site.dawn}, rolled in secret."


def zone_traits(zone: Zone) -> str:
    traits = {
        "dark" if zone.dark else "lit": True,
        "cover": zone.cover,
        "entry": zone.entry,
        "exit": zone.exit,
        "clothes": zone.clothes,
        f"overlooks {listed(zone.overlooks)}": zone.overlooks,
    }
    return ", ".join(words for words, holds in traits.items() if holds)


def way_in_words(way: Way, rules: Rules) -> str:
    if way.kind is WayKind.OPEN:
        return WAYS[way.kind]
    attempt, name = crossing(way, "")
    action = rules.actions[attempt.action]
    difficulty = parse_difficulty(attempt.difficulty, rules) if attempt.difficulty else None
    key = f", or open after {way.key}" if way.key else ""
    return f"{WAYS[way.kind]}: {name or action.name} {difficulty or action.difficulty}+{key}"


def task_in_words(task: Task, rules: Rules) -> str:
    return ", ".join(_terms(task, rules))


def _terms(task: Task, rules: Rules) -> Iterator[str]:
    if task.action:
        action = rules.actions[task.action]
        name = rules.skill_name(task.skill) if task.skill else action.name
        language = f" in {task.language}" if task.language else ""
        yield f"{name}{language} {task.difficulty or action.difficulty}+"
        if task.mishap is not Mishap.NOTHING:
            yield "noisy if failed" if task.mishap is Mishap.NOISE else "alarm up a step if failed"
    else:
        yield "no check"
    if task.after:
        yield f"after {listed(task.after)}"
    if task.key:
        yield f"no check after {task.key}"
    if task.loud:
        yield "loud"
    if task.load:
        yield f"{task.load} {f'takes {task.bearers} to move' if task.bearers > 1 else 'is carried'}"


def plan_tables(site: Site, rules: Rules) -> dict[str, list[list[str]]]:
    """Tabulate what both sides know of a site, apart from the sentries' rounds."""
    return {
        "Zones": [[zone.letter, zone.name, zone_traits(zone)] for zone in site.zones],
        "Ways": [
            [f"{w.start} {'→' if w.kind is WayKind.DROP else '–'} {w.end}", way_in_words(w, rules)]
            for w in site.ways
        ],
        "Tasks": [[t.zone, t.id, f"{t.name}: {task_in_words(t, rules)}"] for t in site.tasks],
    }


def rounds_table(site: Site, rules: Rules) -> list[list[str]]:
    def about(post: Post) -> str:
        skills = [f"{rules.skill_name(skill)} {level}" for skill, level in post.skills.items()]
        traits = {
            post.quality.value: post.quality is not Quality.AVERAGE,
            f"asleep until the alarm is {post.sleeps_until}": post.sleeps_until is not Alarm.CALM,
            "a goal": post.goal,
            "only when guards are added": post.reserve,
        }
        return ", ".join([*skills, *(words for words, holds in traits.items() if holds)])

    return [[post.name, " ".join(post.round), about(post)] for post in site.posts]


def plan_in_words(site: Site, rules: Rules) -> str:
    tables = plan_tables(site, rules).items()
    return "\n\n".join(f"{title.upper()}\n{columns(rows, '  ')}" for title, rows in tables if rows)


def site_in_words(site: Site, rules: Rules) -> str:
    blocks = [
        site.name,
        wrapped(f"{victory(site)} The sentries speak {site.language}."),
        *(f"TO THE {s.upper()}\n{wrapped(briefing(site, s))}" for s in Side if briefing(site, s)),
        plan_in_words(site, rules),
        f"ROUNDS\n{columns(rounds_table(site, rules), '  ')}",
    ]
    return "\n\n".join(blocks)
