"""`arcani rules`: the rules in force, and a club's changes to them."""

import re
from typing import Annotated, NamedTuple

import typer

from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson, ChartFile, RulesFile
from arcani.cli.output import complain, say, say_json
from arcani.cli.rule_options import Edition
from arcani.errors import Problem, Refused
from arcani.formats.omissions import hearing_omissions, tell_omissions
from arcani.formats.rulebook.chart import read_chart_with_notes, write_chart
from arcani.formats.rulebook.intrigue_rules import changed_cells, intrigue_rules
from arcani.formats.rulebook.numbers import RULE_SETS
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.rulebook.template import RuleChange, Value, changes, template
from arcani.formats.saving import save
from arcani.formats.scenario import usual_theme
from arcani.formats.source import Readable, load
from arcani.intrigue import rules as intrigue
from arcani.intrigue.people import rules_among
from arcani.intrigue.rules import LATEST_EDITION
from arcani.names import choose, keyword, quote
from arcani.raid import rules as raid
from arcani.skirmish import rules as skirmish
from arcani.text import rulebook_out
from arcani.text.aid import players_aid
from arcani.text.chart import chart_as_read, chart_json, coverage
from arcani.text.layout import columns, counted
from arcani.text.rulebook import in_pair, intrigue_book, raid_book, skirmish_book

app = Commands()

Spies = Annotated[bool, typer.Option("--spies", help="Start from a spies-only campaign's rules.")]
HouseFile = Annotated[str | None, typer.Argument(metavar="[FILE]", help="A house rules file.")]


class _InForce(NamedTuple):
    intrigue: intrigue.Rules
    skirmish: skirmish.Rules
    raid: raid.Rules


def _in_force(
    edition: int, rules: str | None = None, chart: Readable | None = None, *, spies: bool = False
) -> _InForce:
    """Load all three rule sets, or refuse with the faults of all together."""
    intrigue.check_edition(edition)
    source = None if rules is None else load(rules)  # once, for it may be standard input
    problems: list[Problem] = []
    try:
        of_intrigue = intrigue_rules(source, chart, edition=edition, spies=spies)
    except Refused as refusal:
        problems += refusal.at(source.name if source else None)
    try:
        of_skirmish = skirmish_rules(source)
    except Refused as refusal:
        problems += refusal.problems
    try:
        of_raid = raid_rules(source, skirmish_rules())
    except Refused as refusal:
        problems += refusal.problems
    if problems:
        raise Refused(*dict.fromkeys(problems))
    return _InForce(of_intrigue, of_skirmish, of_raid)


@app.command()
def show(
    part: Annotated[
        str | None,
        typer.Argument(metavar="[PART]", help="intrigue, skirmish, raid, or one rule such as I16."),
    ] = None,
    rules: RulesFile = None,
    chart: ChartFile = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    edition: Edition = LATEST_EDITION,
    spies: Spies = False,
    as_json: AsJson = False,
) -> None:
    """Show the rules in force, with their origins."""
    in_force = _in_force(edition, rules, chart, spies=spies)
    general = edition == LATEST_EDITION and not spies
    books = [
        intrigue_book(in_force.intrigue, usual_theme(in_force.intrigue), with_optional=general),
        skirmish_book(in_force.skirmish),
        raid_book(in_force.raid),
    ]
    wanted = keyword(part or ("intrigue" if spies else ""))
    rule = next((r for book in books for r in book.rules if r.id.lower() == wanted), None)
    if wanted and not rule and wanted not in RULE_SETS:
        spans = " or ".join(f"{book.rules[0].id} to {book.rules[-1].id}" for book in books)
        if spies and re.fullmatch(r"i\d+", wanted):
            raise Refused(f"A spies-only campaign has no rule {wanted.upper()}.")
        later = "" if edition == LATEST_EDITION else " The newest edition has others."
        raise Refused(
            f"{quote(wanted)} is no part of the rules. "
            f"Give intrigue, skirmish, raid, or {spans}.{later}"
        )
    books = [book for book in books if wanted in ("", book.key) or rule in book.rules]
    if as_json:
        say_json({book.key: rulebook_out.book_json(book, rule and rule.id) for book in books})
    elif rule:
        say(rulebook_out.rule_in_markdown(rule) if markdown else rulebook_out.rule_in_text(rule))
    else:
        say((rulebook_out.books_in_markdown if markdown else rulebook_out.books_in_text)(books))


