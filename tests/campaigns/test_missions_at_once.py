"""Edition 3's raid, played in the turn of its order: what it shows, and that it binds him."""

import json
from fractions import Fraction

import pytest

from arcani.errors import Conflict, Refused
from arcani.formats.source import Source
from arcani.raid.orders import Verb
from arcani.raid.state import Phase, Side
from arcani.referee import Campaigns, Rosters
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.campaigns.transactions import reading
from arcani.referee.envelope import Unverified
from tests.record.clubs import THEFT, another_database, cards, file_of, give, new_club, resolve
from tests.spies.town import TOWN

BOUND = ["Magpie: steal 0703", "Alans: raid Magpie"]


@pytest.fixture
def club(database):
    return new_club(database, raids_at_once=True)


@pytest.fixture
def alans(club):
    club.seat("Alans").give_orders(THEFT, ready=False)
    return club.seat("Alans")


def shown(seat):
    return seat.sheet().previews()[0].odds["success"].value


def rolled(database, turn=1):
    """The chance of success that the turn rolled for Magpie."""
    with reading(database, "marches") as game:
        rolls = game.resolution(turn).rolls
    (roll,) = (one for one in rolls if (one.actor, one.purpose) == ("Magpie", "success"))
    return Fraction(roll.needs, roll.sides)


def give_up(seat):
    """Begin the raid and miss its goal. Return the worse chance that this leaves."""
    before = shown(seat)
    give(seat.missions.begin())
    assert shown(seat) < before
    return shown(seat)


def test_it_is_played_in_the_turn_of_its_order_and_rolled_at_the_odds_shown(database, club, alans):
    assert (alans.sheet().raid.state, club.seat("Britons").sheet().raid) == ("waiting", None)
    revision, worse = alans.sheet().revision, give_up(alans)
    assert (alans.sheet().raid.state, alans.sheet().revision) == ("over", revision + 1)
    known = alans.missions.raid().known_to(Side.RAIDERS)
    assert f"and {100 * worse}% without." in known.view.site.raiders_briefing
    assert f"missed the goal, so success falls from 60% to {100 * worse}%." in known.receipt
    assert all("is rolled" in task.done for task in known.view.site.tasks if task.goal)
    resolve(club)
    assert (rolled(database), alans.missions.current()) == (worse, None)
    assert verify(file_of(club)).turns == 1
    altered = club.export().replace(b'"par": {"goal": ', b'"par": {"goal": 0, "was": ')
    with pytest.raises(Unverified, match="at turn 1"):
        verify(Source("marches.json", altered))


def test_one_that_is_left_is_played_out_and_pays_the_roster(database, club, alans):
    give(raid := alans.missions.begin("Owl"), Verb.WAIT)
    assert alans.sheet().raid.state == "begun"
    resolve(club)
    assert raid.known_to(Side.RAIDERS).view.phase is Phase.OVER
    assert rolled(database) != Fraction(60, 100)
    assert cards(database, "Rifles")["Owl"][0] > 1


def test_his_order_can_be_changed_until_he_begins_and_not_after(alans):
    alans.give_orders("Magpie: sabotage 0703\nAlans: raid Magpie", ready=False)
    assert alans.missions.current().verb == "sabotage"
    alans.give_orders(THEFT, ready=False)
    alans.missions.begin()
    changes = [
        ("Magpie: sabotage 0703", None),
        ("", {"Magpie": "steal 0703"}),
        ("", {"Alans": "raid Magpie"}),
    ]
    for text, seen in changes:
        with pytest.raises(Conflict, match="Magpie has begun this turn's raid"):
            alans.give_orders(text, seen=seen)
    sheet = alans.give_orders("Goar: hire", ready=False)
    assert (list(map(str, sheet.orders)), sheet.dropped) == ([*BOUND, "Goar: hire"], ())


def test_a_sheet_that_leaves_him_out_must_still_leave_his_fee(club, alans):
    alans.missions.begin()
    club.edit({"kingdoms": [{"name": "Alans", "gold": int(club.rules().hire_fee)}]})
    with pytest.raises(Refused, match="brings the fees to"):
        alans.give_orders("Goar: hire")


