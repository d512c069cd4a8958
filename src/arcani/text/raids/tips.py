"""Telling a raider of a trick at the moment when it is of use (R16 to R19)."""

from collections.abc import Iterator
from dataclasses import dataclass

from arcani.raid.orders import Verb
from arcani.raid.site import CLIMBED
from arcani.raid.state import FigureStatus, Raider
from arcani.raid.view import Choice, View
from arcani.text.layout import counted
from arcani.text.raids.events import wording
from arcani.text.raids.sites import place


@dataclass(frozen=True, slots=True)
class RaidTip:
    verb: Verb
    """The order that it speaks of."""
    text: str


def tip_for(raider: Raider, view: View) -> RaidTip | None:
    """Return the most pressing tip for a raider, if there is one."""
    choices: dict[Verb, list[Choice]] = {verb: [] for verb in Verb}
    for choice in view.choices:
        if choice.order.figure == raider.name:
            choices[choice.order.verb].append(choice)
    if raider.has_goal and choices[Verb.LEAVE]:
        return _tip(Verb.LEAVE, "leave")
    tips = (
        *_loads(raider, choices, view),
        *_ways(raider, choices, view),
        *_sentries(choices, view),
    )
    return next(iter(tips), None)


def _tip(verb: Verb, key: str, **facts: object) -> RaidTip:
    return RaidTip(verb, wording()[f"tip-{key}"].format_map(facts))


def _loads(raider: Raider, choices: dict[Verb, list[Choice]], view: View) -> Iterator[RaidTip]:
    for choice in choices[Verb.CARRY]:
        if choice.outcome and choice.outcome.lifts and choice.outcome.lifts.goal:
            yield _tip(Verb.CARRY, "carry", load=choice.order.target)
    beside = {choice.order.target for choice in choices[Verb.KNOCK_OUT]}
    for one in sorted(view.rounds, key=lambda one: (not one.goal, one.asleep)):
        if one.sentry in beside:
            yield _tip(Verb.KNOCK_OUT, "snatch" if one.goal else "knock-out", sentry=one.sentry)
    if (load := raider.load) and choices[Verb.PUT_DOWN] and not choices[Verb.LEAVE]:
        helpers = counted(load.bearers - 1, "helper")
        yield _tip(Verb.GO, "bearers" if load.bearers > 1 else "rest", helpers=helpers)


def _ways(raider: Raider, choices: dict[Verb, list[Choice]], view: View) -> Iterator[RaidTip]:
    site = view.site
    comrades = [one for one in view.raiders if one is not raider and one.zone]
    for choice in choices[Verb.ROPE] if comrades else ():
        yield _tip(Verb.ROPE, "rope", to=place(site, choice.order.target))
    if raider.status is not FigureStatus.INSIDE:
        return
    for choice in choices[Verb.GO] if choices[Verb.HELP] else ():
        to, climbs = choice.order.target, any(not check.secret for check in choice.checks)
        if climbs and site.ways_from(raider.zone)[to].kind in CLIMBED:
            yield _tip(Verb.GO, "leg-up", to=place(site, to))


def _sentries(choices: dict[Verb, list[Choice]], view: View) -> Iterator[RaidTip]:
    """Yield a tip for keeping watch over a task, or for a sentry who is in his way."""
    awake = {one.sentry for one in view.rounds if not one.asleep}
    ahead = {choice.order.target for choice in choices[Verb.GO]}
    near = [one for one in view.sightings if one.name in awake and one.zone in ahead]
    if choices[Verb.WATCH] and choices[Verb.DO]:
        yield _tip(Verb.WATCH, "lookout")
    if near and choices[Verb.DISTRACT]:
        facts = {"sentry": near[0].name, "zone": place(view.site, near[0].zone)}
        yield _tip(Verb.DISTRACT, "stone-or-lookout" if choices[Verb.WATCH] else "stone", **facts)
