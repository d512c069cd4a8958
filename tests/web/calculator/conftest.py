import html
import re

import pytest

from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.source import Source
from arcani.intrigue.rules import LATEST_EDITION
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.links import Links
from arcani.referee.rosters.roster import Rosters
from arcani.store.links import Grant, Role

HOUSE_RULES = Source.from_text("[intrigue]\npoison-success = 30\n[skirmish]\nheavy-wound = 3\n")

BORDER = """
name = "Border"
map = { columns = 20, rows = 1 }
kingdoms = [
  { name = "Franks", gold = 5000, capital = "Tournai" },
  { name = "Huns", gold = 30000, capital = "Tisza" },
]
places = [
  { name = "Tournai", kind = "town", at = "0101", owner = "Franks" },
  { name = "Worms", kind = "town", at = "0401", owner = "Huns" },
  { name = "Tisza", kind = "town", at = "1401", owner = "Huns" },
  { name = "Outpost", kind = "village", at = "2001", owner = "Franks" },
]
legions = [{ name = "Watch", kingdom = "Franks", at = "0201" }]
characters = [
  { name = "Clodio", kingdom = "Franks", rank = "king", base = "Tournai" },
  { name = "Wulfram", kingdom = "Franks", rank = "agent", level = 5, base = "Tournai" },
  { name = "<i>Gisla", kingdom = "Franks", rank = "agent", level = 3, base = "Tournai" },
  { name = "Abed", kingdom = "Franks", rank = "agent", level = 9, base = "Watch", health = "critical" },
  { name = "Afar", kingdom = "Franks", rank = "agent", level = 9, base = "Outpost" },
  { name = "Attila", kingdom = "Huns", rank = "king", base = "Tisza" },
  { name = "Bleda", kingdom = "Huns", rank = "baron", base = "Worms", health = "light" },
  { name = "Rua", kingdom = "Huns", rank = "duke", base = "Worms" },
  { name = "Edeco", kingdom = "Huns", rank = "agent", level = 4, base = "Worms" },
]
"""  # noqa: E501


def words(response):
    """A page as it reads."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def seat_link(database, scenario=BORDER, kingdom="Franks", edition=LATEST_EDITION):
    rules = intrigue_rules(HOUSE_RULES, edition=edition)
    Campaigns(database).new("Rhine", Source.from_text(scenario), rules=rules, seed="twin")
    return Links(database).issue(Grant(Role.SEAT, "Rhine", kingdom))


@pytest.fixture
def franks(database):
    """The link of a seat in a campaign with house rules."""
    return seat_link(database)


@pytest.fixture
def rifles(database):
    """The link of a roster with house rules."""
    Rosters(database).create("Rifles", rules=skirmish_rules(HOUSE_RULES))
    return Links(database).issue(Grant(Role.ROSTER, "Rifles"))
