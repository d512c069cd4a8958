"""Making, listing and deleting campaigns."""

import shlex
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.campaign_options import CampaignName, open_campaign, open_campaigns
from arcani.cli.map_options import HexLayout, Impassable, MapFile, Terrain, surveyed
from arcani.cli.options import AsJson, ChartFile, Db, RulesFile, named_database
from arcani.cli.output import say, say_json
from arcani.text.layout import columns, counted, listed

if TYPE_CHECKING:
    from arcani.referee.campaigns.status import Status

app = typer.Typer()

PANEL = "Campaigns"


@app.command(rich_help_panel=PANEL)
def new(
    ctx: typer.Context,
    name: CampaignName,
    scenario: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A scenario file, first-steps, two-kings or twelve-kingdoms."
        ),
    ] = None,
    kingdoms: Annotated[
        int | None, typer.Option(metavar="N", help="Generate a world for 2 to 64. Default: 6.")
    ] = None,
    map_file: MapFile = None,
    terrain: Terrain = None,
    impassable: Impassable = None,
    layout: HexLayout = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Same seed, same game: for practice.")
    ] = None,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="An older one of the rules. Default: the scenario's or the newest."
        ),
    ] = None,
    battles: Annotated[
        str | None,
        typer.Option(metavar="dice|table", help="How they are settled. Default: the scenario's."),
    ] = None,
    letters: Annotated[
        str, typer.Option(metavar="all|signed|off", help="Which letters may be sent.")
    ] = "all",
    open_letters: Annotated[
        bool, typer.Option("--open-letters", help="Show everyone all letters after the end.")
    ] = False,
    tables: Annotated[
        int | None,
        typer.Option(metavar="N", help="Only so many battles a turn go to the table."),
    ] = None,
    raids: Annotated[
        bool, typer.Option("--raids", help="Each kingdom may play one mission a turn as a raid.")
    ] = False,
    theme: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help="Its words and names: rome, black-powder or a file."
        ),
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Start a campaign from a scenario, in a generated world, or on a map of your own."""
    from arcani.formats.rulebook.intrigue_rules import rules_for, with_raids
    from arcani.formats.scenario import load_scenario
    from arcani.formats.toml import read_toml
    from arcani.text.dispatch import goal_in_words
    from arcani.text.survey import founding_notes, notes_in_words, survey_in_brief

    source = None if scenario is None else load_scenario(scenario)
    in_force = rules_for(read_toml(source) if source else None, rules, chart, edition)
    survey = surveyed(map_file, terrain, impassable, layout)
    land, places = (survey.map, survey.places) if survey else (None, ())
    campaign = open_campaigns(ctx, create=True).new(
        name,
        source,
        kingdoms=kingdoms,
        land=land,
        places=places,
        rules=with_raids(in_force) if raids else in_force,
        seed=seed,
        battles=battles,
        letters=letters,
        open_letters=open_letters,
        tables=tables,
        theme=theme,
    )
    status = campaign.status()
    notes = founding_notes(survey, campaign.world()) if survey else []
    if as_json:
        say_json(asdict(status) | ({"notes": notes} if survey else {}))
        return
    if survey:
        say(f"{survey_in_brief(survey)}\n{notes_in_words(notes)}".rstrip() + "\n")
    kind = "practice campaign" if status.practice else "campaign"
    say(f"Started the {kind} {status.name}: {status.title}. Turn 1 is open.")
    say(f"Kingdoms: {', '.join(status.kingdoms)}")
    say(goal_in_words(campaign.world().terms))
    say(f"Commitment to the dice, which each report repeats: {status.commitment}")
    say(f"Next: arcani campaign report {shlex.join([status.name, status.kingdoms[0]])}")


@app.command("list", rich_help_panel=PANEL)
def list_campaigns(ctx: typer.Context, as_json: AsJson = False, db: Db = None) -> None:
    """Every campaign, and what it waits for."""
    statuses = open_campaigns(ctx, create=not named_database(ctx)).statuses()
    if as_json:
        say_json({"campaigns": list(map(asdict, statuses))})
    elif statuses:
        say(columns(map(_row, statuses)))
    else:
        say("No campaigns yet. Try: arcani campaign new rhine --scenario two-kings")


@app.command(rich_help_panel=PANEL)
def delete(
    ctx: typer.Context,
    name: CampaignName,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    db: Db = None,
) -> None:
    """Delete a campaign for good. At a terminal, this asks first."""
    name = open_campaign(ctx, name).name
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Delete {name} and all its turns for good?", abort=True)
    open_campaigns(ctx).delete(name)
    say(f"Deleted {name}.")


def _row(status: "Status") -> list[str]:
    waits = list(status.awaited)
    waits += [counted(status.battles_awaited, "table battle")] if status.battles_awaited else []
    if status.outcome:
        state = f"over, won by {listed(status.outcome.winners) or 'nobody'}"
    else:
        state = f"waits for {listed(waits)}" if waits else "ready to resolve"
    size = counted(len(status.kingdoms), "kingdom") + ", practice" * status.practice
    return [status.name, f"turn {status.turn}", size, state]
