"""Practice games: their links, suggestions, playing out and playing again."""

import re
import stat

import pytest

from arcani.referee import practice
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.web import listening, server
from tests.web.campaigns.conftest import SEAT
from tests.web.conftest import client_of

NEXT = f"{SEAT}/practice/next"
GENTLE = {"kingdoms": 4, "bot": "random"}


@pytest.fixture
def player(app, database):
    return client_of(app, practice.practice_game(database))


def fall(campaign):
    subjects = campaign.world().subjects["Franks"]
    campaign.edit(
        {
            "characters": [
                {"name": one.name, "kingdom": "Franks", "health": "dead"} for one in subjects
            ]
        }
    )
    campaign.resolve(campaign.status().turn)
    if campaign.world().kingdoms["Franks"].exiled:
        campaign.seat("Franks").give_orders("Franks: concede", ready=False)
        campaign.resolve(campaign.status().turn)


def test_a_restart_keeps_the_links_and_prints_them_for_a_phone(arcani, database, monkeypatch):
    monkeypatch.setattr(server, "run", lambda *_, **__: None)
    monkeypatch.setattr("arcani.cli.commands.serve._open_browser", lambda _: None)
    monkeypatch.setattr(listening, "network_addresses", lambda _: ["http://192.0.2.7:8000"])

    def for_a_phone():
        return re.findall(r"192\.0\.2\.7:8000(/\w+#\w+)", arcani("serve --practice --port 0").out)

    game, roster = for_a_phone()
    assert for_a_phone() == [game, roster]
    assert stat.S_IMODE(practice._links_file(database).stat().st_mode) == 0o600

    Seating(database, Campaigns(database).open("Practice 1")).revoke("Franks")
    assert [link in (game, roster) for link in for_a_phone()] == [False, True]


def test_suggestions_fill_the_sheet_and_do_not_depend_on_the_dice(app, database, player):
    other = Campaigns(database).new("other", practice.FIRST_SCENARIO)
    twin = client_of(app, Seating(database, other).issue("Franks"))
    suggested = player.get(f"{SEAT}/suggestions").json()
    assert suggested == twin.get(f"{SEAT}/suggestions").json()
    assert not player.get(f"{SEAT}/orders").json()["orders"]

    text = "".join(f"{one['character']}: {one['order']}\n" for one in suggested["orders"])
    assert "Sigemer: usurp" in text
    player.put(f"{SEAT}/orders", json={"turn": 1, "text": text}).raise_for_status()
    more = player.get(f"{SEAT}/suggestions").json()["orders"]
    assert not [one for one in more if f"{one['character']}:" in text]


def test_playing_again_makes_the_chosen_game_once_up_to_a_limit(app, database, player, monkeypatch):
    campaigns = Campaigns(database)
    assert player.post(NEXT, json=GENTLE).status_code == 409
    campaigns.open("Practice 1").end()
    assert player.post(NEXT, json=GENTLE | {"bot": "os:Bot"}).status_code == 422

    link, again = (player.post(NEXT, json=GENTLE).json()["link"] for _ in range(2))
    assert link == again == practice.practice_game(database)
    assert client_of(app, link).get(f"{SEAT}/board").json()["title"] == "Practice 2"
    assert list(campaigns.open("Practice 2").status().bots.values()) == ["random"] * 3
    assert player.get(f"{SEAT}/replay").status_code == 200

    Seating(database, campaigns.open("Practice 2")).issue("Franks")
    monkeypatch.setattr(practice, "MOST_GAMES", 2)
    assert "The limit is 2" in player.post(NEXT, json=GENTLE).text
    assert len(campaigns.names()) == 2


def test_playing_again_follows_the_choice_while_another_game_is_under_way(app, database, player):
    Campaigns(database).open("Practice 1").end()
    for kingdoms, bot in ((2, "random"), (2, "easy"), (None, "easy"), (4, "easy")):
        link = player.post(NEXT, json={"kingdoms": kingdoms, "bot": bot}).json()["link"]
        name = client_of(app, link).get(f"{SEAT}/board").json()["title"]
        status = Campaigns(database).open(name).status()
        assert set(status.bots.values()) == {bot}
        assert len(status.kingdoms) == kingdoms if kingdoms else status.title == "First steps"
        assert (status.title == "First steps") == (kingdoms is None)
        assert practice.practice_game(database) == link
    assert [game.name for game in Campaigns(database).statuses() if game.outcome] == ["Practice 1"]


def test_a_clubs_game_neither_starts_another_nor_plays_itself_out(database, rhine, franks):
    fall(rhine)
    assert franks.post(f"{SEAT}/practice/ending").status_code == 409
    assert franks.post(NEXT, json=GENTLE).status_code == 409
    assert Campaigns(database).names() == ["rhine"]


def test_the_game_plays_on_to_its_end_once_the_player_has_fallen(app, database, player):
    Campaigns(database).open("Practice 1").end()
    player = client_of(app, player.post(NEXT, json=GENTLE).json()["link"])
    assert player.post(f"{SEAT}/practice/ending").status_code == 409
    fall(Campaigns(database).open("Practice 2"))
    assert player.get(f"{SEAT}/replay").status_code == 409
    player.post(f"{SEAT}/practice/ending").raise_for_status()
    assert player.get(f"{SEAT}/replay").json()["turn"] > 3
