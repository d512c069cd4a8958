"""The player's aid: the rules in force on one page."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from arcani.formats.rulebook import numbers
from arcani.hexes import Hex
from arcani.intrigue.orders.catalogue import deals_in_force, orders_in_force
from arcani.intrigue.orders.shapes import KING_AND_NOBLES, Order
from arcani.intrigue.people import rules_among
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import LEADERS, Name, Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.text.dispatch import goal_in_words
from arcani.text.document import Document, Section, Table
from arcani.text.layout import listed
from arcani.text.rule_conditions import choose_parts, conditions_of
from arcani.text.rulebook import NUMBER_SLOT

WHAT_IT_DOES = "What it does"
_USUAL_GOAL = (
    "<victory?Hold {winning-share}% of the {theme.cities}, and at least {winning-cities}, for "
    "{winning-turns} turns running, from turn {first-winning-turn} on. Turn {last-turn} is the "
    "last.|The game runs until the referee ends it.>"
)


def players_aid(rules: Rules, theme: Theme = ROME, view: View | None = None) -> Document:
    """Sum up the rules. A `view` gives its own game's map and terms of victory."""
    on = conditions_of(rules, listed=bool(view and view.map.listed))
    in_force = numbers.numbers_in("intrigue", rules)

    def worded(text: str, **slots: str) -> str:
        text = NUMBER_SLOT.sub(
            lambda key: key[0] if key[1] in slots else f"{in_force[key[1]]:,}{key[2]}",
            choose_parts(text, on),
        )
        return theme.fill(text, **slots)

    goal = goal_in_words(view.terms, theme) if view else worded(_USUAL_GOAL)
    turn, missions, taking, holding, winning = (
        Section(
            worded(part["heading"]),
            [line for text in part["lines"] if (line := worded(text, goal=goal))],
        )
        for part in _words().values()
    )
    power = _nobles(rules, theme)
    tables = _orders(rules, theme), _deals(rules, theme)
    blocks: list[Section | Table] = [turn, missions, taking, power, holding, winning, *tables]
    kept = [block for block in blocks if (block.rows if isinstance(block, Table) else block.lines)]
    return Document("Player's aid", kept)


@cache
def _words() -> Mapping[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _orders(rules: Rules, theme: Theme) -> Table:
    rows = [
        [
            kind.verb,
            _who(kind.ranks_under(rules), theme),
            *([_fee(kind, rules)] if rules.treasuries else []),
            theme.fill(kind.explained(rules)),
        ]
        for kind in orders_in_force(rules)
    ]
    header = ["Order", "Who", *(["Fee"] if rules.treasuries else []), WHAT_IT_DOES]
    return Table("Orders", header, rows)


def _deals(rules: Rules, theme: Theme) -> Table:
    rows = [[kind.verb, theme.fill(kind.summary(rules))] for kind in deals_in_force(rules)]
    note = "They use up nobody's order."
    kinds, fewer = (*orders_in_force(rules), *deals_in_force(rules)), rules_among(rules, 1)
    if social := listed(kind.verb for kind in kinds if not kind.in_force(fewer)):
        note += f" At least {rules.fewest_people} people must play for {social}."
    return Table("Deals", ["Deal", WHAT_IT_DOES], rows, note)


def _nobles(rules: Rules, theme: Theme) -> Table:
    rows = [
        [theme.titled(rank), str(rules.power[rank])]
        + ([f"{rules.noble_fees[rank]:,}"] if rules.treasuries else [])
        for rank in Rank
        if rank in KING_AND_NOBLES and rules.conquest
    ]
    return Table("Power", ["Rank", "Power", *(["Fee"] if rules.treasuries else [])], rows)


def _who(ranks: frozenset[Rank], theme: Theme) -> str:
    if len(ranks) == len(Rank):
        return "anyone"
    if ranks == set(Rank) - {Rank.AGENT}:
        return f"all but {theme.agents}"
    if ranks == set(Rank) - set(LEADERS):
        return "all but leaders"
    return ", ".join(_groups(ranks, theme))


def _groups(ranks: frozenset[Rank], theme: Theme) -> Iterator[str]:
    names = {
        Rank.KING: theme.King,
        Rank.BARON: "noble",
        Rank.CAPTAIN: "leader",
        Rank.HIGH_PRIESTESS: theme.High_Priestess,
        Rank.AGENT: theme.agent,
    }
    return (name for rank, name in names.items() if rank in ranks)


def _fee(kind: type[Order], rules: Rules) -> str:
    """Word an order's fee, by asking the order what it costs for each rank and level."""

    def fee(rank: Rank, level: int) -> int:
        return kind.fee(Character(Name("", ""), rank, "", Hex(1, 1), level), rules)

    ranks = kind.ranks_under(rules)
    if len({fee(rank, 1) for rank in ranks}) > 1:
        return "by rank"
    first = fee(min(ranks), 1)
    step = fee(min(ranks), 2) - first
    if not step:
        return f"{first:,}" if first else "free"
    return f"{step:,} a level" if step == first else f"{first - step:,} + {step:,} a level"
