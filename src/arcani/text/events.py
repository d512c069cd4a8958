"""Events in words. The wording is in dispatches.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arcani.hexes import Hex
from arcani.intrigue.events import Event, Fact
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.terms import Health
from arcani.intrigue.theme import Theme
from arcani.intrigue.world import Character, Place
from arcani.text.layout import counted

SECTIONS = {
    "referee": "From the referee",
    "alarms": "Alarms",
    "shadows": "From the shadows",
    "field": "From the field",
    "court": "From the court",
    "treasury": "From the treasury",
    "world": "Known to all",
}

_HEALTH = {
    Health.GOOD: "in good health",
    Health.WEARY: "weary",
    Health.EXHAUSTED: "exhausted",
    Health.LIGHT: "lightly wounded",
    Health.SERIOUS: "seriously wounded",
    Health.CRITICAL: "critically wounded",
    Health.DEAD: "dead",
}


class Wording(NamedTuple):
    section: str
    chronicled: bool
    sentences: Mapping[str, str]
    """Each template, under the condition on which it is said."""


@cache
def wordings() -> Mapping[str, Wording]:
    sections = tomllib.loads(Path(__file__).with_name("dispatches.toml").read_text("utf-8"))
    return {
        kind: Wording(section, sentences.pop("chronicle", False), sentences)
        for section, kinds in sections.items()
        for kind, sentences in kinds.items()
    }


def health_in_words(health: str) -> str:
    return _HEALTH[Health(health)]


def with_rank(one: Character | Sighting, theme: Theme) -> str:
    """Return a character's rank and name: `Baron Edeco`."""
    return f"{theme.titled(one.rank)} {one.id.name}"


def cities_in_words(count: int, theme: Theme) -> str:
    return counted(count, theme.city, theme.cities)


def in_words(event: Event, places: Mapping[Hex, SeenPlace | Place], theme: Theme) -> str:
    """Tell an event in a sentence or two. `places` are those that the reader knows, by hex."""
    facts = {**event.facts, **phrases_for(event.facts, places, theme)}
    when = [f"During turn {facts['during']}:"] if "during" in facts else []
    return " ".join([*when, *(theme.fill(text, **facts) for text in templates_for(event))])


def templates_for(event: Event) -> list[str]:
    """Return the templates of the sentences that tell an event."""
    sentences = wordings()[event.kind].sentences
    return [text for condition, text in sentences.items() if _holds(condition, event.facts)]


def phrases_for(
    facts: Mapping[str, Fact], places: Mapping[Hex, SeenPlace | Place], theme: Theme
) -> dict[str, str]:
    """Return the slots that put an event's facts in a player's words."""
    phrases = {}
    if at := facts.get("at"):
        place = places.get(Hex.parse(str(at)))
        phrases["where"] = f"{place.name} ({at})" if place else f"hex {at}"
    if rank := facts.get("rank"):
        phrases["Rank"] = theme.titled(str(rank))
    if size := facts.get("size"):
        phrases["Size"] = theme.word(str(size))
    if health := facts.get("health"):
        phrases["Health"] = health_in_words(str(health))
    if dose := facts.get("dose"):
        phrases["Dose"] = f"a {dose} dose"
    return phrases


def _holds(condition: str, facts: Mapping[str, Fact]) -> bool:
    for clause in condition.split(", "):
        name, equals, value = clause.removeprefix("no ").partition("=")
        true = str(facts.get(name)) == value if equals else name == "always" or name in facts
        if true == clause.startswith("no "):
            return False
    return True
