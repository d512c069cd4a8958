"""`arcani raid sites`: the bundled sites, and a club's own."""

from typing import Annotated

import typer

from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson, RulesFile
from arcani.cli.output import say, say_json
from arcani.drawing.sites.layout import lay_out
from arcani.drawing.sites.maps import draw_site
from arcani.errors import Refused
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.saving import save
from arcani.formats.sites import bundled_site, bundled_sites, read_site, read_site_and_photograph
from arcani.names import choose
from arcani.raid.scenery import Unit
from arcani.raid.site import Site
from arcani.text.layout import columns
from arcani.text.raids.setting_out import setting_out_in_words
from arcani.text.raids.sites import site_in_words

app = Commands()


@app.command()
def sites(
    site: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="Check and show this one.")
    ] = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print a bundled site's file.")] = False,
    plan: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw that site's set-up map, as SVG.")
    ] = None,
    units: Annotated[
        str | None, typer.Option(metavar="cm|in", help="Measure its table in these.")
    ] = None,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """List the bundled sites, or check and show one site."""
    checks, files = raid_rules(rules).skirmish, bundled_sites()
    if plan is not None:
        if site is None or toml or as_json:
            raise Refused("--plan takes one site and nothing more: arcani raid sites mill --plan F")
        read, photograph = read_site_and_photograph(site, checks)
        save(plan, draw_site(read, _unit(read, units), photograph).encode())
        if plan != "-":
            say(f"Drew the plan in {plan}.")
    elif toml:
        if site is None or as_json:
            raise Refused("--toml takes a site's name and no --json: arcani raid sites mill --toml")
        say(files[choose(site, files, "a bundled site")].read_text("utf-8").rstrip())
    elif site is not None and as_json:
        say_json({"site": read_site(site, checks)})
    elif site is not None:
        read = read_site(site, checks)
        say(f"{site_in_words(read, checks)}\n\n{setting_out_in_words(read, _unit(read, units))}")
    else:
        found = {name: bundled_site(name, checks) for name in files}
        if as_json:
            rows = [{"name": n, "title": one.name, "about": one.about} for n, one in found.items()]
            say_json({"sites": rows})
        else:
            say(columns((name, one.about) for name, one in found.items()))


def _unit(site: Site, asked: str | None) -> Unit:
    """Return the unit that was asked for, or else the one that the site's table is given in."""
    return choose(asked, Unit, "a unit") if asked else lay_out(site).table.unit
