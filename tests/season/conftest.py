from io import BytesIO

import pytest
from PIL import Image

from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.referee.campaigns.founding import Campaigns
from tests.conftest import EXAMPLES


def picture(kind="PNG", size=(60, 40), mode="RGB"):
    Image.new(mode, size).save(data := BytesIO(), kind)
    return data.getvalue()


@pytest.fixture
def rhine(database):
    rules = intrigue_rules(edition=2)
    return Campaigns(database).new("rhine", EXAMPLES / "frontier.toml", seed="1", rules=rules)
