"""What was understood of a club's map."""

from collections import Counter
from typing import Any

from arcani.formats.maps import Survey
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
        _notes(survey),
    ]
    return "\n\n".join(filter(None, blocks))


def survey_in_brief(survey: Survey) -> str:
    size = counted(len(survey.map.terrain), "hex", "hexes")
    barred = listed(sorted(survey.map.impassable)) or "nothing"
    line = f"The map has {size} and {counted(len(survey.places), 'place')}. Impassable: {barred}."
    return "\n".join(filter(None, [line, _notes(survey)]))


def _notes(survey: Survey) -> str:
    notes = ["- " + wrapped(note, "  ").lstrip() for note in survey.notes]
    return "\n".join(["Notes on the map", *notes]) if notes else ""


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
