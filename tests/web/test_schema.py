"""Schemathesis sends every documented route good and bad requests, with the link that it needs.

ARCANI_FUZZ=200 pytest tests/web/test_schema.py tries that many of each kind on each route.
"""

import os
from functools import partial

import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from requests import Session
from schemathesis import GenerationMode

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import HOST, Links
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from tests.web.campaigns.conftest import AT_WORMS, frontier
from tests.web.conftest import bearer

EXAMPLES = int(os.environ.get("ARCANI_FUZZ", "3"))
# Values that get a request past the first look-up, to the code behind it.
LIKELY = {"campaign": "rhine", "roster": "rifles", "turn": 1, "kingdom": "Huns", "at": "0906"}


def link_for(path, database):
    """It also brings back whatever an earlier request has ended or deleted."""
    campaigns, rosters = Campaigns(database), Rosters(database)
    if "rhine" in campaigns.names():
        status = campaigns.open("rhine").status()
        if status.turn > 1 or status.outcome:
            campaigns.delete("rhine")
    if "rhine" not in campaigns.names():
        frontier(database, table_battles=True).edit(AT_WORMS)
    if "rifles" not in rosters:
        sample_roster(database, "rifles")
    if path.startswith("/api/host"):
        return Links(database).issue(HOST)
    if path.startswith("/api/rosters"):
        return rosters.open("rifles").issue_link()
    return Seating(database, campaigns.open("rhine")).issue("Franks")


def sign(link, request):
    """In place of whatever credentials were made up for it."""
    request.headers.update(bearer(link))
    return request


def server_errors(operation, server, session):
    errors = []

    @settings(max_examples=2 * EXAMPLES, phases=[Phase.generate])
    @given(st.one_of(operation.as_strategy(mode) for mode in GenerationMode), st.booleans())
    def send(case, as_generated):
        for part in (case.path_parameters, case.body):
            if isinstance(part, dict) and not as_generated:
                part.update({key: LIKELY[key] for key in part.keys() & LIKELY})
        response = case.call(server, session)
        if response.status_code >= 500 or response.status_code == 401:
            errors.append((operation.label, response.status_code, case.query, case.body))

    send()
    return errors


def test_no_request_ends_in_a_server_error(app, server, database):
    operations = [
        r.ok() for r in schemathesis.openapi.from_dict(app.openapi()).get_all_operations()
    ]
    assert len(operations) > 30
    errors = []
    with Session() as session:
        session.trust_env = False  # straight to loopback, whatever proxy is set
        for operation in operations:
            session.auth = partial(sign, link_for(operation.path, database))
            errors += server_errors(operation, server, session)
    assert not errors, "\n".join(map(str, errors))
