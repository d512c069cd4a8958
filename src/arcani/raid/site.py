"""A site: the plan that both sides know (R1). formats/sites reads one from a file."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from arcani.errors import Refused
from arcani.raid.alarm import Alarm
from arcani.raid.scenery import Feature, Scenery, Size
from arcani.skirmish.attempts import Attempt


class WayKind(StrEnum):
    OPEN = "open"
    WALL = "wall"
    CLIFF = "cliff"
    DROP = "drop"
    GAP = "gap"
    DOOR = "door"
    GATE = "gate"
    PATH = "path"
    FORD = "ford"


_CROSSED_BY = {
    WayKind.WALL: "climb",
    WayKind.CLIFF: "climb-cliff",
    WayKind.DROP: "jump-down",
    WayKind.GAP: "jump-gap",
    WayKind.DOOR: "pick-lock",
    WayKind.GATE: "bluff",
    WayKind.PATH: "track",
    WayKind.FORD: "other",
}
"""R4: the action that crosses each kind of way."""
CLIMBED = (WayKind.WALL, WayKind.CLIFF)
"""R16: the ways at which a leg-up helps."""
ROPED = (*CLIMBED, WayKind.GAP)
"""R17: the ways that a raider can rope once he is across."""
PATROLLED = (WayKind.OPEN, WayKind.DOOR, WayKind.GATE)
"""R9: the ways that a sentry can walk."""


class Mishap(StrEnum):
    """R5: what failing at a task does."""

    NOTHING = "nothing"
    NOISE = "noise"
    ALARM = "alarm"


class Quality(StrEnum):
    """R10: how good a sentry is at his job, from the worst to the best."""

    RAW = "raw"
    AVERAGE = "average"
    EXPERIENCED = "experienced"
    VETERAN = "veteran"


@dataclass(frozen=True, slots=True)
class Zone:
    letter: str
    name: str
    x: int
    y: int
    """Its middle on the table, from 0 to 100, with y running down the plan."""
    dark: bool = False
    cover: bool = False
    overlooks: tuple[str, ...] = ()
    entry: bool = False
    exit: bool = False
    clothes: bool = False
    """Whether a disguise can be put on here."""
    hint: str = ""
    """Advice for a raider who stands here."""
    scenery: Scenery | None = None
    """Without one, its name decides."""
    size: Size | None = None
    """Without one, it takes the room that its neighbours leave."""


@dataclass(frozen=True, slots=True)
class Way:
    """It runs both ways, but for a drop, which runs from `start` to `end`."""

    start: str
    end: str
    kind: WayKind = WayKind.OPEN
    difficulty: int | None = None
    """In place of its action's own."""
    key: str = ""
    """The task that makes it an open way for the raiders."""

    @property
    def id(self) -> str:
        return f"{self.start}-{self.end}"

    def is_roped(self, opened: Collection[str]) -> bool:
        """Whether it has a rope, given the ids of all the ways that the raiders have opened."""
        return self.id in opened and self.kind is not WayKind.DOOR


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    name: str
    zone: str
    action: str = ""
    """Without one it takes a turn and no check."""
    difficulty: int | None = None
    skill: str | None = None
    language: str = ""
    goal: bool = False
    """Any one such task is the raid's goal."""
    after: tuple[str, ...] = ()
    key: str = ""
    """The task that spares this one its check."""
    mishap: Mishap = Mishap.NOISE
    loud: bool = False
    """Whether doing it makes the sentries wary."""
    done: str = ""
    """What the raiders are told when it is done."""
    load: str = ""
    """What it leaves him carrying, such as `the pay chest`."""
    bearers: int = 1
    """How many it takes to move that load."""


@dataclass(frozen=True, slots=True)
class Post:
    name: str
    round: tuple[str, ...]
    """The zone for each turn, from before the first, and then over again."""
    skills: Mapping[str, int] = field(default_factory=dict)
    reserve: bool = False
    """Whether it is manned only when guards are added."""
    quality: Quality = Quality.AVERAGE
    sleeps_until: Alarm = Alarm.CALM
    """The alarm at which he gets up."""
    goal: bool = False
    """Whether carrying him off wins the raid."""


