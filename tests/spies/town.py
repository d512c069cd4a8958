"""A spies-only campaign on a bare list of places, to play a turn at a time."""

import tomllib

from arcani.formats.rulebook.intrigue_rules import rules_for
from arcani.formats.scenario import build_world
from arcani.formats.toml import TomlFile
from tests.intrigue.stage import Game

TOWN = """\
name = "Fog on the Levels"
spies = true
kingdoms = [{name = "Excise"}, {name = "Owlers"}, {name = "Gentry"}]
places = [
  {name = "Custom House", owner = "Excise"},
  {name = "Salt Barn", owner = "Owlers"},
  {name = "The Hall", owner = "Gentry"},
  {name = "Old Church"},
]
legions = [
  {name = "Excise/Dragoons", at = "Salt Barn"},
  {name = "Owlers/Batsmen", at = "Salt Barn"},
]
characters = [
  {name = "Excise/Pell", rank = "agent", level = 5, base = "Custom House"},
  {name = "Excise/Quill", rank = "agent", level = 3, base = "Custom House"},
  {name = "Owlers/Mother Rook", rank = "baron", base = "Salt Barn"},
  {name = "Owlers/Wick", rank = "agent", level = 4, base = "Salt Barn"},
  {name = "Gentry/Sir Giles", rank = "king", base = "The Hall"},
  {name = "Gentry/Lark", rank = "agent", level = 2, base = "The Hall"},
]
sightings = [
  {kingdom = "Excise", character = "Sir Giles"},
  {kingdom = "Gentry", character = "Mother Rook"},
]
dossiers = [
  {about = "Salt Barn", text = "Ninety tubs lie under the floor."},
  {about = "Batsmen", text = "Thirty men, and few pistols."},
  {about = "Mother Rook", text = "She cannot read."},
]

[intrigue.missions]
kidnap = {target = "character", success = -10, cornered = 5, effect = "hold"}
duel = {target = "character", effect = "kill"}
cudgel = {target = "character", effect = "wound"}
steal-plans = {about = "Find out {who} is there.", target = "place", effect = "reveal"}
blackmail = {target = "character", effect = "take gold"}
bribe = {target = "place", success = 20, effect = "referee"}
"""


class Town(Game):
    def __init__(self, text=TOWN, **changes):
        document = TomlFile(tomllib.loads(text) | changes)
        self.rules = rules_for(document)
        self.world = build_world(document, self.rules)
        self.events = ()

    def orders(self, *lines):
        sheets = {}
        for line in lines:
            head = line.split(":")[0]
            kingdom = head if head in self.world.kingdoms else self[head].kingdom
            sheets.setdefault(kingdom, []).append(line)
        return [order for k, sheet in sheets.items() for order in self.read(k, "\n".join(sheet))]

    def findings(self, kingdom):
        return [(one.about, one.text, one.turn) for one in self.view(kingdom).findings]
