"""What may become of a sentry who has been knocked out (R18)."""

from enum import StrEnum

from arcani.chance.odds import Chance, percent
from arcani.raid.alarm import Alarm, Stir
from arcani.raid.checks import Scene, modifier
from arcani.raid.rules import Rules
from arcani.raid.state import Duty, Load
from arcani.skirmish.checks import Check


class Fate(StrEnum):
    """In the order in which they are tried, until one befalls him."""

    FOUND = "found"
    WAKES = "wakes"
    MISSED = "missed"

    @property
    def rouses(self) -> bool:
        """Whether it puts him back on his feet."""
        return self is not Fate.MISSED

    @property
    def stir(self) -> Stir:
        return Stir.STEP if self.rouses else Stir.WARY


def finding(scene: Scene, duty: Duty, at: str, body: Load, alarm: Alarm) -> Check | None:
    """Return the check of a sentry in the zone `at` to find him, if he has one."""
    if at != body.zone or duty.is_asleep(alarm):
        return None
    exposed = modifier("Not hidden", scene.rules.exposed)
    return scene.sentry_check(duty, "spot", at, alarm, exposed)


def waking(rules: Rules) -> Chance:
    """Return the chance that a man who has lain for the whole turn comes round."""
    return Chance.of(percent(rules.wakes), "He comes round", rules.wakes.origin, "R18")


def missing(rules: Rules) -> Chance:
    """Return the chance that he is missed this turn, whether he lies or is carried."""
    return Chance.of(percent(rules.missed), "He is missed", rules.missed.origin, "R18")
