import json
from contextlib import closing

import pytest

from arcani.chance.proofs import digest_of
from arcani.declared import to_json
from arcani.errors import Conflict, Refused
from arcani.formats.source import Source
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.notices import outbox
from arcani.store.database import Database
from tests.unattended.conftest import BATTLEFIELD, WEEKLY, found, join_battle, ticked, utc


def pass_deadline(campaign, database, clock):
    clock.now = campaign.deadline().at
    return ticked(database)


@pytest.mark.both_databases
def test_pitfall_clock_change(rhine, database, clock):
    assert str(rhine.deadline()).endswith("Wednesday 21 October 2026, 20:00 Europe/London.")
    clock.set("2026-10-21 18:59:59")
    assert ticked(database) == []
    clock.set("2026-10-21 19:00")
    assert ticked(database) == [("rhine", 1, "resolved")]
    assert str(rhine.deadline()).endswith("Wednesday 28 October 2026, 20:00 Europe/London.")
    clock.set("2026-10-28 19:59:59")
    assert ticked(database) == []
    clock.set("2026-10-28 20:00")
    assert ticked(database) == [("rhine", 2, "resolved")]


@pytest.mark.both_databases
def test_pitfall_restart(rhine, database, clock):
    shown = rhine.timetable.change(extend="5 hours").deadline
    database.close()
    with closing(Database()) as restarted:
        again = Campaigns(restarted).open("rhine")
        clock.set("2026-10-21 23:59")
        assert (again.seat("Huns").sheet().deadline, ticked(restarted)) == (shown, [])

        clock.set("2026-11-18 19:55")  # four deadlines missed, and the fifth five minutes off
        assert ticked(restarted) == [("rhine", 1, "resolved")]
        clock.advance(hours=1)
        assert ticked(restarted) == []
        assert again.deadline().at == utc("2026-11-25 20:00")


@pytest.mark.parametrize(
    ("when", "due"), [("2026-10-16 09:00", "10-21 19:00"), ("2026-10-21 18:00", "10-28 20:00")]
)
@pytest.mark.parametrize("how", ["resolve", "all ready", "rewind", "import"])
def test_a_turn_that_opens_between_deadlines_gets_time_to_be_played(
    rhine, database, clock, how, when, due
):
    rhine.resolve(1)
    clock.set(when)
    if how == "resolve":
        rhine.resolve(2)
    elif how == "all ready":
        rhine.resolve_when_ready()
        for kingdom in rhine.status().kingdoms:
            rhine.seat(kingdom).set_ready()
    elif how == "rewind":
        rhine.rewind(1)
    else:
        rhine = Campaigns(database).import_(Source("export", rhine.export()), "copy")
    assert rhine.deadline().at == utc(f"2026-{due}")


def test_a_pause_stops_the_clock_and_resuming_ambushes_nobody(rhine, database, clock):
    due = rhine.deadline().at
    assert rhine.timetable.change(paused=True).deadline.at is None
    assert rhine.timetable.change(paused=False).deadline.at == due
    rhine.timetable.change(paused=True)
    clock.set("2026-10-28 19:00")
    assert ticked(database) == []
    assert rhine.timetable.change(paused=False).deadline.at == utc("2026-11-04 20:00")


def test_an_extension_is_for_one_turn_and_survives_saving_the_same_schedule(rhine, database, clock):
    rhine.timetable.change(extend="1 day")
    assert rhine.timetable.change("wed 8pm Europe/London").deadline.at == utc("2026-10-22 19:00")
    pass_deadline(rhine, database, clock)
    assert rhine.deadline().at == utc("2026-10-28 20:00")
    with pytest.raises(Conflict):
        rhine.timetable.change(extend="1 day", turn=1)


@pytest.mark.parametrize("ending", [lambda c: c.end(), lambda c: c.timetable.change("off")])
def test_nothing_is_due_once_the_game_or_the_schedule_has_ended(rhine, database, clock, ending):
    ending(rhine)
    clock.advance(weeks=2)
    assert (rhine.deadline(), ticked(database)) == (None, [])


def test_a_table_battle_holds_the_turn_and_says_so_but_not_where(rhine, database, clock):
    join_battle(rhine)
    assert not rhine.seat("Saxons").sheet().deadline.held
    assert pass_deadline(rhine, database, clock) == [("rhine", 2, "held")]
    told = rhine.seat("Saxons").sheet().deadline
    assert "waits for a result from the table" in str(told)
    assert BATTLEFIELD not in f"{told} {to_json(told)}"
    rhine.seat("Franks").enter_battle(BATTLEFIELD, "Franks")
    assert ticked(database) == [("rhine", 2, "held")]
    rhine.seat("Huns").confirm_battle(BATTLEFIELD)
    assert ticked(database) == [("rhine", 2, "resolved")]


