"""Raids as they are kept and played, through the referee and the commands."""

import json
from pathlib import Path

import pytest

from arcani.errors import Conflict, NotFound
from arcani.formats.sites import read_site
from arcani.formats.source import Source
from arcani.raid.ending import FightResult
from arcani.raid.orders import Order, Verb
from arcani.raid.state import Hurt, Phase, Side, set_up
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.raids.game import RaidGame
from arcani.referee.raids.records import sealed
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.skirmish.figures import Wounds
from arcani.store import campaigns, raids
from arcani.text.raids.replays import frames
from arcani.text.raids.reports import report_of
from tests.raid.stage import ANN, FORT, RULES, Failing
from tests.unattended.conftest import at_once

MUDLARK, NETTLE, PIP = "Sergeant Mudlark", "Corporal Nettle", "Drummer Pip"
OVER_THE_LOFT = ["go B", "go D", "go E roll 9", "go F", "do case", "go E", "go B roll 9", "leave"]
SNEAK = f"raid new night --site mill --roster rifles --figure '{MUDLARK}' --seed 1"


@pytest.fixture(autouse=True)
def rifles(database):
    return sample_roster(database, "Rifles")


def order(game, text, side=Side.RAIDERS):
    game.hand_in(side, Source.from_text(text))


class Watchful(Failing):
    def roll(self, sides, throw):
        return sides if throw.purpose.startswith("spot") else super().roll(sides, throw)


@pytest.mark.parametrize(
    ("post", "told"),
    [("B", f"face to face with {PIP} in the Shed (B)"), ("E", f"sight of {PIP} in the Shed (B)")],
)
def test_a_runner_is_said_to_be_spotted_where_that_happened(database, post, told):
    site = FORT.replace('["C", "D", "E", "D"]', f'["{post}"]')
    site = site.replace('overlooks = ["C"]', 'overlooks = ["B"]')
    game = Raids(database, Watchful()).new("fort", Source.from_text(site), Pick("rifles", [PIP]))
    for line in ("go A", "run C"):
        order(game, f"{PIP}: {line}")
    assert told in " ".join(one.text for one in report_of(game.known_to(Side.RAIDERS)).news)
    while (phase := game.known_to(Side.RAIDERS).view.phase) is Phase.SNEAKING:
        order(game, f"{PIP}: hide")
    if phase is Phase.FIGHT:
        game.settle(None, list(Side))
    record = game.replay()
    assert told in " ".join(frames(record)[1].raiders)
    stored = [one.facts["zone"] for one in record[1].events if one.kind.startswith("called")]
    assert stored == ["C"], "Earlier raids would no longer verify."


def fight(database, **terms):
    """Nettle is twice disbelieved at the gate of a fort that a Guard of another roster keeps."""
    Rosters(database).create("Garrison").add("Guard")
    sides = Pick("rifles", [NETTLE, PIP]), Pick("garrison")
    game = Raids(database, Failing()).new(
        "fort", Source.from_text(FORT), *sides, Terms(automatic=False, **terms)
    )
    for line in ("go A", "go C roll 10 1", "go C roll 10 1"):
        order(game, f"{NETTLE}: {line}")
        order(game, "Guard: spot", Side.SENTRIES)
    assert game.known_to(Side.SENTRIES).view.phase is Phase.FIGHT
    return game


