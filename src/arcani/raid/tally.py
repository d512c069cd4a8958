"""A turn part-way through: how things now stand, the dice thrown, and what each side is told."""

from collections.abc import Sequence
from dataclasses import replace

from arcani.chance.dice import Dice, Throw
from arcani.chance.odds import Chance
from arcani.raid.checks import Scene
from arcani.raid.events import Die, Event, NearMiss
from arcani.raid.outcomes import Deed
from arcani.raid.state import Raid, Side, Sighting
from arcani.skirmish.checks import Check
from arcani.skirmish.rolling import Rolls, roll_checks


class Tally:
    """Each step of the turn changes it. `opening` stays as the turn began."""

    def __init__(self, scene: Scene, raid: Raid, dice: Dice) -> None:
        self.scene, self.opening, self._dice = scene, raid, dice
        self.raiders = {raider.name: raider for raider in raid.raiders}
        self.sentries = {sentry.name: sentry for sentry in raid.sentries}
        self.alarm, self.progress = raid.alarm, raid.progress
        self.deeds: list[Deed] = []
        """Of the raiders who are inside."""
        self.challengers: dict[str, str] = {}
        self.listeners: list[str] = []
        """The raiders whose Listen succeeded."""
        self.sightings: set[Sighting] = set()
        self.events: list[Event] = []
        self.alerts: set[tuple[str, str, str]] = set()
        """What the sentries learn, as a kind, a sentry and a zone."""
        self.thrown: list[Die] = []
        self.near_misses: list[NearMiss] = []

    def now(self) -> Raid:
        return replace(
            self.opening,
            raiders=tuple(self.raiders.values()),
            sentries=tuple(self.sentries.values()),
            alarm=self.alarm,
            progress=self.progress,
            sightings=tuple(sorted(self.sightings)),
        )

    def tell(self, side: Side, kind: str, **facts: str) -> None:
        self.events.append(Event(self.opening.turn, side, kind, facts))

    def befalls(self, chance: Chance, sentry: str, purpose: str) -> bool:
        """Roll a chance in secret."""
        return self._dice.passes(chance, Throw(self.opening.turn, Side.SENTRIES, sentry, purpose))

    def passes(self, side: Side, name: str, check: Check | None, against: str = "") -> bool:
        """Make a secret check, if there is one."""
        return check is not None and self.roll(side, name, [check], None, against)[0].success

    def roll(
        self, side: Side, name: str, checks: Sequence[Check], rolls: Rolls | None, against: str = ""
    ) -> tuple[Die, ...]:
        """Make checks until one fails. `rolls` are the real dice, or None for secret checks."""
        rules, turn = self.scene.rules.skirmish, self.opening.turn

        def roller(action: str) -> int:
            return self._dice.roll(rules.die, Throw(turn, side, name, action + against))

        made = roll_checks(checks, rolls or (), roller, rules)
        dice = tuple(Die.of(name, roll, secret=rolls is None) for roll in made)
        self.thrown += dice
        return dice
