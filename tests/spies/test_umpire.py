"""The referee's word on Tasks, dossiers and captives, and how it meets the rest of a campaign."""

from contextlib import closing
from datetime import timedelta

import pytest

from arcani.errors import Conflict, Refused
from arcani.referee import Campaigns, Database, restore, tick, verify
from arcani.referee.backups import back_up
from arcani.referee.campaigns import host_secrets
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.store import clock
from tests.spies.hosted import TASK, file_of, found, give
from tests.spies.town import TOWN


@pytest.fixture
def fog(database):
    return found(database)


@pytest.fixture
def phone(tmp_path, empty_database):
    (tmp_path / "phone.db").write_bytes(empty_database)
    with closing(Database(tmp_path / "phone.db")) as database:
        yield database


@pytest.fixture
def busy(fog):
    """Turn 2, with an order to answer, a Task that has a ruling, a new dossier and a captive."""
    give(fog, "Excise", "Quill: task Watch the quay")
    fog.resolve()
    give(fog, "Owlers", TASK)
    fog.umpire.rule("Wick", 100, answer="Under the church.")
    fog.umpire.write_dossier("The Hall", "It has a second door.")
    fog.edit({"characters": [{"name": "Lark", "held-by": "Owlers"}]})
    return fog


def papers(campaign):
    return campaign.umpire.waiting(), campaign.umpire.dossiers(), campaign.world().captives


def unanswered(campaign):
    return [(one.turn, one.character, one.rolled) for one in campaign.umpire.waiting().unanswered]


def test_the_commands_take_a_task_from_its_ruling_to_its_proof(arcani, fog, tmp_path):
    assert "Wick has no Task" in arcani("campaign task fog wick --success 50", status=2).err
    give(fog, "Owlers", TASK)
    give(fog, "Excise", "Quill: task Watch the quay")
    arcani("campaign task fog wick --success 100% --against excise --answer 'All safe.'")
    waiting = arcani("campaign waiting fog").out
    assert "TASKS TO RULE ON\n- Excise/Quill: Watch the quay" in waiting
    assert "100% to succeed" in waiting

    warning = arcani("campaign resolve fog").err
    assert "Excise/Quill: Watch the quay" in warning
    assert "Wick" not in warning
    assert "All safe." in arcani("campaign report fog Owlers").out
    arcani("campaign answer fog quill 'A lugger is due.'")
    assert "A lugger is due." in arcani("campaign report fog Excise").out
    assert "Nothing waits" in arcani("campaign waiting fog").out

    assert "won by nobody" in arcani("campaign end fog").out
    report = arcani("campaign report fog Owlers --rolls").out
    assert "The referee set 100% for the task: Move the tubs" in report
    (tmp_path / "last.txt").write_text(report, "utf-8")
    arcani("campaign export fog fog.json")
    proof = arcani("campaign verify fog.json --report last.txt --json").json
    assert proof["interventions"] == [[1, "ruling"], [2, "answer"], [2, "end"]]
    assert "set the chances of a Task" in arcani("campaign verify fog.json").out
    (tmp_path / "last.txt").write_text(report.replace("100%", "10%"), "utf-8")
    arcani("campaign verify fog.json --report last.txt", status=1)


def test_the_commands_write_list_and_remove_dossiers(arcani, fog):
    arcani("campaign dossier fog 'mother rook' 'She reads well.'")
    arcani("campaign dossier fog 'mother rook' 'She reads well.'")
    arcani("campaign dossier fog 'Mother Rook' 'She is abroad.' --false")
    assert arcani("campaign dossier fog 'Mother Rook'").out.splitlines() == [
        "Owlers/Mother Rook (false): She is abroad.",
        "Owlers/Mother Rook: She reads well.",
    ]
    arcani("campaign dossier fog 'Mother Rook' --false --remove")
    assert len(arcani("campaign dossier fog --json").json["dossiers"]) == 3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dossier fog 'Salt Bran' Tubs", "Salt Barn"),
        ("dossier fog 'Old Church' Tubs --false", "no owner"),
        ("dossier fog 'Old Church' --remove", "no dossier on Old Church"),
        (f"dossier fog Wick {'x' * 2001}", "2,000"),
        ("task fog Wick --success 101", "from 0 to 100"),
        ("task fog Wick --success half", "percentage"),
        ("task fog Wick --success 5 --against Owlers", "no other faction"),
        ("task fog Wik --success 5", "Wick"),
        ("answer fog Wick Yes", "No order of Wick waits"),
    ],
    ids=lambda text: text[:40],
)
def test_a_faulty_command_is_refused_and_changes_nothing(arcani, fog, line, words):
    give(fog, "Owlers", TASK)
    assert words in arcani(f"campaign {line}", status=2).err
    assert fog.log() == []


