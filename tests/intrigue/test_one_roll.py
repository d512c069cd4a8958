"""One roll with nothing stored, which must end as the same order does in a real turn."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from arcani.chance import Chance, DiceGiven, DieMissing, KeyedDice, Origin, Throw
from arcani.chance.proofs import new_secret
from arcani.chance.table_dice import TableDice
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.source import Source
from arcani.intrigue import (
    AgainstCharacter,
    AgainstPlace,
    Health,
    Rank,
    Relocation,
    Unrest,
    roll_mission,
    witnessed,
)
from arcani.intrigue.one_roll.questions import mission_question
from arcani.intrigue.terms import PlaceKind
from tests.intrigue.stage import LATEST_RULES, SECOND_RULES, Game, house
from tests.spies.town import TOWN

POISON = "roll poison --level 5 --target baron"
NAMES = {
    "agent",
    "target",
    "culprit",
    "character",
    "noble",
    "kingdom",
    "clue",
    "place",
    "base",
    "at",
}
CLUB = """
[intrigue]
dossiers = 1

[intrigue.missions]
kidnap = { about = "Carry him off.", target = "character", effect = "hold", success = -10 }
run-through = { target = "character", effect = "kill" }
maim = { target = "character", effect = "wound", cornered = 5 }
blackmail = { target = "character", effect = "take-gold" }
rumour = { target = "place", effect = "reveal" }
bribe = { target = "place", effect = "referee", success = 5 }
"""
CLUB_RULES = intrigue_rules(Source.from_text(CLUB))


@pytest.mark.parametrize("turn", [None, 1])
@pytest.mark.parametrize("cities", [0, 1])
def test_a_bid_is_rolled_on_the_turn_that_its_odds_are_for(turn, cities):
    facts = {"rank": Rank.DUKE, "place": PlaceKind.CITY, "cities": cities, "owners_cities": 2}
    question = Unrest(LATEST_RULES, "incite", turn=turn, **facts)
    won = [roll_mission(question, DiceGiven([face])).success for face in range(1, 11)]
    assert Fraction(sum(won), 10) == question.odds()["success"].value
    assert ("I58" in dict(question.odds()["success"].working()).values()) == (turn is None)


class Noted(KeyedDice):
    """A campaign's dice, which note what one man's throws would show on real dice."""

    def __init__(self, seed, actor):
        super().__init__(bytes([seed]))
        self.actor, self.faces = actor, []

    def passes(self, chance, throw):
        passing, sides = chance.value.as_integer_ratio()
        face = self.roll(100, throw)
        if throw.actor == self.actor and 0 < chance.value * 100 - (face - 1) < 1:
            self.faces.append((super().roll(10_000, throw) - 1) % 100 + 1)
        return super().roll(sides, throw) <= passing

    def roll(self, sides, throw):
        face = super().roll(sides, throw)
        if throw.actor == self.actor and not throw.purpose.startswith("uncovered"):
            self.faces.append(face)
        return face


def without_names(events, kinds):
    """Each event of these kinds, with the fact that there is a name in place of the name."""
    return [
        (event.kind, {key: key in NAMES or fact for key, fact in event.facts.items()})
        for event in events
        if event.kind in kinds
    ]


def assert_ends_as_in_a_turn(question, people, orders, kinds, actor="Wulfram"):
    """Play the orders on many dice, roll the question on the same, and yield both."""
    game = Game(*people, rules=question.rules, cities=[("Cologne", "0504", "Huns")])
    opening, given, endings = game.world, game.orders(*orders), set()
    for seed in range(30):
        game.world, dice = opening, Noted(seed, actor)
        game.play(given=given, dice=dice)
        roll = roll_mission(question, DiceGiven(dice.faces))
        assert [die.face for die in roll.dice] == dice.faces
        for side, told in ("Franks", roll.told_actor), ("Huns", roll.told_rival):
            assert without_names(told, kinds) == without_names(witnessed(game.events, side), kinds)
        endings.add(roll.success)
        yield game, roll
    assert endings == {True, False}


@pytest.mark.parametrize(("verb", "alarm"), [("assassinate", "assassin"), ("poison", "poisoner")])
@pytest.mark.parametrize("home", ["Tournai", "Mainz"])
def test_an_attack_ends_as_in_a_turn_on_the_same_dice(verb, alarm, home):
    facts = {"health": Health.LIGHT, "guard": 1, "counter": 2, "inside": home == "Mainz"}
    question = AgainstCharacter(LATEST_RULES, verb, level=9, target=Rank.BARON, **facts)
    people = f"Franks/Wulfram agent {home} 9", "Huns/Edeco baron Mainz light"
    people += "Huns/Shield agent Mainz 1", "Huns/Hound agent Mainz 2"
    orders = f"Wulfram: {verb} Edeco", "Shield: guard Edeco", "Hound: counter"
    orders += ("Edeco: relocate Worms",)
    for game, roll in assert_ends_as_in_a_turn(question, people, orders, {verb, alarm}):
        assert roll.stopped == (game["Edeco"].base == "Mainz")
        assert (roll.escaped is False) == (not game.alive("Wulfram"))
        assert game["Wulfram"].level == 9 + roll.levels_gained
        # One who was not hurt mends at the end of a whole turn.
        assert roll.health is (game["Edeco"].health if roll.success else Health.LIGHT)


@pytest.mark.parametrize(
    ("verb", "alarm"), [("steal", "thief"), ("sabotage", "saboteur"), ("forge", "forger")]
)
def test_a_break_in_ends_as_in_a_turn_on_the_same_dice(verb, alarm):
    question = AgainstPlace(LATEST_RULES, verb, level=4, counter=2)
    people = "Franks/Wulfram agent Tournai 4", "Huns/Hound agent Cologne 2"
    orders = f"Wulfram: {verb} 0504", "Hound: counter"
    for game, roll in assert_ends_as_in_a_turn(question, people, orders, {verb, alarm}):
        assert roll.success == game.told("Franks", verb)[0]["success"]


@pytest.mark.parametrize("verb", CLUB_RULES.missions)
def test_a_clubs_own_mission_ends_as_in_a_turn_on_the_same_dice(verb):
    at_place = CLUB_RULES.missions[verb].target == "place"
    target, aim = (None, "0804") if at_place else (Rank.BARON, "Edeco")
    question = mission_question(CLUB_RULES, verb, level=7, target=target)
    people = "Franks/Wulfram agent Tournai 7", "Huns/Edeco baron Mainz"
    kinds = {"mission", "mission-suffered", "gold-taken", "gold-lost", "prisoner"}
    for game, roll in assert_ends_as_in_a_turn(question, people, [f"Wulfram: {verb} {aim}"], kinds):
        assert roll.held == bool(game.world.captives)


@pytest.mark.parametrize(
    ("order", "needs", "told"),
    [
        ("Kidnap --target baron", 30, "The Baron was taken prisoner, and is held until released."),
        ("'run through' --base 20 --corner 0", 20, "The character is dead."),
        ("mission bribe", 65, "The referee will say what comes of it."),
        ("blackmail --target duke", 25, "“Blackmail” with 5,000 gold."),
        ("investigate", 60, "Your agent brought back the dossier on the place: “[what it says]”"),
    ],
)
def test_a_clubs_own_missions_are_commands_under_its_rules(arcani, order, needs, told):
    Path("club.toml").write_text(CLUB)
    options = f"{order} --level 5 --rules club.toml --json"
    rolled = arcani(f"roll {options} --roll {needs} --roll 100").json
    assert told in rolled["told"]["attacker"]
    assert rolled["odds"] == arcani(f"odds {options}").json
    assert Fraction(rolled["odds"]["chances"]["success"]) == Fraction(needs, 100)


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("kidnapp --target baron", "Did you mean kidnap?"),
        ("kidnap", "Give the target's rank."),
        ("bribe --guard 2", "aimed at a place"),
        ("steal", "These rules have no steal."),
    ],
)
@pytest.mark.parametrize("command", ["odds", "roll"])
def test_a_mission_that_does_not_fit_the_clubs_rules_is_refused(arcani, command, order, why):
    Path("club.toml").write_text(CLUB.replace("dossiers = 1", "treasuries = 0"))
    assert why in arcani(f"{command} {order} --level 5 --rules=club.toml", status=2).err


def test_a_scenario_gives_its_own_rules_to_one_roll(arcani):
    Path("town.toml").write_text(TOWN)
    options = "kidnap --level 5 --target baron --rules town.toml --json"
    assert arcani(f"roll {options} --roll 30 --roll 100").json["success"]
    assert "have no steal" in arcani("odds steal --level 5 --rules town.toml", status=2).err


def test_a_relocation_ends_as_in_a_turn_on_the_same_dice():
    question = Relocation(LATEST_RULES, level=2, counter=3)
    people = "Franks/Wulfram agent Tournai 2", "Huns/Hound agent Mainz 3"
    orders, kinds = ("Wulfram: relocate Mainz", "Hound: counter"), {"relocate", "discovered"}
    for game, roll in assert_ends_as_in_a_turn(question, people, orders, kinds):
        assert roll.success == (not game.told("Huns", "discovered"))


@pytest.mark.parametrize(("verb", "steward"), [("usurp", None), ("incite", Rank.AMBASSADOR)])
def test_unrest_ends_as_in_a_turn_on_the_same_dice(verb, steward):
    facts = {"place": PlaceKind.VILLAGE, "steward": steward, "owners_cities": 1}
    question = Unrest(SECOND_RULES, verb, rank=Rank.DUKE, **facts)
    people = [
        "Franks/Pharamond duke Worms",
        *([f"Huns/Orestes {steward} Worms"] if steward else []),
    ]
    orders, kinds = [f"Pharamond: {verb}"], {verb, f"{verb}-suffered"}
    for game, roll in assert_ends_as_in_a_turn(question, people, orders, kinds, "Pharamond"):
        assert roll.success == (game["Worms"].owner != "Huns")


def test_the_dice_need_what_the_odds_show_whatever_the_edge_and_the_range():
    for rules, inside, scouted in product(
        [SECOND_RULES, house(range=0, inside=5, casing=7)], *[(0, 1)] * 2
    ):
        question = AgainstPlace(rules, "steal", level=3, inside=inside, scouted=scouted)
        needs = [Fraction(die.at_most, 100) for die in roll_mission(question).dice[:2]]
        assert needs == [chance.value for chance in question.odds().chances.values()]


def test_real_dice_meet_a_fraction_of_a_percent_exactly():
    chance, throw = Chance.of(Fraction(7, 16), "", Origin.BOOK), Throw(1, "", "", "success")
    pairs = product(range(1, 101), repeat=2)
    assert sum(TableDice(DiceGiven(faces)).passes(chance, throw) for faces in pairs) == 4375


def test_arcanis_own_d100s_pass_when_a_campaigns_dice_would():
    keyed, again = KeyedDice(bytes.fromhex(new_secret("1"))), 0
    for turn in range(1000):
        chance, throw = Chance.of(Fraction(1, 3), "", Origin.BOOK), Throw(turn, "", "", "success")
        table = TableDice(DiceGiven(seed="1"))
        assert table.passes(chance, throw) == keyed.passes(chance, throw)
        again += len(table.thrown) > 1
    assert again


def test_a_die_that_cannot_matter_is_not_asked_for():
    question = AgainstCharacter(house(poison_cornering=100), "poison", level=5, target=Rank.DUKE)
    with pytest.raises(DieMissing) as missing:
        roll_mission(question, DiceGiven([1]))
    assert missing.value.wanted.purpose == "dose"
    assert roll_mission(question, DiceGiven([*missing.value.faces, 3])).dose is Health.CRITICAL


@pytest.mark.parametrize(
    ("command", "faces", "facts"),
    [
        (
            f"{POISON} --health serious",
            [50, 26, 1],
            {"success": True, "cornered": False, "health": "critical", "stopped": True},
        ),
        (POISON, [51, 25, 45], {"success": False, "escaped": True, "health": "good", "dose": None}),
        (POISON, [0, 25, 46], {"success": False, "escaped": False, "stopped": False}),
        ("roll poison --level 5 --target agent", [1, 99, 2], {"dose": "serious", "stopped": False}),
        ("roll assassinate --base 40 --corner 35", [40, 36], {"health": "dead", "cornered": False}),
        ("roll assassinate --base 40 --corner 35 --health light", [50, 36], {"success": True}),
        ("roll assassinate --base 43.75 --corner 0", [44, 76], {"success": False}),
        ("roll Relocate --level 4", [5], {"success": False, "discovered": True}),
        ("roll relocate --level 1 --to own", [], {"success": True, "dice": []}),
        ("roll counter --level 5 --spy 2 --edition 2", [65], {"success": True}),
        ("roll usurp --rank baron --place town --cities 1 --turn 1", [7], {"success": False}),
        ("roll usurp --rank baron --place town --cities 1 --turn 1", [8], {"success": True}),
    ],
)
def test_real_dice_settle_it(arcani, command, faces, facts):
    rolled = arcani(" ".join([command, *(f"--roll {face}" for face in faces), "--json"])).json
    assert {key: rolled[key] for key in facts} == facts


def test_each_side_is_told_only_its_own_part(arcani):
    unseen = arcani(f"{POISON} --guard 1 --roll 1 --roll 99 --roll 2 --roll 99 --json").json["told"]
    assert unseen == {
        "attacker": "Your agent poisoned the Baron, with a serious dose. "
        "Nobody saw whose hand it was.",
        "victim": "Your Baron was poisoned, with a serious dose. The poisoner slipped away "
        "unknown. Your Baron is now seriously wounded. His order for this turn is stopped.",
    }
    caught = arcani(f"{POISON} --roll 99 --roll 1 --roll 99 --json").json["told"]
    assert "cornered and killed: [the agent's name] ([his kingdom])" in caught["victim"]
    found, hidden = (arcani(f"roll relocate --level 1 --roll {n} --json").json for n in (1, 99))
    assert found["told"]["attacker"] == hidden["told"]["attacker"]
    assert hidden["told"]["victim"].startswith("Nothing.")


def test_a_seed_repeats_a_roll_and_nothing_is_stored(arcani):
    def faces(options):
        return tuple(die["face"] for die in arcani(f"{POISON} {options} --json").json["dice"])

    assert faces("--seed one") == faces("--seed one") != faces("--seed two")
    assert faces("--seed one --roll 7")[:2] == (7, faces("--seed one")[1])
    assert len({faces("") for _ in range(5)}) > 1
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--real-dice", "Success: throw a D100. On 50 or less he succeeds."),
        ("--roll 9", "Cornering: throw a D100. On 25 or less he is cornered."),
        ("--roll 9 --roll 90", "Dose: throw a D3. 1 is light, 2 is serious, 3 is critical."),
        ("--roll 9 --roll 9", "repeat the command with --roll 9 --roll 9 --roll N."),
        ("--roll 101", "A D100 shows 1 to 100, not 101."),
        ("--roll 9 --roll 90 --roll 4", "A D3 shows 1 to 3, not 4."),
        ("--roll 1 " * 21, "the limit is 20"),
        ("--health dead", "already dead"),
    ],
)
def test_a_refusal_says_what_to_throw_or_what_is_wrong(arcani, options, words):
    refused = arcani(f"{POISON} {options}", status=2)
    assert not refused.out
    assert words in refused.err


@pytest.mark.parametrize(
    ("health", "ends"),
    [
        ("good", {"good": "1/2", "light": "1/6", "serious": "1/6", "critical": "1/6"}),
        ("weary", {"weary": "1/2", "serious": "1/6", "critical": "1/3"}),
        ("serious", {"serious": "1/2", "critical": "1/2"}),
        ("critical", {"critical": "1"}),
    ],
)
def test_the_odds_of_poison_give_each_state_that_the_target_can_end_in(arcani, health, ends):
    odds = arcani(f"odds poison --level 5 --target baron --health {health} --json").json
    assert odds["health"] == ends
    assert odds["doses"] == dict.fromkeys(["light", "serious", "critical"], "1/6")


def test_the_odds_of_poison_say_that_it_never_kills_and_whose_order_it_stops(arcani):
    noble, agent = (arcani(f"odds poison --level 5 --target {t}").out for t in ("duke", "agent"))
    assert "never kills" in noble
    assert "stops a noble's or leader's order for the turn." in noble
    assert "but an Agent carries on" in agent
