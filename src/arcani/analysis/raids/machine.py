"""The machine as a raider."""

from collections.abc import Iterator

from arcani.analysis.raids.solver import Solver
from arcani.chance.dice import Dice
from arcani.raid.acts import Act, Fight, Turn, perform
from arcani.raid.events import Played
from arcani.raid.rules import Rules
from arcani.raid.state import Phase, Raid, Setup


class Machine:
    """Plays each raider as if he were alone, and from no more than his side knows."""

    def __init__(self, setup: Setup, rules: Rules) -> None:
        self._rules = rules
        self._solvers = {one.name: Solver(setup, rules, one.name) for one in setup.raiders}

    def act(self, raid: Raid) -> Act:
        """A player's sentries get no orders, and a fight goes to the house roll."""
        if raid.phase is Phase.FIGHT:
            return Fight()
        return Turn(tuple(self._solvers[one.name].order(raid) for one in raid.active))

    def play_out(self, raid: Raid, dice: Dice) -> Iterator[tuple[Act, Played]]:
        """From wherever the raid stands to its end."""
        while raid.phase is not Phase.OVER:
            act = self.act(raid)
            played = perform(raid, act, self._rules, dice)
            yield act, played
            raid = played.raid
