"""A raider's second turn at the mill, with the odds of a move."""

from arcani.raid.orders import Order, Verb
from arcani.raid.state import Side
from arcani.referee.links import Links
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.links import Grant, Role
from scripts.screenshots import PHONE, Studio


def take(studio: Studio) -> None:
    raids, raider = Raids(studio.database), "Sergeant Mudlark"
    roster = sample_roster(studio.database, "The Mudlarks")
    raid = raids.new("Mill", "mill", Pick(roster.name, [raider]), terms=Terms(seed="picture"))
    raid.give_orders(Side.RAIDERS, 1, [Order(raider, Verb.GO, "B")])
    page = studio.open(Links(studio.database).issue(Grant(Role.RAID, "Mill", "raiders")), PHONE)
    page.locator("[data-zone=D] .zone").tap()
    studio.save(page, "raid")
