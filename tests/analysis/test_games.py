import re
from collections import Counter
from dataclasses import replace

import pytest

from arcani.analysis import play
from arcani.analysis.bots import make_bot
from arcani.analysis.games import dice_for
from arcani.chance import Number
from arcani.formats.rulebook.intrigue_rules import intrigue_rules, rules_for
from arcani.formats.scenario import bundled_scenarios, read_scenario
from arcani.formats.source import Source
from arcani.formats.toml import read_toml
from arcani.intrigue import (
    Character,
    Guard,
    Name,
    Poison,
    Rank,
    Recon,
    Train,
    Usurp,
    generate_world,
    open_orders,
    resolve,
    view_of,
    witnessed,
)
from arcani.intrigue.soundness import flaws
from arcani.text.gazette import gazette_of
from arcani.text.report import report_of
from tests.conftest import EXAMPLES

RULES = intrigue_rules()


def seated(world, *bots):
    return {kingdom: bots[seat % len(bots)] for seat, kingdom in enumerate(world.kingdoms)}


def check_gold(before, turn):
    books = Counter({name: kingdom.gold for name, kingdom in before.kingdoms.items()})
    for order in turn.orders:
        books[order.actor.kingdom] -= order.fee(before.characters[order.actor], RULES)
    owners = {name: place.owner for name, place in before.places.items()}
    owners |= {e.facts["place"]: e.witness for e in turn.events if e.kind == "place-taken"}
    for name, owner in owners.items():
        if owner and name not in before.sabotaged and not before.kingdoms[owner].mourning:
            books[owner] += RULES.yields[before.places[name].kind]
    loot = Counter()
    for event in turn.events:
        if event.kind in ("steal", "thief"):
            loot[event.witness] += event.facts["gold"] * (1 if event.kind == "steal" else -1)
    assert loot.total() == 0
    for name, kingdom in turn.world.kingdoms.items():
        assert kingdom.gold == books[name] + loot[name]


@pytest.mark.parametrize("bots", [["random"], ["random", "good"], ["good"]], ids="+".join)
@pytest.mark.parametrize("kingdoms", [2, 3, 5, 8])
def test_play_keeps_the_invariants(kingdoms, bots):
    world = generate_world(kingdoms, RULES, f"{bots}")
    for turn in play(world, seated(world, *bots), RULES, "invariants"):
        assert turn.faults == ()
        assert list(flaws(turn.world)) == []  # a base for everyone living, among much else
        check_gold(world, turn)
        for name, was in world.characters.items():
            assert was.alive or not turn.world.characters[name].alive
        for name, kingdom in turn.world.kingdoms.items():
            kings = [c for c in turn.world.subjects[name] if c.alive and c.rank is Rank.KING]
            assert len(kings) == (not kingdom.out)
        world = turn.world
    assert world.outcome
    assert world.turn <= 25


@pytest.mark.parametrize("bot", ["good", "random"])
def test_twins_hold_over_a_whole_game(bot):
    """In one twin the Huns are richer, and keep a busy agent whom nobody ever sees."""
    # By the rules, training would show him and scouting would help his fellows.
    rules = replace(RULES, most_agents=Number(99), open_training=Number(0), casing=Number(0))

    def with_gold(world, gold):
        huns = replace(world.kingdoms["Huns"], gold=gold)
        return replace(world, kingdoms=world.kingdoms | {"Huns": huns})

    world = with_gold(generate_world(4, rules, "twins"), 2_000_000)
    capital = world.places[world.kingdoms["Huns"].capital]
    ghost = Character(Name("Huns", "Aaa the Unseen"), Rank.AGENT, capital.name, capital.at, 1)
    characters = dict(sorted({**world.characters, ghost.id: ghost}.items()))
    twin = replace(with_gold(world, 3_000_000), characters=characters)

    for turn in play(world, seated(world, bot), rules, "twins"):
        secret = Recon(ghost.id, capital.at) if twin.turn % 2 else Train(ghost.id)
        twin, events = resolve(twin, [*turn.orders, secret], rules, dice_for("twins"))
        assert events != turn.events
        pair = [(turn.world, turn.events), (twin, events)]
        assert len({repr(gazette_of(w, witnessed(told, None))) for w, told in pair}) == 1
        for kingdom in world.kingdoms.keys() - {"Huns"}:
            one, other = (view_of(w, kingdom, rules, witnessed(told, kingdom)) for w, told in pair)
            assert one == other
            assert report_of(one) == report_of(other)
            assert make_bot(bot, "").orders(one) == make_bot(bot, "").orders(other)
    assert twin.outcome


def test_a_game_that_only_a_referee_could_end_is_scored_at_its_last_turn():
    world = read_scenario(EXAMPLES / "frontier.toml", RULES)
    *_, last = play(world, {"Franks": "good"}, RULES, "")
    assert (last.world.turn, last.world.outcome.winners) == (25, ("Franks",))


def test_the_scenarios_are_bundled_and_hold_together():
    worlds = {
        name: read_scenario(name, rules_for(read_toml(file)))
        for name, file in bundled_scenarios().items()
    }
    assert {name: len(world.kingdoms) for name, world in worlds.items()} == {
        "first-steps": 2,
        "twelve-kingdoms": 12,
        "two-kings": 2,
        "winter-spa": 3,
    }
    assert len(worlds["twelve-kingdoms"].cities) == 12


def test_the_twelve_kingdoms_follow_the_rule_of_starting_gold():
    rules = intrigue_rules(Source.from_text("[intrigue]\nstarting-gold = 500"))
    world = read_scenario("twelve-kingdoms", rules)
    assert {kingdom.gold for kingdom in world.kingdoms.values()} == {500}


@pytest.mark.parametrize("kingdom", ["Franks", "Huns"])
def test_two_kings_teaches_from_turn_one_and_can_be_won(kingdom):
    world = read_scenario("two-kings", RULES)
    view = view_of(world, kingdom, RULES)
    offered = {kind for one in view.characters.values() for kind in open_orders(one, view)}
    assert {Poison, Guard, Usurp} <= offered
    *_, last = play(world, {kingdom: "good"}, RULES, "")
    assert (last.world.outcome.winners, last.world.outcome.by) == ((kingdom,), "cities")


def test_the_first_turn_that_two_kings_suggests_has_the_odds_it_quotes(arcani):
    comments = bundled_scenarios()["two-kings"].read_text("utf-8").split("for the Franks:\n#\n")[1]
    lines = [line[1:].strip().split("   ")[0] for line in comments.splitlines()[:4]]
    arcani("campaign new gaul --scenario two-kings")
    echo = arcani("campaign orders gaul Franks -", stdin="\n".join(lines)).out
    usurp, poison = re.findall(r"success (\d+%)", echo)
    assert f"{usurp} to take Troyes" in comments
    assert f"{poison} to stop" in comments

    def chance(question):
        return re.search(r"Success: (\d+%)", arcani(f"odds {question}").out)[1]

    poisoner = "poison --level 5 --target count"
    assert f"from {chance(poisoner)} to {chance(f'{poisoner} --guard 3')}" in comments
    incite = "incite --rank count --place city --cities 1 --owners-cities 2 --turn 2"
    assert chance(f"{incite} --steward count") == "0%"
    assert f"he has {chance(incite)} to make" in comments
    assert f"he has {chance(f'{incite} --sabotaged')}." in comments
