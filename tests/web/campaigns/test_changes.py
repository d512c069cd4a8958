"""A change is made to what its maker saw, and no useless aim is offered."""

from fractions import Fraction

import pytest

from tests.web.campaigns.conftest import AT_WORMS, SEAT

OPENING = {"turn": 1, "rewinds": 0}
WON = {"at": "0906", "winner": "Franks"}


def change(client, what, **body):
    method = "POST" if what.startswith("battles/") else "PUT"
    return client.request(method, f"{SEAT}/{what}", json=OPENING | body)


def standing(client):
    return client.get(f"{SEAT}/orders").json()["text"].splitlines()


@pytest.mark.both_databases
def test_two_devices_clash_only_over_one_character(franks):
    assert change(franks, "orders", seen={"Ansa": ""}, text="Ansa: train").is_success
    assert change(franks, "orders", seen={"Gundo": ""}, text="Gundo: counter").is_success
    clash = change(franks, "orders", seen={"Ansa": ""}, text="Ansa: counter")
    assert clash.status_code == 409
    assert clash.json()["error"].startswith("Ansa has the order “train”")
    assert change(franks, "orders", seen={}, text="Ansa: counter").status_code == 409
    assert change(franks, "orders", seen={"Ansa": ""}, text="Ansa: train").is_success  # agreed
    assert change(franks, "orders", seen={"Gundo": "counter"}, text="").is_success
    assert standing(franks) == ["Ansa: train"]


def test_a_change_may_follow_ones_that_had_no_answer_yet(franks):
    resting = {"Wulfram": "", "Ansa": ""}
    earlier = [{"seen": resting, "text": "- wulfram: Poison edeco\n- Ansa: train"}]
    change(franks, "orders", **earlier[0])
    assert change(franks, "ready", seen=resting).status_code == 409
    assert change(franks, "ready", seen=resting, earlier=earlier).is_success
    assert change(franks, "ready", seen={}, ready=False).is_success

    later = {"seen": {"Wulfram": ""}, "text": "Wulfram: train", "earlier": earlier}
    assert change(franks, "orders", **later).is_success
    assert change(franks, "orders", seen={"Wulfram": "train"}, text="Wulfram: counter").is_success
    assert change(franks, "orders", **later).status_code == 409  # another device's order


def test_a_refused_change_sinks_no_later_one_but_holds_back_ready(franks):
    change(franks, "orders", seen={}, text="Ansa: train")
    faulty = {"seen": {"Ansa": "train", "Gundo": ""}, "text": "Ansa: countr\nGundo: train"}
    assert change(franks, "orders", **faulty).status_code == 422
    held = change(franks, "ready", seen={"Ansa": "train"}, earlier=[faulty])
    assert (held.status_code, "was not applied" in held.text) == (409, True)

    mended = {"seen": {"Ansa": "countr", "Gundo": "train"}, "text": "Ansa: counter"}
    assert change(franks, "orders", **mended, earlier=[faulty]).is_success
    assert change(franks, "ready", seen={"Ansa": "counter"}, earlier=[faulty, mended]).is_success
    assert standing(franks) == ["Ansa: counter"]


def test_the_fees_of_both_devices_count_and_a_lapsed_order_stops_no_other(franks, rhine):
    fee = change(franks, "orders", seen={}, text="Wulfram: poison Edeco").json()["fees"]
    rhine.edit({"kingdoms": [{"name": "Franks", "gold": fee}]})
    dear = change(franks, "orders", seen={}, text="Ansa: poison Edeco")
    assert (dear.status_code, "Ansa's order costs" in dear.text) == (422, True)
    rhine.edit({"characters": [{"name": "Wulfram", "kingdom": "Franks", "health": "dead"}]})
    saved = change(franks, "orders", seen={}, text="Ragnar the Tall: march 0505").json()
    assert [bool(order["fault"]) for order in saved["orders"]] == [True, False]


