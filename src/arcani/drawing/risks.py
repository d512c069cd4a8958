"""The tag under a city's name that gives its owner's risk of losing it."""

from collections.abc import Sequence

from arcani.chance.odds import in_whole_percent
from arcani.drawing.inks import BLOOD, VELLUM
from arcani.intrigue.threats import Threat


def risk_tag(threats: Sequence[Threat], turn: int) -> str:
    """Draw one city's greatest risk, and then the greatest with its steward poisoned.

    A threat that can succeed this turn hides those of the next.
    """
    real = [one for one in threats if one.worst_risk] or threats
    soonest = min(one.turn for one in real)
    shown = [one for one in real if one.turn == soonest]
    least = in_whole_percent(max(one.risk for one in shown))
    most = in_whole_percent(max(one.worst_risk for one in shown))
    span = most if least == most else f"{least.removesuffix('%')}\N{EN DASH}{most}"
    return tag(span, now=soonest == turn)


def tag(text: str, *, now: bool) -> str:
    """Draw a tag around the origin: filled for a risk this turn, and hollow for the next."""
    width = 10 + 7 * len(text)
    ground, ink = (BLOOD, VELLUM) if now else (VELLUM, BLOOD)
    return (
        f'<rect x="{-width / 2:g}" y="-8" width="{width}" height="16" rx="8" fill="{ground}" '
        f'stroke="{BLOOD}"/><text y="4" text-anchor="middle" font-size="12" font-weight="700" '
        f'fill="{ink}">{text}</text>'
    )
