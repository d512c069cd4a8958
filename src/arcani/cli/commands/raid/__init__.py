"""`arcani raid`: sneaking scenarios, with Arcani as a blind umpire."""

from arcani.cli.commands.raid import keeping, planning, playing
from arcani.cli.options import group

app = group("Sneak into a site, with Arcani as a blind umpire.")

for _name, _command in {**planning.COMMANDS, **playing.COMMANDS, **keeping.COMMANDS}.items():
    app.command(_name)(_command)
