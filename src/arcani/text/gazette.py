"""What everyone may read: each turn's gazette, and the chronicle once the game is over."""

from collections.abc import Iterable, Mapping
from typing import Any

from arcani.intrigue.events import Event
from arcani.intrigue.world import World
from arcani.text.dispatch import standings
from arcani.text.events import event_json, in_words, wordings
from arcani.text.layout import section
from arcani.text.report import contest_json


def gazette_json(world: World, public_news: Iterable[Event]) -> dict[str, Any]:
    """I8. Cities, standings, successions and battles, as that turn opened."""
    return {
        "title": world.title,
        "turn": world.turn,
        "events": [event_json(event, {}) for event in public_news],
        "cities": [{"name": c.name, "at": str(c.at), "owner": c.owner} for c in world.cities],
        **contest_json(world.standings, world.terms, world.outcome),
    }


def gazette(issue: Mapping[str, Any]) -> str:
    events = [event["text"] for event in issue["events"]] or ["All is quiet, or seems so."]
    cities = (f"{c['name']} ({c['at']}): {c['owner'] or 'neutral'}" for c in issue["cities"])
    blocks = [
        f"{issue['title']}: the gazette, turn {issue['turn']}",
        section("News", events),
        section("Cities", cities),
        standings(issue),
    ]
    return "\n\n".join(filter(None, blocks))


def story_json(events: Iterable[Event], world: World, *, in_full: bool) -> list[dict[str, Any]]:
    """Events with their secrets. Unless `in_full`, each notable deed is told once, by its doer."""
    return [
        {"witness": event.witness, "kind": event.kind, "text": in_words(event, world.place_at)}
        | {"at": event.facts.get("at")}
        for event in events
        if in_full or _notable(event)
    ]


def told(event: Mapping[str, Any]) -> str:
    return f"{event['witness']}: {event['text']}" if event["witness"] else str(event["text"])


def chronicle(story: Mapping[str, Any]) -> str:
    turns = (section(f"Turn {turn['turn']}", map(told, turn["events"])) for turn in story["turns"])
    return "\n\n".join([f"{story['title']}: the chronicle", *filter(None, turns)])


def _notable(event: Event) -> bool:
    others_casualty = event.kind == "casualty" and event.facts["kingdom"] != event.witness
    return wordings()[event.kind].chronicled and not others_casualty