def test_the_host_is_told_that_his_gold_turns_the_fees_on_from_the_next_turn(fog):
    assert "treasuries 0 to 1" in str(fog.edit({"kingdoms": [{"name": "Excise", "gold": 900}]}))
    assert not fog.rules().treasuries
    fog.resolve(turn=1)
    assert fog.rules().treasuries


def test_the_hosts_commands_leave_out_gold_capitals_and_hexes(arcani, busy):
    give(busy, "Excise", "Pell: recon Salt Barn")
    busy.resolve()
    said = arcani("campaign state fog").out + arcani("campaign log fog").out
    assert "held by Owlers" in said
    assert "Pell: recon Salt Barn" in said
    assert not [word for word in ("gold", "capital", "0101", "0201") if word in said]


def test_a_ruling_is_for_the_words_that_he_saw(fog):
    give(fog, "Owlers", TASK)
    fog.umpire.rule("Wick", 100, seen="Move the tubs")
    give(fog, "Owlers", "Wick: task Burn the Custom House")
    [task] = fog.umpire.waiting().unruled
    assert task.outdated.task == "Move the tubs"
    with pytest.raises(Conflict, match="now: Burn the Custom House"):
        fog.umpire.rule("Wick", 100, seen="Move the tubs")
    with pytest.raises(Conflict, match="has no ruling"):
        fog.resolve(all_ruled=True)


def test_an_answer_names_its_turn_if_two_orders_wait(fog):
    for _ in range(2):
        give(fog, "Owlers", TASK)
        fog.umpire.rule("Wick", 100)
        fog.resolve()
    with pytest.raises(Refused, match="turns 1 and 2"):
        fog.umpire.answer("Wick", "Done.")
    fog.umpire.answer("Wick", "", turn=1)
    assert unanswered(fog) == [(2, "Wick", True)]
    assert [task.went_ahead for task in fog.post.tasks(2)] == [True]
    fog.post.answer_task("Wick", "Done, as this letter says.")
    assert unanswered(fog) == []


@pytest.mark.parametrize("orders", ["", TASK])
def test_only_the_referee_or_a_deadline_resolves_a_turn(database, fog, orders, monkeypatch):
    fog.timetable.change("Wednesday 20:00 Europe/London")
    fog.resolve_when_ready()
    for kingdom in ("Excise", "Gentry", "Owlers"):
        give(fog, kingdom, orders if kingdom == "Owlers" else "")
    assert not list(tick(database))
    assert (fog.status().turn, fog.status().waits_for_referee) == (1, True)
    later = clock.now() + timedelta(days=20)
    monkeypatch.setattr(clock, "now", lambda: later)
    assert [done.outcome for done in tick(database)] == ["resolved"]


def test_with_victory_turned_on_the_cities_still_decide(database):
    text = TOWN.replace('"The Hall", owner', '"The Hall", kind = "city", owner')
    assert found(database, f"{text}\n[intrigue]\nvictory = 1").end().winners == ("Gentry",)
    Campaigns(database).delete("fog")
    assert found(database, text).end().winners == ()


