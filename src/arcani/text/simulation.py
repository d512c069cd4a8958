"""A simulation's findings as tables to read, as JSON and as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from arcani.analysis.lab.estimates import Estimate
from arcani.analysis.lab.findings import SHARES, Figure, findings
from arcani.analysis.lab.trials import GameResult
from arcani.text.layout import columns, counted, listed

SHEET_HEADER = ("rules", "topic", "bot", "subject", "measure", "value", "low", "high")

_FAULTS_SHOWN = 10
_LONGEST_FAULT = 300
_YIELDS = {"uses": "uses a game", "worked": "worked", "stopped": "stopped", "fees": "fee"}
_ENDINGS = {
    "cities": "won by cities",
    "survival": "won by the last standing",
    "score": "scored at the last turn",
}
_PLAY = {
    "battles": "battles a turn",
    "at agents": "attacks aimed at agents",
    "half-time leader": "won by the leader at half-time",
}


class BotFault(NamedTuple):
    rules: str
    seed: int
    turn: int
    kingdom: str
    bot: str
    message: str


@dataclass(frozen=True)
class Study:
    """The games that were finished, of so many `asked` for, under the rules with these `labels`."""

    labels: Sequence[str]
    results: Sequence[Sequence[GameResult]]
    asked: int

    @cached_property
    def figures(self) -> list[Figure]:
        return findings(self.results)

    @property
    def seats(self) -> Counter[str]:
        return Counter(self.results[0][0].seats.values())

    def on(self, *topics: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.topic in topics]

    @cached_property
    def faults(self) -> list[BotFault]:
        return [
            BotFault(label, game.seed, turn, kingdom, game.seats[kingdom], message[:_LONGEST_FAULT])
            for games in self.results
            for label, game in zip(self.labels, games, strict=True)
            for turn, kingdom, message in game.faults
        ]


def study_text(study: Study) -> str:
    kingdoms = study.seats.total()
    bots = [(_bot(study, figure.bot), figure) for figure in study.on("bot")]
    parts = [
        _heading(study),
        _table(study, "Wins by bot", bots) if len(bots) > 1 else "",
        _table(
            study,
            f"Wins by seat (fair: {1 / kingdoms:.1%})",
            [(figure.subject, figure) for figure in study.on("seat")],
        ),
        _table(
            study,
            "Length",
            [
                (_ENDINGS.get(f.subject, f"{f.subject} turns"), f)
                for f in study.on("length", "ending")
            ],
        ),
        _table(study, "Play", [(_PLAY[figure.subject], figure) for figure in study.on("play")]),
        *(_orders(study, bot) for bot in sorted(study.seats)),
        _faults(study),
    ]
    return "\n\n".join(filter(None, parts))


def _heading(study: Study) -> str:
    first, last = study.results[0][0].seed, study.results[-1][0].seed
    seeds = f"seed {first}" if first == last else f"seeds {first} to {last}"
    games = counted(len(study.results), "game")
    lines = [f"{games} of {study.seats.total()} kingdoms, {seeds}. Rules: {listed(study.labels)}."]
    if len(study.results) < study.asked:
        lines.append(f"Stopped early: {study.asked:,} were asked for.")
    lines.append("In brackets are 95% confidence intervals.")
    if len(study.labels) > 1:
        lines.append("A * marks a change whose interval leaves out 0. One in 20 does so by luck.")
    return "\n".join(lines)


def _bot(study: Study, bot: str) -> str:
    seats = study.seats[bot]
    return f"{bot} ({counted(seats, 'seat')}, fair: {seats / study.seats.total():.1%})"


def _table(study: Study, title: str, rows: Sequence[tuple[str, Figure]]) -> str:
    paired = len(study.labels) > 1
    table = [[title, *study.labels, "change"] if paired else [title, ""]]
    for name, figure in rows:
        values = [shown(value, figure.measure) for value in figure.values]
        table.append([f"  {name}", *values, *([_change(figure)] if paired else [])])
    return columns(table)


def _orders(study: Study, bot: str) -> str:
    by_verb: dict[str, dict[str, Figure]] = {}
    for figure in study.on("order"):
        if figure.bot == bot:
            by_verb.setdefault(figure.subject, {})[figure.measure] = figure
    used = {verb: figures for verb, figures in by_verb.items() if any(figures["worked"].values)}
    title = f"Orders of {bot}"
    if not used:
        return f"{title}: none."
    if len(study.labels) > 1:
        text = "\n\n".join(
            _table(
                study, f"{title}: {_YIELDS[measure]}", [(v, f[measure]) for v, f in used.items()]
            )
            for measure in ("uses", "worked")
        )
    else:
        rows = [
            [f"  {verb}", *(shown(figures[measure].values[0], measure) for measure in _YIELDS)]
            for verb, figures in used.items()
        ]
        text = columns([[title, *_YIELDS.values()], *rows])
    notes = []
    if "steal" in used:
        hauls = listed((shown(v, "loot") for v in used["steal"]["loot"].values), "against")
        notes.append(f"  Gold for each steal given: {hauls}.")
    if unused := [verb for verb in by_verb if verb not in used]:
        notes.append(f"  Never given: {', '.join(unused)}.")
    return "\n".join([text, *notes])


def _faults(study: Study) -> str:
    if not (faults := study.faults):
        return ""
    firsts: dict[tuple[str, str], BotFault] = {}
    for fault in faults:
        firsts.setdefault((fault.bot, fault.message), fault)
    lines = [
        f"Faults: {counted(len(faults), 'turn')} on which a bot went wrong. "
        "To see one again, add --seed N --games 1."
    ]
    for rules, seed, turn, kingdom, bot, message in list(firsts.values())[:_FAULTS_SHOWN]:
        under = f", under {rules}" if len(study.labels) > 1 else ""
        where = f"seed {seed}, turn {turn}, {kingdom}{under}"
        lines.append(f"  {bot} ({where}): {' '.join(message.split())}")
    if len(faults) > len(lines) - 1:
        lines.append("  --json lists them all.")
    return "\n".join(lines)


def shown(estimate: Estimate | None, measure: str, sign: str = "") -> str:
    if estimate is None:
        return "-"
    if measure in ("worked", "stopped") and not sign and estimate.value in (0, 1):
        return "all" if estimate.value else "none"
    scale, unit = (100, "%") if measure in SHARES else (1, "")
    rare = measure == "uses" and abs(estimate.value) < 1
    digits = 0 if measure in ("fees", "loot") else 1 + rare
    value, low, high = (
        None if number is None else f"{number * scale:{sign}z,.{digits}f}" for number in estimate
    )
    if low is None or (low == high and measure == "fees"):
        return f"{value}{unit}"
    return f"{value}{unit} ({low}{' to ' if sign else '–'}{high})"


def _change(figure: Figure) -> str:
    if (change := figure.change) is None:
        return ""
    clear = change.low is not None and change.high is not None and change.low * change.high > 0
    return shown(change, figure.measure, "+") + (" *" if clear else "")


def study_json(study: Study) -> dict[str, Any]:
    return {
        "games": len(study.results),
        "asked": study.asked,
        "seed": study.results[0][0].seed,
        "rules": list(study.labels),
        "seats": dict(sorted(study.seats.items())),
        "figures": list(map(_figure_json, study.figures)),
        "faults": [fault._asdict() for fault in study.faults],
    }


def _figure_json(figure: Figure) -> dict[str, Any]:
    *values, change = (e and _rounded(e)._asdict() for e in (*figure.values, figure.change))
    return figure._asdict() | {"values": values, "change": change}


def study_rows(study: Study) -> Iterator[list[str | float]]:
    """Make a row for each figure under each set of rules, and one for the change."""
    for topic, bot, subject, measure, values, change in study.figures:
        for label, estimate in [*zip(study.labels, values, strict=True), ("change", change)]:
            if estimate:
                numbers = ("" if number is None else number for number in _rounded(estimate))
                yield [label, topic, bot, subject, measure, *numbers]


def _rounded(estimate: Estimate) -> Estimate:
    return Estimate._make(None if n is None else round(n, 4) + 0.0 for n in estimate)