@dataclass(frozen=True)
class Site:
    name: str
    language: str
    """The sentries'."""
    dawn: int
    """The last turn."""
    zones: tuple[Zone, ...]
    ways: tuple[Way, ...]
    tasks: tuple[Task, ...]
    posts: tuple[Post, ...]
    escape: bool = True
    """Whether the goal counts only if he who reached it gets out."""
    about: str = ""
    raiders_briefing: str = ""
    sentries_briefing: str = ""
    mission: str = ""
    """The order of Intrigue that it can stand for."""
    earliest_dawn: int | None = None
    """The first turn that may be the last, if that is rolled in secret."""
    table: Size | None = None
    """Without one, the zones are spread over a table that suits their number."""
    features: tuple[Feature, ...] = ()
    picture: str = ""
    """The digest of a photograph of the table. The picture itself is kept apart, being large."""

    def zone(self, letter: str) -> Zone:
        return self._zones[letter]

    def task(self, task_id: str) -> Task:
        return next(task for task in self.tasks if task.id == task_id)

    def manned(self, guards: int) -> list[Post]:
        """`guards` mans that many of the reserve posts, or all that there are."""
        reserves = [post for post in self.posts if post.reserve][: max(guards, 0)]
        return [post for post in self.posts if not post.reserve] + reserves

    def check_guards(self, guards: int) -> None:
        if guards > (reserves := sum(post.reserve for post in self.posts)):
            raise Refused(f"{self.name} has reserve posts for {reserves} guards, not {guards}.")

    def ways_from(self, letter: str) -> Mapping[str, Way]:
        """By the zone that each leads to."""
        return self._ways[letter]

    def ropes(self, opened: Collection[str]) -> list[Way]:
        """Return the ways that are roped, given the ids of all that the raiders have opened."""
        return [way for way in self.ways if way.is_roped(opened)]

    def walks_from(self, letter: str) -> list[str]:
        """Where a sentry can go next."""
        return [to for to, way in self.ways_from(letter).items() if way.kind in PATROLLED]

    def in_earshot(self, one: str, other: str) -> bool:
        """R8: the same zone, or two that any way joins."""
        return one == other or other in self._ways[one] or one in self._ways[other]

    def within_throw(self, letter: str) -> list[str]:
        """R17: the other zones that are in earshot of this one, or overlooked by it."""
        return self._throws[letter]

    def walk(self, start: str, end: str) -> int | None:
        """How many ways a sentry must cross, if he can get there."""
        return self._walks[start].get(end)

    def depth(self, letter: str) -> int:
        """How many ways lie between a zone and the nearest exit."""
        steps = self._steps[letter]
        return min(steps[zone.letter] for zone in self.zones if zone.exit and zone.letter in steps)

    @cached_property
    def _zones(self) -> dict[str, Zone]:
        return {zone.letter: zone for zone in self.zones}

    @cached_property
    def _throws(self) -> dict[str, list[str]]:
        return {
            here: [
                there
                for there in self._zones
                if there != here and (self.in_earshot(here, there) or there in zone.overlooks)
            ]
            for here, zone in self._zones.items()
        }

    @cached_property
    def _walks(self) -> dict[str, dict[str, int]]:
        return {letter: steps_from([letter], self.walks_from) for letter in self._zones}

    @cached_property
    def _steps(self) -> dict[str, dict[str, int]]:
        return {letter: steps_from([letter], self.ways_from) for letter in self._zones}

    @cached_property
    def _ways(self) -> dict[str, dict[str, Way]]:
        ways: dict[str, dict[str, Way]] = {zone.letter: {} for zone in self.zones}
        for way in self.ways:
            ways[way.start][way.end] = way
            if way.kind is not WayKind.DROP:
                ways[way.end][way.start] = way
        return ways


def crossing(way: Way, language: str) -> tuple[Attempt, str]:
    """Return the attempt that crosses a way (R4), and its name if Skirmish has none for it."""
    action = _CROSSED_BY[way.kind]
    if way.kind is WayKind.FORD:
        difficulty = way.difficulty or "average"
        return Attempt(action, difficulty=difficulty, skill="agility", physical=True), "Wade"
    spoken = language if way.kind is WayKind.GATE else None
    return Attempt(action, difficulty=way.difficulty, language=spoken), ""


def steps_from(starts: Iterable[str], onward: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """A breadth-first search."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for zone in queue:
        for to in onward(zone):
            if to not in steps:
                steps[to] = steps[zone] + 1
                queue.append(to)
    return steps
