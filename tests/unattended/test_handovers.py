"""A seat changes hands, and a rewind takes a slip back."""

import pytest

from arcani.declared import to_json
from arcani.formats.source import Source
from arcani.referee import verify
from arcani.referee.campaigns.notices.delivery import deliver
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import Links
from tests.unattended.conftest import ticked

KEY = "a key of the host's page"


@pytest.fixture
def seating(database, rhine):
    return Seating(database, rhine)


@pytest.fixture
def old_link(rhine, seating, receiver):
    """Of a player of the Huns who has notes, an address and orders, and is ready."""
    rhine.channels.add(receiver.address("huns"), "Huns")
    rhine.channels.add(receiver.address("group"))
    rhine.seat("Huns").keep_notes("Never trust the Saxons.")
    rhine.seat("Huns").give_orders("Attila: task Feast")
    return seating.issue("Huns")


def works(database, link):
    return Links(database).look_up(link.strip().partition("#")[2]) is not None


def handovers(campaign):
    events = to_json(campaign.seat("Saxons").report())["events"]
    return [(e["kingdom"], e["to"]) for e in events if e["kind"] == "handover"]


def readers(campaign):
    return [channel.kingdom for channel in campaign.channels.all()]


def test_a_player_who_lost_the_link_keeps_all_else(rhine, database, seating, old_link):
    new = seating.issue("Huns")
    sheet = rhine.seat("Huns").sheet()
    assert (works(database, old_link), works(database, new)) == (False, True)
    assert (sheet.notes, sheet.ready, len(sheet.orders)) == ("Never trust the Saxons.", True, 1)
    assert (readers(rhine), handovers(rhine)) == (["Huns", None], [])


@pytest.mark.both_databases
def test_a_new_player_gets_the_orders_and_nothing_private(
    rhine, database, seating, old_link, receiver
):
    seating.issue("Huns", newcomer=True)
    sheet = rhine.seat("Huns").sheet()
    assert not works(database, old_link)
    assert (sheet.notes, sheet.ready, len(sheet.orders)) == ("", False, 1)
    assert (readers(rhine), handovers(rhine)) == ([None], [("Huns", "newcomer")])
    list(deliver(database))
    assert receiver.titles("group") == ["rhine: Huns has changed hands"]
    assert not receiver.titles("huns")
    assert verify(Source("export", rhine.export())).interventions == ((1, "handover"),)


def test_a_bot_ends_the_link_and_a_link_unseats_the_bot(rhine, database, seating, old_link):
    rhine.set_bot("Huns")
    assert (works(database, old_link), readers(rhine)) == (False, [None])
    rhine.resolve(1)
    seating.issue("Huns")
    assert "Huns" in rhine.status().awaited
    assert handovers(rhine) == [("Huns", "bot"), ("Huns", "person")]


def test_a_bot_plays_for_a_player_who_was_ready_with_no_orders(rhine):
    rhine.seat("Huns").set_ready()
    rhine.set_bot("Huns")
    rhine.resolve(1)
    assert rhine.log()[0]["orders"]["Huns"]


def test_setting_the_seats_up_is_no_news_even_if_a_rival_has_saved_orders(rhine, seating):
    rhine.seat("Franks").give_orders("Wulfram: train", ready=False)
    rhine.set_bot(["Huns", "Saxons"])
    seating.issue("Saxons", newcomer=True)
    assert not to_json(rhine.gazette())["events"]


@pytest.mark.parametrize(("newcomer", "to"), [(False, "person"), (True, "newcomer")])
def test_a_seat_that_was_said_to_go_to_a_bot_is_said_to_come_back(rhine, seating, newcomer, to):
    seating.issue("Huns")
    rhine.set_bot("Huns")
    seating.issue("Huns", newcomer=newcomer)
    assert handovers(rhine) == [("Huns", "bot"), ("Huns", to)]


@pytest.mark.parametrize("asked_by", ["the host", "a player"])
def test_a_bot_in_the_last_awaited_seat_leaves_the_turn_open(rhine, database, clock, asked_by):
    rhine.resolve_when_ready()
    franks = rhine.seat("Franks")
    franks.set_ready()
    rhine.set_bot(["Huns", "Saxons"])
    franks.keep_notes("Bots, then.")
    rhine.unveil("map")
    clock.set("2026-10-21 18:00")  # the reminder is due
    assert (ticked(database), rhine.status().turn) == ([], 1)
    if asked_by == "the host":
        rhine.resolve_when_ready()
    else:
        franks.set_ready(False)
        franks.set_ready()
    assert rhine.status().turn == 2


def test_a_rewind_unseats_only_the_stand_ins_that_came_since(rhine):
    rhine.timetable.change(bot_after=1)
    for turn, present in enumerate([["Franks", "Huns"], ["Franks"]], 1):
        for kingdom in present:
            rhine.seat(kingdom).set_ready()
        rhine.resolve(turn)
    assert ("Huns", "stand-in") in handovers(rhine)
    rhine.rewind(2)
    assert (rhine.status().bots, rhine.status().awaited) == ({"Saxons": "good"}, ("Franks", "Huns"))
    assert handovers(rhine) == [("Saxons", "stand-in"), ("Huns", "absentee")]


def test_a_rewind_keeps_the_dropped_orders_and_the_news_of_a_handover(rhine, arcani):
    rhine.resolve(1)
    rhine.seat("Franks").give_orders("Wulfram: train")
    rhine.set_bot("Huns")
    assert "orders given for turn 2 are dropped" in arcani("campaign rewind rhine --to 1").out
    assert "Franks/Wulfram: train (for turn 2)" in arcani("campaign log rhine").out
    assert handovers(rhine) == [("Huns", "bot")]
    assert "train" not in rhine.seat("Huns").dispatch()
    verify(Source("export", rhine.export()))


@pytest.mark.usefixtures("old_link")
@pytest.mark.parametrize(
    "command",
    [
        "bot rhine Huns",
        "seats rhine --issue Huns",
        "seats rhine --issue Huns --new-player",
        "seats rhine --revoke Huns",
    ],
)
def test_the_commands_warn_of_orders_that_stand_and_can_drop_them(rhine, arcani, command):
    assert "Huns on turn 1 still stand" in arcani(f"campaign {command}").err
    assert "still stand" not in arcani(f"campaign {command} --drop-orders").err
    assert not rhine.seat("Huns").sheet().orders


def test_links_under_a_key_end_no_other_and_only_live_ones_are_read_back(database, seating):
    own = seating.issue("Franks")
    for _ in range(2):
        seating.issue_missing(["Franks", "Huns", "Saxons"], KEY)
    seating.issue("Saxons")
    ((kingdom, link),) = seating.issued_under([KEY]).items()
    assert (kingdom, works(database, link), works(database, own)) == ("Huns", True, True)
    assert not seating.issued_under([KEY + "!"])
