"""What everyone may read: each turn's gazette, and every turn's deeds once the game is over."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NotRequired

from pydantic import JsonValue
from typing_extensions import TypedDict

from arcani.declared import Keys
from arcani.intrigue.events import Event
from arcani.intrigue.theme import Theme
from arcani.intrigue.world import Place, World
from arcani.text.dispatch import standings
from arcani.text.document import Document, LeadSection, Section
from arcani.text.events import in_words, wordings
from arcani.text.news import Story
from arcani.text.report import Contest, News
from arcani.text.retelling import with_one_death_each


@dataclass(frozen=True, kw_only=True)
class Gazette(Contest):
    """The public news as a turn opened: cities, standings, successions and battles (I8)."""

    title: str
    turn: int
    events: list[News]
    cities: tuple[Annotated[Place, Keys("City", kind=None)], ...]


def gazette_of(world: World, public_news: Iterable[Event]) -> Gazette:
    return Gazette(
        title=world.title,
        turn=world.turn,
        events=[News.of(event, {}) for event in public_news],
        cities=world.cities,
        standings=world.standings,
        victory=world.terms,
        outcome=world.outcome,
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
    cities = [f"{city.name} ({city.at}): {city.owner or 'neutral'}" for city in issue.cities]
    return Document(
        f"{issue.title}: the gazette, turn {issue.turn}",
        [
            LeadSection(sheet.headline, [story.text for story in sheet.stories]),
            Section("From the referee", sheet.notices),
            Section(theme.Cities, cities),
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


def story(events: Iterable[Event], world: World, theme: Theme, *, in_full: bool) -> list[Told]:
    """Tell each event, or unless `in_full` only each notable deed, once and by its doer."""
    chosen = list(events) if in_full else list(with_one_death_each([*filter(_notable, events)]))
    return [
        Told(
            witness=event.witness,
            kind=event.kind,
            text=in_words(event, world.place_at, theme),
            at=str(event.facts["at"]) if "at" in event.facts else None,
        )
        for event in chosen
    ]


def told(event: Told) -> str:
    return f"{event['witness']}: {event['text']}" if event["witness"] else event["text"]


def _notable(event: Event) -> bool:
    others_casualty = event.kind == "casualty" and event.facts["kingdom"] != event.witness
    return wordings()[event.kind].chronicled and not others_casualty
