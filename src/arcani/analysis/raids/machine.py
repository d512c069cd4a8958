"""The machine as the raiders."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby, permutations

from arcani import limits
from arcani.analysis.raids.solver import TO_WIN, Solver, Stakes
from arcani.analysis.raids.squads import Squad
from arcani.chance.dice import Dice
from arcani.raid.acts import Act, Fight, Turn
from arcani.raid.checks import Scene
from arcani.raid.ending import roll_fight, succeeds
from arcani.raid.events import Played
from arcani.raid.orders import Order, Verb
from arcani.raid.rules import Rules
from arcani.raid.state import FigureStatus, Phase, Raid, Raider, Setup
from arcani.raid.teamwork import is_free
from arcani.raid.turn import play_legal_turn
from arcani.raid.ways import is_open

_TO_GET_HOME = Stakes(goal=0.0, life=0.1, quiet=1.0)
_MOST_SENT_IN = 3
_FOR_CHOOSING = 0.25
"""The share of the limit on steps after which it tries no other squad."""
_FOR_REGROUPING = 0.5
"""The share that it may spend in one turn on choosing among those who are inside."""


class Machine:
    """Plays the squad with the best prospects, and brings the other raiders home.

    It knows no more than their side does.
    """

    def __init__(self, setup: Setup, rules: Rules, stakes: Stakes = TO_WIN) -> None:
        self._scene = Scene(setup, rules)
        self.solver = Solver(setup, rules, stakes)
        self._homeward = Solver(setup, rules, _TO_GET_HOME)
        self._weighed: dict[tuple[Raider, ...], list[Squad]] = {}
        self._chosen: tuple[Raid, Squad] | None = None

    def squad(self, raid: Raid) -> Squad:
        """Return the raiders who go for the goal."""
        # The last choice is kept, since choosing again would cost as much again.
        if self._chosen is None or self._chosen[0] is not raid:
            self._chosen = raid, self._best_of(raid, self._squads(raid))
        return self._chosen[1]

    def orders(self, raid: Raid) -> list[Order]:
        """Return an order for every raider who can take one, the leader's first."""
        orders = self.solver.play(raid, self.squad(raid)).orders
        ordered = {order.figure for order in orders}
        others = [one for one in raid.active if one.name not in ordered]
        for group in self._groups([one for one in others if one.status is FigureStatus.INSIDE]):
            orders += self._homeward.play(raid, Squad(group)).orders
        waiting = (one for one in others if one.status is FigureStatus.WAITING)
        return [*orders, *(Order(one.name, Verb.WAIT) for one in waiting)]

    def chance(self, raid: Raid) -> Fraction:
        """Return the chance of success, as its plan has it."""
        if any(succeeds(raid.setup.site, raider) for raider in raid.raiders):
            return Fraction(1)
        return self.solver.prospect(raid, self.squad(raid)).success

    def play_out(self, raid: Raid, dice: Dice) -> Iterator[tuple[Act, Played]]:
        """Play from wherever a raid stands to its end.

        A player's sentries get no orders, and a fight goes to the house roll.
        """
        while raid.phase is Phase.SNEAKING:
            orders = tuple(self.orders(raid))
            yield Turn(orders), (played := play_legal_turn(self._scene, raid, dice, orders))
            raid = played.raid
        if raid.phase is Phase.FIGHT:
            yield Fight(), roll_fight(raid, self._scene.rules, dice)

    def _best_of(self, raid: Raid, squads: list[Squad]) -> Squad:
        """Return the best of the squads that it has the steps to weigh, the likeliest first."""

        def promise(squad: Squad) -> tuple[bool, int]:
            members = (*squad.front, *squad.rear)
            return any(one.has_goal for one in members), len(members)

        most = self.solver.steps + int(limits.RAID_STEPS * _FOR_REGROUPING)
        first, *others = sorted(squads, key=promise, reverse=True)
        worths = {first: self.solver.worth(raid, first)}
        for squad in others:
            with self.solver.giving_up_at(most):
                worths[squad] = self.solver.worth(raid, squad)
        return max((squad for squad in squads if squad in worths), key=worths.__getitem__)

    def _squads(self, raid: Raid) -> list[Squad]:
        """List the groups inside, each with any that can come up to it, or else who could go in."""
        inside = [one for one in raid.active if one.status is FigureStatus.INSIDE]
        if not inside:
            return self._could_go_in(raid)
        groups = self._groups(inside)
        pairs = [Squad(*pair) for pair in permutations(groups, 2) if self._can_meet(raid, *pair)]
        alone = (group for group in groups if not any(group in pair for pair in pairs))
        return [*pairs, *map(Squad, alone)]

    def _can_meet(self, raid: Raid, front: Sequence[Raider], rear: Sequence[Raider]) -> bool:
        """Whether the rear can come to the front, at once or when a rope is dropped."""
        way = raid.setup.site.ways_from(rear[0].zone).get(front[0].zone)
        if way is None or not all(self._can_join(one) for one in rear):
            return False
        passable = is_open(way, raid.progress) or any(one.behind == way.id for one in front)
        return passable and not any(one.disguised or one.challenger for one in (*front, *rear))

    def _groups(self, raiders: Sequence[Raider]) -> list[tuple[Raider, ...]]:
        """Split raiders who are inside into those who can act as one."""
        groups: list[tuple[Raider, ...]] = []
        ordered = sorted(raiders, key=lambda one: (one.zone, one.disguised, one.name))
        for _, here in groupby(ordered, lambda one: (one.zone, one.disguised)):
            everyone = list(here)
            leader = next((one for one in everyone if not is_free(one)), None)
            team = tuple(one for one in everyone if one is leader or self._can_join(one))
            groups += [team, *((one,) for one in everyone if one not in team)]
        return list(filter(None, groups))

    def _can_join(self, raider: Raider) -> bool:
        return bool(self._scene.rules.teamwork) and is_free(raider)

    def _could_go_in(self, raid: Raid) -> list[Squad]:
        """List the squads of those outside that it has the steps to weigh, and at least one."""
        waiting = tuple(raid.active)
        if waiting not in self._weighed:
            squads = self._weighed[waiting] = []
            for squad in map(Squad, self._choices(waiting)):
                squads.append(squad)
                self.solver.worth(raid, squad)
                if self.solver.steps > limits.RAID_STEPS * _FOR_CHOOSING:
                    break
        return self._weighed[waiting]

    def _choices(self, waiting: Sequence[Raider]) -> Iterator[tuple[Raider, ...]]:
        """Yield the ablest few together, then each of them alone, and then the other choices."""
        setup = self._scene.setup
        most = max([_MOST_SENT_IN, *(task.bearers for task in setup.site.tasks)])
        ablest = sorted(waiting, key=lambda one: -sum(setup.figure(one.name).skills.values()))
        few = sorted(ablest[:most], key=lambda one: one.name)
        sizes = [len(few), *range(1, len(few))] if self._scene.rules.teamwork else [1]
        for size in sizes:
            yield from combinations(few, size)
