"""The steps of a turn in which each side may notice the other (R8, R10, R18)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from arcani.raid import fallen, watch
from arcani.raid.alarm import Stir
from arcani.raid.events import NearMiss
from arcani.raid.fallen import Fate
from arcani.raid.orders import Verb
from arcani.raid.outcomes import Deed
from arcani.raid.site import Site
from arcani.raid.state import Load, Raider, Sentry, Side, Sighting
from arcani.raid.tally import Tally
from arcani.raid.watch import Notice, Presence


def sentries_notice(turn: Tally, intents: Mapping[str, Verb]) -> list[Stir]:
    """Make the sentries' checks against the raiders, and return how each notice stirs them."""
    if not turn.scene.rules.teamwork:
        each = ((deed.outcome.raider, _presence(turn, deed)) for deed in turn.deeds)
        return [_watch_for(turn, raider, who, intents) for raider, who in each]
    groups: dict[object, dict[Raider, Presence]] = {}
    for deed in turn.deeds:
        who = _presence(turn, deed)
        groups.setdefault(who.group, {})[deed.outcome.raider] = who
    stirs = []
    for group in groups.values():
        first = min(group, key=lambda raider: group[raider].passes)
        stirs.append(_watch_for(turn, first, reduce(Presence.joined, group.values()), intents))
    return stirs


def _presence(turn: Tally, deed: Deed) -> Presence:
    name = deed.outcome.raider.name
    secret = turn.passes(Side.RAIDERS, name, deed.move.secret)
    if secret and deed.move.order.verb is Verb.LISTEN:
        turn.listeners.append(name)
    disguise = turn.passes(Side.RAIDERS, name, watch.disguise_check(turn.scene, deed.outcome))
    return watch.presence(turn.scene, deed, turn.deeds, secret=secret, disguise=disguise)


def _on_their_feet(turn: Tally) -> list[Sentry]:
    return [one for one in turn.sentries.values() if one.name not in turn.progress.down]


def _watch_for(turn: Tally, raider: Raider, who: Presence, intents: Mapping[str, Verb]) -> Stir:
    """Make every sentry's checks against a raider, or the group that he stands for."""
    notices = {
        sentry: _notice(turn, sentry, raider.name, who, intents.get(sentry.name))
        for sentry in _on_their_feet(turn)
    }
    if not any(notices.values()):
        return Stir.NONE
    sentry, notice = max(notices.items(), key=lambda each: each[1])
    duty = turn.scene.setup.duty(sentry.name)
    reaction = watch.reaction(turn.scene, duty, sentry.zone, notice, raider.name, who, turn.alarm)
    turn.sentries[sentry.name] = replace(sentry, heading=reaction.heading or sentry.heading)
    kind = "challenged" if reaction.challenges else f"called-{notice.name.lower()}"
    zone = who.stone if notice is Notice.STONE else raider.zone
    turn.tell(Side.RAIDERS, kind, figure=raider.name, sentry=sentry.name, zone=zone)
    if reaction.challenges:
        turn.challengers[raider.name] = sentry.name
    elif reaction.heading:
        turn.tell(Side.RAIDERS, "coming", sentry=sentry.name, zone=reaction.heading)
    return reaction.stir


def _notice(turn: Tally, sentry: Sentry, raider: str, who: Presence, intent: Verb | None) -> Notice:
    duty = turn.scene.setup.duty(sentry.name)
    for look in watch.looks(turn.scene, duty, sentry.zone, who, turn.alarm, intent):
        stone = look.notice is Notice.STONE
        against = f" {raider}: stone" if stone else f" {raider}"
        if turn.passes(Side.SENTRIES, sentry.name, look.check, against):
            stranger = look.notice is Notice.FACE and who.disguised
            zone = who.zone if look.notice is Notice.TRAIL else look.zone
            kind = "stranger" if stranger else "noise" if stone else look.notice.name.lower()
            turn.alerts.add((kind, sentry.name, zone))
            turn.sightings.add(Sighting(Side.SENTRIES, zone, seen=look.notice >= Notice.GLIMPSE))
            return look.notice
        if not stone:
            turn.near_misses.append(NearMiss(raider, look.zone, turn.thrown[-1]))
    return Notice.NOTHING


