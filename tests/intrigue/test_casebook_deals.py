"""I43 to I46: Give, Share, Bounty, Vote and Concede."""

import pytest

from arcani.errors import Refused
from arcani.intrigue import Bounty, Give, IllegalOrder, check_orders
from arcani.intrigue.orders.notation import load_order
from arcani.text.report import report_of
from tests.intrigue.papers import dispatch_of
from tests.intrigue.stage import HIT, MISS, Game, house, name

DEALS = house(gifts=1, sharing=1, bounty_turns=3, least_bounty=1000, votes=1)
EDECO = "Huns/Edeco baron Worms"
WULFRAM = "Franks/Wulfram agent Tournai 5"
SARUS = "Goths/Sarus agent Metz 5"
CITIES = [("Reims", "0202", "Franks"), ("Lyon", "1212", None)]


def gains(lines, *people, dice=None, base=(), then=()):
    """Each kingdom's gold, over what it has after the same turns with only the `base` orders."""
    games = [Game(*people, rules=DEALS).play(*own, dice=dice) for own in (lines, base)]
    for game in games:
        for turn in then:
            game.play(*turn, dice=dice)
    return {k: games[0][k].gold - games[1][k].gold for k in ("Franks", "Huns", "Goths")}


def test_i43_a_gift_moves_gold_and_only_the_two_hear_of_it():
    assert gains(["Franks: give Huns 5000"]) == {"Franks": -5000, "Huns": 5000, "Goths": 0}
    game = Game(rules=DEALS).play("Franks: give Huns 5000")
    assert game.told("Huns", "gift") == [{"kingdom": "Franks", "gold": 5000}]
    assert report_of(game.view("Goths")) == report_of(Game(rules=DEALS).play().view("Goths"))


def test_i43_gifts_and_fees_together_must_be_within_the_treasury():
    game = Game(WULFRAM, rules=DEALS, gold=6000)
    game.orders("Wulfram: recon 0505", "Franks: give Huns 3500")
    with pytest.raises(
        IllegalOrder, match=r"This deal costs 3,501\. This brings the fees to 6,001"
    ):
        game.orders("Wulfram: recon 0505", "Franks: give Huns 3501")


def test_i43_no_gift_pays_for_another():
    game = Game(rules=DEALS, gold=5000)
    given = game.orders("Franks: give Huns 5000", "Huns: give Goths 5000")
    game.edit(kingdoms=[{"name": "Huns", "gold": 0}]).play(given=given)
    assert game.told("Huns", "no-deal") == [{"why": "unpaid", "order": "give Goths 5000"}]
    assert game.told("Goths", "gift") == []


@pytest.mark.parametrize("gold", [0, -5000, 1.5, True])
def test_i43_a_program_cannot_take_gold_by_giving(gold):
    game = Game(rules=DEALS)
    deal = Give(game.view("Franks").crown, "Huns", gold)
    with pytest.raises(IllegalOrder, match="whole number"):
        check_orders(game.view("Franks"), [deal])
    assert game.play(given=[deal])["Huns"].gold == Game(rules=DEALS).play()["Huns"].gold


def test_a_kingdom_makes_only_its_own_deals():
    game = Game(rules=DEALS)
    with pytest.raises(IllegalOrder, match="Head it with Franks"):
        check_orders(game.view("Franks"), [Give(game.view("Huns").crown, "Goths", 1)])


def test_i44_shared_sightings_are_targets_for_one_turn_and_go_no_further():
    game = Game(EDECO, WULFRAM, SARUS, rules=DEALS, fog=True)
    game.play("Wulfram: recon 0906", "Franks: share Goths", "Goths: share Huns")
    assert game.sighted("Goths") == {"Edeco"}
    assert game.view("Goths").places["Worms"].owner == "Huns"
    assert not {"Tournai", "Cambrai"} & set(game.view("Goths").places)
    assert game.odds("Sarus: assassinate Edeco")["success"].value > 0
    assert game.play().sighted("Goths") == set()


