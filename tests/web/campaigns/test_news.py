"""The news on a player's board."""

from urllib.parse import unquote

from arcani.formats import intrigue_rules
from arcani.intrigue.events import Event
from arcani.intrigue.theme import ROME
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.text.report import News, retold
from tests.web.campaigns.conftest import SEAT
from tests.web.conftest import client_of


def duel(database, app):
    campaign = Campaigns(database).new(
        "Club night", "two-kings", seed="1", rules=intrigue_rules(edition=1)
    )
    seating = Seating(database, campaign)
    return campaign, *(client_of(app, seating.issue(kingdom)) for kingdom in ("Franks", "Huns"))


def stories(client):
    sections = client.get(f"{SEAT}/board").json()["news"]
    return [story for section in sections for story in section["stories"]]


def test_a_rival_about_to_win_and_an_attack_head_the_news_until_the_game_ends(database, app):
    campaign, franks, huns = duel(database, app)
    campaign.edit(
        {
            "places": [{"name": "Troyes", "owner": "Huns"}],
            "legions": [{"name": "Horse Archers", "at": "0504"}],
            "characters": [{"name": "Ellac", "base": "Paris"}],
        }
    )
    first = stories(franks)[0]
    assert first["text"].startswith("Your city of Paris is under attack by Huns.")
    assert (first["at"], first["alarm"]) == ("0504", True)

    campaign.edit({"legions": [{"name": "Horse Archers", "at": "1407"}]})
    campaign.resolve(1)
    assert [news["text"] for news in stories(franks)[:2]] == [
        "Huns are set to win as turn 4 ends, unless they lose 1 city.",
        "Prince Ellac (Huns) could raise your city of Paris in revolt. "
        "Usurp 20%, incite 100%. "
        "Poison stops a noble's order.",
    ]
    campaign.resolve(2)
    campaign.resolve(3)
    assert "as this turn ends" in stories(franks)[0]["text"]

    campaign.seat("Franks").give_orders("Ragnachar: march 0706")
    campaign.edit({"legions": [{"name": "Horse Archers", "at": "0706"}]})
    campaign.resolve(4)
    why = "for holding 2 cities for 2 turns running."
    board = franks.get(f"{SEAT}/board").json()
    assert board["verdict"] == f"The game is won by Huns, {why}"
    assert huns.get(f"{SEAT}/board").json()["verdict"] == f"You have won, {why}"
    assert franks.get(f"{SEAT}/report").json()["battles"]
    assert not [news for news in stories(franks) if "battle" in news["text"]]
    assert "Battles to come" not in franks.get(f"{SEAT}/report.html").text


def test_nobody_is_murdered_twice(database, app):
    blow = {"success": True, "fate": "unseen", "target": "Sigemer", "rank": "count", "at": "0906"}
    caught = blow | {"fate": "killed", "culprit": "Zerco", "kingdom": "Huns"}
    ours = blow | {"agent": "Ansa", "target": "Edeco", "kingdom": "Huns"}
    report = duel(database, app)[0].seat("Franks").report()
    blows = [("assassin", blow), ("assassin", caught), ("assassinate", ours)]
    blows += [("assassinate", ours | {"agent": "Gundo"})]
    report.events[:] = [News.of(Event(kind, "Franks", facts), {}) for kind, facts in blows]
    text = " ".join(news.text for news in retold(report, ROME))
    assert (text.count("murdered"), text.count("struck down")) == (1, 1)
    assert "Zerco" in text
    assert "Gundo" in text


def test_the_campaigns_name_heads_its_board_and_its_files(database, app):
    _, franks, _ = duel(database, app)
    assert franks.get(f"{SEAT}/board").json()["title"] == "Club night"
    for file in (franks.get(f"{SEAT}/report.html"), franks.get(f"{SEAT}/map.svg")):
        assert "<title>Club night: " in file.text
        assert "Two kings" not in file.text
        assert "Club night, Franks turn 1." in unquote(file.headers["Content-Disposition"])
