"""What holds in every raid, tried by random orders on the sites that have most in them."""

from random import Random

import pytest

from arcani.analysis.raids.machine import Machine
from arcani.chance.dice import Dice, KeyedDice
from arcani.declared import from_json, to_json
from arcani.raid.checking import Checker, check_orders, to_order
from arcani.raid.events import Played
from arcani.raid.orders import Verb
from arcani.raid.state import Phase, Side, begin, set_up
from arcani.raid.turn import play_turn
from arcani.raid.view import view
from arcani.text.raids.replays import frames, replay_in_words
from arcani.text.raids.views import about, view_in_words
from tests.raid.stage import ANN, BOB, CAMP, CID, RULES, SNATCH, site_of

EAGER = (Verb.KNOCK_OUT, Verb.CARRY, Verb.DO, Verb.ROPE, Verb.GO, Verb.HELP)


class Lucky(Dice):
    """The sentries seldom notice, so that a raid lasts."""

    def __init__(self, seed):
        self.fair = KeyedDice(b"%d" % seed)

    def roll(self, sides, throw):
        blind = throw.purpose.startswith("spot") and throw.turn % 5
        return 1 if blind else self.fair.roll(sides, throw)


def random_orders(raid, side, random):
    def weight(order):
        return 0.2 if order.verb is Verb.LEAVE else 6 if order.verb in EAGER else 1

    legal = Checker(raid, RULES, side).legal.values() if side in to_order(raid) else ()
    return [random.choices(list(one), list(map(weight, one)))[0] for one in legal if one]


def random_raid(site, seed, automatic=True):
    random, record = Random(seed), []
    raid = begin(set_up(site_of(site), [ANN, BOB, CID], automatic=automatic))
    while raid.phase is Phase.SNEAKING:
        orders = (random_orders(raid, side, random) for side in Side)
        record.append(play_turn(raid, RULES, Lucky(seed), *orders))
        raid = record[-1].raid
    return record


@pytest.mark.parametrize("site", [SNATCH, CAMP], ids=["snatch", "camp"])
def test_every_turn_can_be_told_and_stored_and_no_load_is_lost(site):
    kinds = set()
    for seed in range(14):
        record = random_raid(site, seed, automatic=bool(seed % 2))
        assert replay_in_words(frames(record))
        for played in record:
            raid = played.raid
            loads = [*raid.progress.lying, *filter(None, (one.load for one in raid.raiders))]
            assert sorted(one.name for one in loads if one.sentry) == list(raid.progress.down)
            assert sum(not one.sentry for one in loads) == raid.progress.done.count("wagon")
            assert from_json(Played, to_json(played)) == played
            kinds |= {event.kind for event in played.events}
            seen = view(raid, RULES, side := list(Side)[played.turn % 2])
            assert view_in_words(seen, played.events, RULES.skirmish, plan=False), side
            assert all(about(choice, seen) for choice in seen.choices)
    assert {"keeps-close", "throws", "fells"} <= kinds


@pytest.mark.parametrize("site", [SNATCH, CAMP], ids=["snatch", "camp"])
def test_the_machine_takes_over_from_anywhere_and_wins_no_sooner_than_the_warning_allows(site):
    machine, won = Machine(random_raid(site, 0)[0].raid.setup, RULES), 0
    for seed in range(12):
        raid = random_raid(site, seed)[: 1 + seed % 4][-1].raid
        fewest = view(raid, RULES, Side.RAIDERS).fewest
        soonest = fewest and raid.turn + fewest.to_leave - 1
        for act, played in machine.play_out(raid, Lucky(seed)):
            if raid.phase is Phase.SNEAKING:
                check_orders(raid, RULES, Side.RAIDERS, act.raiders)
                if played.raid.winner is Side.RAIDERS:
                    won += 1
                    assert played.turn >= soonest
            raid = played.raid
    assert won
