"""What is on in a game, by the names that the wording of its rules asks for."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from arcani.formats.rulebook import numbers
from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.rules import Rules

Conditions: TypeAlias = Mapping[str, object]
"""Each is true or false as its value is."""

_CHOICE = re.compile(r"<([a-z -]+)\?([^<>|]*)\|?([^<>|]*)>")

# These settings do nothing by themselves.
_DEPENDS_ON = {
    "income": "treasuries",
    "gifts": "treasuries",
    "bounty-turns": "treasuries",
    "steward": "conquest",
    "renown": "conquest",
    "rising": "conquest",
    "reprieve": "victory and sabotage",
    "walls": "battles",
    "rout-wounds": "battles",
    "weakness": "conquest or battles",
    "tiring": "hexes",
    "warnings": "victory",
    "titles": "court",
    "swift-succession": "succession and income",
}


def holds(condition: str, on: Conditions) -> bool:
    """Whether a condition such as `a`, `a or b` or `a and b` holds."""
    return any(all(on[key] for key in either.split(" and ")) for either in condition.split(" or "))


def choose_parts(text: str, on: Conditions) -> str:
    """Replace each `<setting?if on|if off>` with the part that applies, the innermost first."""
    while choice := _CHOICE.search(text):
        condition, if_on, if_off = choice.groups()
        text = text.replace(choice[0], if_on if holds(condition, on) else if_off)
    return text.strip()


def conditions_of(rules: Rules, *, listed: bool) -> Conditions:
    """Return each of Intrigue's settings as it takes effect, and what follows from them."""
    effects = {own.effect for own in rules.missions.values()}
    on: dict[str, object] = {
        **numbers.numbers_in("intrigue", rules),
        "hexes": not listed,
        "spies": rules.spies,
        "war": not rules.spies,
        "sabotage": Sabotage.in_force(rules),
        "restoration": rules.has_exile,
        "falling": rules.succession and not rules.has_exile,
        "late-renown": rules.renown_from > 1,
        "veterans": rules.recruit_level > 1,
        "missions": effects,
        "holding": "hold" in effects,
        "revealing": "reveal" in effects,
    }
    for key, condition in _DEPENDS_ON.items():
        on[key] = on[key] and holds(condition, on)
    return on
