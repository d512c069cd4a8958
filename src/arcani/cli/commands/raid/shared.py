"""The arguments and options that the raid commands share."""

from typing import Annotated

import typer

from arcani.cli.database import Db
from arcani.cli.declaring import OptionGroup
from arcani.referee.raids.founding import Raids
from arcani.referee.raids.game import RaidGame

RaidName = Annotated[str, typer.Argument(metavar="NAME", help="The raid.")]
SiteOption = Annotated[
    str, typer.Option("--site", metavar="NAME|FILE", help="A bundled site, or a site file.")
]
RosterOption = Annotated[
    str, typer.Option("--roster", metavar="ROSTER", help="The raiders' roster.")
]
Guards = Annotated[int, typer.Option(min=0, metavar="N", help="Man this many reserve posts.")]
Wary = Annotated[bool, typer.Option("--wary", help="The sentries start wary.")]


def _open_raid(db: Db, name: RaidName) -> RaidGame:
    return Raids(db.open()).open(name)


OpenRaid = Annotated[RaidGame, OptionGroup(_open_raid)]
