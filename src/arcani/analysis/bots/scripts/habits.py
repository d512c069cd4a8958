"""What a script always does, and the league of those worth trying against any rules."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from arcani.errors import Refused
from arcani.names import choose, keyword, quote

PREFIX = "league/"


class Habits(NamedTuple):
    """The defaults are the rush."""

    fronts: int = 2
    """How many neutral cities it goes for at once."""
    party: int = 2
    """How many nobles go to each."""
    settlers: int = 2
    """How many of its weakest nobles go for towns and villages instead."""
    legions: str = "both"
    hire: int = 6
    """It hires until it has this many agents."""
    weapon: str = "both"
    """With `both` it poisons stewards and bidders, and kills where that is nearly as likely."""
    sabotage: str = "yes"
    train: int = 3
    """The level that an agent trains to before he leaves home."""
    guards: int = 1
    """With 0 nobody guards. With 1 agents ride to guard, and with 2 one lives in each city too."""
    counters: int = 0
    """With 1, a spare agent in a city that is under attack counters."""
    live: str = "inside"
    """Its agents live `near` the city that it is after, or `inside` it."""
    nerve: int = 4
    """The chance in ten that a noble needs before he bids for a rival's city."""
    daring: int = 1
    """The chance in ten that an agent needs before he strikes."""
    patience: int = 0
    """The first turn on which it goes for a rival's city, unless it has none."""
    defence: str = "unguarded"
    """It can always `strike` at bidders in its cities, or only where its steward is `unguarded`."""


CHOICES: Mapping[str, Sequence[Any]] = {
    "fronts": range(1, 4),
    "party": range(1, 4),
    "settlers": range(4),
    "legions": ("attack", "garrison", "both", "idle"),
    "hire": range(9),
    "weapon": ("both", "assassinate", "poison", "none"),
    "sabotage": ("yes", "no"),
    "train": range(12),
    "guards": range(3),
    "counters": range(2),
    "live": ("near", "inside"),
    "nerve": range(1, 8),
    "daring": range(1, 6),
    "patience": range(13),
    "defence": ("strike", "unguarded"),
}


class Entrant(NamedTuple):
    habits: Habits
    about: str


LEAGUE = {
    "rush": Entrant(
        Habits(), "Sends two guarded pairs to two cities, and then takes one city at a time."
    ),
    "cutthroat": Entrant(
        Habits(weapon="assassinate"), "Never poisons. It kills the nobles who stand in its way."
    ),
    "coup": Entrant(
        Habits(weapon="poison", train=5, counters=1),
        "Never kills. It moves its agents into a city, poisons the steward and usurps.",
    ),
    "landlord": Entrant(
        Habits(weapon="none", fronts=3),
        "Never kills or poisons. It relies on sabotage, legions and its nobles.",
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
