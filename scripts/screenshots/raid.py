"""A party's second turn at the mill, with the odds of a move."""

from arcani.raid.orders import Order, Verb
from arcani.raid.state import Side
from arcani.referee.links import Links
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.links import Grant, Role
from scripts.screenshots import PHONE, Studio


def take(studio: Studio) -> None:
    raids, party = Raids(studio.database), ["Sergeant Mudlark", "Rifleman Owl", "Drummer Pip"]
    roster, (leader, *helpers) = sample_roster(studio.database, "The Mudlarks"), party
    raid = raids.new("Mill", "mill", Pick(roster.name, party), terms=Terms(seed="picture"))
    helping = (Order(name, Verb.HELP, leader) for name in helpers)
    raid.give_orders(Side.RAIDERS, 1, [Order(leader, Verb.GO, "B"), *helping])
    page = studio.open(Links(studio.database).issue(Grant(Role.RAID, "Mill", "raiders")), PHONE)
    page.locator("[data-zone=D] .zone").tap()
    for name in helpers:
        page.get_by_label(name).check()
    page.get_by_text("Others with him").wait_for()
    studio.save(page, "raid")
