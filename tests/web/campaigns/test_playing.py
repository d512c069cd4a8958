import runpy
from xml.etree import ElementTree

from arcani.declared import to_json
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.source import Source
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.campaigns.seating import Seating
from tests.conftest import EXAMPLES
from tests.web.campaigns.conftest import AT_WORMS, SEAT, frontier
from tests.web.conftest import client_of

POISON = {"turn": 1, "text": "wulfram: Poison edeco"}


def options_of(client, name):
    options = client.get(f"{SEAT}/options").json()
    return {option["verb"]: option for option in options["characters"][name]}, options["areas"]


def test_an_agents_options_give_his_range_targets_and_chances(franks):
    options, areas = options_of(franks, "Wulfram")
    chances = {"success": "1/2", "cornered": "1/4"}
    assert options["poison"]["aims"] == [{"aim": "Huns/Edeco", "at": "0906", "chances": chances}]
    circle = areas[options["poison"]["area"]]["hexes"]
    assert ("1004" in circle, "1104" in circle) == (True, False)
    assert "already yours" in options_of(franks, "Merovech")[0]["usurp"]["obstacle"]


def test_every_order_on_offer_is_accepted_at_its_fee(app, database):
    campaign = frontier(database, rules=intrigue_rules(edition=2))
    franks = client_of(app, Seating(database, campaign).issue("Franks"))
    options = franks.get(f"{SEAT}/options").json()
    tried = set()
    for name, choices in options["characters"].items():
        for option in (one for one in choices if not one["obstacle"]):
            aims = [aim["aim"] for aim in option["aims"]]
            if option["shape"] == "hex":
                aims = options["areas"][option["area"]]["hexes"][-1:]
            for aim in aims[:2] or ["" if option["shape"] == "none" else "Words"]:
                sheet = {"turn": 1, "text": f"{name}: {option['verb']} {aim}"}
                assert (
                    franks.post(f"{SEAT}/orders/check", json=sheet).json()["fees"] == option["fee"]
                )
                tried.add(option["verb"])
    assert tried == ORDERS.keys() - {"incite", "usurp", "investigate"}


def test_a_new_order_is_offered_by_its_shape(app, database):
    own = Source.from_text('intrigue.missions.kidnap = {target = "character", effect = "hold"}')
    campaign = frontier(database, rules=intrigue_rules(own))
    franks = client_of(app, Seating(database, campaign).issue("Franks"))
    kidnap = options_of(franks, "Ansa")[0]["kidnap"]
    assert (kidnap["shape"], kidnap["aims"][0]["aim"]) == ("character", "Huns/Edeco")


def test_orders_are_echoed_with_fees_and_arrows_and_a_check_stores_nothing(franks):
    checked = franks.post(f"{SEAT}/orders/check", json=POISON).json()
    assert franks.get(f"{SEAT}/orders").json()["orders"] == []
    saved = franks.put(f"{SEAT}/orders", json=POISON).json()
    assert saved == checked | {"revision": 1, "ready": False}
    assert (saved["text"], saved["left"]) == ("Wulfram: poison Huns/Edeco\n", 27_500)
    assert (saved["orders"][0]["at"], saved["orders"][0]["to"]) == ("0304", "0906")


def test_bad_or_stale_orders_are_refused_and_the_saved_ones_stay(franks, rhine):
    saved = franks.put(f"{SEAT}/orders", json=POISON).json()
    bad = franks.put(f"{SEAT}/orders", json={"turn": 1, "text": "Ansa: fly\n\nGundo: poison Nemo"})
    assert (bad.status_code, [p["line"] for p in bad.json()["problems"]]) == (422, [1, 3])
    stale = franks.put(f"{SEAT}/orders", json={"turn": 1, "revision": 0, "text": ""})
    assert (stale.status_code, "changed elsewhere" in stale.text) == (409, True)
    assert franks.get(f"{SEAT}/orders").json() == saved
    rhine.resolve(1)
    for late in (
        franks.put(f"{SEAT}/orders", json=POISON),
        franks.post(f"{SEAT}/orders/check", json=POISON),
    ):
        assert (late.status_code, "turn 2 is open" in late.text) == (409, True)


