"""Making, listing and deleting campaigns."""

import shlex
from dataclasses import asdict
from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import (
    CampaignName,
    OpenCampaign,
)
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.map_options import OwnMap
from arcani.cli.options import AsJson, ChartFile, EditionOverScenario, RulesFile, Seed, Yes, confirm
from arcani.cli.output import say, say_json
from arcani.formats.rulebook.intrigue_rules import rules_for, with_raids
from arcani.formats.scenario import load_scenario
from arcani.formats.toml import read_toml
from arcani.names import names_in
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.status import Status
from arcani.text.desk import outcome_in_brief
from arcani.text.dispatch import goal_in_words
from arcani.text.layout import columns, counted, listed
from arcani.text.survey import founding_notes, notes_in_words, survey_in_brief

app = Commands()


@app.command()
def new(
    db: Db,
    name: CampaignName,
    survey: OwnMap,
    scenario: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A scenario file, first-steps, two-kings, twelve-kingdoms or winter-spa.",
        ),
    ] = None,
    kingdoms: Annotated[
        int | None, typer.Option(metavar="N", help="How many kingdoms, from 2 to 64. Default: 6.")
    ] = None,
    spies: Annotated[
        bool, typer.Option("--spies", help="Spies only: you run the war, and Arcani the secrets.")
    ] = False,
    realms: Annotated[
        str, typer.Option(metavar="A,B", help="What to call the generated kingdoms.")
    ] = "",
    place_names: Annotated[
        str,
        typer.Option("--places", metavar="A,B", help="With --spies: places, the kingdoms' first."),
    ] = "",
    seed: Seed = None,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: EditionOverScenario = None,
    battles: Annotated[
        str | None,
        typer.Option(
            metavar="dice|table", help="How battles are settled. Default: the scenario's."
        ),
    ] = None,
    letters: Annotated[
        str, typer.Option(metavar="all|signed|off", help="Which letters may be sent.")
    ] = "all",
    open_letters: Annotated[
        bool, typer.Option("--open-letters", help="Show everyone all letters after the end.")
    ] = False,
    tables: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most table battles in a turn."),
    ] = None,
    raids: Annotated[
        bool, typer.Option("--raids", help="Allow missions to be played as raids.")
    ] = False,
    theme: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help="The words and names: rome, black-powder or a file."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Start a campaign. Its world is generated, or comes from a scenario or your own map."""
    source = None if scenario is None else load_scenario(scenario)
    in_force = rules_for(read_toml(source) if source else None, rules, chart, edition, spies)
    land, places = (survey.map, survey.places) if survey else (None, ())
    campaign = Campaigns(db.open(create=True)).new(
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
        realms=names_in(realms),
        place_names=names_in(place_names),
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
    world = campaign.world()
    heading = world.theme.Kingdoms if in_force.spies else "Kingdoms"
    say(f"{heading}: {', '.join(status.kingdoms)}")
    say(goal_in_words(world.terms, world.theme))
    say(f"Commitment to the dice, which each player's first report repeats: {status.commitment}")
    say(f"Next: arcani campaign report {shlex.join([status.name, status.kingdoms[0]])}")


@app.command("list")
def list_campaigns(db: Db, as_json: AsJson = False) -> None:
    """List the campaigns, and what each waits for."""
    statuses = Campaigns(db.open(create=not db.named)).statuses()
    if as_json:
        say_json({"campaigns": list(map(asdict, statuses))})
    elif statuses:
        say(columns(map(_row, statuses)))
    else:
        say("No campaigns yet. Try: arcani campaign new rhine")


@app.command()
def delete(db: Db, campaign: OpenCampaign, yes: Yes = False) -> None:
    """Delete a campaign for good. At a terminal, this asks first."""
    confirm(f"Delete {campaign.name} and all its turns for good?", yes)
    Campaigns(db.open()).delete(campaign.name)
    say(f"Deleted {campaign.name}.")


def _row(status: Status) -> list[str]:
    waits = list(status.awaited)
    waits += [counted(status.battles_awaited, "table battle")] if status.battles_awaited else []
    waits = waits or (["the referee"] if status.waits_for_referee else [])
    if status.outcome:
        state = f"over, {outcome_in_brief(status.outcome)}"
    else:
        state = f"waits for {listed(waits)}" if waits else "ready to resolve"
    size = counted(len(status.kingdoms), *status.kingdom_words)
    size += ", practice" if status.practice else ""
    return [status.name, f"turn {status.turn}", size, state]
