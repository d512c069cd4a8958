"""The referee's desk: the whole truth, and the powers that change it."""

import sys
from typing import Annotated

import typer

from arcani.cli.commands.campaign.shared import (
    OpenCampaign,
    PastTurn,
)
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson, ChartFile, RulesFile, Yes, confirm
from arcani.cli.output import complain, say, say_json, show
from arcani.declared import to_json
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import has_own_chart, house_rules_of
from arcani.formats.saving import save
from arcani.formats.scenario import write_scenario
from arcani.formats.scenario.directory import NOBODY
from arcani.formats.scenario.state import State
from arcani.names import fold, quote
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.record.log import lines_to_show
from arcani.referee.campaigns.season.papers import read_chronicle
from arcani.referee.campaigns.table_battles import ShownBattle, battles_in_words
from arcani.text.desk import log_in_words, state_in_words
from arcani.text.document import as_html, as_text
from arcani.text.layout import listed

app = Commands()

_NO_CHART = (
    "A scenario cannot hold this campaign's own Agent Odds chart. "
    "To keep it, give --chart FILE again to `campaign new`."
)


@app.command()
def state(
    campaign: OpenCampaign,
    turn: PastTurn = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the world and rules as a scenario.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the world, with every secret."""
    world = campaign.world(turn)
    rules = campaign.rules(world.turn)
    if scenario is None:
        show(to_json(world, State), state_in_words(world, rules), as_json)
        return
    text = write_scenario(world, rules.edition, house_rules_of(rules), spies=rules.spies)
    if has_own_chart(rules):
        complain(_NO_CHART)
        text = f"# {_NO_CHART}\n{text}"
    save(scenario, text.encode(), private=True)
    if scenario != "-":
        show({"saved": scenario}, f"Saved {scenario}.", as_json)


@app.command()
def log(campaign: OpenCampaign, as_json: AsJson = False) -> None:
    """Show every edit, order and event, with every secret."""
    turns = campaign.log()
    if as_json:
        say_json({"turns": turns})
        return
    world = campaign.world()
    for turn in turns:
        turn["orders"] = {k: lines_to_show(k, lines, world) for k, lines in turn["orders"].items()}
    say(log_in_words(turns))


@app.command()
def battle(
    campaign: OpenCampaign,
    at: Annotated[str | None, typer.Argument(metavar="[HEX]", help="With none, list them.")] = None,
    winner: Annotated[str | None, typer.Option(metavar="KINGDOM", help="Who won.")] = None,
    casualty: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=HEALTH", help="light, serious, critical or dead. Repeatable."),
    ] = None,
    figure: Annotated[
        list[str] | None,
        typer.Option(metavar="ROSTER/NAME=FATE", help="light, heavy, dead or absent. Repeatable."),
    ] = None,
    dice: Annotated[bool, typer.Option("--dice", help="Settle the battle by dice.")] = False,
    table: Annotated[
        bool, typer.Option("--table", help="Put the battle back on the table.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the pending battles, or enter a table battle's result."""
    if at is not None or winner or casualty or figure or dice or table:
        if (
            at is None
            or dice + table + (winner is not None) != 1
            or (table and (casualty or figure))
        ):
            raise Refused(
                "Give the battle's hex, and then either --winner KINGDOM, --dice or --table."
            )
        if table:
            campaign.reopen_battle(at)
        else:
            rosters = [name for own in campaign.club.night().rosters.values() for name in own]
            hurt = dict(map(_casualty, casualty or ()))
            campaign.settle_battle(at, winner, hurt, figures=_fates(figure or [], rosters))
    battles = campaign.battles()
    show({"battles": to_json(battles, list[ShownBattle])}, battles_in_words(battles), as_json)


def _casualty(text: str) -> tuple[str, str]:
    name, equals, health = text.rpartition("=")
    if not equals:
        raise Refused(f"{quote(text)} is no casualty. Write it like Huns/Edeco=serious.")
    return name.strip(), health


def _fates(texts: list[str], rosters: list[str]) -> dict[str, dict[str, str]]:
    fates: dict[str, dict[str, str]] = {}
    for text in texts:
        whole, _, fate = text.rpartition("=")
        # Either name may hold a slash, so prefer the cut that gives a known roster.
        cuts = [(whole[:n], whole[n + 1 :]) for n, letter in enumerate(whole) if letter == "/"]
        if not cuts:
            raise Refused(f"{quote(text)} is no figure's fate. Write it like rifles/Grubb=heavy.")
        roster, name = max(cuts, key=lambda cut: fold(cut[0]) in map(fold, rosters))
        fates.setdefault(roster, {})[name] = fate
    return fates


@app.command()
def amend(
    campaign: OpenCampaign,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Annotated[
        int | None,
        typer.Option(metavar="N", help="Move to that edition. The club's own numbers stay."),
    ] = None,
) -> None:
    """Change the rules from the next turn on. Everyone is told."""
    if rules is None and chart is None and edition is None:
        raise Refused("Give the amendment as --rules FILE, --chart FILE or --edition N.")
    changes = campaign.amend(rules, chart, edition=edition)
    say(f"From the next turn on: {', '.join(changes)}. Everyone is told.")


@app.command()
def rewind(
    campaign: OpenCampaign,
    to: Annotated[int, typer.Option(metavar="TURN", help="The turn to open again.")],
    yes: Yes = False,
) -> None:
    """Open an earlier turn again, and drop the open turn's orders. Everyone is told."""
    turn = campaign.status().turn
    if late := listed(k for k, joined in campaign.latecomers().items() if joined > to > 0):
        warning = f"This removes {late}, who joined after turn {to}, with link and notes."
        if not confirm(f"{warning} Rewind?", yes):
            say(warning)
    campaign.rewind(to, turn=turn)
    say(f"Any orders given for turn {turn} are dropped. `campaign log` still shows them.")
    say(f"Turn {to} is open again, with the orders that were given for it. Everyone is told.")


@app.command()
def end(
    campaign: OpenCampaign,
    winner: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KINGDOM", help="Who wins. Repeatable. Default: most cities, if they count."
        ),
    ] = None,
    no_winner: Annotated[bool, typer.Option("--no-winner", help="Nobody wins.")] = False,
    as_json: AsJson = False,
) -> None:
    """End the game for good, and reveal the dice's secret."""
    if winner and no_winner:
        raise Refused("Give --winner or --no-winner, not both.")
    if not (winner or no_winner) and sys.stdin.isatty():
        winner = _ask_who_won(campaign)
    outcome = campaign.end([] if no_winner else winner)
    if as_json:
        say_json(outcome)
    else:
        say(f"The game is over, won by {listed(outcome.winners) or 'nobody'}.")
        say("Send each player a last report, the chronicle and the export.")


def _ask_who_won(campaign: Campaign) -> list[str] | None:
    """Ask for the winner of a game that has no rule to pick one."""
    status = campaign.status()
    if status.outcome or campaign.is_scored():
        return None
    standing = [name for name in status.kingdoms if name not in status.out]
    named = typer.prompt(f"Who won: {listed([*standing, NOBODY], 'or')}?", default=NOBODY)
    return [] if fold(named) == NOBODY else [named]


@app.command()
def chronicle(
    db: Db,
    campaign: OpenCampaign,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the story as a web page.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Tell a finished game's story, and who really killed whom."""
    if html is not None:
        save(html, as_html(read_chronicle(db.open(), campaign.name)).encode())
    if as_json:
        say_json({"title": campaign.status().title, "turns": campaign.chronicle()})
    elif html is None:
        say(as_text(read_chronicle(db.open(), campaign.name)))
    elif html != "-":
        say(f"Wrote {html}.")
