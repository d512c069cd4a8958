"""A raider's second turn at the mill, with the odds of a move."""

from arcani.raid.orders import Order, Verb
from arcani.raid.state import Side
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.rosters.sample_raid import sample_roster
from scripts.screenshots import PHONE, Studio


def take(studio: Studio) -> None:
    raids, raider = Raids(studio.database), "Sergeant Mudlark"
    roster = sample_roster(studio.database, "The Mudlarks")
    raid = raids.new("Mill", "mill", Pick(roster.name, [raider]), terms=Terms(seed="picture"))
    raid.give_orders(Side.RAIDERS, 1, [Order(raider, Verb.GO, "B")])
    page = studio.open(raids.issue_link("Mill", Side.RAIDERS), PHONE)
    page.locator("[data-zone=D] .zone").tap()
    studio.save(page, "raid")
