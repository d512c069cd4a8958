"""The options with which a referee explains a map."""

from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.output import say
from arcani.errors import Refused

if TYPE_CHECKING:
    from arcani.formats.maps import Survey

MapFile = Annotated[
    str | None, typer.Option("--map", metavar="FILE", help="Play on a Text Mapper or Tiled map.")
]
Terrain = Annotated[
    list[str] | None,
    typer.Option(
        "--terrain",
        metavar="WORD=MEANING",
        help="What a word or tile on the map means: lava=mountain, 12=sea, keep=town, "
        "shrine=none. Repeat it, or use commas.",
    ),
]
Impassable = Annotated[
    list[str] | None,
    typer.Option(
        "--impassable",
        metavar="TERRAIN,...",
        help="All the terrain that legions cannot enter, or none. Default: sea,lake.",
    ),
]


def surveyed(
    file: str | None, terrain: list[str] | None, impassable: list[str] | None
) -> "Survey | None":
    if file is None:
        if terrain or impassable:
            raise Refused("--terrain and --impassable explain a map. Give it with --map FILE.")
        return None
    from arcani.formats.maps import read_map

    return read_map(file, terrain=terrain or (), impassable=impassable)


def say_survey(survey: "Survey") -> None:
    from arcani.text.survey import survey_in_brief

    say(survey_in_brief(survey) + "\n")
