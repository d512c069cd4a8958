import io
import logging
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from arcani.errors import Conflict, NotFound
from arcani.referee.campaigns.notices import apprise_client
from arcani.referee.campaigns.notices.delivery import deliver
from arcani.referee.campaigns.notices.outbox import Notice
from arcani.referee.campaigns.season.papers import read_gazette
from arcani.store import change_feed
from arcani.store.database import Database
from tests.conftest import EXAMPLES
from tests.unattended.conftest import BATTLEFIELD, at_once, found, join_battle, ticked


def delivered(database):
    return [delivery.sent for delivery in deliver(database)]


@pytest.fixture
def group(rhine, receiver):
    return rhine.channels.add(receiver.address("group")).number


@pytest.fixture
def everyone(rhine, receiver, group):
    for kingdom in rhine.status().kingdoms:
        rhine.channels.add(receiver.address(kingdom), kingdom)


@pytest.mark.usefixtures("everyone")
def test_the_group_gets_the_gazette_and_only_the_sides_hear_of_a_battle(
    rhine, database, receiver, clock
):
    join_battle(rhine)
    assert delivered(database) == [True] * 4
    paper = f"{rhine.deadline()}\n\n{read_gazette(database, rhine.name)}"
    assert receiver.notices("group") == [("rhine: turn 2 is open", paper)]
    for _ in range(20):
        clock.advance(hours=12)
        ticked(database)
        delivered(database)
    later = ["rhine: turn 2 closes soon", "rhine: turn 2 waits for a result from the table"]
    assert receiver.titles("Huns") == ["rhine: turn 2 is open, with a battle to fight", *later]
    assert all(BATTLEFIELD in body for _, body in receiver.notices("Huns"))
    for outsider in ("group", "Saxons"):
        assert receiver.titles(outsider) == ["rhine: turn 2 is open", *later]
        assert BATTLEFIELD not in str(receiver.notices(outsider))


def test_twins_the_group_reads_the_same_whatever_is_done_in_secret(database, receiver, clock):
    for name, orders in (("a", ""), ("b", f"Ragnar the Tall: march {BATTLEFIELD}\nAnsa: train")):
        twin = found(database, name)
        twin.channels.add(receiver.address(name))
        twin.seat("Franks").give_orders(orders)
        twin.resolve()
    delivered(database)
    assert receiver.notices("a")[0][1] == receiver.notices("b")[0][1]


@pytest.mark.usefixtures("everyone")
def test_only_its_reader_hears_of_a_letter_and_not_what_or_from_whom(rhine, database, receiver):
    rhine.seat("Huns").post.write("Truce?", "Franks")
    assert delivered(database) == []  # nor is the host told that a notice went
    assert receiver.notices("Franks") == [("rhine: there is post", "There is post for Franks.")]
    assert [receiver.notices(who) for who in ("group", "Huns", "Saxons")] == [[], [], []]


@pytest.mark.usefixtures("everyone")
def test_a_reminder_goes_once_to_those_who_are_not_ready(rhine, database, receiver, clock):
    rhine.seat("Franks").set_ready()
    for moment, sent in (("20 18:59", 0), ("20 19:00", 3), ("21 18:00", 0)):
        clock.set(f"2026-10-{moment}")
        ticked(database)
        assert len(delivered(database)) == sent
    assert receiver.notices("Franks") == []
    assert "Not ready yet: Huns and Saxons." in receiver.notices("group")[0][1]


@pytest.mark.usefixtures("group")
def test_a_moved_deadline_a_rewind_and_the_end_are_told(rhine, database, receiver):
    rhine.timetable.change(bot_after=9)
    rhine.timetable.change(extend="1h")
    rhine.timetable.change(paused=True)
    delivered(database)
    rhine.resolve(1)
    rhine.rewind(1)
    rhine.end()
    delivered(database)
    assert receiver.notices("group")[0][1] == "The host has paused the deadline."
    assert [title.removeprefix("rhine: ") for title in receiver.titles("group")] == [
        "the deadline of turn 1 has changed",
        "turn 2 is open",
        "turn 1 is open again",
        "the game is over",
    ]


