"""The engine beside `diplomacy` and `catanatron`, which the `peers` dependency group installs.

Resolving: the orders of 3 games between 12 good bots are recorded, and each is resolved again,
sightings included, in a newly made world, so that no route is remembered from an earlier round.
The peer plays 60 phases of random legal orders for all seven powers. Only its movement phases
count, which are its quickest for each order, and only their adjudication: `Game._process()`,
without the history that `process()` keeps. Neither side is timed setting up, or choosing or
checking orders.

Whole games: 4 random bots in a new world each game, with every view, every bot and the check of
every order, beside 4 random players of catanatron, whose actions are checked too. The making of
each world and board counts. The ratio for play alone is printed after it.

Both sides sweep for garbage as seldom as Arcani's commands and workers do.

The two sides take turns, by CPU time, after a round to warm up, and the median of the rounds'
ratios is given. The games differ: a Diplomacy order can depend on every other, an order here on
its defences, and a Catan action on nothing. So a ratio says how many decisions each engine gets
through, and not that one would be faster at the other's job.
"""

from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

from arcani.analysis.games import dice_for, play
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.garbage import collect_seldom
from arcani.intrigue import generate_world, resolve
from benchmarks.report import report

ROUNDS = 9
RECORDED_GAMES = 3
PHASES = 60
GAMES_A_ROUND = 6


class Work(NamedTuple):
    done: int
    seconds: float
    set_up: float = 0
    """The part of `seconds` that went to making worlds or boards."""


def main() -> None:
    try:
        import catanatron  # noqa: F401
        import diplomacy  # noqa: F401
    except ImportError:
        raise SystemExit("Install the peers first: pip install catanatron diplomacy") from None
    collect_seldom()
    _compare("Resolving turns of 12 kingdoms", resolving(), "diplomacy", _diplomacy, 2)
    _compare("Whole random games", random_games, "catanatron", _catanatron, 2)


def _compare(
    what: str, ours: Callable[[int], Work], peer: str, theirs: Callable[[int], Work], target: int
) -> None:
    rounds = [(ours(number), theirs(number)) for number in range(1 + ROUNDS)][1:]
    rates = [(a.done / a.seconds, b.done / b.seconds) for a, b in rounds]
    ratio = median(a / b for a, b in rates)
    our_rate, their_rate = map(median, zip(*rates, strict=True))
    figure = f"{our_rate:,.0f} orders a second, {ratio:.2f} times {peer}'s {their_rate:,.0f}"
    report(what, figure, f"at least {target}", ratio >= target)
    if rounds[0][0].set_up:
        play_alone = median(
            a.done / (a.seconds - a.set_up) / (b.done / (b.seconds - b.set_up)) for a, b in rounds
        )
        print(f"  Without the making of each world and board: {play_alone:.2f} times")


def resolving() -> Callable[[int], Work]:
    rules, games = intrigue_rules(), []
    for seed in map(str, range(1, 1 + RECORDED_GAMES)):
        first = generate_world(12, rules, seed)
        turns = play(first, dict.fromkeys(first.kingdoms, "good"), rules, seed)
        games.append((seed, dice_for(seed), [turn.orders for turn in turns]))

    def replay(_: int) -> Work:
        worlds = {seed: generate_world(12, rules, seed) for seed, _, _ in games}
        done, start = 0, process_time()
        for seed, dice, given in games:
            world = worlds[seed]
            for orders in given:
                world, _events = resolve(world, orders, rules, dice)
                done += len(orders)
        return Work(done, process_time() - start)

    return replay


def _diplomacy(_: int) -> Work:
    from diplomacy import Game

    phases = []

    class TimedGame(Game):  # type: ignore[misc]
        def _process(self) -> None:
            moving, start = self.phase_type == "M", process_time()
            orders = sum(len(power.orders) for power in self.powers.values())
            super()._process()
            if moving:
                phases.append(Work(orders, process_time() - start))

    game, lots = TimedGame(), Random(1)
    for _phase in range(PHASES):
        if game.is_game_done:
            break
        legal = game.get_all_possible_orders()
        for power in game.powers:
            places = [at for at in game.get_orderable_locations(power) if legal[at]]
            game.set_orders(power, [lots.choice(sorted(legal[at])) for at in places])
        game.process()
    return Work(sum(phase.done for phase in phases), sum(phase.seconds for phase in phases))


def random_games(number: int) -> Work:
    rules, start = intrigue_rules(), process_time()
    worlds = {str(seed): generate_world(4, rules, str(seed)) for seed in _seeds(number)}
    ready = process_time()
    orders = sum(
        len(turn.orders)
        for seed, world in worlds.items()
        for turn in play(world, dict.fromkeys(world.kingdoms, "random"), rules, seed)
    )
    return Work(orders, process_time() - start, ready - start)


def _catanatron(number: int) -> Work:
    from catanatron import Color, Game, RandomPlayer

    start = process_time()
    games = [Game([RandomPlayer(colour) for colour in Color], seed=n) for n in _seeds(number)]
    ready = process_time()
    for game in games:
        game.play()
    return Work(
        sum(len(game.state.actions) for game in games), process_time() - start, ready - start
    )


def _seeds(number: int) -> range:
    return range(1 + number * GAMES_A_ROUND, 1 + (number + 1) * GAMES_A_ROUND)


if __name__ == "__main__":
    main()