@pytest.mark.both_databases
def test_a_new_turn_or_a_rewind_overtakes_every_change(franks, rhine):
    rhine.edit(AT_WORMS)
    bodies = {
        "orders": {"seen": {}, "text": "Ansa: train"},
        "ready": {"seen": {}, "ready": True},
        "battles/result": WON | {"seen": "nothing"},
        "battles/confirmation": WON,
    }

    def statuses(**opening):
        return {change(franks, what, **b, **opening).status_code for what, b in bodies.items()}

    assert statuses(turn=2) == {409}
    rhine.seat("Huns").enter_battle("0906", "Franks")
    assert change(franks, "battles/result", **WON, seen="nothing").is_success  # so it is agreed
    rhine.resolve(1)
    assert statuses() == {409}
    rhine.rewind(1)
    assert statuses() == {409}
    assert franks.get(f"{SEAT}/status").json()["rewinds"] == 1
    assert change(franks, "orders", **bodies["orders"], rewinds=1).is_success


def test_a_result_replaces_only_the_one_that_was_seen(franks, rhine):
    rhine.edit(AT_WORMS)
    rhine.seat("Huns").enter_battle("0906", "Huns", {"Ragnar the Tall": "light"})
    (battle,) = franks.get(f"{SEAT}/status").json()["battles"]
    seen = ["nothing", WON | {"winner": "Huns"}, battle["result"]]
    answers = [change(franks, "battles/result", **WON, seen=one) for one in seen]
    assert [answer.status_code for answer in answers] == [409, 409, 204]
    (battle,) = rhine.seat("Huns").sheet().battles
    assert (battle.result.winner, battle.unconfirmed) == ("Franks", ("Huns",))


def test_sending_back_the_result_that_was_seen_agrees_to_it(franks, rhine):
    rhine.edit(AT_WORMS)
    rhine.seat("Huns").enter_battle("0906", "Huns", {"Ragnar the Tall": "serious"})
    result = franks.get(f"{SEAT}/status").json()["battles"][0]["result"]
    assert change(franks, "battles/result", **result, seen=result).is_success
    assert rhine.seat("Huns").sheet().battles[0].unconfirmed == ()


def test_notes_replace_only_those_that_were_seen(franks):
    def write(seen, notes):
        return franks.put(f"{SEAT}/notes", json={"seen": seen, "notes": notes}).status_code

    assert [write("", "One"), write("", "Two"), write("One", "\0")] == [204, 409, 422]
    assert franks.get(f"{SEAT}/notes").json() == {"notes": "One"}
    assert [write("", "One"), write("One", "Two"), write(None, "Three")] == [204, 204, 204]
    assert franks.put(f"{SEAT}/notes", json={"notes": "Four"}).status_code == 204
    assert franks.get(f"{SEAT}/notes").json() == {"notes": "Four"}


def test_no_order_offers_a_useless_aim(franks):
    everyone = franks.get(f"{SEAT}/choices").json()["characters"]
    aims = {
        (name, option["verb"]): option["aims"] for name, all_ in everyone.items() for option in all_
    }
    assert [aim["aim"] for aim in aims["Wulfram", "steal"]] == ["0906"]
    assert "0304" in [aim["aim"] for aim in aims["Ragnar the Tall", "march"]]
    chances = [aim["chances"].get("success", "1") for some in aims.values() for aim in some]
    assert all(map(Fraction, chances))


def test_the_choices_of_one_card_are_that_part_of_them_all(franks):
    def ask(**part):
        everyone = franks.get(f"{SEAT}/choices", params=part).json()["characters"]
        return [
            (name, option["verb"], aim)
            for name, options in everyone.items()
            for option in options
            for aim in option["aims"]
        ]

    whole = ask()
    assert ask(character="Ansa") == [way for way in whole if way[0] == "Ansa"] != []
    at_edeco = [way for way in whole if way[1] in ("assassinate", "poison")]
    assert ask(target="Huns/Edeco") == [w for w in at_edeco if w[2]["aim"] == "Huns/Edeco"] != []
    assert ask(target="Huns/Scottas") == ask(target="Huns/Nemo") == []
