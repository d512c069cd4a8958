"""What a game has switched off, so that its papers can leave it out."""

from typing import Literal, TypeAlias

from arcani.hexes import HexMap
from arcani.intrigue.rules import Rules

Switch: TypeAlias = Literal[
    "hexes", "treasuries", "income", "battles", "conquest", "succession", "victory"
]
Off: TypeAlias = tuple[Switch, ...]


def switched_off(land: HexMap, rules: Rules | None = None) -> Off:
    """Return what a game does without, which for most is nothing. A list of places has no hexes."""
    on: dict[Switch, object] = {"hexes": not land.listed}
    if rules:
        on |= {
            "treasuries": rules.treasuries,
            "income": rules.has_income,
            "battles": rules.battles,
            "conquest": rules.conquest,
            "succession": rules.succession,
            "victory": rules.victory,
        }
    return tuple(switch for switch, is_on in on.items() if not is_on)


def labelled(name: str, at: object, off: Off) -> str:
    """Return a name with its hex, `Trier (0304)`, or alone where there are no hexes."""
    return name if "hexes" in off else f"{name} ({at})"
