import pytest

from arcani.formats.scenario import bundled_scenarios
from arcani.formats.source import Source
from arcani.referee import verify
from arcani.referee.campaigns.founding import Campaigns
from tests.conftest import EXAMPLES
from tests.web.campaigns.conftest import AT_WORMS, RHINE, SEAT
from tests.web.conftest import client_of

NEW = "/api/host/campaigns"


def upload(name):
    return name, (EXAMPLES / name).read_bytes()


def told(client):
    return [event["kind"] for event in client.get(f"{SEAT}/report").json()["events"]]


def test_founding_and_amending_name_what_they_leave_out_of_a_chart(host):
    def sent(success):
        return {"chart": ("c.csv", f"level,target,success,corner,Guarded\n5,baron,{success},9,1")}

    notes = ['c.csv: Columns left out: "Guarded".']
    path, form = "/api/host/campaigns", {"name": "war", "bundled": "two-kings"}
    assert host.post(path, data=form, files=sent(7)).json()["notes"] == notes
    amended = host.post(f"{path}/war/rules/files", data={"turn": 1}, files=sent(8))
    assert amended.json()["notes"] == notes


def test_a_campaign_is_generated_under_uploaded_rules_and_chart(host, database):
    chart = b"level,target,success,corner\n5,baron,77,11\n"
    files = {"rules": ("club.toml", b"[intrigue]\nrange = 5"), "chart": ("c.csv", chart)}
    form = {"name": "Été? 100%", "kingdoms": 2, "table_battles": "true", "when_ready": "true"}
    made = host.post(NEW, data=form, files=files)
    assert made.status_code == 201, made.text
    campaign = Campaigns(database).open("Été? 100%")
    assert (campaign.rules().range, campaign.rules().chart["baron", 5].success * 100) == (5, 77)
    assert campaign.world().table_battles
    assert host.get(f"{NEW}/Été%3F 100%25").json()["status"]["when_ready"]


def test_a_campaign_comes_from_a_scenario_a_map_or_the_bundle(host, database):
    host.post(NEW, data={"name": "own"}, files={"scenario": upload("frontier.toml")})
    form = {"name": "drawn", "kingdoms": 2, "impassable": "mountains"}
    assert host.post(NEW, data=form, files={"map": upload("noricum.txt")}).json()["notes"]
    assert Campaigns(database).open("drawn").world().map.impassable == {"mountains"}
    for name in bundled_scenarios():
        host.post(NEW, data={"name": name, "bundled": name})
    listed = {status["name"] for status in host.get(NEW).json()["campaigns"]}
    assert listed == {"own", "drawn", *bundled_scenarios()}


@pytest.mark.parametrize(
    ("form", "files", "words"),
    [
        ({"bundled": str(EXAMPLES / "frontier.toml")}, {}, "not a bundled scenario"),
        ({}, {"scenario": ("bad.toml", b"\n[map\n")}, "bad.toml, line 2"),
        ({"kingdoms": 65}, {}, "2 to 64"),
        ({"kingdoms": 2, "name": ".."}, {}, "only dots"),
        ({"kingdoms": 2, "bundled": "two-kings"}, {}, "Give either"),
    ],
)
def test_a_refused_campaign_leaves_nothing(host, database, form, files, words):
    refused = host.post(NEW, data={"name": "x"} | form, files=files)
    assert (refused.status_code, words in refused.json()["error"]) == (422, True), refused.text
    assert not Campaigns(database).names()


def test_a_new_link_ends_the_old_and_deleting_ends_both(app, host, franks):
    link = host.post(f"{RHINE}/links", json={"kingdom": "franks"}).json()["link"]
    new = client_of(app, link)
    assert [c.get(f"{SEAT}/status").status_code for c in (franks, new)] == [401, 200]
    assert host.get(RHINE).json()["linked"] == ["Franks"]
    host.delete(RHINE)
    assert new.get(f"{SEAT}/status").status_code == 401


def test_only_a_built_in_bot_can_be_seated(host, rhine):
    own = host.put(f"{RHINE}/bots", json={"kingdom": "Huns", "bot": "arcani.analysis.bots:GoodBot"})
    assert own.status_code == 422
    host.put(f"{RHINE}/bots", json={"kingdom": "Huns", "bot": "random"})
    assert rhine.status().bots == {"Huns": "random"}


def test_resolving_twice_burns_no_turn_and_a_rewind_is_announced(host, franks):
    answers = [host.post(f"{RHINE}/resolution", json={"turn": 1}).json() for _ in range(2)]
    assert [answer["already"] for answer in answers] == [False, True]
    host.post(f"{RHINE}/rewind", json={"to": 1})
    assert told(franks) == ["rewind"]


