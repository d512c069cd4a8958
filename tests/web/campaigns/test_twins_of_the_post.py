"""Letters, deals and deceit: games that a reader must not tell apart give him the same bytes."""

from contextlib import closing

import pytest

from arcani.formats import intrigue_rules
from arcani.formats.source import Source
from arcani.referee import Campaigns, Database
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import Links
from arcani.store.links import Grant, Role
from arcani.web.app import create_app
from tests.campaigns.post import GOTHS_FORGE_HUNS, GOTHS_READ_FRANKS, play, posts, three
from tests.web.campaigns.conftest import RHINE, SEAT
from tests.web.campaigns.twins import everything
from tests.web.conftest import UNHURRIED, bearer, client_of
from tests.web.routes import ROUTES

ALWAYS_A_CLUE = intrigue_rules(Source.from_text("[intrigue]\nclue = 100\n"), edition=2)
THIEF = {"name": "Huns/Bleda", "rank": "agent", "level": 10, "base": "Worms"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with (
        closing(Database(tmp_path_factory.mktemp("twins") / "twins.db")) as database,
        client_of(create_app(database, rates=UNHURRIED, background=False)) as client,
    ):
        yield database, client


@pytest.fixture(scope="module")
def heard(served):
    """All that someone hears of a game whose turn 2 holds these doings, as it is and afterwards."""
    database, client = served

    def hear(doings, listener):
        campaign = three(database, rules=ALWAYS_A_CLUE)
        campaign.edit({"characters": [THIEF]})
        play(campaign, Goths=GOTHS_FORGE_HUNS)
        orders = doings(*posts(campaign)) or {}
        answers = list(listener(database, campaign, client))
        play(campaign, **{"Franks": "", "Huns": "", "Goths": ""} | orders)
        answers += listener(database, campaign, client)
        Campaigns(database).delete(campaign.name)
        return answers

    return hear


def the_franks(database, campaign, client):
    client.headers = bearer(Seating(database, campaign).issue("Franks"))
    reply = client.post(f"{SEAT}/letters", json={"text": "Who is this?", "answers": 1})
    yield "answer", reply.status_code, reply.content
    yield from everything(client, campaign.status().turn, rewinds=0)


def the_host(database, campaign, client):
    client.headers = bearer(Links(database).issue(Grant(Role.HOST)))
    for route in ROUTES:
        if route.method == "GET" and route.path.startswith("/api/host/campaigns"):
            yield str(route), client.get(route.filled(campaign="rhine")).content
    assert client.get(RHINE).status_code == 200


def nothing(franks, huns, goths):
    pass


def true_letter(franks, huns, goths):
    huns.write("We march on you", "Franks")


def forged_letter(franks, huns, goths):
    goths.write("We march on you", "Franks", seal="Huns")


def unsigned_by_the_huns(franks, huns, goths):
    huns.write("Beware", "Franks", unsigned=True)


def unsigned_by_the_goths(franks, huns, goths):
    goths.write("Beware", "Franks", unsigned=True)


def true_clue(franks, huns, goths):
    return {"Huns": "Bleda: sabotage 0304"}


def planted_clue(franks, huns, goths):
    return {"Goths": "Gainas: sabotage 0304\nGoths: frame Huns"}


def post_read_unnoticed(franks, huns, goths):
    true_letter(franks, huns, goths)
    return {"Goths": GOTHS_READ_FRANKS}


def among_other_letters(franks, huns, goths):
    huns.write("First", "Goths")
    goths.write("Second", "Huns", unsigned=True)
    true_letter(franks, huns, goths)
    huns.write("Third", answers=2)
    huns.mark_read([2])
    huns.mute("Franks")


def others_deal(franks, huns, goths):
    return {"Huns": "Huns: give Goths 5000\nHuns: share Goths\nHuns: vote draw"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (true_letter, forged_letter),
        (unsigned_by_the_huns, unsigned_by_the_goths),
        (true_clue, planted_clue),
        (true_letter, post_read_unnoticed),
        (true_letter, among_other_letters),
        (nothing, others_deal),
    ],
)
def test_a_player_cannot_tell_them_apart(heard, one, other):
    assert heard(one, the_franks) == heard(other, the_franks)


@pytest.mark.parametrize(
    ("doings", "words"),
    [(forged_letter, b"We march on you"), (planted_clue, b"points to Huns")],
)
def test_the_twins_do_reach_the_player(heard, doings, words):
    assert any(words in answer[-1] for answer in heard(doings, the_franks))
    assert not any(words in answer[-1] for answer in heard(nothing, the_franks))


@pytest.mark.parametrize("doings", [forged_letter, post_read_unnoticed, among_other_letters])
def test_the_hosts_ordinary_pages_show_no_trace_of_letters(heard, doings):
    assert heard(doings, the_host) == heard(nothing, the_host)
