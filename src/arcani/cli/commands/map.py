"""`arcani map`: a club's own map."""

from pathlib import PurePath
from typing import Annotated

import typer

from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.map_options import HexLayout, Impassable, Terrain
from arcani.cli.options import AsJson
from arcani.cli.output import say, say_json
from arcani.drawing.maps import draw_map
from arcani.formats.maps import read_map
from arcani.formats.saving import save
from arcani.text.survey import survey_in_words, survey_json

app = Commands()


@app.callback()
def _keep_show_a_subcommand() -> None:
    """Without a callback, Typer would make the only command the whole group."""


@app.command()
def show(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A .wxx, Text Mapper or Tiled file."), READS_TEXT
    ],
    terrain: Terrain = None,
    impassable: Impassable = None,
    layout: HexLayout = None,
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Draw the map too.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what Arcani understands of a map, and what it leaves out."""
    survey = read_map(file, terrain=terrain or (), impassable=impassable, layout=layout)
    if svg:
        title = "" if file == "-" else PurePath(file).stem
        save(svg, draw_map(survey.map, survey.places, title).encode(errors="replace"))
    if svg == "-":
        return
    if as_json:
        say_json(survey_json(survey))
    else:
        say(survey_in_words(survey))
        if survey.notes:
            say("\nTo say what a word or a tile means, add --terrain WORD=MEANING.")
