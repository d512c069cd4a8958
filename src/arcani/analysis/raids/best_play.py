"""The best chance and route at a site: exact for a lone figure, and estimated for a party."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arcani.analysis.raids.machine import Machine
from arcani.analysis.raids.solver import RouteStep
from arcani.chance.dice import KeyedDice
from arcani.chance.odds import Chance, Origin
from arcani.raid.rules import Rules
from arcani.raid.state import FigureStatus, Raid, Setup, Side, begin

PLAYOUTS = 400


@dataclass(frozen=True, slots=True)
class BestPlay:
    figures: tuple[str, ...]
    success: Chance
    gets_out: Chance
    """That nobody is caught."""
    route: tuple[RouteStep, ...]
    """The likeliest way to success. It is empty if there is none."""
    playouts: int = 0
    """How many raids were played to estimate the chances. With none, they are exact."""


class Trial(NamedTuple):
    """How some raids ended when the machine played them."""

    ends: list[Raid]

    @property
    def won(self) -> Fraction:
        return Fraction(sum(end.winner is Side.RAIDERS for end in self.ends), len(self.ends))

    @property
    def all_out(self) -> Fraction:
        statuses = ({one.status for one in end.raiders} for end in self.ends)
        return Fraction(sum(FigureStatus.CAUGHT not in each for each in statuses), len(self.ends))


def trial(machine: Machine, raid: Raid, playouts: int = PLAYOUTS) -> Trial:
    """Play a raid out many times. The dice are always the same ones, and never the raid's own."""
    dice = (KeyedDice(b"playout %d" % number) for number in range(playouts))
    return Trial([list(machine.play_out(raid, each))[-1][1].raid for each in dice])


def best_play(setup: Setup, rules: Rules) -> BestPlay:
    machine, raid = Machine(setup, rules), begin(setup)
    route = tuple(machine.solver.route(raid, machine.squad(raid)))
    if len(setup.raiders) == 1:
        playouts, source = 0, "The best play, turn by turn"
        success, gets_out, _ = machine.solver.prospect(raid)
    else:
        playouts, source = PLAYOUTS, f"An estimate, from {PLAYOUTS} raids played by the machine"
        played = trial(machine, raid)
        success, gets_out = played.won, played.all_out
    return BestPlay(
        tuple(figure.name for figure in setup.raiders),
        Chance.of(success, source, Origin.HOUSE),
        Chance.of(gets_out, "The same play, with or without the goal", Origin.HOUSE),
        route,
        playouts,
    )
