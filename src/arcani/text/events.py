"""Events in words. The wording is in dispatches.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from arcani.hexes import Hex
from arcani.hexes.geometry import looks_like_a_hex
from arcani.intrigue.events import Event, Fact
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.rules import mission_title
from arcani.intrigue.terms import Health
from arcani.intrigue.theme import Theme
from arcani.intrigue.world import Character, Place
from arcani.text.layout import counted
from arcani.text.switches import Off, labelled

Places: TypeAlias = Mapping[Hex, SeenPlace | Place]
"""Those that the reader knows, by hex."""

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


def headings(off: Off) -> Mapping[str, str]:
    """Return each section's heading. A game with no thrones has no court."""
    return SECTIONS | {"court": "From your people"} if "succession" in off else SECTIONS


def health_in_words(health: str) -> str:
    return _HEALTH[Health(health)]


def with_rank(one: Character | Sighting, theme: Theme) -> str:
    """Return a character's rank and name: `Baron Edeco`."""
    return f"{theme.titled(one.rank)} {one.id.name}"


def cities_in_words(count: int, theme: Theme) -> str:
    return counted(count, theme.city, theme.cities)


def ranking_in_words(theme: Theme, off: Off) -> str:
    """Say what puts the kingdoms in order when a game is scored."""
    return theme.cities if "income" in off else f"{theme.cities} and then income"


def spot_in_words(at: Hex, places: Places, off: Off) -> str:
    """Return a hex's label, or where there are no hexes the name of its place."""
    if "hexes" not in off:
        return str(at)
    return places[at].name if at in places else "a place that is gone"


def _order_in_words(words: str, places: Places, off: Off) -> str:
    """Spell an order's stored words for people: where there are no hexes, with a place's name."""
    verb, _, aim = words.partition(" ")
    if "hexes" in off and verb != "task" and looks_like_a_hex(aim):
        return f"{verb} {spot_in_words(Hex.parse(aim), places, off)}"
    return words


def in_words(event: Event, places: Places, theme: Theme, off: Off = ()) -> str:
    """Tell an event in a sentence or two."""
    facts = {**event.facts, **phrases_for(event.facts, places, theme, off)}
    when = [f"During turn {facts['during']}:"] if "during" in facts else []
    return " ".join([*when, *(theme.fill(text, **facts) for text in templates_for(event, off))])


def templates_for(event: Event, off: Off = ()) -> list[str]:
    """Return the templates of the sentences that tell an event."""
    known = {**event.facts, **{f"without {switch}": True for switch in off}}
    sentences = wordings()[event.kind].sentences
    return [text for condition, text in sentences.items() if _holds(condition, known)]


def phrases_for(
    facts: Mapping[str, Fact], places: Places, theme: Theme, off: Off = ()
) -> dict[str, str]:
    """Return the slots that put an event's facts in a player's words."""
    phrases = {"harm": _harm_of_sabotage(off), "ranking": ranking_in_words(theme, off)}
    if label := facts.get("at"):
        at = Hex.parse(str(label))
        phrases["label"] = labelled("", at, off)
        if "hexes" in off:
            phrases["where"] = spot_in_words(at, places, off)
        else:
            phrases["where"] = f"{places[at].name} ({at})" if at in places else f"hex {at}"
    if order := facts.get("order"):
        phrases["order"] = _order_in_words(str(order), places, off)
    if verb := facts.get("mission"):
        phrases["Mission"] = f"“{mission_title(str(verb))}”"
    if rank := facts.get("rank"):
        phrases["Rank"] = theme.titled(str(rank))
    if size := facts.get("size"):
        phrases["Size"] = theme.word(str(size))
    if health := facts.get("health"):
        phrases["Health"] = health_in_words(str(health))
    if dose := facts.get("dose"):
        phrases["Dose"] = f"a {dose} dose"
    return phrases


def _harm_of_sabotage(off: Off) -> str:
    if "income" in off:
        return "It is weaker this turn."
    if "conquest" in off and "battles" in off:
        return "It loses its next yield."
    return "It loses its next yield, and is weaker this turn."


def _holds(condition: str, facts: Mapping[str, Fact]) -> bool:
    for clause in condition.split(", "):
        name, equals, value = clause.removeprefix("no ").partition("=")
        true = str(facts.get(name)) == value if equals else name == "always" or name in facts
        if true == clause.startswith("no "):
            return False
    return True
