"""The orders that are in force only between people, as seats change hands (I72)."""

import re

import pytest

from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.source import Source
from arcani.referee.campaigns.deadlines import absence
from arcani.referee.campaigns.transactions import writing
from arcani.store.deadlines import save_timer, timer_of
from arcani.text.order_template import template
from tests.web.campaigns.conftest import SEAT, frontier

SOCIAL = {"give", "share", "bounty", "vote", "intercept", "forge"}
RULES = "[intrigue]\nfewest-people = 2\nbounty-turns = 1\n"


@pytest.fixture
def rhine(database):
    return frontier(database, rules=intrigue_rules(Source.from_text(RULES), edition=3))


def social_in(text):
    return SOCIAL.intersection(re.findall(r"\w+", text.lower()))


def offered(rhine):
    return social_in(template(rhine.seat("Franks").view()))


def test_a_lone_player_meets_none_of_them_until_a_second_person_takes_a_seat(rhine, franks, link):
    def shown():
        headings = re.findall(r"<h4>.*</h4>|<th scope=.row.>\w+<", franks.get("/rules").text)
        aid = re.findall(r"<th scope=.row.>\w+<", franks.get("/rules/aid").text)
        orders = (
            str(franks.get(f"{SEAT}/board").json()["deals"]) + franks.get(f"{SEAT}/options").text
        )
        verbs = re.findall(r"""verb["']: ?["'](\w+)""", orders)
        return [offered(rhine), *(social_in(" ".join(words)) for words in (headings, aid, verbs))]

    rhine.set_bot("Huns")
    alone, commitment = franks.get(f"{SEAT}/status").json(), rhine.status().commitment
    assert shown() == [set()] * 4
    link("Huns")
    assert shown() == [SOCIAL] * 4
    assert franks.get(f"{SEAT}/status").json()["stamp"] != alone["stamp"]
    assert rhine.status().commitment == commitment


@pytest.mark.parametrize("line", ["Franks: give Huns 5", "Wulfram: intercept Worms"])
def test_a_refusal_says_why_and_no_hint_names_such_an_order(rhine, line):
    def refusal(text):
        with pytest.raises(Refused) as refused:
            rhine.seat("Franks").check_orders(f"Gundo: counter\n{text}")
        return str(refused.value)

    misspelt = line.replace("give", "givve").replace("intercept", "intercpt")
    assert social_in(refusal(misspelt))
    rhine.set_bot("Huns")
    assert not social_in(refusal(misspelt))
    assert "only while at least 2 people play" in refusal(line)


def test_an_absentee_counts_until_the_host_hands_his_seat_to_a_bot(database, rhine):
    with writing(database, "rhine") as game:
        save_timer(game, timer_of(game)._replace(bot_after=1))
        absence.count_missed_turns(game, ["Huns"])
    assert (list(rhine.status().bots), offered(rhine)) == (["Huns"], SOCIAL)
    rhine.set_bot("Huns")
    assert not offered(rhine)


def test_saved_orders_lapse_for_free_a_bounty_runs_its_course_and_the_record_holds(
    database, rhine, arcani, tmp_path
):
    franks = rhine.seat("Franks")
    franks.give_orders("Franks: bounty Edeco 2000")
    kept = [franks.dispatch()]
    rhine.resolve()
    franks.give_orders("Franks: give Huns 500\nWulfram: intercept Worms\nGundo: counter")
    rhine.seat("Huns").give_orders("Huns: give Franks 7")
    rhine.set_bot("Huns")
    faults = [preview.fault for preview in franks.sheet().previews()]
    assert sorted(bool(fault and "2 people" in fault) for fault in faults) == [False, True, True]
    assert (
        sum(one.fee for one in franks.sheet().previews()) == 2 * rhine.rules().agent_fee_per_level
    )
    kept.append(franks.dispatch())
    rhine.resolve()

    news = {event.kind: event.facts for event in franks.view().news}
    assert not news.keys() & {"give", "gift", "intercept"}
    assert news["fees"]["gold"] == 2 * rhine.rules().agent_fee_per_level
    assert news["bounty-over"]["gold"] == 2000
    kept.append(franks.dispatch())
    rhine.end()
    rhine.save_export(tmp_path / "rhine.json")
    for dispatch in kept:
        (tmp_path / "kept.txt").write_text(dispatch, "utf-8")
        arcani(f"campaign verify {tmp_path / 'rhine.json'} --report {tmp_path / 'kept.txt'}")
