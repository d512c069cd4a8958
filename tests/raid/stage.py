"""A small site, and a raid on it that is played by order files and scripted dice."""

from dataclasses import replace

from arcani.chance.dice import Dice, ScriptedDice
from arcani.formats.raid_orders import read_raid_orders
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.sites import read_site
from arcani.formats.source import Source
from arcani.raid.events import witnessed
from arcani.raid.state import FigureStatus, Side, begin, set_up
from arcani.raid.turn import play_turn
from arcani.raid.view import view
from arcani.skirmish.figures import Figure
from arcani.text.raids.views import view_in_words

RULES = raid_rules()
NO_TRICKS = raid_rules(Source.from_text("[raid]\nteamwork = 0\nknock-outs = 0"))
FORT = """
name = "The Fort"
language = "Ferach"
dawn = 9
zones = [
  { letter = "A", name = "Lane", x = 0, y = 0, dark = true, entry = true, exit = true },
  { letter = "B", name = "Shed", x = 1, y = 0, dark = true, cover = true, clothes = true },
  { letter = "C", name = "Yard", x = 2, y = 0 },
  { letter = "D", name = "Office", x = 3, y = 0, dark = true },
  { letter = "E", name = "Tower", x = 4, y = 0, overlooks = ["C"] },
  { letter = "F", name = "Marsh", x = 5, y = 0 },
]
ways = [
  { between = ["A", "B"] },
  { between = ["B", "C"] },
  { between = ["C", "D"], kind = "door", key = "key" },
  { between = ["A", "C"], kind = "gate" },
  { between = ["D", "E"] },
  { between = ["B", "D"], kind = "wall" },
  { between = ["E", "A"], kind = "drop" },
  { between = ["A", "F"], kind = "path" },
]
tasks = [
  { id = "key", name = "Take the key", zone = "B" },
  { id = "papers", name = "Read the papers", zone = "D", action = "read", goal = true },
  { id = "fire", name = "Fire it", zone = "D", goal = true, loud = true, after = ["key"] },
]
sentries = [{ name = "Guy", round = ["C", "D", "E", "D"] }]
"""
SNATCH = FORT.replace('"D"] }]\n', '"D"] }, { name = "Hal", round = ["B", "A"], goal = true }]\n')
CAMP = """
name = "The Camp"
language = "Ferach"
dawn = 9
earliest-dawn = 6
zones = [
  { letter = "A", name = "Bank", x = 0, y = 0, dark = true, entry = true, exit = true },
  { letter = "B", name = "Field", x = 50, y = 0, dark = true },
  { letter = "C", name = "Tents", x = 99, y = 0, dark = true },
]
ways = [{ between = ["A", "B"], kind = "ford" }, { between = ["B", "C"] }]
tasks = [{ id = "wagon", name = "Go", zone = "C", goal = true, load = "the wagon", bearers = 2 }]
sentries = [{ name = "Guy", round = ["C", "C", "C", "C", "C", "B"], sleeps-until = "wary" }]
"""
ANN = Figure("Ann", "Albion", skills={"agility": 2, "speak:Ferach": 2, "bluff": 3})
BOB = Figure("Bob", "Albion")
CID = Figure("Cid", "Albion", skills={"listen-observe": 2})


class Failing(Dice):
    """Every check fails, and nobody dawdles, wakes or is missed, and dawn comes late."""

    def roll(self, sides, throw):
        return sides if throw.purpose in ("dawdle", "wakes", "missed", "dawn") else 1


def site_of(text=FORT):
    return read_site(Source.from_text(text, "fort.toml"), RULES.skirmish)


class Stage:
    """`at` puts Ann inside, and `round` gives Guy another round."""

    def __init__(self, at="", round="", raiders=(ANN,), site=FORT, state=None, **options):
        site = site_of(site)
        if round:
            site = replace(
                site, posts=(replace(site.posts[0], round=tuple(round)), *site.posts[1:])
            )
        self.raid, self.events = begin(set_up(site, raiders, **options)), []
        if at:
            first = replace(self.ann, status=FigureStatus.INSIDE, zone=at, **state or {})
            self.raid = replace(self.raid, raiders=(first, *self.raid.raiders[1:]))

    @property
    def ann(self):
        return self.raid.raiders[0]

    @property
    def guy(self):
        return self.raid.sentries[0]

    def orders(self, text, side=Side.RAIDERS):
        if not text:
            return ()
        return tuple(read_raid_orders(Source.from_text(text), self.raid, RULES, side).orders)

    def play(self, raiders="", script=None, sentries=""):
        orders = self.orders(raiders), self.orders(sentries, Side.SENTRIES)
        dice = ScriptedDice(script or {}, Failing())
        self.played = play_turn(self.raid, RULES, dice, *orders)
        self.raid = self.played.raid
        self.events += self.played.events
        return self

    def told(self, side=Side.RAIDERS):
        return [event.kind for event in witnessed(self.played.events, side)]

    def needs(self):
        """What each check of the last turn needed."""
        return {die.check: die.needs for die in self.played.dice}

    def knows(self, side):
        seen = view(self.raid, RULES, side)
        return seen, witnessed(self.events, side), view_in_words(seen, self.events, RULES.skirmish)


def party_at(zone, round="", **options):
    """Ann, Bob and Cid, all inside."""
    stage = Stage("", round, (ANN, BOB, CID), **options)
    inside = (replace(one, status=FigureStatus.INSIDE, zone=zone) for one in stage.raid.raiders)
    stage.raid = replace(stage.raid, raiders=tuple(inside))
    return stage