def test_the_last_to_be_ready_closes_the_turn(franks, huns, rhine):
    rhine.resolve_when_ready()
    franks.put(f"{SEAT}/ready", json={"turn": 1})
    before = huns.get(f"{SEAT}/status").json()
    assert before["kingdoms"] == {"Franks": "ready", "Huns": "awaited"}
    huns.put(f"{SEAT}/ready", json={"turn": 1})
    after = huns.get(f"{SEAT}/status").json()
    assert (after["turn"], after["stamp"] != before["stamp"]) == (2, True)
    assert huns.get(f"{SEAT}/report?turn=1").json() == to_json(rhine.seat("Huns").report(1))
    assert huns.get(f"{SEAT}/report?turn=3").status_code == 404


def test_an_order_whose_target_the_referee_killed_shows_its_fault(franks, rhine):
    franks.put(f"{SEAT}/orders", json=POISON)
    rhine.edit({"characters": [{"name": "Wulfram", "health": "dead"}]})
    (order,) = franks.get(f"{SEAT}/orders").json()["orders"]
    assert (order["at"], "no living character" in order["fault"]) == (None, True)


def test_one_side_enters_a_battle_and_the_other_confirms_what_it_saw(franks, huns, rhine):
    rhine.edit(AT_WORMS)
    result = {"turn": 1, "at": "0906", "winner": "Franks", "casualties": {"Huns/Edeco": "dead"}}
    assert franks.post(f"{SEAT}/battles/result", json=result).status_code == 204
    other = huns.post(f"{SEAT}/battles/confirmation", json=result | {"casualties": {}})
    assert (other.status_code, rhine.status().battles_awaited) == (409, 1)
    assert huns.post(f"{SEAT}/battles/confirmation", json=result).status_code == 204
    rhine.resolve(1)
    assert rhine.world().places["Worms"].owner == "Franks"


def test_the_secrets_open_to_all_at_the_end_and_not_before(franks, huns, rhine):
    franks.put(f"{SEAT}/orders", json=POISON)
    rhine.resolve(1)
    for route in ("replay", "chronicle", "export"):
        assert huns.get(f"{SEAT}/{route}").status_code == 409
    rhine.end()
    (arrow,) = huns.get(f"{SEAT}/replay?turn=1").json()["arrows"]
    assert arrow["text"] == "Wulfram: poison Huns/Edeco"
    assert "Wulfram" in huns.get(f"{SEAT}/chronicle").text
    assert verify(Source("export", huns.get(f"{SEAT}/export").content)).over


def test_a_player_saves_the_map_and_the_report(franks):
    drawn = franks.get(f"{SEAT}/map.svg")
    assert "Tournai" in set(ElementTree.fromstring(drawn.text).itertext())
    assert drawn.headers["content-disposition"].startswith("attachment")
    assert drawn.text in franks.get(f"{SEAT}/report.html").text
    assert franks.get(f"{SEAT}/terrain").json()["terrain"]["0705"] == "forest"


def test_the_example_bot_plays_a_whole_game_through_the_api(database, server, capsys):
    scenario = (
        EXAMPLES / "frontier.toml"
    ).read_text() + "[victory]\ncities = 1\nfirst-turn = 3\nlast-turn = 3"
    campaign = Campaigns(database).new("short", Source.from_text(scenario), seed="1")
    campaign.set_bot("Huns", "random")
    campaign.resolve_when_ready()
    bot = runpy.run_path(str(EXAMPLES / "remote_bot.py"))
    bot["play"](bot["Seat"](server + Seating(database, campaign).issue("Franks")))
    assert "Wulfram: assassinate Huns/Edeco" in campaign.log()[0]["orders"]["Franks"]
    assert "Won by" in capsys.readouterr().out
