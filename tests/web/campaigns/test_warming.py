from arcani.referee.campaigns import game
from arcani.store.campaign_tables import entries
from arcani.web.campaigns import boards
from arcani.web.campaigns.warming import warm_up
from tests.web.campaigns.conftest import SEAT


def forget_everything():
    for kept in (game._state, game._land, boards._drawn):
        kept.cache_clear()


def test_a_page_finds_its_turn_and_its_map_ready(database, franks, monkeypatch):
    forget_everything()
    warm_up(database)
    monkeypatch.setattr(game, "TurnState", None)
    monkeypatch.setattr(boards, "Terrain", None)
    assert [franks.get(f"{SEAT}/{part}").status_code for part in ("status", "ground")] == [200, 200]


def test_a_damaged_campaign_does_not_keep_the_server_from_starting(database, franks):
    with database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {entries.name} SET body = x'00'")
    forget_everything()
    warm_up(database)
    assert franks.get(f"{SEAT}/status").status_code == 503
