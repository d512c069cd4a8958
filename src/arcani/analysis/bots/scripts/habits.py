"""What a script always does, and the league of those worth trying against any rules."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from arcani.errors import Refused
from arcani.names import choose, keyword, quote

PREFIX = "league/"


class Habits(NamedTuple):
    """The defaults are the rush."""

    cities: int = 3
    """How many of the nearest it goes for."""
    nobles: str = "spread"
    """Over those cities, `massed` on one at a time, or at `home` in the places that it holds."""
    settlers: int = 0
    """How many of its weakest nobles go for towns and villages instead."""
    bid: str = "incite"
    """In a rival's city. The `careful` bid as best they can, and wait while that is hopeless."""
    king: str = "home"
    ennoble: str = "yes"
    legions: str = "attack"
    hire: int = 0
    """It hires until it has this many agents."""
    weapon: str = "assassinate"
    """With `both` it poisons the healthy and kills the wounded. With `coup` it also sabotages the
    city that it is after, and poisons the steward. With `none` no agent has orders."""
    prey: str = "nobles"
    train: int = 8
    """The level that an agent trains to before he strikes."""
    guards: int = 0
    counters: int = 0
    scouts: int = 0
    """How many agents are kept for each of these three."""
    look: str = "afar"
    """Its scouts look for rivals `afar`, or at the `front`, where its agents will strike."""
    live: str = "near"
    """Its agents live `near` its cities, or `inside` the one that it is after."""


CHOICES: Mapping[str, Sequence[Any]] = {
    "cities": range(1, 5),
    "nobles": ("spread", "massed", "home"),
    "settlers": range(5),
    "bid": ("incite", "usurp", "careful"),
    "king": ("home", "front"),
    "ennoble": ("yes", "no"),
    "legions": ("attack", "raid", "garrison", "idle"),
    "hire": range(9),
    "weapon": ("assassinate", "poison", "both", "coup", "steal", "sabotage", "none"),
    "prey": ("nobles", "kings", "agents", "anyone"),
    "train": range(12),
    "guards": range(4),
    "counters": range(3),
    "scouts": range(3),
    "look": ("afar", "front"),
    "live": ("near", "inside"),
}


class Entrant(NamedTuple):
    habits: Habits
    about: str


LEAGUE = {
    "rush": Entrant(Habits(), "Piles nobles into three cities; trains killers to level 8."),
    "no-agents": Entrant(Habits(weapon="none"), "The rush, with no orders for its agents."),
    "landlord": Entrant(
        Habits(weapon="none", settlers=3, legions="garrison", king="front", bid="careful"),
        "No agents either: takes towns too, and garrisons its cities.",
    ),
    "turtle": Entrant(
        Habits(cities=1, legions="garrison", settlers=3, hire=8, train=11, guards=2, counters=1),
        "Digs into one city, grows rich, and goes for more only late.",
    ),
    "regicide": Entrant(
        Habits(prey="kings", weapon="both", scouts=1, hire=7), "Hunts Kings above all."
    ),
    "thief": Entrant(Habits(weapon="steal", hire=8), "Every agent steals."),
    "wrecker": Entrant(Habits(weapon="sabotage", train=5), "Every agent sabotages."),
    "poisoner": Entrant(
        Habits(weapon="poison", train=0, hire=8), "Hires all it can, and poisons from the start."
    ),
    "spy-hunter": Entrant(
        Habits(prey="agents", counters=1, scouts=2, hire=8, train=5), "Kills rivals' agents first."
    ),
    "phalanx": Entrant(
        Habits(nobles="massed", king="front", guards=2, weapon="both", hire=7, train=5),
        "Takes one city at a time with its whole court, under guard.",
    ),
    "coup": Entrant(
        Habits(bid="careful", king="front", hire=8, weapon="coup", train=0, scouts=2, look="front"),
        "Scouts a city, sabotages it, poisons its steward and usurps.",
    ),
    "legions": Entrant(
        Habits(nobles="home", weapon="none", legions="raid"), "Conquers with legions only."
    ),
}


def read_habits(spec: str) -> Habits:
    """From `league/rush`, or `league/rush,train=6,guards=1`."""
    name, *changes = spec[len(PREFIX) :].split(",")
    habits = LEAGUE[choose(name, LEAGUE, "a script of the league")].habits
    for change in changes:
        key, _, text = change.partition("=")
        key = choose(key, CHOICES, "a script's habit")
        options = {str(option): option for option in CHOICES[key]}
        if keyword(text) not in options:
            raise Refused(f"A script's {key} is one of {', '.join(options)}, not {quote(text)}.")
        habits = habits._replace(**{key: options[keyword(text)]})
    return habits


def spec_of(habits: Habits) -> str:
    """The shortest name that `read_habits` reads as these."""

    def spec(name: str) -> str:
        usual = LEAGUE[name].habits._asdict()
        changes = [f"{key}={mine}" for key, mine in habits._asdict().items() if mine != usual[key]]
        return ",".join([PREFIX + name, *changes])

    return min(map(spec, LEAGUE), key=len)
