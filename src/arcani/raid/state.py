"""A raid as the umpire knows it. No player is shown these values: see `view`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from arcani import limits
from arcani.errors import Refused
from arcani.names import fold
from arcani.raid.alarm import Alarm
from arcani.raid.site import Quality, Site
from arcani.skirmish.figures import Figure, Wounds, check_in_play


class Side(StrEnum):
    RAIDERS = "raiders"
    SENTRIES = "sentries"


class Phase(StrEnum):
    SNEAKING = "sneaking"
    FIGHT = "fight"
    OVER = "over"


class FigureStatus(StrEnum):
    WAITING = "waiting"
    INSIDE = "inside"
    OUT = "out"
    CAUGHT = "caught"


@dataclass(frozen=True, slots=True)
class Duty:
    """A figure, and the post that he mans."""

    figure: Figure
    round: tuple[str, ...]
    quality: Quality = Quality.AVERAGE
    sleeps_until: Alarm = Alarm.CALM
    goal: bool = False

    def is_asleep(self, alarm: Alarm) -> bool:
        return alarm.level < self.sleeps_until.level


@dataclass(frozen=True, slots=True)
class Setup:
    """All that is settled before the first turn. The rules, dice and acts give the rest."""

    site: Site
    raiders: tuple[Figure, ...]
    watch: tuple[Duty, ...]
    automatic: bool = True
    wary: bool = False
    hardship: int = 0
    """R15: points against the raiders, or below 0 for them."""

    def figure(self, name: str) -> Figure:
        everyone = (*self.raiders, *(duty.figure for duty in self.watch))
        return next(figure for figure in everyone if figure.name == name)

    def duty(self, sentry: str) -> Duty:
        return next(duty for duty in self.watch if duty.figure.name == sentry)


@dataclass(frozen=True, slots=True, order=True)
class Load:
    """R19: what a task leaves to be carried, or a sentry who is down."""

    name: str
    bearers: int = 1
    goal: bool = False
    sentry: bool = False
    zone: str = ""
    """Where it lies, unless it is being carried."""


@dataclass(frozen=True, slots=True)
class Raider:
    """His own side knows all of this. Whether he is hidden is rolled afresh each turn (R6)."""

    name: str
    status: FigureStatus = FigureStatus.WAITING
    zone: str = ""
    shaken: bool = False
    disguised: bool = False
    forewarned: bool = False
    challenger: str = ""
    """The sentry whom he must Bluff."""
    trail: str = ""
    trail_turns: int = 0
    has_goal: bool = False
    load: Load | None = None
    winded: bool = False
    """Whether he must rest before he moves his load again."""
    behind: str = ""
    """The id of the way by which he came, if he can rope it."""
    stayed_out: bool = False
    """Whether he left without going in, and so earns nothing (R14)."""


@dataclass(frozen=True, slots=True)
class Sentry:
    name: str
    zone: str
    """If he is down, where his side believes him to be."""
    heading: str = ""
    """Where an automatic sentry will go to look. He has called it out, so it is no secret."""
    missed: bool = False
    """Whether his side knows that he is gone from his post."""


@dataclass(frozen=True, slots=True)
class Progress:
    """What the raiders have changed, which only they know. Each list is sorted."""

    opened: tuple[str, ...] = ()
    """The ids of the ways that are unlocked or roped."""
    done: tuple[str, ...] = ()
    """The ids of tasks."""
    down: tuple[str, ...] = ()
    """The sentries who have been knocked out, whether they lie or are carried."""
    lying: tuple[Load, ...] = ()

    @property
    def bodies(self) -> dict[str, Load]:
        """The sentries who lie senseless, by name."""
        return {load.name: load for load in self.lying if load.sentry}

    def without(self, load: Load) -> "Progress":
        """Return it with one load taken off the ground."""
        at = self.lying.index(load)
        return replace(self, lying=self.lying[:at] + self.lying[at + 1 :])

    def roused(self, sentry: str) -> "Progress":
        """Return it with a sentry who lay senseless back on his feet."""
        body = self.bodies[sentry]
        return replace(self.without(body), down=tuple(one for one in self.down if one != sentry))


@dataclass(frozen=True, slots=True, order=True)
class Sighting:
    """Someone that a side saw or heard in the last turn. A raider has no name."""

    witness: Side
    zone: str
    name: str = ""
    seen: bool = True


@dataclass(frozen=True, slots=True)
class Hurt:
    name: str
    wounds: Wounds


@dataclass(frozen=True, slots=True)
class Raid:
    setup: Setup
    raiders: tuple[Raider, ...]
    sentries: tuple[Sentry, ...]
    turn: int = 1
    """The one that is open, or the last once the sneaking has ended."""
    alarm: Alarm = Alarm.CALM
    phase: Phase = Phase.SNEAKING
    progress: Progress = field(default_factory=Progress)
    sightings: tuple[Sighting, ...] = ()
    hurt: tuple[Hurt, ...] = ()
    winner: Side | None = None

    @property
    def active(self) -> list[Raider]:
        """The raiders who are neither out nor caught."""
        return [r for r in self.raiders if r.status in (FigureStatus.WAITING, FigureStatus.INSIDE)]

    def beside(self, raider: Raider) -> tuple[str, ...]:
        """Return the sentries that a raider saw in his own zone as the last turn ended."""
        ours = (one for one in self.sightings if one.witness is Side.RAIDERS)
        return tuple(one.name for one in ours if one.zone == raider.zone)


def set_up(
    site: Site,
    raiders: Sequence[Figure],
    sentries: Sequence[Figure] = (),
    *,
    automatic: bool = True,
    guards: int = 0,
    wary: bool = False,
) -> Setup:
    """`sentries` take the manned posts in order, and the site's own men the rest."""
    posts = site.manned(guards)
    if not raiders:
        raise Refused("A raid needs at least one raider.")
    if len(sentries) > len(posts):
        raise Refused(f"{site.name} has posts for {len(posts)} sentries, not {len(sentries)}.")
    if (count := len(raiders) + len(posts)) > limits.RAID_FIGURES:
        raise Refused(f"This raid has {count:,} figures; the limit is {limits.RAID_FIGURES}.")
    # No rule reads a profile, and both sides get the raid's figures when it is over.
    raiders, sentries = ([replace(f, profile={}) for f in side] for side in (raiders, sentries))
    own = [Figure(post.name, site.language, skills=post.skills) for post in posts[len(sentries) :]]
    names: set[str] = set()
    for figure in (*raiders, *sentries, *own):
        check_in_play(figure, "join a raid")
        if fold(figure.name) in names:
            raise Refused(f"Two figures in this raid are called {figure.name}. Rename one.")
        names.add(fold(figure.name))
    watch = (
        Duty(figure, post.round, post.quality, post.sleeps_until, post.goal)
        for figure, post in zip((*sentries, *own), posts, strict=True)
    )
    return Setup(site, tuple(raiders), tuple(watch), automatic, wary)


def begin(setup: Setup) -> Raid:
    return Raid(
        setup,
        tuple(Raider(figure.name, shaken=figure.shaken) for figure in setup.raiders),
        tuple(Sentry(duty.figure.name, duty.round[0]) for duty in setup.watch),
        alarm=Alarm.WARY if setup.wary else Alarm.CALM,
    )
