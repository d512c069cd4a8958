"""A report as a dispatch: plain text with no columns, so that it pastes into a mail or a chat."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from arcani.intrigue.knowledge import Price, Sighting
from arcani.intrigue.terms import Rank
from arcani.intrigue.world import Character, Escort, Victory
from arcani.text.events import SECTIONS, health_in_words
from arcani.text.layout import counted, listed, section
from arcani.text.report import ComingBattle, Contest, News, Report

_Person: TypeAlias = Character | Sighting

_ON_THE_TABLE = "Fight it on the table, unless a side is the computer's and so fights by dice"
_SENIORITY = {rank: place for place, rank in enumerate(Rank)}


def dispatch(report: Report) -> str:
    kingdom, turn = report.kingdom, report.turn
    own = [one for one in report.characters if one.id.kingdom == kingdom]
    foreign = [one for one in report.characters if one.id.kingdom != kingdom]
    blocks = [
        f"{report.title}: dispatch for {kingdom}, turn {turn}",
        _greeting(report, own),
        *news(report.events),
        section("Battles to come", map(_battle, report.battles)),
        section("Your people", _by_base(own)),
        section("Riding guard this turn", map(_escort, report.escorts)),
        section("Forged seals, good for this turn", report.seals),
        section("Bounties", map(price_in_words, report.prices)),
        section("Your realm", _realm(report)),
        section("In sight, and so within reach of a plot", _in_sight(report, foreign)),
        section("Other places on your map", _elsewhere(report)),
        standings(report),
        section("The dice", _dice(report)),
    ]
    return "\n\n".join(filter(None, blocks))


def news(events: Iterable[News]) -> Iterator[str]:
    events = list(events)
    for key, heading in SECTIONS.items():
        told = Counter(event.text for event in events if event.section == key)
        yield section(heading, (text + _again(times) for text, times in told.items()))


def _again(times: int) -> str:
    return {1: "", 2: " This happened twice."}.get(times, f" This happened {times} times.")


def standings(contest: Contest) -> str:
    lines = []
    for row in contest.standings:
        cities = "out of the game" if row.out else counted(row.cities, "city", "cities")
        held = f", a winning number, held for {counted(row.held, 'turn')}" if row.held else ""
        lines.append(f"{row.kingdom}: {cities}{held}")
    if contest.outcome:
        return section("Final standings", lines)
    return f"{section('Standings', lines)}\n{goal_in_words(contest.victory)}"


def goal_in_words(terms: Victory | None) -> str:
    if not terms:
        return "The game runs until the referee ends it."
    cities, turns = counted(terms.cities, "city", "cities"), counted(terms.held, "turn")
    if terms.first_turn > terms.last_turn:
        return f"Whoever holds most cities after turn {terms.last_turn} wins."
    return (
        f"To win, hold {cities} for {turns} running, from turn {terms.first_turn} on. "
        f"Turn {terms.last_turn} is the last."
    )


def _greeting(report: Report, own: list[_Person]) -> str:
    if outcome := report.outcome:
        won = report.kingdom in outcome.winners
        return "The game is over, and you have won." if won else "The game is over."
    if any(row.out for row in report.standings if row.kingdom == report.kingdom):
        return "Your kingdom has fallen. Only the common news still reaches you."
    king = next((one for one in own if one.rank == Rank.KING), None)
    address = f"To King {king.id.name} at {king.base}" if king else "To the council"
    return (
        f"{address}, greetings. The treasury holds {report.gold:,} gold, "
        f"and your places should yield {report.income:,} this turn."
    ) + f" {exile_in_words(report.restoration)}" * bool(report.restoration)


def exile_in_words(restoration: int) -> str:
    return (
        "Your court is in exile. Its agents can steal, and kill for bounties. "
        f"End a turn with {restoration:,} gold to crown a new King."
    )


def _battle(battle: ComingBattle) -> str:
    how = _ON_THE_TABLE if battle.on_table else "Dice settle it as the turn resolves"
    return f"At {battle.at}, between {listed(battle.sides)}. {how}."


def _escort(escort: Escort) -> str:
    return f"{escort.agent.name} guards {listed(map(str, escort.wards))}."


def price_in_words(price: Price) -> str:
    kingdom, name = price.head
    return (
        f"{price.gold:,} gold is on the head of {name} ({kingdom}), through turn {price.last_turn}."
    )


def _by_base(characters: list[_Person]) -> Iterator[str]:
    bases: dict[str, list[str]] = {}
    for one in sorted(characters, key=lambda one: _SENIORITY[one.rank]):
        bases.setdefault(f"{one.base} ({one.at})", []).append(_person(one))
    return (f"{base}: {', '.join(people)}" for base, people in bases.items())


def _person(one: _Person) -> str:
    notes = [f"level {one.level}"] if isinstance(one, Character) and one.level else []
    notes += [health_in_words(one.health)] if one.health != "good" else []
    return f"{one.rank.style} {one.id.name}" + (f" ({', '.join(notes)})" if notes else "")


def _realm(report: Report) -> Iterator[str]:
    for place in report.places:
        if place.owner == report.kingdom:
            capital = ", your capital" if place.capital else ""
            yield f"{place.name} ({place.at}), a {place.kind}{capital}"
    for legion in report.legions:
        if legion.id.kingdom == report.kingdom:
            yield f"{legion.id.name}, a legion at {legion.at}"


def _in_sight(report: Report, foreign: list[_Person]) -> Iterator[str]:
    for kingdom in sorted({one.id.kingdom for one in foreign}):
        subjects = [one for one in foreign if one.id.kingdom == kingdom]
        yield from (f"{kingdom}, at {line}" for line in _by_base(subjects))
    for legion in report.legions:
        if legion.id.kingdom != report.kingdom:
            yield f"{legion.id.kingdom}: the legion {legion.id.name} at {legion.at}"


def _elsewhere(report: Report) -> Iterator[str]:
    for place in report.places:
        if place.owner != report.kingdom:
            kind = f"capital {place.kind}" if place.capital else place.kind
            holder = f"{kind} held by {place.owner}" if place.owner else f"neutral {kind}"
            stale = place.turn < report.turn and place.kind != "city"
            when = f", as of turn {place.turn}" if stale else ""
            yield f"{place.name} ({place.at}), a {holder}{when}"


def _dice(report: Report) -> Iterator[str]:
    if report.practice:
        yield "This is a practice game: whoever knows its seed can foresee the dice."
    yield f"Keep this commitment, to check the dice when the game ends: {report.commitment}"
    if report.secret:
        yield f"The secret was: {report.secret}"
    for roll in report.rolls or ():
        needs = f", needing {roll.needs} or less" if roll.needs is not None else ""
        yield (
            f"Turn {roll.turn}, {roll.actor}, {roll.purpose}: {roll.face} on a d{roll.sides}{needs}"
        )
