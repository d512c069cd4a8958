"""The sentries: where they walk, what they may notice, and what they do about it (R8 to R12)."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from arcani.chance.odds import Chance, percent
from arcani.raid.alarm import Alarm, Stir
from arcani.raid.checks import Scene, modifier
from arcani.raid.moves import Move, Outcome, bluff_for
from arcani.raid.orders import Order, Verb
from arcani.raid.rules import Rules
from arcani.raid.state import Duty, Raid, Raider, Sentry
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.checks import Check, Modifier
from arcani.skirmish.figures import Figure


class Notice(IntEnum):
    """From the least grave to the most."""

    NOTHING = 0
    TRAIL = 1
    NOISE = 2
    GLIMPSE = 3
    FACE = 4


class Presence(NamedTuple):
    """All that there is to notice of one raider, once his secret checks are made."""

    zone: str
    through: str = ""
    noise: bool = False
    hidden: bool = False
    disguised: bool = False
    passes: bool = False
    """Whether he is taken for a friend even face to face."""
    forewarned: bool = False
    trail: str = ""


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


def due(duty: Duty, turn: int, heading: str = "") -> tuple[str, str]:
    """R9: where an automatic sentry ends that turn if he is on time, and if he dawdles."""
    if heading:
        return heading, heading
    return duty.round[turn % len(duty.round)], duty.round[(turn - 1) % len(duty.round)]


def sentry_orders(raid: Raid, sentry: Sentry, duty: Duty) -> list[Order]:
    """R9: those that a player may give him. The first is what he does without one."""
    zones = raid.setup.site.walks_from(sentry.zone)
    free = raid.alarm is not Alarm.CALM
    return [
        *(Order(sentry.name, verb) for verb in (Verb.SPOT, Verb.LISTEN, Verb.TRACK)),
        *(Order(sentry.name, Verb.GO, zone) for zone in zones if free or zone in duty.round),
    ]


def disguise_check(scene: Scene, outcome: Outcome) -> Check | None:
    """R7: made in secret each turn that he wears one."""
    if not outcome.raider.disguised or outcome.believed:
        return None
    return scene.raider_checks(outcome.raider, Attempt("disguise"))[-1]


def presence(move: Move, outcome: Outcome, *, secret: bool, disguise: bool) -> Presence:
    """`secret` and `disguise` say whether those checks succeeded."""
    raider, verb = outcome.raider, move.order.verb
    return Presence(
        raider.zone,
        outcome.through,
        noise=outcome.noise or (verb is Verb.GO and move.secret is not None and not secret),
        hidden=verb in (Verb.HIDE, Verb.GO) and secret,
        disguised=raider.disguised,
        passes=outcome.believed or disguise,
        forewarned=raider.forewarned,
        trail=raider.trail,
    )


def looks(
    scene: Scene, figure: Figure, at: str, who: Presence, wary: bool, intent: Verb | None = None
) -> Iterator[Look]:
    """R10: the checks of a sentry in the zone `at` against one raider, until one succeeds."""
    site, rules = scene.setup.site, scene.rules

    def look(notice: Notice, verb: Verb, zone: str, *more: Modifier) -> Look:
        alert = modifier("Wary", rules.wary, wary)
        heed = modifier("Standing to attend", rules.attention, intent is verb)
        return Look(notice, zone, scene.sentry_check(figure, verb, zone, *more, alert, heed))

    exposed = modifier("Not hidden", rules.exposed, not who.hidden)
    ready = modifier("The raider is forewarned", rules.forewarned, -who.forewarned)
    overlooked = [zone for zone in (who.zone, who.through) if zone in site.zone(at).overlooks]
    if at in (who.zone, who.through):
        if not who.passes:
            yield look(Notice.FACE, Verb.SPOT, at, exposed, ready)
    elif overlooked and not (who.disguised or who.passes):
        afar = modifier("From another zone", rules.distance, -1)
        seen = (look(Notice.GLIMPSE, Verb.SPOT, zone, exposed, ready, afar) for zone in overlooked)
        yield max(seen, key=lambda one: one.check.bonus)
    if who.noise and site.in_earshot(at, who.zone):
        yield look(Notice.NOISE, Verb.LISTEN, who.zone)
    if who.trail == at:
        yield look(Notice.TRAIL, Verb.TRACK, at)


def reaction(scene: Scene, duty: Duty, at: str, notice: Notice, raider: Raider) -> Reaction:
    """R11, R12: what the sentry who noticed most does."""
    if notice is Notice.NOTHING:
        return Reaction()
    if notice is Notice.FACE:
        if raider.disguised and scene.may_try(raider, bluff_for(scene, duty.figure.name)):
            return Reaction(heading=at if scene.setup.automatic else "", challenges=True)
        return Reaction(Stir.RAISE)
    walk = scene.setup.site.walk(at, raider.zone)
    near = walk is not None and walk <= scene.rules.search_range
    comes = scene.setup.automatic and near and len(set(duty.round)) > 1
    return Reaction(Stir.STEP if notice is Notice.GLIMPSE else Stir.WARY, raider.zone * comes)


def after_watch(raider: Raider, challenger: str, heard: bool) -> Raider:
    """As the turn leaves him. `heard` says that his Listen found somebody."""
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
