"""`arcani raid odds`: a figure's best chance at a site."""

from typing import Annotated

import typer

from arcani.analysis.raids.solver import best_play
from arcani.cli.commands.raid.shared import (
    Guards,
    RosterOption,
    SiteOption,
    Wary,
)
from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.options import AsJson, RulesFile
from arcani.cli.output import show
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.sites import read_site
from arcani.raid.state import set_up
from arcani.referee.rosters.roster import Rosters
from arcani.text.raids.best_play import best_play_in_words, best_play_json

app = Commands()


@app.command()
def odds(
    db: Db,
    site: SiteOption,
    roster: RosterOption,
    figure: Annotated[str, typer.Option("--figure", metavar="FIGURE", help="The lone raider.")],
    guards: Guards = 0,
    wary: Wary = False,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """Find a lone figure's best chance and route against automatic sentries."""
    card = Rosters(db.open()).open(roster).card(figure)
    plan = read_site(site, card.rules)
    plan.check_guards(guards)
    setup = set_up(plan, [card.figure], guards=guards, wary=wary)
    play = best_play(setup, raid_rules(rules, card.rules))
    show(best_play_json(play, plan), best_play_in_words(play, plan), as_json)