@pytest.mark.parametrize(
    ("figure", "then", "receipt"),
    [
        ("Owl", "killed", "Its mission was called off, so it changes nothing."),
        ("Owl", "ended", "The roster has it."),
        (None, "resolved", ""),
    ],
)
def test_its_end_promises_nothing_that_will_not_come(club, alans, figure, then, receipt):
    give(raid := alans.missions.begin(figure))
    if then == "killed":
        club.edit({"characters": [{"name": "Magpie", "health": "dead"}]})
    if then == "ended":
        club.end()
    else:
        resolve(club)
    known = raid.known_to(Side.RAIDERS)
    assert (known.receipt, bool(known.earners)) == (receipt, then == "ended")


def test_the_dispatch_claims_no_roll_for_a_mission_whose_mark_is_gone(club, alans):
    club.edit({"places": [{"name": "Far Off", "kind": "town", "at": "1412", "owner": "Alans"}]})
    give(alans.missions.begin())
    club.edit({"characters": [{"name": "Magpie", "base": "Far Off"}]})
    resolve(club)
    told = str(alans.report())
    assert "the raid of Magpie came to nothing" in told
    assert "chart was rolled" not in told


def test_a_bot_that_takes_over_cannot_call_him_back(database, club, alans):
    worse = give_up(alans)
    club.set_bot("Alans", drop_orders=True)
    resolve(club)
    assert rolled(database) == worse


def test_no_rewind_calls_him_back_or_gives_a_second_try(database, club):
    alans = club.seat("Alans")
    resolve(club)
    alans.give_orders(THEFT, ready=False)
    worse = give_up(alans)
    club.rewind(1)
    resolve(club)
    assert (list(map(str, alans.sheet().orders)), alans.sheet().raid.state) == (BOUND, "over")
    resolve(club)
    assert rolled(database, 2) == worse


def test_a_mission_whose_dice_are_known_cannot_be_played_after_a_rewind(club):
    club.seat("Alans").give_orders("Magpie: steal 0703", ready=False)
    resolve(club)
    club.rewind(1)
    club.seat("Alans").give_orders(THEFT, ready=False)
    with pytest.raises(Conflict, match="before the rewind"):
        club.seat("Alans").missions.begin()
    club.seat("Britons").give_orders("Stoat: steal 0303\nBritons: raid Stoat", ready=False)
    assert club.seat("Britons").missions.current().state == "waiting"


def test_orders_from_another_device_cannot_call_him_back(tmp_path, database, club, alans):
    with another_database(tmp_path / "phone.db") as phone:
        away = Campaigns(phone).import_(file_of(club))
        worse = give_up(alans)
        away.seat("Alans").give_orders("Magpie: sabotage 0703", ready=False)
        Campaigns(database).import_(file_of(away))
        Campaigns(phone).import_(file_of(club))
        assert shown(away.seat("Alans")) == worse
    resolve(club)
    assert rolled(database) == worse


def test_who_goes_gives_each_figures_wounds_and_odds(database, alans):
    Rosters(database).open("Rifles").amend("Owl", wounds="light")
    assert alans.missions.current().figures["Owl"] == "No skills, Lightly Wounded"
    made, owl = alans.missions.odds(), alans.missions.odds("Owl")
    assert made.raided == pytest.approx(made.rolled, abs=0.01)
    assert owl.raided.success < made.raided.success


def test_twins_a_hidden_defence_shows_in_neither_the_odds_nor_the_raid(database):
    def met(defence):
        club = new_club(database, raids_at_once=True)
        for _ in range(2):  # a counter-spy's order has stood for a turn, and stands again
            resolve(club)
            club.seat("Britons").give_orders(defence, ready=False)
        (alans := club.seat("Alans")).give_orders(THEFT, ready=False)
        before = alans.missions.current(), alans.missions.odds()
        give(raid := alans.missions.begin())
        after = json.loads(raid.export()), raid.known_to(Side.RAIDERS), alans.sheet().previews()
        Campaigns(database).delete("marches")
        for roster in ("Rifles", "Pikes"):
            Rosters(database).delete(roster)
        return before, after

    assert met("Stoat: counter") == met("")


def test_a_spies_only_campaign_has_them_too(database, monkeypatch):
    monkeypatch.setattr("arcani.analysis.raids.missions.fitted", lambda setup, *_: setup)  # slow
    scenario = Source.from_text(f"{TOWN}\n[intrigue]\nraids = 1")
    fog = Campaigns(database).new("fog", scenario, seed="f")
    (excise := fog.seat("Excise")).give_orders("Pell: poison Sir Giles\nExcise: raid Pell")
    assert excise.missions.current().mark == "Sir Giles"
    give_up(excise)
    fog.resolve(1)
    assert "The raid of Pell was played out." in excise.dispatch()
    assert verify(file_of(fog)).turns == 1