@pytest.mark.both_databases
def test_a_raid_is_played_paid_replayed_and_verified_by_commands(arcani, rifles):
    commitment = arcani(f"{SNEAK} --json").json["commitment"]
    for command in ("replay night", "verify night", "export night night.json"):
        assert "not over yet" in arcani(f"raid {command}", status=2).err
    for line in OVER_THE_LOFT:
        assert arcani("raid show NIGHT Raiders --json").json["secret"] == ""
        told = arcani("raid orders night raiders -", stdin=f"{MUDLARK}: {line}").out
    assert "The raiders have won" in told
    card = rifles.card(MUDLARK)
    assert card.figure.points == 2
    assert card.history[-1].text == "Raided The Mill: won. He reached the goal."
    assert "won by the raiders" in arcani("raid list").out
    assert "Move silently needed" in arcani("raid replay night").out

    arcani("raid export night night.json")
    arcani("raid delete night")
    assert arcani("raid verify night.json --json --commitment", commitment).json["real_dice"] == 2
    assert "not this raid's" in arcani("raid verify night.json --commitment 00", status=2).err
    record = json.loads(Path("night.json").read_text())
    die = record["steps"][1]["played"]["dice"][0]
    die["face"] = 11 - die["face"]
    assert "altered at turn 2" in arcani("raid verify -", stdin=json.dumps(record), status=2).err
    record["origin"]["secret"] = "00"
    assert "before turn 1" in arcani("raid verify -", stdin=json.dumps(record), status=2).err
    assert "not a raid's record" in arcani("raid verify -", stdin="[]", status=2).err


@pytest.mark.both_databases
def test_orders_sent_twice_at_once_play_one_turn_and_pay_once(database, rifles):
    game = Raids(database).new("night", "mill", Pick("rifles", [PIP]))
    game.give_orders(Side.RAIDERS, 1, [Order(PIP, Verb.GO, "B")])
    at_once(*[lambda: game.give_orders(Side.RAIDERS, 2, [Order(PIP, Verb.LEAVE)])] * 2)
    assert (len(game.replay()), rifles.card(PIP).figure.points) == (2, 3)
    with pytest.raises(Conflict, match="is over"):
        game.give_orders(Side.RAIDERS, 1, [Order(PIP, Verb.WAIT)])


def test_two_phones_of_one_side_each_order_their_own_figure(database):
    game = Raids(database).new("night", "mill", Pick("rifles", [PIP, NETTLE]))
    game.give_orders(Side.RAIDERS, 1, [Order(PIP, Verb.GO, "A")], ready=False)
    game.give_orders(Side.RAIDERS, 1, [Order(NETTLE, Verb.GO, "B")])
    assert [one.zone for one in game.known_to(Side.RAIDERS).view.raiders] == ["A", "B"]
    with pytest.raises(Conflict, match="turn 2 is open"):
        game.give_orders(Side.RAIDERS, 1, [Order(PIP, Verb.GO, "B")])


def test_a_fight_waits_until_both_say_the_same_and_then_pays_both_rosters(database, rifles):
    game = fight(database)
    rifles.amend(NETTLE, name="Sergeant Nettle", points=5)
    rifles.amend(PIP, wounds="light")
    hurt = (Hurt("Guard", Wounds.DEAD), Hurt(NETTLE, Wounds.HEAVY))
    game.settle(FightResult((NETTLE,), hurt), [Side.RAIDERS])
    game.settle(None, [Side.SENTRIES])
    assert game.known_to(Side.RAIDERS).view.phase is Phase.FIGHT
    for _ in range(2):
        game.settle(FightResult((NETTLE,), hurt[::-1]), [Side.SENTRIES])
    nettle, pip = rifles.card("Sergeant Nettle").figure, rifles.card(PIP).figure
    assert (nettle.points, nettle.wounds, pip.wounds) == (6, Wounds.HEAVY, Wounds.LIGHT)
    assert Rosters(database).open("garrison").card("Guard").figure.wounds is Wounds.DEAD
    rifles.undo()
    assert rifles.card("Sergeant Nettle").figure.points == 5


def test_the_umpire_enters_a_result_and_a_friendly_raid_pays_nothing(database, arcani, rifles):
    fight(database, friendly=True)
    before = rifles.revision()
    assert "--all-caught" in arcani("raid result fort", status=2).err
    assert "FIGURE=WOUNDS" in arcani("raid result fort --all-caught --hurt x", status=2).err
    told = arcani("raid result fort --hurt guard=LIGHT --out", NETTLE, "--goal", NETTLE).out
    assert "The raiders have won" in told
    assert rifles.revision() == before


