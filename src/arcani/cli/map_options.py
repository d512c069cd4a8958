"""The options with which a referee explains a map."""

from typing import Annotated

import typer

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
