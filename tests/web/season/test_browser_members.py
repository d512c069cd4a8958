"""Members take seats, lose them and replace each other."""

from playwright.sync_api import expect

from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.seating import Seating
from arcani.store.links import Role
from tests.web.campaigns.conftest import frontier
from tests.web.campaigns.table import open_tab, press
from tests.web.season.organiser import take_seat


def test_a_phone_holds_one_seat_by_any_invitation_and_a_replacement_gives_his_name(database, visit):
    rhine = frontier(database)
    add_latecomer(database, "rhine", "Albion")
    seating = Seating(database, rhine)
    ann = visit(seating.share(Role.INVITATION))
    take_seat(ann, "Franks", "Ann")
    ann.goto(seating.share(Role.INVITATION))
    expect(ann.get_by_role("button", name="Open your seat: Franks")).to_be_visible()
    expect(ann.get_by_role("button", name="Play Huns")).to_have_count(0)
    rhine.edit({"kingdoms": [{"name": "Franks", "remove": True}]})
    take_seat(ann, "Huns", "Ann")
    ann.close()

    bob = visit(seating.issue("Huns", newcomer=True))
    bob.get_by_label("Your name").fill("Bob")
    with bob.expect_navigation():
        press(bob, "Save")
    open_tab(bob, "Realm")
    expect(bob.locator("#realm")).to_contain_text("Bob")
