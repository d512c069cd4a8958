"""What happened, in words."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from arcani.raid.ending import Aftermath, FightResult
from arcani.raid.events import Die, Event
from arcani.raid.site import Site
from arcani.raid.state import Side
from arcani.skirmish.figures import Wounds
from arcani.text.layout import counted, listed
from arcani.text.raids.sites import place
from arcani.text.skirmish import WOUNDS


@cache
def wording() -> Mapping[str, str]:
    return tomllib.loads(Path(__file__).with_name("events.toml").read_text("utf-8"))


def news_in_words(events: Iterable[Event], site: Site) -> Iterator[tuple[Event, str]]:
    """Word each event. Comrades who did the same together share the first one's sentence."""

    def told_of(figures: str, event: Event) -> str:
        return event_in_words(replace(event, facts={**event.facts, "figure": figures}), site)

    for _, alike in groupby(events, lambda event: (event.turn, told_of("", event))):
        first, *others = run = list(alike)
        if others and (kind := f"{first.kind}-together") in wording():
            figures = listed(one.facts["figure"] for one in run)
            yield first, told_of(figures, replace(first, kind=kind))
        else:
            yield from ((event, event_in_words(event, site)) for event in run)


def event_in_words(event: Event, site: Site) -> str:
    facts = dict(event.facts)
    facts |= {key: place(site, facts[key]) for key in ("zone", "to", "post") if facts.get(key)}
    if "task" in facts:
        task = site.task(facts["task"])
        facts |= {"task": task.name, "done": task.done}
    told = wording()[event.kind].format_map(facts).strip()
    return f"{told} ({'; '.join(map(die_in_words, event.dice))})" if event.dice else told


def die_in_words(die: Die) -> str:
    return f"{die.check} needed {die.needs}+, threw {die.face}{' by hand' if die.real else ''}"


def fight_in_words(result: FightResult | None) -> str:
    if result is None:
        return "Leave it to the house roll."
    told = [f"{listed(result.out) or 'Nobody'} got away."]
    if result.goal_by:
        told.append(f"{result.goal_by} reached the goal.")
    told += [wording()[f"wounds-{one.wounds}"].format(figure=one.name) for one in result.hurt]
    return " ".join(told)


def aftermath_in_words(after: Aftermath, *, earns: bool) -> str:
    if after.wounds is Wounds.DEAD:
        return f"{after.name} is dead."
    if not after.took_part:
        why = "never went in" if after.side is Side.RAIDERS else "met no raid"
        return f"{after.name} {why}, and earns nothing."
    taken = "was caught" if after.side is Side.RAIDERS else "was carried off"
    fates = [taken] if after.caught else []
    if after.wounds is not Wounds.NONE:
        fates.append(f"is {WOUNDS[after.wounds]}")
    if earns:
        fates.append(f"earns {counted(after.points, 'point')}")
    return f"{after.name} {listed(fates) or 'is unhurt'}."


def history_line(after: Aftermath, site: Site) -> str:
    """Sum up a figure's raid in a line, for the history on his card."""
    fell = after.wounds is Wounds.DEAD
    possible = {"reached the goal": after.reached_goal, "was caught": after.caught, "fell": fell}
    deeds = [deed for deed, done in possible.items() if done]
    role = "Raided" if after.side is Side.RAIDERS else "Stood guard at"
    return f"{role} {site.name}: {after.result}." + (f" He {listed(deeds)}." if deeds else "")
