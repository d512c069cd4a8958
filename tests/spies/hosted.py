"""The town as a stored campaign."""

from arcani.formats.source import Source
from arcani.referee import Campaigns
from tests.spies.town import TOWN

FOG = "/api/host/campaigns/fog"
TASK = "Wick: task Move the tubs"


def found(database, text=TOWN):
    return Campaigns(database).new("fog", Source.from_text(text), seed="fog")


def give(campaign, kingdom, *lines):
    campaign.seat(kingdom).give_orders("\n".join(lines))


def file_of(campaign):
    return Source("fog.json", campaign.export(whole=True))
