"""Events in words, and the replay of a finished raid."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from arcani.raid.ending import Aftermath
from arcani.raid.events import Die, Event, NearMiss, Played, witnessed
from arcani.raid.site import Site
from arcani.raid.state import Side
from arcani.text.layout import section
from arcani.text.raids.sites import place


@cache
def wording() -> Mapping[str, str]:
    return tomllib.loads(Path(__file__).with_name("events.toml").read_text("utf-8"))


def event_in_words(event: Event, site: Site) -> str:
    facts = dict(event.facts)
    facts |= {key: place(site, facts[key]) for key in ("zone", "to") if facts.get(key)}
    if "task" in facts:
        task = site.task(facts["task"])
        facts |= {"task": task.name, "done": task.done}
    told = wording()[event.kind].format_map(facts).strip()
    return f"{told} ({'; '.join(map(die_in_words, event.dice))})" if event.dice else told


def die_in_words(die: Die) -> str:
    return f"{die.check} needed {die.needs}+, threw {die.face}{' by hand' if die.real else ''}"


def near_miss_in_words(miss: NearMiss, site: Site) -> str:
    close = " One more would have done it." if miss.die.face + 1 == miss.die.needs else ""
    missed = f"{miss.die.figure} missed {miss.raider} in {place(site, miss.zone)}"
    return f"{missed} ({die_in_words(miss.die)}).{close}"


def replay_in_words(record: Iterable[Played]) -> str:
    """Both sides and every secret, so only for a raid that is over."""
    return "\n\n".join(filter(None, (part for played in record for part in _replayed(played))))


def _replayed(played: Played) -> Iterator[str]:
    site = played.raid.setup.site
    for side in Side:
        told = (event_in_words(event, site) for event in witnessed(played.events, side))
        yield section(f"Turn {played.turn}: the {side}", told)
    missed = [miss.die for miss in played.near_misses]
    secrets = (die for die in played.dice if die.secret and die not in missed)
    yield section("Secret checks", (f"{die.figure}: {die_in_words(die)}." for die in secrets))
    yield section("Near misses", (near_miss_in_words(miss, site) for miss in played.near_misses))


def history_line(after: Aftermath, site: Site) -> str:
    """For the figure's card."""
    deeds = ["reached the goal"] * after.reached_goal + ["was caught"] * after.caught
    role = "Raided" if after.side is Side.RAIDERS else "Stood guard at"
    return f"{role} {site.name}: {after.result}." + (f" He {' and '.join(deeds)}." if deeds else "")
