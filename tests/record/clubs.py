"""A small club: two kingdoms with a roster each, a battle on the table, and agents who can raid."""

from contextlib import closing, contextmanager
from dataclasses import replace

from arcani.chance.odds import Number
from arcani.formats.rulebook.intrigue_rules import intrigue_rules, with_raids
from arcani.formats.source import Source
from arcani.raid.orders import Order, Verb
from arcani.raid.state import Side
from arcani.referee import Campaigns, Database, Rosters
from arcani.referee.rosters.travel import whole_roster

FIELD = "0505"
THEFT = "Magpie: steal 0703\nAlans: raid Magpie"
FIGURES = "name,points\nOwl,1\nPip,1\nWren,1"

SCENARIO = f"""
name = "The marches"
battles = "table"
map = {{ columns = 14, rows = 12 }}
kingdoms = [
  {{ name = "Alans", capital = "Alan Hall", gold = 90000 }},
  {{ name = "Britons", capital = "Brit Hall", gold = 90000 }},
]
places = [
  {{ name = "Alan Hall", kind = "town", at = "0303", owner = "Alans" }},
  {{ name = "Brit Hall", kind = "town", at = "0703", owner = "Britons" }},
]
legions = [
  {{ name = "Host", kingdom = "Alans", at = "{FIELD}" }},
  {{ name = "Guard", kingdom = "Britons", at = "{FIELD}" }},
]
characters = [
  {{ name = "Goar", kingdom = "Alans", rank = "king", base = "Alan Hall" }},
  {{ name = "Magpie", kingdom = "Alans", rank = "agent", level = 5, base = "Alan Hall" }},
  {{ name = "Owain", kingdom = "Britons", rank = "king", base = "Brit Hall" }},
  {{ name = "Stoat", kingdom = "Britons", rank = "agent", level = 5, base = "Brit Hall" }},
]
"""


def new_roster(database, name):
    return Rosters(database).create(name, file=Source("figures.csv", FIGURES.encode()), seed=name)


def new_club(database, *, raids_at_once=False, rosters=("Rifles", "Pikes")):
    """The campaign `marches`, in which Alans have `Rifles` and Britons `Pikes`."""
    rules = replace(with_raids(intrigue_rules()), raids_at_once=Number(raids_at_once))
    campaign = Campaigns(database).new("marches", Source.from_text(SCENARIO), rules=rules, seed="m")
    for kingdom, roster in zip(("Alans", "Britons"), rosters, strict=True):
        campaign.club.tie(kingdom, new_roster(database, roster).name)
    return campaign


@contextmanager
def another_database(path):
    with closing(Database(path)) as database:
        yield database


def provoke(campaign):
    """Put both legions back on the field."""
    campaign.edit({"legions": [{"name": name, "at": FIELD} for name in ("Host", "Guard")]})


def fight(campaign, winner="Alans", **figures):
    """Enter a result and agree to it."""
    campaign.seat("Alans").enter_battle(FIELD, winner, figures=figures)
    campaign.seat("Britons").confirm_battle(FIELD)


def resolve(campaign):
    campaign.resolve(campaign.status().turn, dice_for_battles=True)


def give(raid, verb=Verb.LEAVE, target=""):
    """One order to the raid's first figure. Leaving loses it. He goes in first, so as to earn."""
    view = raid.known_to(Side.RAIDERS).view
    if verb is Verb.LEAVE and not view.raiders[0].zone:
        ways_in = (one for one in view.choices if one.order.verb is Verb.GO)
        give(raid, Verb.GO, min(ways_in, key=lambda one: one.risk.raised).order.target)
        view = raid.known_to(Side.RAIDERS).view
    raid.give_orders(Side.RAIDERS, view.turn, [Order(view.figures[0].name, verb, target)])


def cards(database, roster):
    """Each figure's points, less any debt, and his wounds."""
    figures = Rosters(database).open(roster).sheet().figures.values()
    return {one.name: (one.points - getattr(one, "debt", 0), one.wounds.value) for one in figures}


def file_of(campaign, **options):
    return Source("marches.json", campaign.export(**options))


def roster_file(database, name):
    return Source(f"{name}.json", whole_roster(database, name)[1])
