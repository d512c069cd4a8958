"""What the `roll` commands share."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from arcani.chance.table_dice import DiceGiven, DieMissing
from arcani.cli.declaring import OptionGroup
from arcani.cli.output import show
from arcani.errors import Refused
from arcani.text.one_roll import RollReport, roll_in_full, roll_json
from arcani.text.table_dice import rolled_difficulty, what_to_throw

_Question = TypeVar("_Question")


def _dice(
    roll: Annotated[
        list[int] | None,
        typer.Option(
            "--roll",
            metavar="N",
            help="A real die's face, repeated for each die. A mission takes a D100 for success "
            "and one for cornering, and an action a D10. You are told if more are needed.",
        ),
    ] = None,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="Roll nothing, but say which die to throw next.")
    ] = False,
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="The same seed gives the same dice. They follow any that --roll gives.",
        ),
    ] = None,
) -> DiceGiven:
    return DiceGiven(roll or (), seed, real_dice or None)


DiceOptions = Annotated[DiceGiven, OptionGroup(_dice)]


def show_roll(
    report_of: Callable[[_Question, DiceGiven], RollReport],
    question: _Question,
    dice: DiceGiven,
    as_json: bool,
) -> None:
    """Roll and show the result, or refuse with the real die that is to be thrown next."""
    try:
        report = report_of(question, dice)
    except DieMissing as missing:
        options = [f"--roll {face}" for face in (*missing.faces, "N")]
        if difficulty := rolled_difficulty(missing):
            options.insert(0, f"--difficulty {difficulty}")
        again = f"Then repeat the command with {' '.join(options)}."
        raise Refused(*what_to_throw(missing), again) from None
    show(roll_json(report), roll_in_full(report), as_json)
