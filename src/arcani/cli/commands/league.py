"""`arcani league`: what breaks a set of house rules."""

from typing import Annotated

import typer

from arcani import limits
from arcani.analysis.lab import exploits
from arcani.analysis.lab.league import SCRIPTS, Field
from arcani.cli.declaring import Commands
from arcani.cli.lab import FirstSeed, Kingdoms, Scenario, Workers, progress_bar, trial_of
from arcani.cli.options import AsJson, ChartFile, EditionOverScenario, RulesFile
from arcani.cli.output import complain, show
from arcani.errors import Failure
from arcani.text.league import LeagueTable, league_json, league_text

app = Commands()

_TRIES = 40
_HEAD_START = 3
"""How many of the league's best the search begins with."""
_NO_SEARCH = "The search for an exploit needs the extra arcani[search]."


@app.command(epilog="It plays about six hundred games, which takes some minutes.")
def league(
    games: Annotated[
        int, typer.Option(min=1, max=limits.GAMES, help="Games for each script.")
    ] = 60,
    tries: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=limits.SEARCH_TRIES,
            help=f"How many mixes of the scripts to try. Default: {_TRIES}.",
        ),
    ] = None,
    seed: FirstSeed = 1,
    kingdoms: Kingdoms = None,
    scenario: Scenario = None,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: EditionOverScenario = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    trial = trial_of(rules, chart, edition, ["good"], scenario, kingdoms)
    if tries is None:
        tries = _TRIES if exploits.can_search() else 0
        if not tries:
            complain(f"{_NO_SEARCH} Only the league's own scripts will play.")
    elif tries and not exploits.can_search():
        raise Failure(f"{_NO_SEARCH} Install it, or give --tries 0.")

    seeds = range(seed, seed + games)
    total = games * (len(SCRIPTS) + bool(tries)) + exploits.games_in_search(tries)
    with progress_bar() as bar:
        task = bar.add_task("Playing", total=total)
        field = Field(trial, workers, lambda: bar.advance(task))
        scripts, exploit = [field.challenge(script, seeds) for script in SCRIPTS], None
        if tries:
            best = [result.bot for result in sorted(scripts, key=lambda result: -result.merit)]
            found = exploits.best_exploit(field, tries, seed, best[:_HEAD_START])
            exploit = field.challenge(found, seeds)
    table = LeagueTable(field, scripts, exploit)
    show(league_json(table), league_text(table), as_json)
