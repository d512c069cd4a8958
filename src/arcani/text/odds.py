"""Odds in words and in JSON."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NotRequired

from typing_extensions import TypedDict

from arcani.chance.odds import Chance, Odds, Origin, in_percent

ORIGINS = {
    Origin.BOOK: "the published rules",
    Origin.READING: "Arcani's reading of the published rules",
    Origin.HOUSE: "Arcani's own, not published",
    Origin.CLUB: "supplied by you or your club",
}
_WOUNDS = ("light", "serious", "critical")


def odds_in_brief(odds: Odds) -> str:
    """Write the chances on one line: `success 50%, cornered 25%`."""
    return ", ".join(f"{name} {in_percent(c.value)}" for name, c in odds.chances.items())


def origins_used(odds: Odds) -> list[Origin]:
    return origins_of(odds.chances.values())


def origins_of(chances: Iterable[Chance]) -> list[Origin]:
    used = {step.origin for chance in chances for step in chance.steps}
    return [origin for origin in Origin if origin in used]


def health_as_the_book_has_it(health: str) -> str:
    """Name a state of health: `Good`, `Weary` or `Serious Wounds`."""
    return f"{health.title()} Wounds" if health in _WOUNDS else health.title()


def endings(odds: Odds) -> dict[str, Mapping[str, Fraction]]:
    """Return each table of ways that the attempt can end, under its heading."""
    doses = {f"A {dose} dose": share for dose, share in odds.doses.items()}
    tables = {
        "How it ends": odds.outcomes,
        "The dose": doses and {"None": 1 - odds["success"].value, **doses},
        "The target's health afterwards": {
            health_as_the_book_has_it(state): share for state, share in odds.health.items()
        },
    }
    return {heading: shares for heading, shares in tables.items() if shares}


def odds_in_full(odds: Odds) -> str:
    """Write each chance with its working, and then the outcomes, as plain text."""
    lines = [odds.title]
    for name, chance in odds.chances.items():
        lines += ["", f"{name.capitalize()}: {in_percent(chance.value)} ({chance.value})"]
        lines += [f"{in_percent(s.value):>9}  {s.text} [{s.origin}]" for s in chance.steps]
    for heading, shares in endings(odds).items():
        lines += ["", heading]
        lines += [f"{in_percent(share):>9}  {words}" for words, share in shares.items()]
    lines += ["", *odds.notes]
    lines += [f"[{origin}] {ORIGINS[origin]}" for origin in origins_used(odds)]
    return "\n".join(lines)


class StepJson(TypedDict):
    chance: str
    text: str
    value: str
    origin: Origin
    rule: NotRequired[str]


class OddsJson(TypedDict):
    """Odds as JSON. Every chance is an exact fraction, such as `3/8`."""

    title: str
    chances: dict[str, str]
    steps: list[StepJson]
    outcomes: dict[str, str]
    notes: list[str]
    doses: NotRequired[dict[str, str]]
    health: NotRequired[dict[str, str]]


def odds_json(odds: Odds) -> OddsJson:
    data: OddsJson = {
        "title": odds.title,
        "chances": {name: str(chance.value) for name, chance in odds.chances.items()},
        "steps": [step for name, chance in odds.chances.items() for step in _steps(name, chance)],
        "outcomes": _exact(odds.outcomes),
        "notes": list(odds.notes),
    }
    if odds.health:
        data["doses"], data["health"] = _exact(odds.doses), _exact(odds.health)
    return data


def _exact(shares: Mapping[str, Fraction]) -> dict[str, str]:
    return {name: str(share) for name, share in shares.items()}


def _steps(name: str, chance: Chance) -> Iterator[StepJson]:
    for (text, value, origin), rule in chance.working():
        step = StepJson(chance=name, text=text, value=str(value), origin=origin)
        if rule:
            step["rule"] = rule
        yield step
