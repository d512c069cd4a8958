import pytest

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from tests.conftest import EXAMPLES
from tests.web.conftest import client_of

SEAT = "/api/campaigns/seat"
RHINE = "/api/host/campaigns/rhine"
AT_WORMS = {"legions": [{"name": "Salian Host", "at": "0906"}]}


def frontier(database, **options):
    return Campaigns(database).new("rhine", EXAMPLES / "frontier.toml", seed="rhine", **options)


@pytest.fixture
def rhine(database):
    return frontier(database, table_battles=True)


@pytest.fixture
def link(database, rhine):
    """Issues a kingdom's link."""
    return Seating(database, rhine).issue


@pytest.fixture
def franks(app, link):
    return client_of(app, link("Franks"))


@pytest.fixture
def huns(app, link):
    return client_of(app, link("Huns"))
