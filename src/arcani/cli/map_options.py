"""The options with which a referee explains a map."""

from typing import TYPE_CHECKING, Annotated

import typer

from arcani.errors import Refused

if TYPE_CHECKING:
    from arcani.formats.maps import Survey

MapFile = Annotated[
    str | None,
    typer.Option(
        "--map", metavar="FILE", help="Play on a Worldographer, Text Mapper or Tiled map."
    ),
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
HexLayout = Annotated[
    str | None,
    typer.Option(
        "--layout",
        metavar="LAYOUT",
        help="How the map's hexes lie, whatever its file says: even-q, odd-q, even-r or odd-r.",
    ),
]


def surveyed(
    file: str | None, terrain: list[str] | None, impassable: list[str] | None, layout: str | None
) -> "Survey | None":
    if file is None:
        if terrain or impassable or layout:
            raise Refused(
                "--terrain, --impassable and --layout explain a map. Give it with --map FILE."
            )
        return None
    from arcani.formats.maps import read_map

    return read_map(file, terrain=terrain or (), impassable=impassable, layout=layout)
