"""One module for each command or group of commands, holding a Typer `app`."""
