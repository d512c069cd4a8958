"""Commands about a whole roster."""

from typing import Annotated

import typer

from arcani.cli.clashes import Keep, Replace, offering_a_choice
from arcani.cli.commands.roster.shared import OpenRoster, RosterName, show_entry
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.encodings import READS_TEXT
from arcani.cli.links import USUAL_URL, ServerUrl, show_link
from arcani.cli.options import AsJson, RulesFile, Seed, Yes, confirm
from arcani.cli.output import say, say_json
from arcani.formats.roster import write_roster
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.saving import save
from arcani.formats.source import load
from arcani.referee.rosters.roster import Card, Rosters, RosterSheet
from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.referee.rosters.whole_file import is_whole_roster
from arcani.text import skirmish as words
from arcani.text.figure_card import card_in_full, card_json
from arcani.text.layout import columns, counted
from arcani.text.skirmish import entry_json, log_table, roster_heading

app = Commands()


File = Annotated[str, typer.Argument(metavar="FILE", help="A table of figures; - is a pipe.")]


@app.command()
def new(
    db: Db,
    name: RosterName,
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
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """Start a roster. It keeps the rules that it begins with."""
    in_force = skirmish_rules(rules).for_roster(language=language, local=local, points=points)
    sheet = Rosters(db.open(create=True)).create(name, in_force, seed=seed).sheet()
    if as_json:
        _show_sheet(sheet, as_json)
    else:
        say(f"Started {roster_heading(sheet.name, sheet.rules)}")


@app.command("list")
def list_rosters(db: Db, as_json: AsJson = False) -> None:
    """List the rosters."""
    sizes = Rosters(db.open(create=not db.named)).sizes()
    if as_json:
        say_json({"rosters": [{"name": name, "figures": size} for name, size in sizes.items()]})
    else:
        table = columns((name, counted(size, "figure")) for name, size in sizes.items())
        say(table or "There are no rosters. Start one with: arcani roster new NAME")


@app.command()
def show(
    roster: OpenRoster,
    figure: Annotated[
        str | None, typer.Argument(metavar="[FIGURE]", help="Show this figure's card.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the figures, or one figure's card."""
    if figure is None:
        _show_sheet(roster.sheet(), as_json)
    else:
        _show_card(roster.card(figure), as_json)


def _show_sheet(sheet: RosterSheet, as_json: bool) -> None:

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


def _show_card(card: Card, as_json: bool) -> None:

    if as_json:
        say_json(card_json(*card))
    else:
        say(card_in_full(*card))


@app.command()
def log(
    roster: OpenRoster,
    last: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the last N entries.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show every check, purchase and change, and which were undone."""
    entries = roster.log(last)[::-1]
    if as_json:
        say_json({"log": list(map(entry_json, entries))})
    else:
        say(log_table(entries) or "Nothing has happened yet.")


@app.command("import")
def import_file(
    db: Db,
    name: RosterName,
    file: Annotated[File, READS_TEXT],
    replace: Replace = False,
    keep: Keep = False,
    as_json: AsJson = False,
) -> None:
    """Import a table of figures, or a whole roster. If need be, the roster is started."""
    rosters, source = Rosters(db.open(create=True)), load(file)
    if replace or keep or is_whole_roster(source):
        with offering_a_choice():
            _, entry = bring_in(db.open(), source, name, replace=replace, keep=keep)
        show_entry(entry, as_json)
    elif name in rosters:
        show_entry(rosters.open(name).import_file(source), as_json)
    else:
        show_entry(rosters.create(name, file=source).log()[-1], as_json)


@app.command()
def export(
    db: Db,
    roster: OpenRoster,
    file: File,
    whole: Annotated[
        bool, typer.Option("--whole", help="Write JSON, with the rules and log.")
    ] = False,
) -> None:
    """Write the figures to a spreadsheet."""
    figures = roster.sheet().figures.values()
    save(file, whole_roster(db.open(), roster.name)[1] if whole else write_roster(figures, file))
    if file != "-":
        say(f"Wrote {counted(len(figures), 'figure')} to {file}.")


@app.command()
def link(
    roster: OpenRoster,
    opponent: Annotated[
        bool,
        typer.Option(
            "--opponent",
            help="Issue the link that only answers blind checks. It shows no figures or log.",
        ),
    ] = False,
    url: ServerUrl = USUAL_URL,
    as_json: AsJson = False,
) -> None:
    """Issue a new secret link to the roster's page. The old one ends, and its opponent's too."""
    show_link(url + roster.issue_link(opponent=opponent), as_json)


@app.command()
def delete(db: Db, name: RosterName, yes: Yes = False) -> None:
    """Delete a roster for good. At a terminal, this asks first."""
    rosters = Rosters(db.open())
    name = rosters.open(name).name
    confirm(f"Delete {name} with its log and links for good?", yes)
    rosters.delete(name)
    say(f"Deleted {name}.")
