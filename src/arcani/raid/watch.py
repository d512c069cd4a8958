"""The sentries: where they walk, what they may notice, and what they do about it (R8 to R12)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from arcani.chance.odds import Chance, percent
from arcani.raid.alarm import Alarm, Stir
from arcani.raid.checks import Scene, modifier
from arcani.raid.moves import bluff_for
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Deed, Outcome
from arcani.raid.rules import Rules
from arcani.raid.state import Duty, Raid, Raider, Sentry
from arcani.raid.teamwork import warning
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.checks import Check, Modifier


class Notice(IntEnum):
    """From the least grave to the most."""

    NOTHING = 0
    TRAIL = 1
    STONE = 2
    NOISE = 3
    GLIMPSE = 4
    FACE = 5


class Presence(NamedTuple):
    """All that there is to notice of a raider or a group, once their secret checks are made."""

    zone: str
    through: str = ""
    disguised: bool = False
    noise: bool = False
    hidden: bool = False
    passes: bool = False
    """Whether he is taken for a friend even face to face."""
    forewarned: bool = False
    warning: int = 0
    """What a lookout takes off Spot."""
    trail: str = ""
    stone: str = ""

    @property
    def group(self) -> tuple[str, str, bool]:
        """R16: raiders who are alike in this are noticed as one."""
        return self.zone, self.through, self.disguised

    def joined(self, other: "Presence") -> "Presence":
        """Return what there is to notice of the two together."""
        return Presence(
            *self.group,
            noise=self.noise or other.noise,
            hidden=(self.hidden or self.passes) and (other.hidden or other.passes),
            passes=self.passes and other.passes,
            forewarned=self.forewarned or other.forewarned,
            warning=max(self.warning, other.warning),
            trail=self.trail or other.trail,
            stone=self.stone or other.stone,
        )


class Look(NamedTuple):
    notice: Notice
    zone: str
    check: Check


class Reaction(NamedTuple):
    stir: Stir = Stir.NONE
    heading: str = ""
    challenges: bool = False


def dawdling(rules: Rules) -> Chance:
    return Chance.of(percent(rules.dawdle), "He is behind on his round", rules.dawdle.origin, "R9")


def due(duty: Duty, turn: int, alarm: Alarm, heading: str = "") -> tuple[str, str]:
    """Return where an automatic sentry ends that turn if he is on time, and if he dawdles (R9)."""
    if duty.is_asleep(alarm):
        return duty.round[0], duty.round[0]
    if heading:
        return heading, heading
    return duty.round[turn % len(duty.round)], duty.round[(turn - 1) % len(duty.round)]


def sentry_orders(raid: Raid, sentry: Sentry, duty: Duty) -> list[Order]:
    """List the orders that a player may give him (R9). The first is what he does without one."""
    if sentry.missed or duty.is_asleep(raid.alarm):
        return []
    zones = raid.setup.site.walks_from(sentry.zone)
    free = raid.alarm is not Alarm.CALM
    return [
        *(Order(sentry.name, verb) for verb in (Verb.SPOT, Verb.LISTEN, Verb.TRACK)),
        *(Order(sentry.name, Verb.GO, zone) for zone in zones if free or zone in duty.round),
    ]


def disguise_check(scene: Scene, outcome: Outcome) -> Check | None:
    """Return the check that he makes in secret each turn that he wears one (R7)."""
    if not outcome.raider.disguised or outcome.believed or outcome.vouched_for:
        return None
    return scene.raider_checks(outcome.raider, Attempt("disguise"))[-1]


def presence(
    scene: Scene, deed: Deed, deeds: Sequence[Deed], *, secret: bool, disguise: bool
) -> Presence:
    """Return what there is to notice of one raider, among all the `deeds` of the turn.

    `secret` and `disguise` say whether those checks succeeded.
    """
    move, outcome = deed
    raider, verb = outcome.raider, move.order.verb
    return Presence(
        raider.zone,
        outcome.through,
        raider.disguised,
        noise=outcome.noise or (verb is Verb.GO and move.secret is not None and not secret),
        hidden=outcome.in_file or (verb in (Verb.HIDE, Verb.GO) and secret),
        passes=outcome.believed or outcome.vouched_for or disguise,
        forewarned=raider.forewarned,
        warning=warning(scene, deeds, raider),
        trail=raider.trail,
        stone=outcome.stone,
    )


def looks(
    scene: Scene, duty: Duty, at: str, who: Presence, alarm: Alarm, intent: Verb | None = None
) -> Iterator[Look]:
    """Yield the checks of a sentry in the zone `at`, to be made until one succeeds (R10)."""
    site, rules = scene.setup.site, scene.rules

    def look(notice: Notice, verb: Verb, zone: str, *more: Modifier) -> Look:
        heed = modifier("Standing to attend", rules.attention, intent is verb)
        return Look(notice, zone, scene.sentry_check(duty, verb, zone, alarm, *more, heed))

    def spot(notice: Notice, zone: str) -> Look:
        exposed = modifier("Not hidden", rules.exposed, not who.hidden)
        ready = modifier("The raider is forewarned", rules.forewarned, -who.forewarned)
        warned = Modifier("A lookout", -who.warning, rules.lookout.origin)
        afar = modifier("From another zone", rules.distance, -(notice is Notice.GLIMPSE))
        return look(notice, Verb.SPOT, zone, exposed, ready, warned, afar)

    noises = {Notice.NOISE: who.zone if who.noise else "", Notice.STONE: who.stone}
    if duty.is_asleep(alarm):
        asleep = modifier("Asleep", rules.asleep, -1)
        yield from (look(n, Verb.LISTEN, at, asleep) for n, zone in noises.items() if zone == at)
        return
    overlooked = [zone for zone in (who.zone, who.through) if zone in site.zone(at).overlooks]
    if at in (who.zone, who.through):
        if not who.passes:
            yield spot(Notice.FACE, at)
    elif overlooked and not (who.disguised or who.passes):
        seen = (spot(Notice.GLIMPSE, zone) for zone in overlooked)
        yield max(seen, key=lambda one: one.check.bonus)
    for notice, zone in noises.items():
        if zone and site.in_earshot(at, zone):
            yield look(notice, Verb.LISTEN, zone)
    if who.trail == at:
        yield look(Notice.TRAIL, Verb.TRACK, at)


def reaction(
    scene: Scene, duty: Duty, at: str, notice: Notice, raider: str, who: Presence, alarm: Alarm
) -> Reaction:
    """Return what the sentry who noticed most does (R11, R12)."""
    if notice is Notice.FACE:
        if who.disguised and scene.may_try(raider, bluff_for(scene, duty.figure.name)):
            return Reaction(heading=at if scene.setup.automatic else "", challenges=True)
        return Reaction(Stir.RAISE)
    zone = who.stone if notice is Notice.STONE else who.zone
    walk = scene.setup.site.walk(at, zone)
    near = walk is not None and walk <= scene.rules.search_range
    walks = len(set(duty.round)) > 1 and not duty.is_asleep(alarm)
    comes = scene.setup.automatic and near and walks
    return Reaction(Stir.STEP if notice is Notice.GLIMPSE else Stir.WARY, zone if comes else "")


def after_watch(raider: Raider, challenger: str, heard: bool) -> Raider:
    """Return a raider as the turn leaves him. `heard` says that his Listen found somebody."""
    if not (challenger or heard or raider.challenger or raider.trail):
        return raider
    fresh = max(raider.trail_turns - 1, 0)
    return replace(
        raider,
        challenger=challenger,
        forewarned=raider.forewarned or heard,
        trail=raider.trail if fresh else "",
        trail_turns=fresh,
    )
