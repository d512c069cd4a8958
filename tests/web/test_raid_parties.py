"""A party's raid over HTTP, and twins for what a party's tricks must keep secret."""

import tomllib

import pytest

from arcani.chance.dice import ScriptedDice
from arcani.errors import Refused
from arcani.formats.source import Source
from arcani.raid.ending import FightResult
from arcani.raid.state import Hurt, Side
from arcani.referee.raids.founding import Pick, Raids, Terms
from arcani.referee.raids.links import RaidLinks
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.skirmish.figures import Wounds
from arcani.text.raids.reports import report_in_words, report_of
from tests.raid.camp import CAMP, Lucky
from tests.web.conftest import client_of
from tests.web.routes import ROUTES
from tests.web.test_raid_invitations import joined

OWL, PIP = "Rifleman Owl", "Drummer Pip"
READS = [one.path for one in ROUTES if one.path.startswith("/api/raid/") and one.method == "GET"]


@pytest.fixture(autouse=True)
def rifles(database):
    return sample_roster(database, "Rifles")


def camp(database, site=CAMP, **terms):
    terms = Terms(**{"automatic": False, "seed": "twins"} | terms)
    raids = Raids(database, Lucky())
    return raids.new("Camp", Source.from_text(site), Pick("Rifles", [OWL, PIP]), terms=terms)


def play(game, *orders):
    """Owl leads and Pip helps, while the sentries stand."""
    for order in orders:
        turn = game.known_to(Side.RAIDERS).view.turn
        game.hand_in(Side.RAIDERS, Source.from_text(f"{OWL}: {order}\n{PIP}: help {OWL}"))
        if game.known_to(Side.RAIDERS).waiting == (Side.SENTRIES,):
            game.give_orders(Side.SENTRIES, turn, [])


@pytest.fixture
def fetched(app, database):
    """Play a raid, and return all that one side could fetch as each turn ended.

    The dice follow `script` from the turn `since`.
    """

    def story(side, orders, script=None, since=1, site=CAMP):
        lucky = camp(database, site=site)
        scripted = Raids(database, ScriptedDice(script or {}, Lucky())).open("Camp")
        client, answers = joined(client_of(app, RaidLinks(database).issue("Camp", side))), []
        for turn, order in enumerate(orders, 1):
            play(scripted if turn >= since else lucky, order)
            asked = {"figure": OWL, "helper": PIP, "turn": turn + 1}
            got = [client.get(path, params=asked) for path in READS]
            answers += [(one.status_code, dict(one.headers), one.content) for one in got]
        Raids(database).delete("Camp")
        return answers

    return story


def test_the_sentries_learn_of_a_knock_out_only_when_the_man_is_missed(fetched):
    snatch, nothing = ["go A", "go B", "knock-out Guy", "carry Guy"], ["wait"] * 4
    plain = fetched("sentries", nothing)
    assert fetched("sentries", snatch) == plain
    assert fetched("sentries", snatch, {"missed": True}) != plain


def test_a_stone_sounds_like_a_raider(fetched):
    stone = fetched("sentries", ["go A", "distract B"], {f"Guy: listen {OWL}: stone": 10})
    assert b"hears someone in the Bank" in b"".join(one[-1] for one in stone)
    noisy = {"move-silently": 1, f"Guy: listen {OWL}": 10}
    assert stone == fetched("sentries", ["go A", "go B"], noisy, since=2)


@pytest.mark.parametrize("side", Side)
def test_nobody_learns_the_turn_of_dawn_before_it_comes(fetched, side):
    site = CAMP.replace("dawn = 12", "dawn = 4").replace("dawn = 10", "dawn = 1")
    early, late = (
        fetched(side, ["wait"] * 3, {"dawn": True}, since=turn, site=site) for turn in (3, 4)
    )
    last = len(READS)
    assert early[:-last] == late[:-last]
    assert early[-last:] != late[-last:]


def test_odds_can_count_a_helper_who_has_no_order(app, database):
    game = camp(database, automatic=True)
    play(game, "go A")
    client = joined(client_of(app, RaidLinks(database).issue("Camp", "raiders")))

    def helped(**asked):
        asked = {"figure": OWL, "helper": PIP, "turn": 2} | asked
        return client.get("/api/raid/helped", params=asked).json()

    def needs(choices):
        return next(one["checks"][0]["needs"] for one in choices if one["zone"] == "D")

    assert needs(helped()) == needs(helped(helper="Nobody")) - 3
    assert helped(turn=1) == helped(figure="Nobody") == []
    assert game.known_to(Side.RAIDERS).orders == ()


def test_a_report_tells_of_loads_sleepers_goals_and_the_time(database):
    game = camp(database, site=CAMP.replace("dawn = 10", "dawn = 5"))
    play(game, "go A", "go B", "knock-out Guy")
    shown = report_in_words(game.known_to(Side.RAIDERS))
    for words in (
        "turn 4 of 5 to 12",
        "fit only if dawn holds off until after turn 6",
        "Guy lies senseless in the Bank (B).",
        "a goal, raw, senseless",
        "veteran, asleep",
        "Take up Guy, and make for an exit.",
    ):
        assert words in shown


@pytest.mark.parametrize(
    ("orders", "told"),
    [
        (["wait"], None),
        (["go A"], "leg-up to the Terrace (D)"),
        (["go A", "go D"], "A rope to the Reeds (A)"),
        (["go A", "go B"], "Knock him out, and carry him off"),
        (["go A", "go B", "go C", "go E"], "keeps watch makes him harder to spot"),
        (["go A", "go B", "go C", "go E", "do chest"], "He needs 1 helper"),
    ],
)
def test_a_tip_comes_when_its_trick_is_of_use(database, orders, told):
    play(game := camp(database), *orders)
    tip = report_of(game.known_to(Side.RAIDERS)).figures[0].tip
    assert told in tip.text if told else tip is None