def test_i44_what_was_shown_is_not_passed_on():
    game = Game("Goths/Ataulf baron Metz", WULFRAM, rules=DEALS, fog=True)
    game.play("Wulfram: recon 0704", "Franks: share Goths", "Goths: share Huns")
    assert game.sighted("Goths") == set()  # Ataulf is their own
    game = Game(EDECO, "Huns/Bleda baron Mainz", SARUS, WULFRAM, rules=DEALS, fog=True)
    game.play("Sarus: recon 0404", "Goths: share Huns", "Huns: share Franks")
    assert game.sighted("Huns") == {"Clodio"}
    assert game.sighted("Franks") == set()


def test_i45_a_bounty_is_announced_as_one_sum_without_its_payers():
    one = Game(EDECO, rules=DEALS).play("Franks: bounty Edeco 8000")
    two = Game(EDECO, rules=DEALS).play("Franks: bounty Edeco 1000", "Goths: bounty Edeco 7000")
    told = {"target": "Edeco", "kingdom": "Huns", "gold": 8000, "until": 4}
    assert one.told("Huns", "price") == [told]
    assert report_of(one.view("Huns")) == report_of(two.view("Huns"))
    assert "8,000 gold is on the head of Edeco (Huns)" in dispatch_of(one.view("Goths"))


def test_i45_the_killer_is_paid_in_secret():
    kill, offer = "Sarus: assassinate Edeco", "Franks: bounty Edeco 8000"
    paid = gains([offer, kill], EDECO, SARUS, dice=HIT, base=[kill])
    assert paid == {"Franks": -8000, "Huns": 0, "Goths": 8000}
    game = Game(EDECO, SARUS, rules=DEALS).play(offer, kill, dice=HIT)
    assert "Goths" not in str([event.facts for event in game.view("Franks").news])
    assert "Franks" not in str([event.facts for event in game.view("Goths").news])
    assert [game.view(kingdom).prices for kingdom in ("Franks", "Huns", "Goths")] == [()] * 3


def test_i45_a_bystander_cannot_tell_that_the_price_was_earned():
    def bystander(dice):
        game = Game(EDECO, WULFRAM, rules=DEALS)
        return game.play("Franks: bounty Edeco 8000", "Wulfram: assassinate Edeco", dice=dice)

    hit, missed = bystander(HIT), bystander(MISS)
    for _ in range(4):
        assert report_of(hit.view("Goths")) == report_of(missed.view("Goths"))
        hit.play(), missed.play()


def test_i45_killers_split_it_and_the_odd_gold_goes_back():
    kills = ["Sarus: assassinate Edeco", "Wulfram: assassinate Edeco"]
    paid = gains(["Franks: bounty Edeco 8001", *kills], EDECO, SARUS, WULFRAM, dice=HIT, base=kills)
    assert paid == {"Franks": -4000, "Huns": 0, "Goths": 4000}


@pytest.mark.parametrize(("turns", "held"), [(2, -8000), (3, 0)])
def test_i45_it_comes_back_after_three_turns(turns, held):
    assert gains(["Franks: bounty Edeco 8000"], EDECO, then=[()] * turns)["Franks"] == held


def test_i45_it_is_still_paid_on_its_last_turn():
    game = Game(EDECO, SARUS, rules=DEALS).play("Franks: bounty Edeco 8000").play().play()
    game.sight("Goths", "Edeco").play("Sarus: assassinate Edeco", dice=HIT)
    assert game.told("Goths", "blood-money")[0]["gold"] == 8000


def test_i45_it_comes_back_if_he_dies_otherwise():
    game = Game(EDECO, rules=DEALS).play("Franks: bounty Edeco 8000")
    game.edit(characters=[{"name": "Edeco", "health": "dead"}]).play()
    assert [(one["why"], one["gold"]) for one in game.told("Franks", "bounty-over")] == [
        ("dead", 8000)
    ]
    assert game.world.pledges == ()