@app.command()
def aid(
    rules: RulesFile = None,
    edition: Edition = LATEST_EDITION,
    spies: Spies = False,
    alone: Annotated[bool, typer.Option("--alone", help="For one player among bots.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the player's aid: the turn, the orders, and how to win."""
    in_force = _in_force(edition, rules, spies=spies).intrigue
    summary = players_aid(rules_among(in_force, 1) if alone else in_force, usual_theme(in_force))
    if as_json:
        say_json({"title": summary.title, "parts": [vars(block) for block in summary.blocks]})
    else:
        say(rulebook_out.aid_in_text(summary))


@app.command("template")
def print_template(
    part: Annotated[
        str | None, typer.Argument(metavar="[PART]", help="Only intrigue, skirmish or raid.")
    ] = None,
    rules: RulesFile = None,
    edition: Edition = LATEST_EDITION,
    spies: Spies = False,
) -> None:
    """Print a house rules file to start from. It has every number, with its meaning."""
    parts = [choose(part, RULE_SETS, "a rule set")] if part else RULE_SETS
    in_force = _in_force(edition, rules, spies=spies)
    of_intrigue = in_force.intrigue if "intrigue" in parts else None
    of_skirmish = in_force.skirmish if "skirmish" in parts else None
    say(template(of_intrigue, of_skirmish, in_force.raid if "raid" in parts else None).rstrip())


@app.command()
def check(
    file: HouseFile = None,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Edition = LATEST_EDITION,
    spies: Spies = False,
    as_json: AsJson = False,
) -> None:
    """List every fault in a house rules file or a chart."""
    if file and rules:
        raise Refused("Check one house rules file at a time.")
    source = load(chart) if chart else None
    with hearing_omissions(lambda _: None):  # they are part of the answer here
        in_force = _in_force(edition, _needed(file or rules, chart), source, spies=spies)
    found = _changes(_in_force(edition, spies=spies), in_force)
    cells, notes = read_chart_with_notes(source) if source else ({}, [])
    if as_json:
        tell_omissions(chart or "", notes)
        say_json({"changes": [change._asdict() for change in found], "chart": chart_json(cells)})
        return
    if file or rules:
        effect = f"make {counted(len(found), 'change')}:\n{_listed(found)}"
        say(f"The house rules are sound. They {effect if found else 'change nothing.'}")
    if chart:
        say("\n".join([f"The chart is sound. {coverage(cells)}", *notes]))


@app.command()
def diff(
    file: HouseFile = None,
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="Compare FILE with this one instead.")
    ] = None,
    rules: RulesFile = None,
    chart: ChartFile = None,
    edition: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N", help="An edition, to compare with the one before. Or give it twice."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show what house rules, a chart or an edition change, or how two files differ."""
    files = [name for name in (file, other, rules) if name]
    if len(files) > 2:
        raise Refused("Compare two house rules files at most.")
    first, second = [None, None, *files][-2:]
    editions = [intrigue.check_edition(one) for one in edition or [LATEST_EDITION]]
    if len(editions) > 2:
        raise Refused("Compare two editions at most.")
    if len(editions) == 1 and not (files or chart):
        if not edition or editions == [1]:
            raise Refused("Name a house rules file, or give --chart FILE or a later --edition N.")
        editions.insert(0, editions[0] - 1)
    old, new = _in_force(editions[0], first), _in_force(editions[-1], second, chart)
    cells = new.intrigue.chart
    found = _changes(old, new) + [
        RuleChange(
            f"chart.{row}.{level}", in_pair(was), in_pair(cells[row, level]), "I15", was.origin
        )
        for (row, level), was in changed_cells(old.intrigue.chart, cells).items()
    ]
    if as_json:
        say_json({"changes": [change._asdict() for change in found]})
    else:
        say(_listed(found) or "There is no difference.")


@app.command("chart")
def show_chart(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="An Agent Odds chart. Default: Arcani's.")
    ] = None,
    chart: ChartFile = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Save the chart as CSV, xlsx or ods."),
    ] = None,
    edition: Edition = LATEST_EDITION,
    as_json: AsJson = False,
) -> None:
    """Show what was read from a chart. Cells that it lacks keep their defaults."""
    defaults = intrigue_rules(edition=edition).chart
    cells, notes = read_chart_with_notes(given) if (given := file or chart) else (defaults, [])
    if out:
        save(out, write_chart({**defaults, **cells}, out))
    if notes and (as_json or out == "-"):
        complain("\n".join(notes))
    if out == "-":
        return
    if as_json:
        say_json(chart_json(cells))
    else:
        say("\n".join([chart_as_read(cells), *notes]))


def _needed(rules: str | None, chart: str | None) -> str | None:
    if not (rules or chart):
        raise Refused("Name a house rules file, or give --chart FILE.")
    return rules


def _changes(old: _InForce, new: _InForce) -> list[RuleChange]:
    of_rosters = changes(old.skirmish, new.skirmish) + changes(old.raid, new.raid)
    return changes(old.intrigue, new.intrigue) + of_rosters


def _listed(found: list[RuleChange]) -> str:
    return columns(
        [
            change.key,
            change.rule,
            _shown(change.old) + ("" if change.old is None else f" [{change.origin}]"),
            f"→ {_shown(change.new)}",
        ]
        for change in found
    )


def _shown(value: Value) -> str:
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return f"{value:,}" if isinstance(value, int) else value