def test_the_way_out_with_the_goal_brings_the_tip_to_leave(database):
    play(game := camp(database), "go A", "go B", "knock-out Guy", "carry Guy", "go A")
    assert report_of(game.known_to(Side.RAIDERS)).figures[0].tip.verb == "leave"


def test_a_sentry_in_the_way_brings_the_tip_of_the_stone(database):
    play(game := camp(database, site=CAMP.replace('["B", "B", "C"]', '["C"]')), "go A", "go B")
    tip = report_of(game.known_to(Side.RAIDERS)).figures[0].tip
    assert "Guy is in the Tents (C). A stone may draw him off" in tip.text


def test_the_turn_does_not_wait_for_sleepers_and_staying_out_earns_nothing(app, database, rifles):
    game = camp(database, site=CAMP.replace('quality = "raw"', 'sleeps-until = "wary"'))
    assert game.known_to(Side.SENTRIES).waiting == (Side.RAIDERS,)
    entries = len(rifles.log())
    play(game, "leave")
    report = client_of(app, rifles.issue_link()).get("/api/raid/report?raid=Camp").json()
    assert not report["paid"]
    assert report["receipt"] == "Nobody went in, so the roster is unchanged."
    assert len(rifles.log()) == entries


def fight_over_guy(database, *orders, site=CAMP):
    """Guy is knocked out, and after these orders Hal raises the alarm."""
    play(game := camp(database, site), "go A", "go B", "knock-out Guy", *orders)
    noticed = Raids(database, ScriptedDice({"missed": True, f"spot {OWL}": 10}, Lucky()))
    play(noticed.open("Camp"), "hide", "go C")
    return game


@pytest.mark.parametrize(("out", "taken"), [(PIP, True), (OWL, False)])
def test_a_captive_goes_with_whoever_takes_him_over_in_the_fight(database, out, taken):
    game = fight_over_guy(database, "carry Guy")
    assert f"{OWL} (raiders) is in the Tents (C), carrying Guy" in report_in_words(
        game.known_to(Side.SENTRIES)
    )
    game.settle(FightResult((out,), goal_by=PIP))
    assert ("Guy was carried off" in report_in_words(game.known_to(Side.SENTRIES))) == taken


def test_a_captive_who_lay_on_the_ground_is_carried_off_by_whoever_has_the_goal(database):
    (game := fight_over_guy(database)).settle(FightResult((PIP,), goal_by=PIP))
    assert "Guy was carried off" in report_in_words(game.known_to(Side.SENTRIES))


def test_a_captive_who_dies_in_the_fight_wins_nothing(database):
    only_guy = CAMP.replace('goal = true, load = "the chest"', 'load = "the chest"')
    game, dead = fight_over_guy(database, "carry Guy", site=only_guy), (Hurt("Guy", Wounds.DEAD),)
    with pytest.raises(Refused, match="wanted alive"):
        game.settle(FightResult((OWL, PIP), dead, goal_by=PIP))
    game.settle(FightResult((OWL, PIP), dead))
    assert game.known_to(Side.RAIDERS).view.winner is Side.SENTRIES


def test_comrades_who_do_the_same_share_a_sentence_of_the_news(database):
    play(game := camp(database), "go A", "hide")
    known, told = game.known_to(Side.RAIDERS), f"{OWL} and {PIP} keep still in the Reeds (A)"
    assert [one.text.partition(",")[0] for one in report_of(known).news if one.kind == "hides"] == [
        told
    ]
    assert told in report_in_words(known)


def test_the_editor_solves_for_a_party_where_one_figure_has_little_chance(host):
    heavy = tomllib.loads(CAMP.replace("goal = true, quality", "quality"))
    heavy |= {"dawn": 6, "earliest-dawn": None}
    heavy["tasks"][0]["zone"] = "B"
    alone, party = (
        host.post("/api/host/editor/site-odds", json={"site": heavy, "skill": 2, "figures": n})
        for n in (1, 3)
    )
    assert int(party.json()["success"][:-1]) > 3 * int(alone.json()["success"][:-1])
    assert all(step.startswith("Sample raider") for step in party.json()["route"])
    assert party.json()["route"]


def test_one_phone_ends_on_the_raiders_view(app, database):
    camp(database).hand_in(Side.RAIDERS, Source.from_text(f"{OWL}: leave\n{PIP}: leave"))
    phone = client_of(app, RaidLinks(database).issue("Camp", "both"))
    body = {"side": "sentries", "turn": 1, "orders": [], "ready": True}
    report = phone.post("/api/raid/orders", json=body).json()
    assert (report["phase"], report["side"]) == ("over", "raiders")


def test_the_start_page_estimates_a_partys_odds(app, rifles):
    client, file = client_of(app, rifles.issue_link()), {"file": ("camp.toml", CAMP.encode())}
    party = {"roster": "Rifles", "figure": [OWL, PIP]}
    best = client.post("/api/raids/odds", data=party, files=file).json()
    assert best["estimate"]
    assert any(" and 1 more: " in step for step in best["route"])
    nobody = client.post("/api/raids/odds", data={"roster": "Rifles"}, files=file)
    assert nobody.json()["error"] == "Choose at least one raider."
