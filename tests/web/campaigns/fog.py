"""The spies-only town as a stored campaign."""

from arcani.formats.source import Source
from arcani.referee.campaigns.founding import Campaigns
from tests.spies.town import TOWN

SEED = "fog 37"
"""Under it, the missions that these tests give on turn 1 succeed unseen."""


def fog(database):
    return Campaigns(database).new("fog", Source.from_text(TOWN, "fog.toml"), seed=SEED)
