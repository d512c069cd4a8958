"""`arcani raid sites`: the bundled sites, and a club's own."""

from typing import Annotated

import typer

from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson, RulesFile
from arcani.cli.output import say, say_json
from arcani.drawing.sites import draw_site
from arcani.errors import Refused
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.saving import save
from arcani.formats.sites import bundled_site, bundled_sites, read_site
from arcani.names import choose
from arcani.text.layout import columns
from arcani.text.raids.sites import site_in_words

app = Commands()


@app.command()
def sites(
    site: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="Check and show this one.")
    ] = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print a bundled site's file.")] = False,
    plan: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw that site's plan, as SVG.")
    ] = None,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """List the bundled sites, or check and show one site."""
    checks, files = raid_rules(rules).skirmish, bundled_sites()
    if plan is not None:
        if site is None or toml or as_json:
            raise Refused("--plan takes one site and nothing more: arcani raid sites mill --plan F")
        save(plan, draw_site(read_site(site, checks)).encode())
        if plan != "-":
            say(f"Drew the plan in {plan}.")
    elif toml:
        if site is None or as_json:
            raise Refused("--toml takes a site's name and no --json: arcani raid sites mill --toml")
        say(files[choose(site, files, "a bundled site")].read_text("utf-8").rstrip())
    elif site is not None and as_json:
        say_json({"site": read_site(site, checks)})
    elif site is not None:
        say(site_in_words(read_site(site, checks), checks))
    else:
        found = {name: bundled_site(name, checks) for name in files}
        if as_json:
            rows = [{"name": n, "title": one.name, "about": one.about} for n, one in found.items()]
            say_json({"sites": rows})
        else:
            say(columns((name, one.about) for name, one in found.items()))
