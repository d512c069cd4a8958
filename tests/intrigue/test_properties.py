"""What must hold of every turn, tried over generated worlds and random legal orders and deals."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from arcani.analysis.bots import make_bot
from arcani.chance import KeyedDice
from arcani.declared import from_json, to_json
from arcani.formats.orders import read_orders
from arcani.formats.scenario import edited, read_scenario, write_scenario
from arcani.formats.source import Source
from arcani.formats.toml import TomlFile
from arcani.intrigue import (
    Concede,
    Counter,
    Name,
    Poison,
    Rank,
    Recon,
    Relocate,
    Share,
    Train,
    resolve,
    view_of,
    witnessed,
)
from arcani.intrigue.checking import faults, preview
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.soundness import flaws
from arcani.intrigue.worlds import generate_world
from arcani.store.worlds import StoredWorld
from arcani.text.events import wordings
from arcani.text.order_sheets import echo
from arcani.text.order_template import template
from arcani.text.report import report_of
from tests.intrigue.dealing import with_deals
from tests.intrigue.stage import LATEST_RULES, SECOND_RULES

TURNS = 6
seeds = st.integers(0, 10**6)
in_both_editions = pytest.mark.parametrize("rules", [SECOND_RULES, LATEST_RULES], ids=["2", "3"])
"""Edition 2 has rules that the newest lacks, such as clues, uncovering and exile."""


@cache
def rich_world(number, rules):
    world = generate_world(3 + number % 2, rules, str(number))
    kingdoms = {name: replace(k, gold=10**7) for name, k in world.kingdoms.items()}
    return replace(world, kingdoms=kingdoms)


def random_sheet(view, seed):
    return with_deals(view, make_bot("random", str(seed)).orders(view), str(seed))


def random_orders(world, seed, rules):
    views = (view_of(world, name, rules) for name, k in world.kingdoms.items() if not k.out)
    return [order for view in views for order in random_sheet(view, seed)]


def turns(seed, rules):
    """Each turn of a random game: the world, the orders, the dice, and what came of them."""
    world, dice = rich_world(seed % 6, rules), KeyedDice(b"%d" % seed)
    while world.turn <= TURNS and not world.outcome:
        orders = random_orders(world, seed, rules)
        after, events = resolve(world, orders, rules, dice)
        yield world, orders, dice, after, events
        world = after


def legal(world, order, beside, rules):
    return not list(faults(view_of(world, order.actor.kingdom, rules), [order], beside))


def all_that_is_shown(world, events, kingdom, seed, rules):
    view = view_of(world, kingdom, rules, witnessed(events, kingdom))
    orders = random_sheet(view, seed)
    return (
        to_json(report_of(view)),
        template(view),
        template(view, everything=True),
        echo(view, preview(view, orders)),
    )


def could_expose(order, spy, me, *worlds):
    """Whether the rules let this order tell `me` of the spy."""
    if isinstance(order, Share):  # I44: his kingdom's look holds whatever he sees
        return (order.actor.kingdom, order.other) == (spy.kingdom, me)
    return isinstance(order, Counter) and any(  # I50: a foreign hunter in his hex
        order.actor.kingdom != spy.kingdom and world.characters[order.actor].at == found.at
        for world in worlds
        if (found := world.characters.get(spy.id))
    )


def is_helped(order, world, twin, rules):
    """Whether the twin's scouting betters this order's odds, as it can under edition 2."""
    plain, scouted = (view_of(one, order.actor.kingdom, rules) for one in (world, twin))
    return bool(rules.casing) and order.odds(plain) != order.odds(scouted)


def is_watched(world, spy, rules):
    """Whether a foreigner would see him train (I57)."""
    others = world.kingdoms.keys() - {spy.kingdom}
    return any(world.characters[spy.id].at in view_of(world, k, rules).watched for k in others)


@in_both_editions
@given(seeds, st.sampled_from(["moves", "trains", "scouts", "absent", "richer"]))
@settings(max_examples=20)
def test_twins_that_differ_in_a_rivals_secret_look_the_same(rules, seed, secret):
    world = rich_world(seed % 6, rules)
    me, rival = list(world.kingdoms)[:2]
    spy = next(one for one in world.subjects[rival] if one.rank is Rank.AGENT)
    home = world.kingdoms[rival].capital
    change = {
        "absent": {"characters": [{"name": str(spy.id), "remove": True}]},
        "trains": {"characters": [{"name": str(spy.id), "level": spy.level + 1}]},
        "richer": {"kingdoms": [{"name": rival, "gold": 2 * 10**7}]},
    }.get(secret, {"characters": [{"name": str(spy.id), "base": world.kingdoms[me].capital}]})
    twin, twin_events = edited(world, TomlFile(change), rules)
    events, dice = (), KeyedDice(b"%d" % seed)
    gives_up = Concede(Name(rival, rival))  # which would take the secret out of both worlds

    while world.turn <= TURNS and not world.outcome:
        assert all_that_is_shown(world, events, me, seed, rules) == all_that_is_shown(
            twin, twin_events, me, seed, rules
        )
        orders = [
            o for o in random_orders(world, seed, rules) if o.actor != spy.id and o != gives_up
        ]
        orders = [o for o in orders if not could_expose(o, spy, me, world, twin)]
        orders = [o for o in orders if legal(twin, o, orders, rules)]
        if secret == "scouts":
            helped = [
                o for o in orders if o.actor.kingdom == rival and is_helped(o, world, twin, rules)
            ]
            orders = [o for o in orders if o not in helped]
        world, events = resolve(world, orders, rules, dice)
        extra = {
            "moves": [Relocate(spy.id, home)],
            "trains": [Train(spy.id)],
            "scouts": [Recon(spy.id, world.places[world.kingdoms[me].capital].at)],
        }.get(secret, [])
        if secret == "trains" and is_watched(world, spy, rules):
            extra = []
        twin, twin_events = resolve(twin, orders + extra, rules, dice)
        assert twin != world


@in_both_editions
@given(seeds, st.randoms(use_true_random=False))
@settings(max_examples=10)
def test_shuffled_orders_give_the_same_turn(rules, seed, random):
    for world, orders, dice, after, events in turns(seed, rules):
        assert resolve(world, random.sample(orders, len(orders)), rules, dice) == (after, events)


@in_both_editions
@given(seeds, st.data())
@settings(max_examples=20)
def test_poison_never_kills(rules, seed, data):
    world = rich_world(seed % 6, rules)
    first, second = list(world.kingdoms)[:2]
    agents = [one.id for one in world.subjects[first] if one.rank is Rank.AGENT]
    targets = [one.id for one in world.subjects[second]]
    near = {"base": world.kingdoms[first].capital}
    moves = [{"name": str(name), **near} for name in (*agents, *targets)]
    world, _ = edited(world, TomlFile({"characters": moves}), rules)
    doses = 0
    for _ in range(TURNS):
        world = look_around(world, rules, {first: targets})
        orders = [Poison(agent, data.draw(st.sampled_from(targets[:3]))) for agent in agents]
        world, events = resolve(world, orders, rules, KeyedDice(b"%d" % seed))
        doses += sum("dose" in event.facts for event in events)
        assert all(world.characters[name].alive for name in targets)
    assume(doses)


@in_both_editions
@given(seeds)
@settings(max_examples=10)
def test_every_world_holds_together_and_comes_back_from_storage(rules, seed):
    for *_, after, events in turns(seed, rules):
        assert list(flaws(after)) == []
        assert from_json(StoredWorld, to_json(after, StoredWorld), map=after.map) == after
        assert {event.kind for event in events} <= wordings().keys()


@in_both_editions
@given(seeds)
@settings(max_examples=10)
def test_orders_come_back_from_their_own_words(rules, seed):
    for world, orders, *_ in turns(seed, rules):
        assert [load_order(order.actor.kingdom, str(order)) for order in orders] == orders
        for kingdom in world.kingdoms:
            own = [order for order in orders if order.actor.kingdom == kingdom]
            sheet = Source.from_text("\n".join(map(str, own)))
            assert read_orders(sheet, view_of(world, kingdom, rules)) == own


@in_both_editions
@given(st.integers(0, 5))
def test_a_generated_world_comes_back_from_its_scenario(rules, number):
    world = rich_world(number, rules)
    assert read_scenario(Source.from_text(write_scenario(world, rules.edition)), rules) == world


def test_the_hash_seed_changes_nothing():
    program = (
        "from tests.intrigue.test_properties import *\n"
        "for rules in SECOND_RULES, LATEST_RULES:\n"
        "    for *_, after, events in turns(7, rules): print(to_json(after, StoredWorld), events)"
    )
    printed = {
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(printed) == 1
