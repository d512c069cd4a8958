"""What everyone may read: each turn's gazette, and every turn's deeds once the game is over."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NotRequired

from pydantic import JsonValue
from typing_extensions import TypedDict

from arcani.declared import Keys
from arcani.intrigue.events import Event
from arcani.intrigue.rules import Rules
from arcani.intrigue.theme import Theme
from arcani.intrigue.world import Place, World
from arcani.text.dispatch import standings
from arcani.text.document import Document, LeadSection, Section
from arcani.text.events import in_words, wordings
from arcani.text.news import Story
from arcani.text.report import IF_ANY, Contest, News
from arcani.text.retelling import with_one_death_each
from arcani.text.stakes import near_wins, new_renown
from arcani.text.switches import labelled, switched_off


@dataclass(frozen=True, kw_only=True)
class Gazette(Contest):
    """The public news as a turn opened: cities, standings, successions and battles (I8)."""

    title: str
    turn: int
    events: list[News]
    cities: tuple[Annotated[Place, Keys("City", kind=None)], ...]
    places: Annotated[tuple[Place, ...], IF_ANY] = ()
    """Every place, where all know them and their owners (I65)."""


def gazette_of(world: World, public_news: Iterable[Event], rules: Rules | None = None) -> Gazette:
    off = switched_off(world.map, rules)
    return Gazette(
        title=world.title,
        turn=world.turn,
        events=[News.of(event, {}, off=off) for event in public_news],
        cities=world.cities,
        standings=world.standings,
        victory=world.terms,
        outcome=world.outcome,
        off=off,
        near_wins=near_wins(world, rules) if rules else (),
        renown=new_renown(world, rules) if rules else None,
        places=tuple(world.places.values()) if rules and rules.open_map else (),
    )


@dataclass(frozen=True)
class NewsSheet:
    """The gazette's events as `news_sheet` tells them."""

    turn: int
    headline: str
    stories: list[Story]
    notices: list[str]
    """What the referee has announced."""


def gazette(issue: Gazette, sheet: NewsSheet, theme: Theme) -> Document:
    owners = [
        f"{labelled(place.name, place.at, issue.off)}: {place.owner or 'neutral'}"
        for place in issue.places or issue.cities
    ]
    return Document(
        f"{issue.title}: the gazette, turn {issue.turn}",
        [
            LeadSection(sheet.headline, [story.text for story in sheet.stories]),
            Section("From the referee", sheet.notices),
            Section("Places" if issue.places else theme.Cities, owners),
            standings(issue, theme),
        ],
    )


class Told(TypedDict):
    """An event with its secrets, as its witness heard it."""

    witness: str | None
    kind: str
    text: str
    at: str | None


class TurnTold(TypedDict):
    turn: int
    edits: list[JsonValue]
    orders: dict[str, list[str]]
    events: list[Told]
    dropped: NotRequired[list[str]]
    """Orders given for a later turn, which a rewind to this one dropped."""


def story(
    events: Iterable[Event],
    world: World,
    theme: Theme,
    *,
    in_full: bool,
    rules: Rules | None = None,
) -> list[Told]:
    """Tell each event, or unless `in_full` only each notable deed, once and by its doer."""
    chosen = list(events) if in_full else list(with_one_death_each([*filter(_notable, events)]))
    off = switched_off(world.map, rules)
    return [
        Told(
            witness=event.witness,
            kind=event.kind,
            text=in_words(event, world.place_at, theme, off),
            at=str(event.facts["at"]) if "at" in event.facts else None,
        )
        for event in chosen
    ]


def told(event: Told) -> str:
    return f"{event['witness']}: {event['text']}" if event["witness"] else event["text"]


def _notable(event: Event) -> bool:
    others_casualty = event.kind == "casualty" and event.facts["kingdom"] != event.witness
    return wordings()[event.kind].chronicled and not others_casualty
