"""`arcani demo`: a turn of Intrigue and a raid in Skirmish, through the real engine."""

import shlex
from itertools import count

from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.output import say
from arcani.names import fold
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_raid
from arcani.text.order_sheets import echo

app = Commands()

_FRANKS = """
Sigemer: usurp
Wulfram: poison Onegesius
Ansa: guard Sigemer
Gundo: recon Metz
Merovech: ennoble
"""


@app.command()
def demo(db: Db) -> None:
    database = db.open(create=True)
    campaigns = Campaigns(database)
    taken = set(map(fold, [*campaigns.names(), *Rosters(database).sizes()]))
    names = (f"demo-{number}" if number > 1 else "demo" for number in count(1))
    name = next(name for name in names if name not in taken)

    say("INTRIGUE. The year is 451, and whoever takes Troyes wins. You are the Franks.\n")
    campaign = campaigns.new(name, "two-kings", seed="demo")
    campaign.set_bot("Huns")
    franks = campaign.seat("Franks")
    sheet = franks.give_orders(_FRANKS)
    say(echo(sheet.view, sheet.previews()))
    campaign.resolve()
    say("\nThe computer gives the Huns' orders in secret, and the turn resolves.\n")
    say(franks.dispatch())

    say("\n\nSKIRMISH.")
    for line in sample_raid(database, name):
        say(line)

    arcani = f"arcani --db {shlex.quote(str(database))}" if db.named else "arcani"
    say(
        f"""

PLAY ON. Both are saved as {name}.
  {arcani} campaign template {name} Franks > orders.txt
  {arcani} campaign orders {name} Franks orders.txt
  {arcani} campaign resolve {name}
  {arcani} campaign report {name} Franks
  {arcani} roster show {name}
  {arcani} roster check {name} "Sergeant Mudlark" climb
Or play in a browser: {arcani} serve --practice"""
    )
