import pytest

from arcani.referee.rosters.roster import Rosters
from tests.conftest import EXAMPLES

GRUBB, SNAGG, TOBB = "Sergeant Grubb", "Rifleman Snagg", "Chosen Orc Tobb"


@pytest.fixture
def rosters(database):
    return Rosters(database)


@pytest.fixture
def rifles(rosters):
    """Grubb has Agility 3. Snagg is Heavily Wounded. Tobb has Bluff 2 and Speak Ferach 1."""
    return rosters.create("Rifles", file=EXAMPLES / "rifles.csv", seed="test")


def figure(roster, name):
    return roster.card(name).figure
