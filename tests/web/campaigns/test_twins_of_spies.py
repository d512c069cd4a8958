"""Two spies-only games that differ in one thing the Excise cannot know give them the same answers.

A waiting page wakes only when the bytes of its answer change, so it sleeps through these too.
"""

import json
from contextlib import closing

import pytest

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.store.database import Database
from arcani.store.links import Role
from arcani.web.app import create_app
from tests.web.campaigns.conftest import SEAT
from tests.web.campaigns.fog import fog
from tests.web.campaigns.twins import everything
from tests.web.conftest import UNHURRIED, bearer, client_of

PROBES = {
    "sheets": ["Pell: investigate Salt Barn\nExcise: plant Pell: A drunk.", "Pell: kidnap Wick"],
    "queries": [{"character": "Pell"}, {"target": "Salt Barn"}],
}
TALE = "The barn is empty."


def orders(kingdom, text):
    return lambda campaign: campaign.seat(kingdom).give_orders(text, ready=False)


def edit(**tables):
    return lambda campaign: campaign.edit(tables)


def dossier(about, **entry):
    return edit(dossiers=[{"about": about, **entry}])


@pytest.fixture(scope="module")
def heard(tmp_path_factory):
    """Play turn 1 after the `deeds`, do `later` in turn 2, and return all that can be fetched."""
    database = Database(tmp_path_factory.mktemp("twins") / "twins.db")

    def play(*deeds, later=None):
        campaign = fog(database)
        seating = Seating(database, campaign)
        excise.headers = bearer(seating.issue("Excise"))
        for deed in deeds:
            deed(campaign)
        campaign.resolve(1)
        status = excise.get(f"{SEAT}/status").content
        if later:
            later(campaign)
        assert excise.get(f"{SEAT}/status").content == status
        answers = list(everything(excise, 2, 0, **PROBES))
        spectator = client_of(excise.app, seating.share(Role.SPECTATOR))
        answers += (one for one in everything(spectator, 2, 0) if one[1] != 403)
        Campaigns(database).delete(campaign.name)
        return answers

    with (
        closing(database),
        client_of(create_app(database, rates=UNHURRIED, background=False)) as excise,
    ):
        yield play


@pytest.fixture(scope="module")
def plain(heard):
    return heard()


def board_in(answers):
    return next(json.loads(body) for route, _, _, body in answers if route.endswith("seat/board"))


def test_dossiers_that_nobody_fetched_change_no_answer(heard, plain):
    assert plain == heard(
        dossier("The Hall", text="The silver is pawned."),
        dossier("Salt Barn", text=TALE),
        dossier("Mother Rook", remove=True),
        later=dossier("Custom House", text="The Collector takes bribes."),
    )


def test_a_rivals_plant_changes_no_answer(heard, plain):
    plant = orders("Owlers", f"Owlers: plant Salt Barn: {TALE}")
    assert plain == heard(plant, later=orders("Owlers", "Owlers: plant Batsmen: Three men."))


def test_a_planted_dossier_is_a_true_one_to_its_finder_even_once_that_is_rewritten(heard):
    fetch = orders("Excise", "Pell: investigate Salt Barn")
    true = heard(fetch, dossier("Salt Barn", text=TALE))
    planted = heard(
        fetch,
        orders("Owlers", f"Wick: counter\nOwlers: plant Salt Barn: {TALE}"),
        later=dossier("Salt Barn", text="It has burned down."),
    )
    assert board_in(true)["findings"] == [{"about": "Salt Barn", "text": TALE, "turn": 1}]
    assert planted == true


def test_an_unseen_kidnapper_could_be_either_rival(heard):
    seen = edit(
        characters=[{"name": name, "level": 9} for name in ("Wick", "Lark")],
        sightings=[{"kingdom": rival, "character": "Quill"} for rival in ("Owlers", "Gentry")],
    )
    by_owlers = heard(seen, orders("Owlers", "Wick: kidnap Quill"))
    by_gentry = heard(seen, orders("Gentry", "Lark: kidnap Quill"))
    assert [one["name"] for one in board_in(by_owlers)["missing"]] == ["Quill"]
    assert by_owlers == by_gentry