def test_a_raid_outlives_its_roster(database):
    game = fight(database)
    Rosters(database).delete("garrison")
    game.settle(None)
    assert [played.raid.phase for played in game.replay()][-2:] == [Phase.FIGHT, Phase.OVER]


@pytest.mark.parametrize(
    ("more", "refusal"),
    [
        ("", "already a raid called night"),
        ("--guards 3", "reserve posts for 0 guards"),
        ("--sentries me", "auto"),
        (f"--sentry '{MUDLARK}'", "different figures"),
        ("--figure Mudlak", "no figure called"),
    ],
)
def test_a_raid_that_cannot_start_says_why(arcani, more, refusal):
    arcani(SNEAK)
    assert refusal in arcani(f"{SNEAK} {more}", status=2).err


def test_each_side_is_shown_the_same_in_twins(arcani):
    def shown(name, figure, lines, side):
        new = f"raid new night --site mill --roster rifles --sentries player --seed 1 --db {name}"
        arcani(f"roster add rifles Owl --db {name}")
        arcani(new, "--figure", figure)
        told = []
        for raiders, sentries in lines:
            for who, line in ("raiders", f"{figure}: {raiders}"), ("sentries", sentries):
                run = arcani(f"raid orders night {who} - --db {name}", stdin=line)
                told += [run.out] * (who == side)
                told += [
                    arcani(f"raid show night {side} {j} --db {name}").out for j in ("", "--json")
                ]
        return told

    for name in "abcd":
        arcani(f"roster new rifles --db {name}")
        arcani(f"roster add rifles Pip --db {name}")
    still, walks = "Sentry Gaspard: listen", "Sentry Gaspard: go C"
    one = shown("a", "Pip", [("wait", walks), ("go B", still)], "sentries")
    assert one == shown("b", "Owl", [("wait", walks), ("wait", still)], "sentries")
    one = shown("c", "Pip", [("wait", walks), ("go B", still)], "raiders")
    assert one == shown("d", "Pip", [("wait", walks), ("go B", "Sentry Gaspard: go G")], "raiders")


def test_a_campaigns_raid_is_in_no_list_and_goes_with_its_campaign(database):
    Campaigns(database).new("rhine", "two-kings")
    origin = sealed(set_up(read_site("mill", RULES.skirmish), [ANN]), RULES, "ab", practice=False)
    with database.writing() as connection:
        owner = connection.scalar(campaigns.campaigns.select())
        raids.create(
            connection, "Mill", "ab", origin, {}, friendly=True, campaign=owner, kingdom="Huns"
        )
    game = RaidGame(database, raids.key_of("Mill", owner), "Mill")
    order(game, "Ann: go A")
    assert Raids(database).summaries() == []
    with pytest.raises(NotFound):
        Raids(database).open(f"{owner}/Mill")
    Campaigns(database).delete("rhine")
    with pytest.raises(NotFound):
        game.known_to(Side.RAIDERS)


def test_a_raids_orders_are_read_from_a_mail_as_a_campaigns_are(arcani):
    arcani(f"{SNEAK} --sentries player")
    send = "raid orders night raiders -"
    mail = f"Hi Ann,\n\n**{MUDLARK}:** go B\n\nSent from my phone\n> {MUDLARK}: wait"
    assert "- line 5: Sent from my phone" in arcani(send, stdin=mail).out
    assert "quoted" in arcani(send, stdin=f"Thanks\n> {MUDLARK}: wait", status=2).err
    assert "No line is an order" in arcani(send, stdin="turn 1\nAs before", status=2).err
    assert "second order" in arcani(send, stdin=f"{MUDLARK}: wait; {MUDLARK}: hide", status=2).err
    replaced = arcani(f"{send} --json", stdin=f"{MUDLARK}: wait")
    assert replaced.json["dropped"] == [f"{MUDLARK}: go B"]