@pytest.mark.both_databases
def test_one_campaigns_failure_stops_no_other_and_names_no_secret(
    rhine, database, clock, monkeypatch
):
    found(database, "danube").timetable.change("Wednesday 21:00 Europe/London")
    turn_opened = outbox.turn_opened

    def failing(game):
        turn_opened(game)
        if game.row.name == "rhine":
            raise KeyError("Wulfram")

    clock.advance(days=3)
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "turn_opened", failing)
        assert ticked(database) == [("rhine", 1, "failed"), ("danube", 1, "resolved")]
    trouble = rhine.timetable.timing().trouble
    assert ("KeyError" in trouble, "Wulfram" in trouble) == (True, False)
    assert ticked(database) == [("rhine", 1, "resolved")]
    assert rhine.timetable.timing().trouble is None


def test_an_absent_kingdom_rests_unless_the_host_chooses_a_bot(rhine, database, clock):
    for _ in range(3):
        pass_deadline(rhine, database, clock)
    assert rhine.status().bots == {}
    assert not any(turn["orders"] for turn in rhine.log())


@pytest.mark.both_databases
def test_a_bot_stands_in_after_turns_missed_in_a_row_until_the_player_returns(
    rhine, database, clock
):
    rhine.timetable.change(bot_after=2)
    for present in ([], ["Franks"], []):
        rhine.seat("Saxons").set_ready()
        for kingdom in present:
            rhine.seat(kingdom).give_orders("Wulfram: counter", ready=False)
        pass_deadline(rhine, database, clock)
    assert rhine.status().bots == {"Huns": "good"}
    assert ["Huns" in turn["orders"] for turn in rhine.log()] == [False, False, True]
    assert rhine.timetable.timing().missed == {"Franks": 1}

    assert rhine.seat("Huns").give_orders("Scottas: counter", ready=False).bots == ()
    assert "Huns" in rhine.status().awaited


def test_a_bot_that_the_host_chose_stays_and_a_stand_in_goes_when_no_longer_wanted(rhine):
    rhine.timetable.change(bot_after=1)
    rhine.resolve(1)
    rhine.set_bot("Huns", "random")
    rhine.seat("Huns").set_ready()
    rhine.timetable.change(bot_after=0)
    assert rhine.status().bots == {"Huns": "random"}


def test_a_rewind_forgives_missed_turns(rhine):
    rhine.resolve(1)
    rhine.rewind(1)
    assert rhine.timetable.timing().missed == {}


def test_reports_and_exports_hold_no_time(rhine, database, clock):
    def papers(campaign):
        """Each campaign has its own random ids, which the checksum and the versions cover."""
        export = json.loads(campaign.export())
        del export["uid"], export["checksum"], export["open"]["versions"]
        return to_json(campaign.seat("Franks").report()), export

    rhine.resolve(1)
    first = papers(rhine)
    Campaigns(database).delete("rhine")
    clock.advance(weeks=30, minutes=7)
    later = found(database, "rhine")
    later.timetable.change(WEEKLY)
    pass_deadline(later, database, clock)
    assert papers(later) == first


def test_the_hosts_choices_travel_in_an_export(rhine, database):
    rhine.timetable.change(paused=True, remind_hours=3, bot_after=1)
    rhine.resolve(1)
    copy = Campaigns(database).import_(Source("export", rhine.export()), "copy")
    assert copy.timetable.timing() == rhine.timetable.timing()
    assert "Huns" not in copy.seat("Huns").give_orders("").bots


@pytest.mark.parametrize(
    "wrong",
    [
        {"schedule": "soon"},
        {"schedule": 3},
        {"paused": "no"},
        {"bot_after": 10**30},
        {"missed": []},
        {"missed": {"Huns": "x"}},
        {"stand_ins": ["Goths"]},
    ],
)
def test_an_export_with_a_misshapen_schedule_is_refused(rhine, database, wrong):
    document = json.loads(rhine.export())
    del document["checksum"]
    document["open"]["timer"] |= wrong
    altered = Source.from_text(json.dumps(document | {"checksum": digest_of(document)}))
    with pytest.raises(Refused, match="altered"):
        Campaigns(database).import_(altered, "copy")


def test_the_commands_set_a_schedule_and_keep_it(arcani, database, clock):
    found(database, "rhine")
    assert "Set a schedule first" in arcani("campaign schedule rhine --pause", status=2).err
    assert "21 October 2026, 20:00" in arcani(f"campaign schedule rhine {WEEKLY} --bot-after 2").out
    before = arcani("campaign schedule rhine --json").json
    assert before["deadline"]["at"] == "2026-10-21T19:00:00Z"
    arcani("campaign schedule rhine 'daily 9am UTC' --bot-after 5 --extend soon", status=2)
    assert arcani("campaign schedule rhine --json").json == before
    assert arcani("campaign tick").out == ""
    clock.advance(days=3)
    assert arcani("campaign tick").out == "rhine: turn 1 is resolved.\n"
    assert arcani("campaign tick --json").json == {"turns": [], "notices": []}
    assert "Huns: 1 turn missed" in arcani("campaign schedule rhine").out
