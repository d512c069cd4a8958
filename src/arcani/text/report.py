"""A kingdom's report as JSON. It is made from a view, and the dispatch is made from it."""

from collections.abc import Iterable
from typing import Any

from arcani.intrigue.knowledge import SeenLegion, SeenPlace, Sighting
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, Legion, Outcome, Standing, Victory
from arcani.text.events import event_json


def report_json(view: View) -> dict[str, Any]:
    return {
        "title": view.title,
        "turn": view.turn,
        "kingdom": view.kingdom,
        "gold": view.gold,
        "income": view.income,
        "capital": view.capital,
        "events": [event_json(event, view.place_at) for event in view.news],
        "characters": [
            *map(_character, view.characters.values()),
            *map(_character, view.sighted.values()),
        ],
        "dead": list(map(_character, view.dead)),
        "legions": [*map(_legion, view.legions.values()), *map(_legion, view.sighted_legions)],
        "places": list(map(_place, view.places.values())),
        "last_seen": {
            "characters": [_character(seen) | {"seen": seen.turn} for seen in view.last_seen],
            "legions": [_legion(seen) | {"seen": seen.turn} for seen in view.last_seen_legions],
        },
        "escorts": [
            {"agent": escort.agent.name, "wards": list(map(str, escort.wards))}
            for escort in view.escorts
        ],
        "battles": [
            {"at": str(battle.at), "sides": list(battle.sides), "on_table": view.table_battles}
            for battle in view.battles
        ],
        **contest_json(view.standings, view.terms, view.outcome),
    }


def contest_json(
    standings: Iterable[Standing], victory: Victory | None, outcome: Outcome | None
) -> dict[str, Any]:
    """Who leads, what it takes to win, and who has won: all of it public."""
    return {
        "standings": [
            {"kingdom": row.kingdom, "cities": row.cities, "held": row.held, "out": row.out}
            for row in standings
        ],
        "victory": victory
        and {
            "cities": victory.cities,
            "held": victory.held,
            "first_turn": victory.first_turn,
            "last_turn": victory.last_turn,
        },
        "outcome": outcome and {"winners": list(outcome.winners), "by": outcome.by},
    }


def _character(one: Character | Sighting) -> dict[str, Any]:
    return {
        "name": one.id.name,
        "kingdom": one.id.kingdom,
        "rank": one.rank.value,
        **({"level": one.level} if isinstance(one, Character) and one.level else {}),
        "base": one.base,
        "at": str(one.at),
        "health": one.health.value,
    }


def _legion(legion: Legion | SeenLegion) -> dict[str, Any]:
    return {"name": legion.id.name, "kingdom": legion.id.kingdom, "at": str(legion.at)}


def _place(place: SeenPlace) -> dict[str, Any]:
    return {
        "name": place.name,
        "kind": place.kind.value,
        "at": str(place.at),
        "owner": place.owner,
        "capital": place.capital,
        "seen": place.turn,
    }
