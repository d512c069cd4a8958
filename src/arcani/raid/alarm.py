"""The alarm, and how it rises (R12)."""

from enum import Enum, StrEnum, auto


class Alarm(StrEnum):
    """Both sides always know it, and it never falls."""

    CALM = "calm"
    WARY = "wary"
    RAISED = "raised"

    @property
    def level(self) -> int:
        return _LEVELS[self]


_LEVELS = {alarm: level for level, alarm in enumerate(Alarm)}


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


def higher(*alarms: Alarm) -> Alarm:
    return max(alarms, key=_LEVELS.__getitem__)
