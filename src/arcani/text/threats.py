"""The threats to a kingdom's cities, in words."""

from collections.abc import Mapping
from fractions import Fraction

from arcani.chance.odds import in_whole_percent
from arcani.intrigue.threats import Threat
from arcani.text.layout import listed

UNCOUNTED = (
    "Each is the chance if all of them try. "
    "Those out of your sight, and whatever happens before they strike, are not counted."
)


def threat_in_words(threat: Threat, turn: int) -> str:
    """Say who could take a city, when, and with what chances. `turn` is the open one."""
    who, chances = f"{listed(threat.by)} ({threat.kingdom})", chances_in_words(threat)
    return f"{threat.city}, {'this' if threat.turn == turn else 'next'} turn, by {who}. {chances}"


def chances_in_words(threat: Threat) -> str:
    chances = f"{_chances(threat.chances).capitalize()}."
    if not threat.steward:
        return chances
    return (
        f"{chances} If the steward, {threat.steward}, is poisoned: {_chances(threat.if_poisoned)}."
    )


def _chances(chances: Mapping[str, Fraction]) -> str:
    return ", ".join(f"{way} {in_whole_percent(chance)}" for way, chance in chances.items())
