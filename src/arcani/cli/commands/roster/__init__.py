"""`arcani roster`: keep Skirmish figures, make their checks and spend their points."""

from arcani.cli.commands.roster import checks, figures, keeping
from arcani.cli.options import group

app = group("Keep a Skirmish roster: figures, checks and experience.")

for _panel, _commands in {
    "Rosters": keeping.COMMANDS,
    "Figures": figures.COMMANDS,
    "At the table": checks.COMMANDS,
}.items():
    for _name, _command in _commands.items():
        app.command(_name, rich_help_panel=_panel)(_command)