def test_i45_an_unseen_head_and_an_invented_one_are_refused_alike():
    refusals = []
    for people in ([EDECO], []):
        view = Game(*people, rules=DEALS, fog=True).view("Franks")
        with pytest.raises(IllegalOrder) as refusal:
            check_orders(view, [Bounty(view.crown, name("Huns/Edeco"), 8000)])
        refusals.append(str(refusal.value))
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize(
    ("motion", "winners", "by"),
    [("standings", ("Franks",), "vote"), ("draw", ("Franks", "Goths", "Huns"), "draw")],
)
def test_i46_a_vote_passes_when_every_person_casts_it(motion, winners, by):
    votes = [f"Franks: vote {motion}", f"Huns: vote {motion}"]
    assert Game(rules=DEALS, cities=CITIES).play(*votes).world.outcome is None
    outcome = Game(rules=DEALS, cities=CITIES).play(*votes, bots=["Goths"]).world.outcome
    assert (outcome.winners, outcome.by) == (winners, by)


def test_i46_a_failed_vote_is_secret():
    game = Game(rules=DEALS).play("Franks: vote draw", "Huns: vote standings", bots=["Goths"])
    alone = Game(rules=DEALS).play("Franks: vote draw", bots=["Goths"])
    assert game.world.outcome is None
    assert game.told("Franks", "vote") == [{"motion": "draw"}]
    assert report_of(game.view("Franks")) == report_of(alone.view("Franks"))


def test_i46_a_kingdom_concedes_after_its_orders_and_the_last_one_left_wins():
    game = Game(EDECO, WULFRAM, rules=DEALS)
    game.play("Wulfram: assassinate Edeco", "Franks: concede", dice=HIT)
    assert (game.alive("Edeco"), game["Franks"].out, game["Tournai"].owner) == (False, True, None)
    assert "Franks have conceded" in dispatch_of(game.view("Goths"))
    assert game.play("Huns: concede").world.outcome.winners == ("Goths",)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Franks: give Huns 5000", "give Huns 5000"),
        ("franks: GIVE huns 5,000 gold.", "give Huns 5000"),
        ("- **Franks**: give 5 000 gold to the Huns  # as promised", "give Huns 5000"),
        ("Franks: give Huns 5k", "give Huns 5000"),
        ("Franks: share with the Goths", "share Goths"),
        ("Franks: bounty Huns/Edeco 8000", "bounty Huns/Edeco 8000"),
        ("Franks: bounty of 8.000 on Baron Edeco", "bounty Huns/Edeco 8000"),
        ("Franks: vote for a draw", "vote draw"),
        ("Franks: Concede.", "concede"),
    ],
)
def test_deals_read_as_people_type_them_and_are_stored_in_full(typed, read):
    (deal,) = Game(EDECO, rules=DEALS).read("Franks", typed)
    assert str(deal) == f"Franks: {read}"
    assert load_order("Franks", str(deal)) == deal


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Franks: give Huns", "give KINGDOM GOLD"),
        ("Franks: give Huns 12.5", "gold in figures"),
        ("Franks: give Huns -500", "gold in figures"),
        ("Franks: give Hunns 500", "Did you mean Huns"),
        ("Franks: give Franks 500", "your own kingdom"),
        ("Franks: giv Huns 500", "Did you mean give"),
        ("Frnaks: give Huns 500", "Did you mean Franks"),
        ("Clodio: give Huns 500", "Head the line with Franks"),
        ("Franks: poison Edeco", "Only a character can poison"),
        ("Franks: bounty Edeco 999", "from 1,000"),
        ("Franks: bounty Clodio 5000", "one of your own"),
        ("Franks: vote yes", "vote standings, or vote draw"),
        ("Franks: concede to Huns", "Nothing follows concede"),
        ("Franks: frame Huns", "rules have no frame"),
        ("Franks: share Huns\nFranks: share huns", "line 2: You already have the deal"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=f"(?i){cause}"):
        Game(EDECO, rules=DEALS).read("Franks", typed)


def test_edition_1_has_no_deals_and_chat_under_the_kingdoms_name_is_passed_over():
    with pytest.raises(Refused, match=r"rules have no give\. The host can add it"):
        Game().read("Franks", "Franks: give Huns 500")
    assert len(Game().read("Franks", "Franks: note my orders\n\nClodio: hire")) == 1


def test_a_character_may_have_the_name_of_his_kingdom():
    game = Game("Franks/Franks agent Tournai 2", rules=DEALS)
    orders = game.read("Franks", "Franks: train\nFranks: give Huns 500")
    assert game.play(given=orders).world.characters[name("Franks/Franks")].level == 3
    assert game.told("Huns", "gift")
