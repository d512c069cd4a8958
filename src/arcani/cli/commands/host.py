"""`arcani host`: the host's secret link."""

import typer

from arcani.cli.addresses import USUAL_URL, ServerUrl
from arcani.cli.options import AsJson, Db, group, named_database, open_database
from arcani.cli.output import complain, say, say_json

app = group("Issue a new link to the host's pages.")


@app.command()
def host(
    ctx: typer.Context, url: ServerUrl = USUAL_URL, as_json: AsJson = False, db: Db = None
) -> None:
    """Issue a new link to the host's pages. The old one stops working at once."""
    from arcani.referee.backups import holdings_of
    from arcani.referee.links import HOST, Links

    database = open_database(ctx, create=True)
    link = url + Links(database).issue(HOST)
    if named_database(ctx) and not holdings_of(database):
        complain(f"{database} holds no campaign or roster yet. If it should, check --db.")
    if as_json:
        say_json({"link": link})
    else:
        say(link)
