"""`arcani host`: the host's secret link."""

from arcani.cli.database import Db
from arcani.cli.declaring import Commands
from arcani.cli.links import USUAL_URL, ServerUrl, show_link
from arcani.cli.options import AsJson
from arcani.cli.output import complain
from arcani.referee.backups import holdings_of
from arcani.referee.links import HOST, Links

app = Commands()


@app.command()
def host(db: Db, url: ServerUrl = USUAL_URL, as_json: AsJson = False) -> None:
    database = db.open(create=True)
    link = url + Links(database).issue(HOST)
    if db.named and not holdings_of(database):
        complain(f"{database} holds no campaign or roster yet. If it should, check --db.")
    show_link(link, as_json)
