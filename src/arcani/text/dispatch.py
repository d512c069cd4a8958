"""A report as a dispatch. It has no tables, so that its text pastes into a mail or a chat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from arcani.intrigue.knowledge import Finding, Price, SeenPlace, Sighting
from arcani.intrigue.terms import Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import Character, Escort, Victory
from arcani.text.document import Block, Document, Drawing, Section
from arcani.text.events import cities_in_words, headings, health_in_words, spot_in_words, with_rank
from arcani.text.layout import counted, listed
from arcani.text.obstacles import obstacles_in_words
from arcani.text.report import (
    ComingBattle,
    Contest,
    News,
    Report,
    escorts_on_duty,
    events_in,
    retold,
    worded,
)
from arcani.text.retelling import with_one_murder_each
from arcani.text.rolls import bare_roll, roll_in_words
from arcani.text.stakes import last_turn_in_words, renown_in_words, rising_in_words, wins_in_words
from arcani.text.switches import Off, labelled
from arcani.text.threats import UNCOUNTED, threat_in_words

_Person: TypeAlias = Character | Sighting

_ON_THE_TABLE = "Fight it on the table, unless a side is the computer's and so fights by dice"
_TO_A_NEW_PLAYER = ("person", "newcomer")
_SENIORITY = {rank: place for place, rank in enumerate(Rank)}


class _Parts(NamedTuple):
    """The parts of a dispatch that releases have worded differently."""

    greeting: str
    events: list[News]
    dice: list[str]
    outlook: Sequence[Block] = ()
    obstacles: Sequence[str] = ()


def dispatch(report: Report, theme: Theme, drawing: str = "", *, rolls: bool = False) -> Document:
    """Build the dispatch, with the map's SVG after the greeting if there is a `drawing`.

    With `rolls`, the game's last dispatch lists every roll that the report holds.
    """
    report = _without_the_lapsed(report)
    dice = [*(_commitment(report) if _is_first(report) else ()), *_secret(report)]
    if rolls:
        dice += map(roll_in_words, report.rolls or ())
    elif report.secret:
        dice.append("Your rolls are under Notes on your page, or the host can send them.")
    threats = [threat_in_words(threat, report.turn) for threat in report.threats]
    outlook: list[Block] = [
        Drawing(drawing),
        Section("At stake", list(_at_stake(report, theme))),
        Section(f"Who could take your {theme.cities}", threats, UNCOUNTED),
    ]
    obstacles = [obstacles_in_words(one) for one in report.obstacles]
    parts = _Parts(_greeting(report, theme), retold(report, theme), dice, outlook, obstacles)
    return _dispatch(report, theme, parts)


def earlier_dispatches(report: Report, theme: Theme) -> Iterator[Document]:
    """Yield the dispatch as each earlier release worded it, the oldest first, to verify one."""
    sealed, rolls = [*_commitment(report), *_secret(report)], report.rolls or ()

    def as_then(report: Report, theme: Theme, events: list[News]) -> Document:
        greeting = _ending(report, drawn=False) or _greeting(report, theme)
        return _dispatch(report, theme, _Parts(greeting, events, [*sealed, *map(bare_roll, rolls)]))

    yield as_then(report, ROME, report.events)
    events = worded(with_one_murder_each(events_in(report)), report, theme)
    yield as_then(replace(report, battles=[]) if report.outcome else report, theme, events)
    report, dice = _without_the_lapsed(report), [*sealed, *map(roll_in_words, rolls)]
    yield _dispatch(report, theme, _Parts(_greeting(report, theme), retold(report, theme), dice))


def _without_the_lapsed(report: Report) -> Report:
    """Leave out dead escorts, and at the game's end all that waits for another turn."""
    report = replace(report, escorts=escorts_on_duty(report))
    return replace(report, battles=[], seals=(), prices=()) if report.outcome else report


