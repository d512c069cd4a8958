"""Club night: tables, pairings, briefings and rosters."""

from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import (
    KingdomName,
    OpenCampaign,
)
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson
from arcani.cli.output import show
from arcani.declared import to_json
from arcani.errors import Refused
from arcani.names import fold, quote
from arcani.referee.campaigns.club.night import Night
from arcani.referee.campaigns.club.pairings import Candidate
from arcani.text.briefing import briefings_in_words
from arcani.text.layout import columns, counted, listed

app = Commands()


@app.command()
def tables(
    campaign: OpenCampaign,
    count: Annotated[
        str | None, typer.Argument(metavar="[N|all]", help="How many battles a turn get a table.")
    ] = None,
    pair: Annotated[
        list[str] | None,
        typer.Option(metavar="HEX", help="Choose this turn's table battles. Repeatable."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show or change which battles go to the table. Dice settle the rest."""
    club = campaign.club
    if count is not None and pair:
        raise Refused("Give either a number of tables, or --pair.")
    if count is not None:
        club.set_tables(_count(count))
    if pair:
        club.pair(pair)
    night, battles = club.night(), club.candidates()
    shown = {"tables": night.tables, "battles": list(map(to_json, battles))}
    show(shown, _in_words(night, battles), as_json)


@app.command()
def briefing(campaign: OpenCampaign, kingdom: KingdomName, as_json: AsJson = False) -> None:
    """Print a kingdom's briefings for its table battles."""
    briefings = campaign.club.briefings(kingdom)
    words = briefings_in_words(briefings) or "No battle to fight on the table this turn."
    show({"briefings": list(map(to_json, briefings))}, words, as_json)


@app.command()
def tie(
    campaign: OpenCampaign,
    who: Annotated[
        str | None, typer.Argument(metavar="[KINGDOM[/LEGION]]", help="With none, list them.")
    ] = None,
    roster: Annotated[str | None, typer.Argument(metavar="[ROSTER]")] = None,
    none: Annotated[bool, typer.Option("--none", help="Take the kingdom's rosters away.")] = False,
    as_json: AsJson = False,
) -> None:
    """Tie a roster to a kingdom or legion, whose battles then pay it."""
    club = campaign.club
    kingdom, _, legion = (who or "").partition("/")
    if (who or none) and (not who or none == bool(roster) or (none and legion)):
        raise Refused("Give KINGDOM ROSTER, KINGDOM/LEGION ROSTER, or KINGDOM --none.")
    if who and roster:
        club.tie(kingdom, roster, legion or None)
    elif who:
        club.give_rosters(kingdom, [])
    rosters = club.night().rosters
    legions = {kingdom: club.legions(kingdom) for kingdom in rosters}
    rows = [
        [kingdom, listed(own) or "no roster", "; ".join(map(": ".join, legions[kingdom].items()))]
        for kingdom, own in rosters.items()
    ]
    tied = [{"kingdom": k, "rosters": own, "legions": legions[k]} for k, own in rosters.items()]
    show({"kingdoms": tied}, columns(rows), as_json)


def _count(text: str) -> int | None:
    if fold(text) == "all":
        return None
    try:
        return int(text)
    except ValueError:
        raise Refused(f"{quote(text)} is no number of tables. Give a number, or all.") from None


def _in_words(night: Night, battles: list[Candidate]) -> str:
    if not night.table_battles:
        return "Dice settle every battle. To change that, give a number of tables, or all."
    heading = "Every battle" if night.tables is None else f"Up to {counted(night.tables, 'battle')}"
    rows = [
        [one.at, " against ".join(one.sides), one.stakes, "table" if one.on_table else "dice"]
        for one in battles
    ]
    turn = columns(rows) or f"Turn {night.turn} has none."
    return f"{heading} between people can go to the table each turn.\n{turn}"
