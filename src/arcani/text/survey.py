"""What was understood of a club's map."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from arcani.formats.maps import Survey
from arcani.intrigue.world import World
from arcani.intrigue.worlds.cities import APART
from arcani.text.layout import columns, counted, listed
from arcani.text.rulebook_out import wrapped


def survey_in_words(survey: Survey) -> str:
    land = survey.map
    first, last = land.corners
    holes = (last.column - first.column + 1) * (last.row - first.row + 1) - len(land.terrain)
    extent = f"{counted(len(land.terrain), 'hex', 'hexes')} between {first} and {last}"
    gaps = f", with {counted(holes, 'hole')}" if holes else ""
    terrain = (
        [word, f"{count:,}", "impassable" if word in land.impassable else ""]
        for word, count in Counter(land.terrain.values()).most_common()
    )
    places = columns(([place.at, place.kind, place.name] for place in survey.places), "  ")
    blocks = [
        f"A {survey.format} map of {extent}{gaps}. Its layout is {land.layout}.",
        f"Terrain\n{columns(terrain, '  ')}",
        f"Places\n{places or '  None. A new campaign adds those that it needs.'}",
        notes_in_words(survey.notes),
    ]
    return "\n\n".join(filter(None, blocks))


def survey_in_brief(survey: Survey) -> str:
    size = counted(len(survey.map.terrain), "hex", "hexes")
    barred = listed(sorted(survey.map.impassable)) or "nothing"
    return f"The map has {size} and {counted(len(survey.places), 'place')}. Impassable: {barred}."


def founding_notes(survey: Survey, world: World) -> list[str]:
    """The map's notes, and one more if a city had to be added too near another."""
    drawn = {place.at for place in survey.places}
    cities = [city.at for city in world.cities]
    gaps = [world.map.distance(a, b) for a in cities if a not in drawn for b in cities if a != b]
    if not gaps or min(gaps) > APART:
        return list(survey.notes)
    return [
        *survey.notes,
        f"No room was found for {len(cities)} cities more than {APART} hexes apart, so they stand "
        f"closer together: as little as {counted(min(gaps), 'hex', 'hexes')} apart.",
    ]


def notes_in_words(notes: Sequence[str]) -> str:
    items = ["- " + wrapped(note, "  ").lstrip() for note in notes]
    return "\n".join(["Notes on the map", *items]) if items else ""


def survey_json(survey: Survey) -> dict[str, Any]:
    return {
        "format": survey.format,
        "layout": survey.map.layout.value,
        "terrain": {str(at): word for at, word in survey.map.terrain.items()},
        "impassable": sorted(survey.map.impassable),
        "places": [
            {"name": place.name, "kind": place.kind.value, "at": str(place.at)}
            for place in survey.places
        ],
        "notes": list(survey.notes),
    }
