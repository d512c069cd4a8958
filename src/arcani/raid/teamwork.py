"""Raiders who act together: helping a comrade (R16), and keeping watch (R17)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from arcani.raid.checks import Scene
from arcani.raid.moves import moves
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Aid, Deed, Move, Outcome, sure
from arcani.raid.state import FigureStatus, Raid, Raider

_KEPT = 2048
_STAYING = {Aid.WATCH: "watches", Aid.LEG_UP: "boosts", Aid.HOLD: "holds"}
"""The outcome for a helper who stays where he is."""


def legal_moves(scene: Scene, raid: Raid, raider: Raider, helpers: int = 0) -> list[Move]:
    """List every move of a raider. The first is what he does without an order."""
    own = list(moves(scene, raider, raid.progress, helpers, raid.beside(raider)))
    comrades = [one for one in raid.active if one.name != raider.name]
    if not (own and comrades and scene.rules.teamwork and is_free(raider)):
        return own
    inside = raider.status is FigureStatus.INSIDE
    idle = Outcome("watches" if inside else "waits", raider)
    helps = [sure(Verb.HELP, idle, one.name) for one in comrades if one.zone == raider.zone]
    return [*own, *([sure(Verb.WATCH, idle)] if inside else []), *helps]


def is_free(raider: Raider) -> bool:
    """Whether he can help another."""
    return not (raider.load or raider.challenger)


def teams(raid: Raid, orders: Mapping[str, Order]) -> dict[str, list[Raider]]:
    """Return the helpers of each raider who makes a move of his own, by his name.

    A helper's helper helps the same man. One who has nobody to help makes his own `help` move.
    """
    active = {one.name: one for one in raid.active}

    def leader_of(raider: Raider) -> Raider:
        passed, leader = set[str](), raider
        while (order := orders.get(leader.name)) and order.verb is Verb.HELP:
            if leader.name in passed:
                return raider
            passed.add(leader.name)
            leader = active[order.target]
        return leader if leader.disguised == raider.disguised else raider

    leaders = {name: leader_of(raider).name for name, raider in active.items()}
    return {
        name: [one for one in active.values() if leaders[one.name] == name != one.name]
        for name in active
        if leaders[name] == name
    }


def with_helpers(scene: Scene, deed: Deed, helpers: Iterable[Raider]) -> list[Deed]:
    """Return a leader's deed, and then what each of his helpers does meanwhile."""
    aid, outcome = deed.move.aid, deed.outcome
    return [deed, *(_helping(scene, helper, aid, outcome) for helper in helpers)]


@lru_cache(_KEPT)
def _helping(scene: Scene, helper: Raider, aid: Aid, led: Outcome) -> Deed:
    leader = led.raider
    vouched_for = leader.disguised and (aid is Aid.FILE or leader.zone == helper.zone)
    if aid is Aid.FILE:
        there = replace(
            helper,
            status=leader.status,
            zone=leader.zone,
            disguised=leader.disguised,
            behind=helper.behind if helper.zone == leader.zone else "",
            stayed_out=leader.stayed_out,
        )
        alike = led.kind in ("waits", "leaves", "dresses", "hides")
        kind = led.kind if alike else "shares" if leader.load else "keeps-close"
        outcome = Outcome(kind, there, through=led.through, believed=led.believed, in_file=True)
    else:
        outcome = Outcome(_STAYING[aid], helper)
    outcome = outcome._replace(vouched_for=vouched_for)
    return Deed(sure(Verb.HELP, outcome, leader.name), outcome)


def warning(scene: Scene, deeds: Sequence[Deed], raider: Raider) -> int:
    """Return what the best lookout among his comrades takes off Spot against a raider (R17)."""
    site, skill = scene.setup.site, scene.rules.skirmish.actions["spot"].skill or ""
    lookouts = (deed.outcome.raider for deed in deeds if deed.outcome.kind == "watches")
    return max(
        (
            scene.rules.lookout + scene.setup.figure(one.name).level(skill)
            for one in lookouts
            if one.name != raider.name and raider.zone in (one.zone, *site.within_throw(one.zone))
        ),
        default=0,
    )
