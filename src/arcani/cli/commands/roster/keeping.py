"""Commands about a whole roster."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from arcani.cli.addresses import USUAL_URL, ServerUrl
from arcani.cli.clashes import Keep, Replace, offering_a_choice
from arcani.cli.commands.roster.shared import Commands, Name, open_roster, rosters_of, tell
from arcani.cli.options import AsJson, Db, RulesFile, named_database, open_database
from arcani.cli.output import say, say_json

if TYPE_CHECKING:
    from arcani.referee.rosters.roster import Card, RosterSheet

File = Annotated[str, typer.Argument(metavar="FILE", help="A table of figures; - is a pipe.")]


def new(
    ctx: typer.Context,
    name: Name,
    language: Annotated[
        str | None, typer.Option(metavar="OWN", help="The figures' own language. Default: Albion.")
    ] = None,
    local: Annotated[
        str | None,
        typer.Option(metavar="L,L,...", help="The campaign's languages. Default: Catalucia's."),
    ] = None,
    points: Annotated[
        int | None, typer.Option(metavar="N", help="What a new figure has to spend.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="For practice: same seed, same dice.")
    ] = None,
    rules: RulesFile = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Start a roster. It keeps the rules that it begins with."""
    from arcani.formats.rulebook.skirmish_rules import skirmish_rules
    from arcani.text.skirmish import roster_heading

    in_force = skirmish_rules(rules).for_roster(language=language, local=local, points=points)
    sheet = rosters_of(ctx, create=True).create(name, in_force, seed=seed).sheet()
    if as_json:
        _show_sheet(sheet, as_json)
    else:
        say(f"Started {roster_heading(sheet.name, sheet.rules)}")


def list_rosters(ctx: typer.Context, as_json: AsJson = False, db: Db = None) -> None:
    """List the rosters."""
    from arcani.text.layout import columns, counted

    sizes = rosters_of(ctx, create=not named_database(ctx)).sizes()
    if as_json:
        say_json({"rosters": [{"name": name, "figures": size} for name, size in sizes.items()]})
    else:
        table = columns((name, counted(size, "figure")) for name, size in sizes.items())
        say(table or "There are no rosters. Start one with: arcani roster new NAME")


def show(
    ctx: typer.Context,
    name: Name,
    figure: Annotated[
        str | None, typer.Argument(metavar="[FIGURE]", help="Show this figure's card.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Show the figures, or one figure with his chances, purchases and history."""
    roster = open_roster(ctx, name)
    if figure is None:
        _show_sheet(roster.sheet(), as_json)
    else:
        _show_card(roster.card(figure), as_json)


def _show_sheet(sheet: "RosterSheet", as_json: bool) -> None:
    from arcani.text import skirmish as words

    figures, rules = sheet.figures.values(), sheet.rules
    if as_json:
        about = {"name": sheet.name, "language": rules.own_language}
        listed = {"local": [*rules.local_languages], "figures": [*map(words.figure_json, figures)]}
        say_json(about | listed | {"questions": list(map(words.entry_json, sheet.questions))})
        return
    say(words.roster_heading(sheet.name, rules) + "\n")
    say(words.figure_table(figures, rules) if figures else "It has no figures yet.")
    if sheet.questions:
        say(f"\nWaiting for an answer:\n{words.log_table(sheet.questions)}")


def _show_card(card: "Card", as_json: bool) -> None:
    from arcani.text.figure_card import card_in_full, card_json

    if as_json:
        say_json(card_json(*card))
    else:
        say(card_in_full(*card))


def log(
    ctx: typer.Context,
    name: Name,
    last: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the last N entries.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Show every check, purchase and change, and which were undone."""
    from arcani.text.skirmish import entry_json, log_table

    entries = open_roster(ctx, name).log(last)[::-1]
    if as_json:
        say_json({"log": list(map(entry_json, entries))})
    else:
        say(log_table(entries) or "Nothing has happened yet.")


def import_file(
    ctx: typer.Context,
    name: Name,
    file: File,
    replace: Replace = False,
    keep: Keep = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Bring in figures from CSV, xlsx or ods, or a whole roster. A new roster is started."""
    from arcani.formats.source import load
    from arcani.referee.rosters.travel import bring_in
    from arcani.referee.rosters.whole_file import is_whole_roster

    rosters, source = rosters_of(ctx, create=True), load(file)
    if replace or keep or is_whole_roster(source):
        with offering_a_choice():
            _, entry = bring_in(open_database(ctx), source, name, replace=replace, keep=keep)
        tell(entry, as_json)
    elif name in rosters:
        tell(rosters.open(name).import_file(source), as_json)
    else:
        tell(rosters.create(name, file=source).log()[-1], as_json)


def export(
    ctx: typer.Context,
    name: Name,
    file: File,
    whole: Annotated[
        bool, typer.Option("--whole", help="As JSON with its rules and log, for another device.")
    ] = False,
    db: Db = None,
) -> None:
    """Write the figures to a table that a spreadsheet opens."""
    from arcani.formats.roster import write_roster
    from arcani.formats.saving import save
    from arcani.referee.rosters.travel import whole_roster
    from arcani.text.layout import counted

    figures = open_roster(ctx, name).sheet().figures.values()
    save(file, whole_roster(open_database(ctx), name)[1] if whole else write_roster(figures, file))
    if file != "-":
        say(f"Wrote {counted(len(figures), 'figure')} to {file}.")


def link(
    ctx: typer.Context,
    name: Name,
    opponent: Annotated[
        bool,
        typer.Option(
            "--opponent",
            help="The link that only answers blind checks. It shows no figures or log.",
        ),
    ] = False,
    url: ServerUrl = USUAL_URL,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Issue a new secret link to the roster's page. The old one ends, and its opponent's too."""
    address = url + open_roster(ctx, name).issue_link(opponent=opponent)
    if as_json:
        say_json({"link": address})
    else:
        say(address)


def delete(
    ctx: typer.Context,
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    db: Db = None,
) -> None:
    """Delete a roster for good. At a terminal, this asks first."""
    rosters = rosters_of(ctx)
    name = rosters.open(name).name
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Delete {name} with its log and links for good?", abort=True)
    rosters.delete(name)
    say(f"Deleted {name}.")


COMMANDS: Commands = {
    "new": new,
    "list": list_rosters,
    "show": show,
    "log": log,
    "import": import_file,
    "export": export,
    "link": link,
    "delete": delete,
}