@pytest.mark.both_databases
@pytest.mark.usefixtures("group")
def test_a_turn_that_is_not_stored_is_not_announced(rhine, database, monkeypatch):
    def cut_short(*_):
        raise InterruptedError

    monkeypatch.setattr(change_feed, "publish", cut_short)  # the last step before the commit
    with pytest.raises(InterruptedError):
        rhine.resolve(1)
    assert delivered(database) == []


@pytest.mark.both_databases
@pytest.mark.usefixtures("everyone")
def test_each_notice_goes_once_and_in_order_however_many_send(rhine, receiver):
    for turn in (1, 2, 3):
        rhine.resolve(turn)

    def send():
        with closing(Database()) as own:
            return delivered(own)

    assert sum(map(len, at_once(*[send] * 4))) == 12
    for who in ("group", "Franks", "Huns", "Saxons"):
        assert receiver.titles(who) == [f"rhine: turn {turn} is open" for turn in (2, 3, 4)]


@pytest.mark.usefixtures("group")
def test_a_failed_notice_is_shown_to_the_host_and_tried_again(rhine, database, receiver, clock):
    receiver.status = 500
    rhine.resolve(1)
    assert (delivered(database), delivered(database)) == ([False], [])
    rhine.resolve(2)
    (channel,) = rhine.channels.all()
    assert (channel.waiting, "500" in channel.trouble) == (2, True)
    receiver.status = 200
    clock.advance(minutes=1)
    assert delivered(database) == [True, True]
    (channel,) = rhine.channels.all()
    assert (channel.waiting, channel.trouble, channel.sent) == (0, None, clock.now)


@pytest.mark.usefixtures("group")
def test_a_notice_is_given_up_after_a_week(rhine, database, clock):
    rhine.resolve(1)
    clock.advance(days=7)
    assert (delivered(database), rhine.channels.all()[0].waiting) == ([], 0)


@pytest.mark.both_databases
@pytest.mark.usefixtures("group")
def test_a_service_that_hangs_holds_no_turn(rhine, database, receiver):
    receiver.answering.clear()
    rhine.resolve(1)
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(delivered, database)
        assert receiver.reached.wait(30)
        rhine.resolve(2)
        receiver.answering.set()
        assert sending.result() == [True, True]


@pytest.mark.usefixtures("group")
def test_a_sender_that_dies_loses_no_notice(rhine, database, clock, monkeypatch):
    rhine.resolve(1)
    with monkeypatch.context() as patch:
        patch.setattr(apprise_client, "send", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            delivered(database)
    assert delivered(database) == []
    clock.advance(minutes=5)
    assert delivered(database) == [True]


def test_an_address_is_in_no_log_export_or_output(rhine, arcani, receiver, caplog, monkeypatch):
    log = io.StringIO()
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log)])
    receiver.status = 403
    address = receiver.address("private-topic")
    with caplog.at_level(logging.DEBUG):
        runs = [
            arcani("campaign notices rhine --add -", stdin=address + "\r\n"),
            arcani("campaign notices rhine --add", address, "--kingdom", "Huns", status=2),
            arcani("campaign notices rhine --add", f"no{address}", status=2),
            arcani("campaign resolve rhine --turn 1"),
            arcani("campaign tick"),
            arcani("campaign notices rhine --test 1", status=1),
            arcani("campaign notices rhine --json"),
            arcani("campaign export rhine -"),
        ]
    assert "will be tried again" in runs[4].err
    seen = f"{runs} {log.getvalue()}"
    assert not [secret for secret in ("hunter2", "private-topic") if secret in seen]


def test_a_services_complaint_does_not_give_the_address_back(receiver, monkeypatch):
    def complain(service, *_, **__):
        service.logger.warning("No such hook: %s, with %s.", service.fullpath, service.password)
        return False

    monkeypatch.setattr("apprise.plugins.custom_json.NotifyJSON.send", complain)
    trouble = apprise_client.send(receiver.address("private-topic"), Notice("a", "b"))
    assert trouble == "No such hook: /…, with …."


