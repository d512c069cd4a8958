"""`arcani campaign`. Each module here adds its commands to its own `app`."""

from importlib import import_module
from pkgutil import iter_modules

from arcani.cli.options import group

app = group("Run a campaign of Intrigue.")
for _module in iter_modules(__path__):
    app.add_typer(import_module(f"{__name__}.{_module.name}").app)
