"""What helps a player to think: threats, near wins, closed ground, and short papers."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from arcani.analysis.bots.good.greedy import Idea
from arcani.declared import from_json, to_json
from arcani.drawing.maps import draw_view
from arcani.drawing.race import Race
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.hexes import Hex
from arcani.intrigue import witnessed
from arcani.intrigue.battles import true_chance
from arcani.intrigue.theme import ROME
from arcani.intrigue.threats import threats_to
from arcani.text.advice import _reason, warnings_for
from arcani.text.chronicle.deeds import PastTurn, Record
from arcani.text.chronicle.telling import chronicle_of
from arcani.text.document import as_text
from arcani.text.gazette import gazette_of
from arcani.text.news import news_for
from arcani.text.news_sheet import news_sheet
from arcani.text.order_template import template
from arcani.text.report import Report, report_of
from tests.intrigue.papers import dispatch_of
from tests.intrigue.stage import HIT, Game, house

THIRD = intrigue_rules(edition=3)
PARIS = ("Paris", "0505", "Franks")
UNTRACED = HIT | {"clue": False}
EDITIONS = pytest.mark.parametrize("edition", [1, 2, 3])


def on_turn(game, turn):
    game.world = replace(game.world, turn=turn - 1)
    return game.play()


def gazette_stories(game):
    issue = gazette_of(game.world, witnessed(game.events, None), game.rules)
    return " ".join(story.text for story in news_sheet(issue, {}, ROME).stories)


def page_news(game, kingdom):
    view = game.view(kingdom)
    return " ".join(s.text for part in news_for(view, report_of(view)) for s in part.stories)


@EDITIONS
@pytest.mark.parametrize("verb", ["usurp", "incite"])
@pytest.mark.parametrize("poisoned", [False, True])
def test_a_threat_is_the_share_of_the_dice_that_take_the_city(edition, verb, poisoned):
    people = "Franks/Sigo ambassador Paris", "Huns/Ellac prince Paris", "Huns/Bleda duke Paris"
    rules = intrigue_rules(edition=edition)
    game = Game(*people, "Huns/Zerco agent Mainz 5", cities=[PARIS], rules=rules)
    opening = game.world
    [threat] = threats_to(game.view("Franks"))
    orders = [f"Ellac: {verb}", f"Bleda: {verb}", *(["Zerco: poison Sigo"] if poisoned else [])]
    orders, lost = game.orders(*orders), 0
    for first, second in product(range(1, rules.die + 1), repeat=2):
        game.world = opening
        dice = {"Ellac: unrest": first, "Bleda: unrest": second, "usurp tie": 1, **UNTRACED}
        lost += game.play(given=orders, dice=dice)["Paris"].owner != "Franks"
    shown = threat.if_poisoned if poisoned and threat.steward else threat.chances
    assert shown[verb] == Fraction(lost, rules.die**2)


@EDITIONS
def test_those_who_can_come_next_turn_threaten_as_they_will_once_there(edition):
    game = Game(
        *("Franks/Sigo baron Paris light", "Franks/Ragnar tribune Host"),
        *("Huns/Ellac prince Worms", "Huns/Edeco centurion Horde"),
        legions=["Franks/Host 0505", "Huns/Horde 0605"],
        cities=[PARIS],
        rules=intrigue_rules(edition=edition),
    )
    on_turn(game, int(THIRD.renown_from) - 1).sight("Franks", "Huns/Ellac")
    game.edit(characters=[{"name": "Sigo", "health": "serious"}])
    foreseen = threats_to(game.view("Franks"))
    game.play("Ellac: relocate Paris", "Edeco: march 0505")
    assert {one.by for one in foreseen} == {("Ellac",), ("Horde",)}
    assert foreseen == threats_to(game.view("Franks"))
    [battle], [storm] = game.world.battles, [one for one in foreseen if one.by == ("Horde",)]
    assert storm.chances == {"battle": true_chance(game.world, game.rules, battle, "Huns")}


def test_the_unseen_and_the_critical_are_no_threat_and_the_rest_are_on_paper_and_map():
    people = "Franks/Sigo duke Paris", "Huns/Bleda duke Paris critical", "Huns/Ellac prince Worms"
    game = Game(*people, cities=[PARIS], fog=True, rules=THIRD)
    assert threats_to(game.view("Franks")) == ()
    assert "risk" not in draw_view(game.view("Franks"))
    view = game.sight("Franks", "Huns/Ellac").view("Franks")
    assert "- Paris, next turn, by Ellac (Huns). Usurp " in dispatch_of(view)
    assert "If the steward, Sigo, is poisoned: usurp " in dispatch_of(view)
    assert 'class="risk"' in draw_view(view)
    assert from_json(Report, to_json(report_of(view))).threats == threats_to(view)


def about_to_win(edition, *people):
    game = Game(
        "Franks/Wulfram agent Tournai 5",
        *people,
        cities=[("Reims", "0505", "Huns"), ("Sens", "0707", "Huns")],
        victory={"cities": 2, "held": 2, "first-turn": 1, "last-turn": 9},
        rules=intrigue_rules(edition=edition),
    )
    assert warnings_for(game.view("Franks")) == []
    return game.play()


def everywhere(game):
    view = game.view("Franks")
    return dispatch_of(view), page_news(game, "Franks"), gazette_stories(game), *warnings_for(view)


@EDITIONS
def test_a_win_this_turn_is_told_with_what_can_really_put_it_off(edition):
    game = about_to_win(edition)
    papers = everywhere(game)
    put_off = game.play("Wulfram: sabotage Reims", dice=UNTRACED).world.outcome is None
    assert (len(papers), put_off) == (4, edition == 3)
    for paper in papers:
        assert "as this turn ends" in paper
        assert "Only a noble who is already there" in paper
        assert ("sabotage or a legion that marches in puts the win off" in paper) == put_off
        assert ("Nothing can put the win off" in paper) != put_off


def test_a_win_that_was_put_off_is_news_and_cannot_wait_again():
    game = about_to_win(3).play("Wulfram: sabotage Reims", dice=UNTRACED)
    assert all("Nothing can put the win off" in paper for paper in everywhere(game))
    assert "at Reims (0505) put off a win by Huns." in dispatch_of(game.view("Goths"))
    assert "sabotage or a siege at Reims" in gazette_stories(game)


def test_the_advice_to_delay_a_win_has_a_reason():
    game = about_to_win(3)
    [order] = game.orders("Wulfram: sabotage Reims")
    assert "about to win" in _reason(Idea(order, ("delay", order.at), 1), game.view("Franks"))


def test_the_chronicle_tells_of_a_win_put_off_and_of_a_guard_who_followed():
    game = about_to_win(
        3, "Huns/Ellac prince Mainz", "Huns/Zerco agent Mainz 1", "Franks/Ansa agent Tournai 5"
    )
    opening = game.sight("Franks", "Huns/Ellac").world
    game.play("Wulfram: sabotage Reims", "Ansa: poison Ellac", "Zerco: guard Ellac", dice=UNTRACED)
    assert "has his name: Ansa (Franks). He is a target this turn." in page_news(game, "Huns")
    record = Record.of([PastTurn(opening, game.rules, game.events, (), None)], ())
    race = Race(
        {kingdom: [0, 0] for kingdom in opening.kingdoms}, dict.fromkeys(opening.kingdoms, 0), 2
    )
    told = as_text(chronicle_of("war", game.world, game.rules, record, race, {}))
    assert "Turn 2: Huns would have won, but Wulfram of Franks sabotaged Reims." in told
    assert "his name, from the guard" in told


@EDITIONS
def test_late_renown_and_the_power_of_the_cityless_are_told_when_they_matter(edition):
    game, start = Game(cities=[PARIS], rules=intrigue_rules(edition=edition)), THIRD.renown_from
    for turn, notice in (start - 3, False), (start - 1, True), (start, True), (start + 1, False):
        on_turn(game, turn)
        for paper in dispatch_of(game.view("Huns")), page_news(game, "Huns"):
            assert ("Renown counts from" in paper) == (notice and edition == 3)
            assert (f"have {THIRD.rising} more power" in paper) == (edition == 3)
        assert ("Renown counts" in gazette_stories(game)) == (turn == start and edition == 3)
    assert "more power" not in dispatch_of(game.view("Franks"))


def test_the_dispatch_names_just_the_hexes_in_range_that_refuse_a_march():
    game = Game("Franks/Ragnar tribune Host", legions=["Franks/Host 0101"])
    wall = dict.fromkeys(map(Hex.parse, ["0201", "0202", "0203"]), "marsh")
    land = game.world.map
    land = replace(land, terrain={**land.terrain, **wall}, impassable=frozenset({"marsh"}))
    game.world = replace(game.world, map=land)
    view = game.view("Franks")
    [closed] = report_of(view).obstacles
    assert "- Host, from 0101: marsh at 0201 to 0203; too far by the way" in dispatch_of(view)
    for at in land.within(Hex(1, 1), game.rules.march):
        [order] = game.read("Franks", "Ragnar: march 0101")
        refused = replace(order, at=at).fault(game["Ragnar"], view) is not None
        assert refused == (at in [*closed.impassable["marsh"], *closed.cut_off])


@EDITIONS
def test_every_order_on_a_short_template_is_legal_and_the_rest_come_on_request(edition):
    rivals = [f"Huns/{name} baron Worms" for name in ("Bleda", "Edeco", "Orest")]
    game = Game(
        *("Franks/Wulfram agent Tournai 5", "Franks/Sigo duke Trier", "Huns/Ellac prince Trier"),
        *rivals,
        rules=intrigue_rules(edition=edition),
    )
    view = game.view("Franks")
    short, full = template(view), template(view, everything=True)
    for block in short.split("\n\n")[1:4]:
        _, *offers, rest = block.replace("\n#       ", " ").splitlines()
        assert 0 < len(offers) <= 7
        for offer in offers:
            order = offer.removeprefix("#").partition(" (")[0].replace("[NAME]", "")
            assert game.read("Franks", rest.replace(" rest", order))
    assert "poison Huns/Ellac" in short
    assert ("poison Huns/Orest" in short, "poison Huns/Orest" in full) == (False, True)


def short_template(game, kingdom):
    return template(game.view(kingdom)).replace("\n#       ", " ")


def test_a_bid_tells_of_the_steward_and_of_the_risk_of_execution():
    game = Game("Franks/Sigo duke Paris", "Huns/Ellac prince Paris", cities=[PARIS], rules=THIRD)
    notes = (
        "Poison the steward, Sigo, this turn and it is 80%. "
        "As things stand, Ellac is executed 70% of the time."
    )
    assert f"usurp (6,000 gold; success 0%. {notes})" in short_template(game, "Huns")


def test_a_bid_for_a_neutral_place_names_the_rival_bidders():
    people = "Franks/Sigo duke Paris", "Huns/Ellac prince Paris"
    game = Game(*people, cities=[("Paris", "0505", None)], rules=THIRD)
    assert "these can bid too: Sigo (Franks)." in short_template(game, "Huns")


def test_a_short_template_offers_to_poison_the_steward_before_easier_victims():
    court = "Franks/Sigo prince Paris", "Franks/Odo ambassador Paris", "Franks/Ebo governor Paris"
    rivals = "Huns/Ellac prince Paris", "Huns/Zerco agent Paris 5"
    game = Game(*court, *rivals, cities=[PARIS], rules=THIRD)
    assert "poison Franks/Sigo" in short_template(game, "Huns")


def test_a_short_template_leaves_out_a_bid_that_not_even_poison_could_win():
    people = "Franks/Sigo duke Paris", "Huns/Edeco ambassador Paris"
    game = Game(*people, cities=[PARIS, ("Sens", "0707", "Huns")], rules=THIRD)
    [bid] = game.orders("Edeco: usurp")
    assert not any("Poison the steward" in note for note in bid.odds(game.view("Huns")).notes)
    short = short_template(game, "Huns")
    assert ("#   incite" in short, "#   usurp" in short) == (True, False)


def test_a_near_win_tells_what_renown_adds_against_a_noble():
    game = about_to_win(3)
    assert all("renown adds" not in paper for paper in everywhere(game))
    game.rules = house(renown=5)
    assert all("renown adds 10 to the resistance" in paper for paper in everywhere(game))
