"""How the alarm rises (R12)."""

from enum import Enum, auto

from arcani.raid.state import Alarm


class Stir(Enum):
    NONE = auto()
    WARY = auto()
    """It makes calm sentries wary, and no more."""
    STEP = auto()
    RAISE = auto()


def stirred(alarm: Alarm, stir: Stir) -> Alarm:
    if stir is Stir.NONE or alarm is Alarm.RAISED:
        return alarm
    if stir is Stir.RAISE or (stir is Stir.STEP and alarm is Alarm.WARY):
        return Alarm.RAISED
    return Alarm.WARY