def test_a_host_who_waits_for_a_battle_is_not_told_where(host, rhine):
    rhine.edit(AT_WORMS)
    waiting = host.post(f"{RHINE}/resolution", json={"turn": 1})
    assert (waiting.status_code, "0906" in waiting.text) == (409, False)
    assert host.post(f"{RHINE}/resolution", json={"turn": 1, "dice": True}).status_code == 200


def test_each_turns_first_look_is_announced_and_so_is_one_after_a_rewind(host, franks, rhine):
    for _ in range(2):
        assert "Scottas" in host.post(f"{RHINE}/secrets/state").text
    assert told(franks) == ["unveil"]
    rhine.resolve(1)
    rhine.rewind(1)
    host.post(f"{RHINE}/secrets/map.svg")
    assert told(franks) == ["unveil", "rewind", "unveil"]


def test_no_rewind_hides_that_the_host_has_looked(host, franks, rhine):
    rhine.resolve(1)
    rhine.resolve(2)
    host.post(f"{RHINE}/secrets/state")
    for turn in (2, 1):
        rhine.rewind(turn)
        assert told(franks)[-2:] == ["rewind", "unveil"]
    rhine.end()
    verify(Source("export", rhine.export()))


def test_the_host_edits_and_rules_on_a_battle(host, rhine):
    changes = '[[legions]]\nname = "Salian Host"\nat = "0906"'
    host.post(f"{RHINE}/secrets/edits", json={"changes": changes})
    host.post(f"{RHINE}/secrets/battles", json={"at": "0906", "winner": "Huns"})
    assert rhine.battles()[0].result.winner == "Huns"


def test_an_export_comes_back_under_another_name(host, franks, rhine, database):
    exported = host.post(f"{RHINE}/secrets/export").content
    assert told(franks) == ["unveil"]
    host.post("/api/host/imports/campaigns", data={"name": "copy"}, files={"file": ("r", exported)})
    assert Campaigns(database).open("copy").world() == rhine.world()


def test_the_full_maps_own_routes_never_lift_the_veil(host, franks, rhine):
    rhine.seat("Franks").give_orders("Wulfram: train")
    secrets = f"{RHINE}/secrets"
    host.post(f"{secrets}/looks", json={"what": "map", "turn": 1})
    assert "Wulfram: train" not in host.get(secrets).text + host.get(f"{secrets}/board").text
    host.post(f"{secrets}/looks", json={"what": "orders", "turn": 1})
    assert "Wulfram: train" in host.get(secrets).text
    assert told(franks) == ["unveil", "unveil"]

    rhine.resolve(1)
    before = rhine.export()
    late = [
        host.get(f"{secrets}/board", params={"turn": 1}),
        host.get(f"{secrets}/drawing"),
        host.post(f"{secrets}/looks", json={"what": "map", "turn": 1}),
        host.post(f"{secrets}/edits", json={"changes": "", "turn": 1}),
        host.post(f"{secrets}/battles", json={"at": "0906", "winner": None, "turn": 1}),
        host.post(f"{secrets}/battles/reopening", json={"at": "0906", "turn": 1}),
        host.post(f"{RHINE}/rewind", json={"to": 1, "turn": 1}),
        host.post(f"{RHINE}/end", json={"turn": 1}),
        host.post(f"{RHINE}/rules/numbers", json={"key": "range", "value": 5, "turn": 1}),
    ]
    assert {answer.status_code for answer in late} == {409}
    assert (host.get(secrets).json()["map"], rhine.export()) == (None, before)


def test_an_edit_sent_again_after_its_turn_is_known_to_be_made(host, rhine):
    body = {"changes": '[[kingdoms]]\nname = "Huns"\ngold = 7', "turn": 1}
    once = {"Arcani-Once": "0123456789abcdef"}
    first = host.post(f"{RHINE}/secrets/edits", json=body, headers=once)
    rhine.resolve(1)
    again = host.post(f"{RHINE}/secrets/edits", json=body, headers=once)
    assert (first.status_code, again.status_code) == (200, 208)


def test_a_late_deletion_spares_a_new_campaign_of_that_name(host, rhine, database):
    guard = {"commitment": rhine.status().commitment}
    assert [host.delete(RHINE, params=guard).status_code for _ in "ab"] == [204, 204]
    assert host.delete(RHINE).status_code == 404
    Campaigns(database).new("rhine", kingdoms=2)
    assert host.delete(RHINE, params=guard).status_code == 409