def _dispatch(report: Report, theme: Theme, parts: _Parts) -> Document:
    own = [one for one in report.characters if one.id.kingdom == report.kingdom]
    foreign = [one for one in report.characters if one.id.kingdom != report.kingdom]
    realm = "What you hold" if "succession" in report.off else "Your realm"
    elsewhere = "Other places" if "hexes" in report.off else "Other places on your map"
    lists: dict[str, Iterable[str]] = {
        **{heading: _news(parts.events, key) for key, heading in headings(report.off).items()},
        "Battles to come": map(_battle, report.battles),
        "Your people": _by_base(own, theme, report.off),
        "Your people who are held captive": (_person(one, theme) for one in report.missing),
        "Your prisoners": (_subject(str(name)) for name in report.prisoners),
        "Riding guard this turn": map(_escort, report.escorts),
        "Forged seals, good for this turn": report.seals,
        "Bounties": (price_in_words(price, theme) for price in report.prices),
        realm: _realm(report, theme),
        f"Where your {theme.legions} cannot march": parts.obstacles,
        "In sight, and so within reach of a plot": _in_sight(report, foreign, theme),
        elsewhere: _elsewhere(report, theme),
        "Dossiers brought home": map(_finding, reversed(report.dossiers)),
        "False dossiers that you have planted": (
            f"{one.about.rpartition('/')[2]}: “{one.text}”" for one in report.planted
        ),
    }
    return Document(
        f"{report.title}: dispatch for {report.kingdom}, turn {report.turn}",
        [
            parts.greeting,
            *parts.outlook,
            *(Section(heading, list(lines)) for heading, lines in lists.items()),
            standings(report, theme),
            Section("The dice", parts.dice),
        ],
    )


def _at_stake(report: Report, theme: Theme) -> Iterator[str]:
    yield from (
        said for _, said in wins_in_words(report.near_wins, report.turn, report.kingdom, theme)
    )
    yield from turn_notices(report, theme)


def turn_notices(report: Report, theme: Theme) -> Iterator[str]:
    """Yield the rules that bear on this turn and not on every one."""
    if report.victory and report.turn == report.victory.last_turn and not report.outcome:
        yield last_turn_in_words(report.standings, "income" not in report.off, theme)
    if report.renown:
        yield renown_in_words(report.renown, report.turn, theme)
    if report.rising:
        yield rising_in_words(report.rising, theme)


def _news(events: Iterable[News], section: str) -> list[str]:
    told = Counter(news.text for news in events if news.section == section)
    return [text + _again(times) for text, times in told.items()]


def _again(times: int) -> str:
    return {1: "", 2: " This happened twice."}.get(times, f" This happened {times} times.")


def standings(contest: Contest, theme: Theme) -> Section:
    if "victory" in contest.off:
        return Section("Standings", [])
    lines = []
    for row in contest.standings:
        cities = "out of the game" if row.out else cities_in_words(row.cities, theme)
        held = f", a winning number, held for {counted(row.held, 'turn')}" if row.held else ""
        lines.append(f"{row.kingdom}: {cities}{held}")
    if contest.outcome:
        return Section("Final standings", lines)
    return Section("Standings", lines, goal_in_words(contest.victory, theme))


def goal_in_words(terms: Victory | None, theme: Theme) -> str:
    if not terms:
        return "The game runs until the referee ends it."
    cities, turns = cities_in_words(terms.cities, theme), counted(terms.held, "turn")
    if terms.first_turn > terms.last_turn:
        return f"Whoever holds most {theme.cities} after turn {terms.last_turn} wins."
    return (
        f"To win, hold {cities} for {turns} running, from turn {terms.first_turn} on. "
        f"Turn {terms.last_turn} is the last."
    )


def _ending(report: Report, *, drawn: bool) -> str | None:
    if not report.outcome:
        return None
    if report.kingdom not in report.outcome.winners:
        return "The game is over."
    return f"The game is over, and you {'share the draw' if drawn else 'have won'}."


def _greeting(report: Report, theme: Theme) -> str:
    if ending := _ending(report, drawn=bool(report.outcome and report.outcome.by == "draw")):
        return ending
    if any(row.out for row in report.standings if row.kingdom == report.kingdom):
        return f"Your {theme.kingdom} has fallen. Only the common news still reaches you."
    own = (one for one in report.characters if one.id.kingdom == report.kingdom)
    king = next((one for one in own if one.rank == Rank.KING), None)
    kingless = report.kingdom if "succession" in report.off else "the council"
    reader = f"{with_rank(king, theme)} at {king.base}" if king else kingless
    exile = exile_in_words(report.restoration, theme) if report.restoration else ""
    return " ".join(filter(None, [f"To {reader}, greetings.", _treasury(report, theme), exile]))


def _treasury(report: Report, theme: Theme) -> str:
    if "treasuries" in report.off:
        return ""
    holds = f"The treasury holds {report.gold:,} {theme.gold}"
    if "income" in report.off:
        return f"{holds}."
    return f"{holds}, and your places should yield {report.income:,} this turn."


def exile_in_words(restoration: int, theme: Theme) -> str:
    return (
        f"Your court is in exile. Its {theme.agents} can steal, and kill for bounties. "
        f"End a turn with {restoration:,} {theme.gold} to crown a new {theme.King}."
    )


