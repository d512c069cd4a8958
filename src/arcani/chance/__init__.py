"""Exact chances that explain themselves, and the dice that meet them. No game is known here."""

from arcani.chance.dice import Dice, KeyedDice, ScriptedDice, Throw
from arcani.chance.odds import Chance, Number, Odds, Origin, Step, percent

__all__ = [
    "Chance",
    "Dice",
    "KeyedDice",
    "Number",
    "Odds",
    "Origin",
    "ScriptedDice",
    "Step",
    "Throw",
    "percent",
]
