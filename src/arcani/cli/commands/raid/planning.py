"""Commands that store nothing: the sites, and a figure's best chance at one."""

from collections.abc import Callable
from typing import Annotated

import typer

from arcani.cli.options import AsJson, Db, RulesFile, open_database
from arcani.cli.output import say, say_json
from arcani.errors import Refused
from arcani.names import choose

SiteOption = Annotated[
    str, typer.Option("--site", metavar="NAME|FILE", help="A bundled site, or a site file.")
]
RosterOption = Annotated[
    str, typer.Option("--roster", metavar="ROSTER", help="The raiders' roster.")
]
Guards = Annotated[int, typer.Option(min=0, metavar="N", help="Man this many reserve posts.")]
Wary = Annotated[bool, typer.Option("--wary", help="The sentries start wary.")]


def sites(
    site: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="Check and show this one.")
    ] = None,
    toml: Annotated[
        bool, typer.Option("--toml", help="Print a bundled site's file, to start your own from.")
    ] = False,
    plan: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw that site's plan, as SVG.")
    ] = None,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """List the bundled sites, or check and show one site."""
    from arcani.drawing.sites import draw_site
    from arcani.formats.rulebook.raid_rules import raid_rules
    from arcani.formats.saving import save
    from arcani.formats.sites import bundled_site, bundled_sites, read_site
    from arcani.text.layout import columns
    from arcani.text.raids.sites import site_in_words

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


def odds(
    ctx: typer.Context,
    site: SiteOption,
    roster: RosterOption,
    figure: Annotated[str, typer.Option("--figure", metavar="FIGURE", help="The lone raider.")],
    guards: Guards = 0,
    wary: Wary = False,
    rules: RulesFile = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """A lone figure's exact best chance and route against automatic sentries."""
    from arcani.analysis.raids.solver import best_play
    from arcani.formats.rulebook.raid_rules import raid_rules
    from arcani.formats.sites import read_site
    from arcani.raid.state import set_up
    from arcani.referee.rosters.roster import Rosters
    from arcani.text.raids.best_play import best_play_in_words, best_play_json

    card = Rosters(open_database(ctx)).open(roster).card(figure)
    plan = read_site(site, card.rules)
    plan.check_guards(guards)
    setup = set_up(plan, [card.figure], guards=guards, wary=wary)
    play = best_play(setup, raid_rules(rules, card.rules))
    if as_json:
        say_json(best_play_json(play, plan))
    else:
        say(best_play_in_words(play, plan))


COMMANDS: dict[str, Callable[..., None]] = {"sites": sites, "odds": odds}
