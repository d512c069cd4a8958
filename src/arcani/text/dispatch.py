"""A report as a dispatch: plain text with no columns, so that it pastes into a mail or a chat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from arcani.intrigue.terms import Rank
from arcani.text.events import SECTIONS, health_in_words
from arcani.text.layout import counted, listed, section

_Json: TypeAlias = Mapping[str, Any]

_ON_THE_TABLE = "Fight it on the table, unless a side is the computer's and so fights by dice"
_SENIORITY = {rank.value: place for place, rank in enumerate(Rank)}


def dispatch(report: _Json) -> str:
    """`report` is as `campaign report --json` prints it."""
    kingdom, turn = report["kingdom"], report["turn"]
    own = [one for one in report["characters"] if one["kingdom"] == kingdom]
    foreign = [one for one in report["characters"] if one["kingdom"] != kingdom]
    blocks = [
        f"{report['title']}: dispatch for {kingdom}, turn {turn}",
        _greeting(report, own),
        *news(report["events"]),
        section("Battles to come", map(_battle, report["battles"])),
        section("Your people", _by_base(own)),
        section("Riding guard this turn", map(_escort, report["escorts"])),
        section("Your realm", _realm(report)),
        section("In sight, and so within reach of a plot", _in_sight(report, foreign)),
        section("Other places on your map", _elsewhere(report)),
        standings(report),
        section("The dice", _dice(report)),
    ]
    return "\n\n".join(filter(None, blocks))


def news(events: Iterable[_Json]) -> Iterator[str]:
    events = list(events)
    for key, heading in SECTIONS.items():
        told = Counter(event["text"] for event in events if event["section"] == key)
        yield section(heading, (text + _again(times) for text, times in told.items()))


def _again(times: int) -> str:
    return {1: "", 2: " This happened twice."}.get(times, f" This happened {times} times.")


def standings(contest: _Json) -> str:
    lines = []
    for row in contest["standings"]:
        cities = "out of the game" if row["out"] else counted(row["cities"], "city", "cities")
        held = f", a winning number, held for {counted(row['held'], 'turn')}" if row["held"] else ""
        lines.append(f"{row['kingdom']}: {cities}{held}")
    if contest["outcome"]:
        return section("Final standings", lines)
    return f"{section('Standings', lines)}\n{goal_in_words(contest)}"


def goal_in_words(contest: _Json) -> str:
    if not (terms := contest["victory"]):
        return "The game runs until the referee ends it."
    cities, turns = counted(terms["cities"], "city", "cities"), counted(terms["held"], "turn")
    if terms["first_turn"] > terms["last_turn"]:
        return f"Whoever holds most cities after turn {terms['last_turn']} wins."
    return (
        f"To win, hold {cities} for {turns} running, from turn {terms['first_turn']} on. "
        f"Turn {terms['last_turn']} is the last."
    )


def _greeting(report: _Json, own: list[_Json]) -> str:
    if outcome := report["outcome"]:
        won = report["kingdom"] in outcome["winners"]
        return "The game is over, and you have won." if won else "The game is over."
    if any(row["out"] for row in report["standings"] if row["kingdom"] == report["kingdom"]):
        return "Your kingdom has fallen. Only the common news still reaches you."
    king = next((one for one in own if one["rank"] == Rank.KING), None)
    address = f"To King {king['name']} at {king['base']}" if king else "To the council"
    return (
        f"{address}, greetings. The treasury holds {report['gold']:,} gold, "
        f"and your places should yield {report['income']:,} this turn."
    )


def _battle(battle: _Json) -> str:
    how = _ON_THE_TABLE if battle["on_table"] else "Dice settle it as the turn resolves"
    return f"At {battle['at']}, between {listed(battle['sides'])}. {how}."


def _escort(escort: _Json) -> str:
    return f"{escort['agent']} guards {listed(escort['wards'])}."


def _by_base(characters: list[_Json]) -> Iterator[str]:
    bases: dict[str, list[str]] = {}
    for one in sorted(characters, key=lambda one: _SENIORITY[one["rank"]]):
        bases.setdefault(f"{one['base']} ({one['at']})", []).append(_person(one))
    return (f"{base}: {', '.join(people)}" for base, people in bases.items())


def _person(one: _Json) -> str:
    notes = [f"level {one['level']}"] if "level" in one else []
    notes += [health_in_words(one["health"])] if one["health"] != "good" else []
    return f"{Rank(one['rank']).style} {one['name']}" + (f" ({', '.join(notes)})" if notes else "")


def _realm(report: _Json) -> Iterator[str]:
    for place in report["places"]:
        if place["owner"] == report["kingdom"]:
            capital = ", your capital" if place["capital"] else ""
            yield f"{place['name']} ({place['at']}), a {place['kind']}{capital}"
    for legion in report["legions"]:
        if legion["kingdom"] == report["kingdom"]:
            yield f"{legion['name']}, a legion at {legion['at']}"


def _in_sight(report: _Json, foreign: list[_Json]) -> Iterator[str]:
    for kingdom in sorted({one["kingdom"] for one in foreign}):
        subjects = [one for one in foreign if one["kingdom"] == kingdom]
        yield from (f"{kingdom}, at {line}" for line in _by_base(subjects))
    for legion in report["legions"]:
        if legion["kingdom"] != report["kingdom"]:
            yield f"{legion['kingdom']}: the legion {legion['name']} at {legion['at']}"


def _elsewhere(report: _Json) -> Iterator[str]:
    for place in report["places"]:
        if place["owner"] != report["kingdom"]:
            kind = f"capital {place['kind']}" if place["capital"] else place["kind"]
            holder = f"{kind} held by {place['owner']}" if place["owner"] else f"neutral {kind}"
            stale = place["seen"] < report["turn"] and place["kind"] != "city"
            when = f", as of turn {place['seen']}" if stale else ""
            yield f"{place['name']} ({place['at']}), a {holder}{when}"


def _dice(report: _Json) -> Iterator[str]:
    if report["practice"]:
        yield "This is a practice game: whoever knows its seed can foresee the dice."
    yield f"Keep this commitment, to check the dice when the game ends: {report['commitment']}"
    if secret := report.get("secret"):
        yield f"The secret was: {secret}"
    for roll in report.get("rolls", ()):
        needs = f", needing {roll['needs']} or less" if roll["needs"] is not None else ""
        yield (
            f"Turn {roll['turn']}, {roll['actor']}, {roll['purpose']}: "
            f"{roll['face']} on a d{roll['sides']}{needs}"
        )
