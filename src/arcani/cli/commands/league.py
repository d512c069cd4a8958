"""`arcani league`: what breaks a set of house rules."""

from typing import Annotated

import typer

from arcani import limits
from arcani.cli.lab import progress_bar, trial_of
from arcani.cli.options import AsJson, ChartFile, RulesFile, group
from arcani.cli.output import complain, say, say_json
from arcani.errors import Failure

app = group("Find what breaks your house rules: one-idea scripts play against good bots.")

_TRIES = 40
_HEAD_START = 3
"""How many of the league's best the search begins with."""
_NO_SEARCH = "The search for an exploit needs the extra arcani[search]."


@app.command()
def league(
    games: Annotated[int, typer.Option(min=1, max=limits.GAMES, help="For each script.")] = 60,
    tries: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=limits.SEARCH_TRIES,
            help=f"Mixes of the scripts' habits to search for a better exploit. Default: {_TRIES}.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The first game's. Each next adds 1.")] = 1,
    kingdoms: Annotated[
        int | None, typer.Option(help="A new world each game, for this many. Default: 6.")
    ] = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="FILE", help="Play this scenario every game.")
    ] = None,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Annotated[
        int | None, typer.Option(metavar="N", help="By default the scenario's, or the newest.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=limits.WORKERS, help="Processes. Default: one for each core."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find what breaks your house rules: one-idea scripts play against good bots.

    It plays about a thousand games, which takes some minutes.
    """
    from arcani.analysis.lab import exploits
    from arcani.analysis.lab.league import SCRIPTS, Field
    from arcani.text.league import LeagueTable, league_json, league_text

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
    if as_json:
        say_json(league_json(table))
    else:
        say(league_text(table))