def _battle(battle: ComingBattle) -> str:
    how = _ON_THE_TABLE if battle.on_table else "Dice settle it as the turn resolves"
    return f"At {battle.at}, between {listed(battle.sides)}. {how}."


def _escort(escort: Escort) -> str:
    return f"{escort.agent.name} guards {listed(map(str, escort.wards))}."


def price_in_words(price: Price, theme: Theme) -> str:
    kingdom, name = price.head
    amount = f"{price.gold:,} {theme.gold}"
    return f"{amount} is on the head of {name} ({kingdom}), through turn {price.last_turn}."


def _finding(one: Finding) -> str:
    return f"{_subject(one.about)}, turn {one.turn}: “{one.text}”"


def _subject(about: str) -> str:
    """Spell a place as it is, and `Huns/Bleda` as `Bleda (Huns)`."""
    kingdom, _, name = about.rpartition("/")
    return f"{name} ({kingdom})" if kingdom else name


def _by_base(characters: list[_Person], theme: Theme, off: Off) -> Iterator[str]:
    bases: dict[str, list[str]] = {}
    for one in sorted(characters, key=lambda one: _SENIORITY[one.rank]):
        bases.setdefault(labelled(one.base, one.at, off), []).append(_person(one, theme))
    return (f"{base}: {', '.join(people)}" for base, people in bases.items())


def _person(one: _Person, theme: Theme) -> str:
    notes = [f"level {one.level}"] if isinstance(one, Character) and one.level else []
    notes += [health_in_words(one.health)] if one.health != "good" else []
    return with_rank(one, theme) + (f" ({', '.join(notes)})" if notes else "")


def _is_plain(place: SeenPlace, report: Report, theme: Theme) -> bool:
    """Whether a place's kind would tell the reader nothing."""
    return "conquest" in report.off and theme.word(place.kind) == "place"


def _realm(report: Report, theme: Theme) -> Iterator[str]:
    for place in report.places:
        if place.owner == report.kingdom:
            capital = ", your capital" if place.capital else ""
            kind = "" if _is_plain(place, report, theme) else f", {theme.a(place.kind)}"
            yield f"{labelled(place.name, place.at, report.off)}{kind}{capital}"
    places = {place.at: place for place in report.places}
    for legion in report.legions:
        if legion.id.kingdom == report.kingdom:
            spot = spot_in_words(legion.at, places, report.off)
            yield f"{legion.id.name}, {theme.a_legion} at {spot}"


def _in_sight(report: Report, foreign: list[_Person], theme: Theme) -> Iterator[str]:
    for kingdom in sorted({one.id.kingdom for one in foreign}):
        subjects = [one for one in foreign if one.id.kingdom == kingdom]
        yield from (f"{kingdom}, at {line}" for line in _by_base(subjects, theme, report.off))
    places = {place.at: place for place in report.places}
    for legion in report.legions:
        if legion.id.kingdom != report.kingdom:
            spot = spot_in_words(legion.at, places, report.off)
            yield f"{legion.id.kingdom}: the {theme.legion} {legion.id.name} at {spot}"


def _elsewhere(report: Report, theme: Theme) -> Iterator[str]:
    for place in report.places:
        if place.owner != report.kingdom:
            kind = f"capital {theme.word(place.kind)}" if place.capital else theme.word(place.kind)
            a_kind = f"a {kind}" if place.capital else theme.a(place.kind)
            holder = f"{a_kind} held by {place.owner}" if place.owner else f"a neutral {kind}"
            if _is_plain(place, report, theme) and not place.capital:
                holder = f"held by {place.owner}" if place.owner else "neutral"
            stale = place.turn < report.turn and place.kind != "city"
            when = f", as of turn {place.turn}" if stale else ""
            yield f"{labelled(place.name, place.at, report.off)}, {holder}{when}"


def _is_first(report: Report) -> bool:
    """Whether it is a player's first dispatch: the game's, a latecomer's or a new player's."""
    return report.turn == 1 or any(
        news.kind == "joined" or (news.kind == "handover" and news.facts["to"] in _TO_A_NEW_PLAYER)
        for news in report.events
        if news.facts.get("kingdom") == report.kingdom
    )


def _commitment(report: Report) -> Iterator[str]:
    if report.practice:
        yield "This is a practice game: whoever knows its seed can foresee the dice."
    yield f"Keep this commitment, to check the dice when the game ends: {report.commitment}"


def _secret(report: Report) -> Iterator[str]:
    if report.secret:
        yield f"The secret was: {report.secret}"
