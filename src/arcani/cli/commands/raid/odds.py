"""`arcani raid odds`: the best chance of a figure or a party at a site."""

from typing import Annotated

import typer

from arcani.analysis.raids.best_play import best_play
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
    figures: Annotated[
        list[str],
        typer.Option("--figure", metavar="FIGURE", help="A raider. Repeat it for a party."),
    ],
    guards: Guards = 0,
    wary: Wary = False,
    rules: RulesFile = None,
    as_json: AsJson = False,
) -> None:
    """Find the best chance and route against automatic sentries. A party's is an estimate."""
    kept = Rosters(db.open()).open(roster)
    cards = [kept.card(figure) for figure in figures]
    party = list({card.figure.name: card.figure for card in cards}.values())
    plan = read_site(site, cards[0].rules)
    plan.check_guards(guards)
    setup = set_up(plan, party, guards=guards, wary=wary)
    play = best_play(setup, raid_rules(rules, cards[0].rules))
    show(best_play_json(play, plan), best_play_in_words(play, plan), as_json)