def test_an_address_belongs_to_one_campaign_and_one_reader(rhine, database, receiver, group):
    with pytest.raises(Conflict):
        rhine.channels.add(receiver.address("group"), "Franks")
    with pytest.raises(NotFound):
        found(database, "danube").channels.remove(group)
    rhine.channels.remove(group)
    rhine.resolve(1)
    assert delivered(database) == []


@pytest.mark.parametrize("address", ["", "club", "json://a b", "json://127.0.0.1?Templat%65=x"])
def test_a_useless_address_is_refused(rhine, arcani, address):
    arcani("campaign notices rhine --add", address, status=2)
    assert rhine.channels.all() == []


@pytest.mark.parametrize("markup", ["text", "html", "markdown"])
def test_a_name_stays_text(receiver, markup):
    name = "@everyone <!channel> <b>x</b> [pay](here) :smile:"
    assert (
        apprise_client.send(receiver.address("x", f"?format={markup}"), Notice(name, name)) is None
    )
    for text in receiver.notices("x")[0]:
        assert not [live for live in ("@everyone", "<!", "<b", "](") if live in text]
        assert "everyone" in text
        assert ":smile:" in text


@pytest.mark.usefixtures("group")
def test_without_apprise_turns_go_on_and_the_host_is_told(rhine, arcani, receiver, monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    adding = arcani("campaign notices rhine --add", receiver.address("x"), status=1)
    assert "lacks Apprise" in adding.err
    rhine.resolve(1)
    arcani("campaign tick")
    assert "lacks Apprise" in arcani("campaign notices rhine").out


def test_a_plain_install_can_send_notices():
    project = tomllib.loads((EXAMPLES.parent / "pyproject.toml").read_text("utf-8"))["project"]
    assert any(need.startswith("apprise") for need in project["dependencies"])


def _battle_by_an_edit(rhine):
    rhine.edit({"legions": [{"name": "Franks/Salian Host", "at": BATTLEFIELD}]})


def _battles_moved_to_the_table(rhine):
    rhine.edit({"battles": "dice"})
    _battle_by_an_edit(rhine)
    rhine.edit({"battles": "table"})


@pytest.mark.usefixtures("everyone")
@pytest.mark.parametrize("edit", [_battle_by_an_edit, _battles_moved_to_the_table])
def test_only_the_sides_hear_of_a_table_battle_that_an_edit_makes_or_ends(
    rhine, database, receiver, edit
):
    edit(rhine)
    rhine.edit({"kingdoms": [{"name": "Huns", "gold": 1}]})
    rhine.edit({"legions": [{"name": "Huns/Horde", "remove": True}]})
    delivered(database)
    for side in ("Franks", "Huns"):
        (_, summons), (_, called_off) = receiver.notices(side)
        assert f"Fight the battle at {BATTLEFIELD}" in summons
        assert f"need not fight the battle at {BATTLEFIELD}" in called_off
    assert receiver.notices("group") == receiver.notices("Saxons") == []


@pytest.mark.usefixtures("everyone")
@pytest.mark.parametrize("stand_in", [True, False])
def test_a_player_hears_that_his_battle_with_a_bot_is_now_with_a_person(
    rhine, database, receiver, stand_in
):
    rhine.timetable.change(bot_after=1)
    rhine.seat("Saxons").set_ready()
    join_battle(rhine)
    if stand_in:
        rhine.seat("Huns").set_ready()
    else:
        rhine.set_bot("Huns", "easy")
        rhine.set_bot("Huns", None)
    delivered(database)
    assert f"Fight the battle at {BATTLEFIELD}" in receiver.notices("Franks")[-1][1]
    assert receiver.titles("Franks")[1:] == receiver.titles("Saxons")[1:]
    assert BATTLEFIELD not in str(receiver.notices("Saxons") + receiver.notices("group"))
