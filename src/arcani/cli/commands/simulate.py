"""`arcani simulate`: many seeded games between bots."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import closing, redirect_stdout
from os.path import isdir
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from arcani import limits
from arcani.analysis.lab import workers as lab
from arcani.analysis.lab.trials import GameResult, Trial
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.lab import FirstSeed, Kingdoms, Scenario, Workers, progress_bar, trial_of
from arcani.cli.options import AsJson, print_omissions
from arcani.cli.output import complain, say, say_json
from arcani.errors import Failure, Refused
from arcani.formats.saving import save
from arcani.formats.tables import write_table
from arcani.text.simulation import SHEET_HEADER, Study, study_json, study_rows, study_text
from arcani.text.simulation_plots import plot_format, plot_study

app = Commands()

_DEFAULT = "default"
_TWICE = f"Give it twice to compare. `{_DEFAULT}` is Arcani's own."


@app.command(epilog="Ctrl-C stops, and reports on the games finished so far.")
def simulate(
    games: Annotated[int, typer.Option(min=1, max=limits.GAMES, help="How many games.")] = 100,
    seed: FirstSeed = 1,
    kingdoms: Kingdoms = None,
    scenario: Scenario = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="easy, good (the default), master, random, league/SCRIPT or module:Class. "
            "Repeat it for each seat; the last fills the rest.",
        ),
    ] = None,
    rules: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help=f"House rules. {_TWICE}")
    ] = None,
    chart: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", callback=print_omissions, help=f"An Agent Odds chart. {_TWICE}"
        ),
        READS_TEXT,
    ] = None,
    edition: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N",
            help="An edition. Give it twice to compare. Default: the scenario's, or the newest.",
        ),
    ] = None,
    workers: Workers = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the figures as CSV, xlsx or ods.")
    ] = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save plots as png, svg or pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    if cluster is not None and workers is not None:
        raise Refused("A cluster has its own workers. Give --cluster or --workers, not both.")
    _check_files(csv, plot, as_json)
    variants = _variants(rules or [_DEFAULT], chart or [_DEFAULT], edition or [None])
    with redirect_stdout(sys.stderr):  # where anything that a bot prints belongs
        trials = [_trial(variant, bot or ["good"], scenario, kingdoms) for variant in variants]
        seeds = range(seed, seed + games)
        with closing(lab.simulate(trials, seeds, workers=workers, cluster=cluster)) as playing:
            results, trouble = _collect(playing, games)
    if results:
        study = Study(_labels(variants), results, games)
        if as_json:
            say_json(study_json(study))
        elif csv != "-":
            say(study_text(study))
        _save(study, csv, plot)
        if (as_json or csv == "-") and (faults := len(study.faults)):
            complain(
                f"Turns on which a bot went wrong: {faults:,}. The table and --json list them."
            )
    if trouble:
        raise Failure(f"{trouble} Games finished: {len(results):,} of {games:,}.")


def _check_files(csv: str | None, plot: str | None, as_json: bool) -> None:
    """Refuse a file that cannot be written now, and not after hours of games."""
    if csv == "-" and as_json:
        raise Refused("--json prints only JSON. Give --csv the name of a file.")
    if plot is not None:
        plot_format(plot)
    for file in (csv, plot):
        # Unlike Path.is_dir, this does not raise at a name that is too long.
        if file is not None and (isdir(file or ".") or not isdir(Path(file).parent)):  # noqa: PTH112
            raise Refused(f"Cannot write {file}. Name a file in a folder that exists.")


class _Variant(NamedTuple):
    """One of the sets of rules that are compared."""

    rules: str
    chart: str
    edition: int | None

    @property
    def label(self) -> str:
        parts = [f"edition {self.edition}" if self.edition else _DEFAULT, self.rules, self.chart]
        return " + ".join(part for part in parts if part != _DEFAULT) or _DEFAULT


def _variants(
    rules: Sequence[str], charts: Sequence[str], editions: Sequence[int | None]
) -> list[_Variant]:
    if (count := max(len(rules), len(charts), len(editions))) > 2:
        raise Refused(
            "Two sets of rules can be compared. Give --rules, --chart and --edition at most twice."
        )
    return [_Variant(rules[end], charts[end], editions[end]) for end in (0, -1)][:count]


def _labels(variants: Sequence[_Variant]) -> list[str]:
    labels = [variant.label for variant in variants]
    return labels if len(set(labels)) == len(labels) else [labels[0], f"{labels[1]} again"]


def _trial(variant: _Variant, bots: list[str], scenario: str | None, kingdoms: int | None) -> Trial:
    rules, chart = (None if file == _DEFAULT else file for file in (variant.rules, variant.chart))
    return trial_of(rules, chart, variant.edition, bots, scenario, kingdoms)


def _collect(
    playing: Iterable[Sequence[GameResult]], games: int
) -> tuple[list[Sequence[GameResult]], str]:
    """The games that were finished, and what stopped the rest."""
    results = []
    try:
        with progress_bar() as bar:
            for played in bar.track(playing, games, description="Playing"):
                results.append(played)
    except KeyboardInterrupt:
        return results, "Interrupted."
    except Failure as failure:
        return results, str(failure)
    return results, ""


def _save(study: Study, csv: str | None, plot: str | None) -> None:

    if csv is not None:
        save(csv, write_table(SHEET_HEADER, study_rows(study), csv))
    if plot is not None:
        save(plot, plot_study(study, plot))
