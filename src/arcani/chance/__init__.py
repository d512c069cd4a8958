"""Exact chances that explain themselves, and the dice that meet them. No game is known here."""

from arcani.chance.dice import Dice, KeyedDice, ScriptedDice, Throw
from arcani.chance.odds import Chance, Number, Odds, Origin, Step, percent
from arcani.chance.table_dice import DiceGiven, DieMissing

__all__ = [
    "Chance",
    "Dice",
    "DiceGiven",
    "DieMissing",
    "KeyedDice",
    "Number",
    "Odds",
    "Origin",
    "ScriptedDice",
    "Step",
    "Throw",
    "percent",
]
