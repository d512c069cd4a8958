"""One turn of 12 kingdoms with 20 characters each, and with ten times as many.

Each kingdom of a generated world is filled up with copies of its agents and nobles, who are
spread over every place, so that ten times the characters also see ten times as much. The random
bot gives every one of them an order. Only `resolve` is measured, sightings included: the median
CPU time of runs taken in turn, and the peak of what one run allocates.
"""

import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from statistics import median
from time import process_time

from arcani.analysis.bots import make_bot
from arcani.analysis.games import dice_for
from arcani.chance.lots import Lots
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue import Name, Rank, generate_world, resolve, view_of
from arcani.intrigue.intelligence import look_around
from benchmarks.report import report

KINGDOMS = 12
CHARACTERS = 20
RUNS = 31
TARGET = 12


def main() -> None:
    (orders, small), (more_orders, large) = turn_of(CHARACTERS), turn_of(10 * CHARACTERS)
    rounds = [(_seconds(small), _seconds(large)) for _ in range(RUNS)]
    quick, slow = map(median, zip(*rounds, strict=True))
    print(f"{orders:,} orders: {quick * 1000:.1f} ms, {orders / quick:,.0f} orders a second")
    print(
        f"{more_orders:,} orders: {slow * 1000:.1f} ms, {more_orders / slow:,.0f} orders a second"
    )
    for what, growth in (("time", slow / quick), ("memory", _peak(large) / _peak(small))):
        figure = f"{growth:.1f} times the {what}"
        report("Ten times the characters", figure, f"at most {TARGET}", growth <= TARGET)


def turn_of(each: int) -> tuple[int, Callable[[], object]]:
    """How many orders there are, and what resolves them."""
    rules, lots = intrigue_rules(), Lots("turn")
    world = generate_world(KINGDOMS, rules, "turn")
    places, characters = list(world.places.values()), dict(world.characters)
    for kingdom, subjects in world.subjects.items():
        models = [one for one in subjects if one.base in world.places and one.rank is not Rank.KING]
        for number, model in enumerate(islice(cycle(models), each - len(subjects))):
            name, base = Name(kingdom, f"{model.name} {number}"), lots.pick(places)
            characters[name] = replace(model, id=name, base=base.name, at=base.at)
    rich = {name: replace(kingdom, gold=10**9) for name, kingdom in world.kingdoms.items()}
    world = replace(world, kingdoms=rich, characters=dict(sorted(characters.items())))
    world = look_around(world, rules)
    bot = make_bot("random", "turn")
    orders = [order for name in rich for order in bot.orders(view_of(world, name, rules))]
    # A copy, which has none of the indexes that the views left on the world.
    return len(orders), lambda: resolve(replace(world), orders, rules, dice_for("turn"))


def _seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def _peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    main()
