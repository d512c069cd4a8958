"""Two games that differ in one thing the Franks cannot know give the Franks the same answers.

So they do a spectator, and whoever holds the invitation.
"""

from contextlib import closing
from functools import partial

import pytest

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store.database import Database
from arcani.store.links import Role
from arcani.web.app import create_app
from tests.intrigue.stage import LATEST_RULES, SECOND_RULES
from tests.record.clubs import give
from tests.web.campaigns.conftest import AT_WORMS, SEAT, frontier
from tests.web.campaigns.twins import everything
from tests.web.conftest import UNHURRIED, bearer, client_of
from tests.web.routes import ROUTES


def hires(campaign):
    campaign.seat("Huns").give_orders("Attila: hire Bleda")


def moves_unseen(campaign):
    campaign.seat("Huns").give_orders("Scottas: relocate Tisza Camp")


def rides_to_guard(campaign):
    campaign.seat("Huns").give_orders("Scottas: ride-and-guard Edeco")


def gets_a_spy_by_edit(campaign):
    spy = {"name": "Bleda", "kingdom": "Huns", "rank": "agent", "level": 9, "base": "Tournai"}
    campaign.edit({"characters": [spy]})


def sets_up_a_raid(campaign):
    campaign.seat("Huns").give_orders("Scottas: steal 0304\nHuns: raid Scottas")


def plays_a_raid(campaign):
    sets_up_a_raid(campaign)
    give(campaign.seat("Huns").missions.begin())


def takes_notes(campaign):
    campaign.seat("Huns").keep_notes("Burn Tournai")


@pytest.fixture(scope="module")
def heard_by_the_franks(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("twins") / "twins.db")
    for kingdom in ("Franks", "Huns"):
        sample_roster(database, kingdom)

    def play(secret=None, when=None, rules=LATEST_RULES):
        campaign = frontier(database, tables=1, rules=rules)
        for kingdom in ("Franks", "Huns"):
            campaign.club.tie(kingdom, kingdom)
        campaign.edit({"legions": [{"name": "Salian Host", "at": "0806"}]})
        for turn in (1, 2):
            campaign.seat("Huns").give_orders("")
            if turn == when:
                secret(campaign)
            if turn == 1:
                campaign.resolve(1)
                campaign.edit(AT_WORMS)
        franks.headers = bearer(Seating(database, campaign).issue("Franks"))
        heard = list(everything(franks, turn=2, rewinds=0))
        for role in (Role.SPECTATOR, Role.INVITATION):
            outsider = client_of(franks.app, Seating(database, campaign).share(role))
            heard += (one for one in everything(outsider, 2, 0) if one[1] != 403)
        campaign.rewind(1)
        heard += everything(franks, turn=1, rewinds=1)
        Campaigns(database).delete(campaign.name)
        return heard

    with (
        closing(database),
        client_of(create_app(database, rates=UNHURRIED, background=False)) as franks,
    ):
        yield play


@pytest.fixture(scope="module")
def plain(heard_by_the_franks):
    return heard_by_the_franks()


def test_the_twins_reach_the_body_of_every_players_route(plain):
    reached = {route for route, status, _, _ in plain if status < 300 or status == 409}
    assert reached >= {
        str(route) for route in ROUTES if route.path.startswith((SEAT, "/api/watch"))
    }


@pytest.mark.parametrize(
    ("secret", "when"),
    [
        (hires, 1),
        (moves_unseen, 1),
        (rides_to_guard, 1),
        (sets_up_a_raid, 2),
        (plays_a_raid, 2),
        (gets_a_spy_by_edit, 2),
        (hires, 2),
        (takes_notes, 2),
    ],
)
def test_a_rivals_secret_changes_no_answer(plain, heard_by_the_franks, secret, when):
    assert heard_by_the_franks(secret, when) == plain


def test_nor_does_one_under_edition_2(heard_by_the_franks):
    def hires_and_moves(campaign):
        campaign.seat("Huns").give_orders("Attila: hire Bleda\nScottas: relocate Tisza Camp")

    heard = partial(heard_by_the_franks, rules=SECOND_RULES)
    assert heard(hires_and_moves, 1) == heard() == heard(sets_up_a_raid, 1)


def test_what_the_franks_can_know_does_change_an_answer(plain, heard_by_the_franks):
    def walks_off(campaign):
        campaign.seat("Huns").give_orders("Edeco: relocate Tisza Camp")

    assert heard_by_the_franks(walks_off, 1) != plain