def test_a_rewind_brings_back_the_ruling_and_takes_back_a_later_answer(busy):
    before = papers(busy)
    busy.resolve()
    told = busy.tasks(2)
    busy.umpire.answer("Quill", "A lugger is due.")
    busy.umpire.release("Lark")
    busy.rewind(2)
    assert papers(busy) == before
    busy.resolve()
    assert busy.tasks(2) == told
    assert verify(file_of(busy)).turns == 3


def test_an_export_and_a_backup_keep_all_that_waits(database, busy, phone, tmp_path):
    assert papers(Campaigns(phone).import_(file_of(busy))) == papers(busy)
    restore(back_up(database, tmp_path / "all.arcani")[0], tmp_path / "restored.db")
    with closing(Database(tmp_path / "restored.db")) as restored:
        assert papers(Campaigns(restored).open("fog")) == papers(busy)


def test_his_word_on_a_second_device_is_merged(database, busy, phone):
    away = Campaigns(phone).import_(file_of(busy))
    away.umpire.answer("Quill", "A lugger is due.")
    away.umpire.rule("Wick", 30)
    Campaigns(database).bring_in(file_of(away))
    assert papers(busy) == papers(away)
    assert "A lugger is due." in busy.seat("Excise").dispatch()


def test_a_merge_that_undoes_an_answer_makes_it_wait_again(database, busy, phone):
    away = Campaigns(phone).import_(file_of(busy))
    away.umpire.rule("Wick", 30)
    busy.umpire.answer("Quill", "A lugger is due.")
    Campaigns(database).bring_in(file_of(away), replace=True)
    assert papers(busy) == papers(away)
    assert "A lugger is due." not in busy.seat("Excise").dispatch()
    verify(file_of(busy))


def test_a_task_stands_through_a_hand_over_unless_the_orders_are_dropped(busy):
    busy.set_bot("Owlers")
    assert [task.ruling.success for task in busy.umpire.waiting().tasks] == [100]
    busy.set_bot("Owlers", drop_orders=True)
    assert busy.umpire.waiting().tasks == []
    busy.resolve(2)
    assert "Under the church" not in busy.seat("Owlers").dispatch()


def test_nothing_waits_for_a_retired_kingdom_and_its_captives_go_free(busy):
    busy.edit({"kingdoms": [{"name": name, "remove": True} for name in ("Excise", "Owlers")]})
    waiting, _, captives = papers(busy)
    assert (waiting.tasks, waiting.unanswered, captives) == ([], [], ())
    busy.resolve(2)
    verify(file_of(busy))


def test_a_captive_has_no_task_and_stays_held_when_a_latecomer_joins(database, busy):
    busy.edit({"characters": [{"name": "Wick", "held-by": "Excise"}]})
    add_latecomer(database, "fog", "Parsons")
    assert busy.umpire.waiting().tasks == []
    assert len(busy.world().captives) == 2
    busy.resolve(2)
    verify(file_of(busy))


@pytest.mark.parametrize("captive", ["Pell", "Sir Giles"])
def test_a_raid_lapses_if_its_agent_or_its_mark_is_carried_off(database, captive):
    fog = found(database, f"{TOWN}\n[intrigue]\nraids = 1\nraids-at-once = 0")
    give(fog, "Excise", "Pell: assassinate Sir Giles", "Excise: raid Pell")
    fog.resolve()
    assert fog.world().plots
    fog.edit({"characters": [{"name": captive, "held-by": "Owlers"}]})
    fog.resolve(2)
    assert [one.character.alive for one in fog.world().captives] == [True]
    verify(file_of(fog))


def test_nothing_waits_and_nothing_changes_after_the_end(database, busy):
    busy.end(["Owlers"])
    assert (busy.umpire.waiting().tasks, unanswered(busy)) == ([], [])
    for change in (busy.umpire.answer, busy.umpire.write_dossier):
        with pytest.raises(Conflict, match="is over"):
            change("Quill", "Too late.")
    assert [edit.changes for edit in host_secrets.edits(database, "fog")][1:] == [
        ["Dossier on The Hall: “It has a second door.”"],
        ["Ruling on Owlers/Wick: “Move the tubs”, success 100%, corner 0%, “Under the church.”"],
    ]