def raiders_look(turn: Tally) -> None:
    """Tell the raiders which sentries they see and hear (R8)."""
    site, sentries = turn.scene.setup.site, _on_their_feet(turn)
    seen: set[Sighting] = set()
    for move, outcome in turn.deeds:
        raider = outcome.raider
        near = [one for one in sentries if site.in_earshot(raider.zone, one.zone)]
        heard = near if raider.name in turn.listeners else []
        for sentry in heard:
            turn.sightings.add(Sighting(Side.RAIDERS, sentry.zone, sentry.name, seen=False))
            facts = {"figure": raider.name, "sentry": sentry.name, "zone": sentry.zone}
            turn.tell(Side.RAIDERS, "hears", **facts)
        if move.order.verb is Verb.LISTEN and not heard:
            turn.tell(Side.RAIDERS, "hears-nobody", figure=raider.name)
        if heard and not raider.forewarned:
            turn.tell(Side.RAIDERS, "forewarned", figure=raider.name)
        visible = (one for one in sentries if _in_sight(site, raider.zone, one.zone))
        seen |= {Sighting(Side.RAIDERS, sentry.zone, sentry.name) for sentry in visible}
        challenger = turn.challengers.get(raider.name, "")
        turn.raiders[raider.name] = watch.after_watch(raider, challenger, bool(heard))
    for sighting in sorted(seen):
        asleep = turn.scene.setup.duty(sighting.name).is_asleep(turn.alarm)
        kind = "sees-asleep" if asleep else "sees"
        turn.tell(Side.RAIDERS, kind, sentry=sighting.name, zone=sighting.zone)
    turn.sightings = (turn.sightings - {replace(one, seen=False) for one in seen}) | seen


def _in_sight(site: Site, here: str, there: str) -> bool:
    other = site.zone(there)
    near = site.in_earshot(here, there) or here in other.overlooks
    return here == there or there in site.zone(here).overlooks or (near and not other.dark)


def fallen_are_noticed(turn: Tally) -> list[Stir]:
    """Settle whether each sentry who is down is found, wakes or is missed, and tell both sides."""
    bodies = turn.progress.bodies
    fates = {name: _fate(turn, name, bodies.get(name)) for name in turn.progress.down}
    for name, fate in fates.items():
        if fate is None:
            continue
        zone = bodies[name].zone if fate.rouses else ""
        if fate.rouses:
            turn.sentries[name] = Sentry(name, zone)
            turn.progress = turn.progress.roused(name)
        else:
            turn.sentries[name] = replace(turn.sentries[name], missed=True)
        turn.alerts.add((fate.value, name, zone))
        turn.tell(Side.RAIDERS, fate.value, sentry=name, zone=zone)
    return [fate.stir for fate in fates.values() if fate]


def _fate(turn: Tally, name: str, body: Load | None) -> Fate | None:
    """Roll for a sentry who is down. He has no `body` on the ground while he is carried."""
    scene = turn.scene
    if body and any(_finds(turn, sentry, body) for sentry in _on_their_feet(turn)):
        return Fate.FOUND
    has_lain = body in turn.opening.progress.lying
    if has_lain and turn.befalls(fallen.waking(scene.rules), name, "wakes"):
        return Fate.WAKES
    can_be_missed = name in turn.opening.progress.down and not turn.sentries[name].missed
    if can_be_missed and turn.befalls(fallen.missing(scene.rules), name, "missed"):
        return Fate.MISSED
    return None


def _finds(turn: Tally, sentry: Sentry, body: Load) -> bool:
    duty = turn.scene.setup.duty(sentry.name)
    check = fallen.finding(turn.scene, duty, sentry.zone, body, turn.alarm)
    return turn.passes(Side.SENTRIES, sentry.name, check, f" {body.name}")
