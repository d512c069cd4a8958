"""`arcani raid`: sneaking scenarios, with Arcani as a blind umpire."""

from arcani.cli.commands.raid import planning
from arcani.cli.options import group

app = group("Sneak into a site, with Arcani as a blind umpire.")

for _name, _command in planning.COMMANDS.items():
    app.command(_name)(_command)
