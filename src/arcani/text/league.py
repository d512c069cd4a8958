"""What the league found, as a table with a verdict and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from arcani.analysis.bots.scripts.habits import LEAGUE, PREFIX, read_habits
from arcani.analysis.lab.league import Field, Result
from arcani.text.layout import columns, counted, listed
from arcani.text.simulation import shown

_FOUND = "The best that the search found."


@dataclass(frozen=True)
class LeagueTable:
    field: Field
    scripts: Sequence[Result]
    exploit: Result | None

    @property
    def ranked(self) -> list[Result]:
        every = [*self.scripts, *filter(None, [self.exploit])]
        return sorted(every, key=lambda result: -result.wins.value)

    def verdict(self, result: Result) -> str:
        """Judge a result. It `breaks` or `holds` only where its whole interval says so."""
        _, low, high = result.wins
        if low is not None and low > self.field.limit:
            return "breaks"
        return "holds" if high is not None and high <= self.field.limit else "unsure"

    def about(self, result: Result) -> str:
        return _FOUND if result is self.exploit else LEAGUE[result.bot.removeprefix(PREFIX)].about


def league_text(table: LeagueTable) -> str:
    trial, games = table.field.trial, table.scripts[0].games
    heading = (
        f"Each script played {counted(len(games), 'game')}, from seed {games[0].seed}, against "
        f"{counted(trial.kingdoms - 1, f'{trial.bots[-1]} bot')}.\n"
        f"A fair share is {1 / trial.kingdoms:.1%}, and more than {table.field.limit:.1%} is too "
        "much. In brackets are 95% confidence intervals."
    )
    rows = [
        [_name(table, result), shown(result.wins, "wins"), table.about(result)]
        for result in table.ranked
    ]
    parts = [heading, columns([["Script", "wins", ""], *rows])]
    if table.exploit:
        habits = read_habits(table.exploit.bot)._asdict()
        words = ", ".join(f"{habit} {value}" for habit, value in habits.items())
        parts.append(
            f"The exploit's habits: {words}.\n"
            f"To see its orders, give arcani simulate --bot {table.exploit.bot} --bot good."
        )
    return "\n\n".join([*parts, _conclusion(table)])


def _name(table: LeagueTable, result: Result) -> str:
    return "the exploit" if result is table.exploit else result.bot.removeprefix(PREFIX)


def _conclusion(table: LeagueTable) -> str:
    def named(verdict: str) -> str:
        return listed(_name(table, r) for r in table.ranked if table.verdict(r) == verdict)

    lines = [f"What breaks these rules: {named('breaks')}."] if named("breaks") else []
    if named("unsure"):
        lines.append(f"Too few games to be sure of: {named('unsure')}. More --games would tell.")
    return "\n".join(lines) or "None of these breaks the rules."


def league_json(table: LeagueTable) -> dict[str, Any]:
    return {
        "games": len(table.scripts[0].games),
        "limit": table.field.limit,
        "scripts": [
            {
                "bot": result.bot,
                "searched": result is table.exploit,
                "wins": result.wins._asdict(),
                "verdict": table.verdict(result),
            }
            for result in table.ranked
        ],
    }
