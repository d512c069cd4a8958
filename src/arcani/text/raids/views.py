"""One side's view in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from arcani.chance.odds import in_percent
from arcani.raid.events import Event, witnessed
from arcani.raid.orders import Order, Verb
from arcani.raid.site import Site, WayKind
from arcani.raid.state import FigureStatus, Phase, Raider, Side
from arcani.raid.view import CheckOdds, Choice, View
from arcani.skirmish.rules import Rules
from arcani.text.layout import columns, listed, section
from arcani.text.raids.events import event_in_words, wording
from arcani.text.raids.sites import briefing, place, plan_in_words, victory
from arcani.text.rulebook_out import wrapped

_CAPTIONS = {
    Verb.HIDE: "Hide",
    Verb.LISTEN: "Listen",
    Verb.DISGUISE: "Put on a disguise",
    Verb.BLUFF: "Bluff",
    Verb.LEAVE: "Leave",
    Verb.WAIT: "Wait outside",
    Verb.SPOT: "Look about",
    Verb.TRACK: "Look for tracks",
}
_CROSSINGS = {
    WayKind.WALL: "Climb",
    WayKind.CLIFF: "Climb",
    WayKind.DROP: "Jump down",
    WayKind.GAP: "Jump",
    WayKind.DOOR: "Through the door",
    WayKind.GATE: "Through the gate",
    WayKind.PATH: "Follow the path",
}
_ABSENT = {FigureStatus.WAITING: "outside", FigureStatus.OUT: "away", FigureStatus.CAUGHT: "caught"}


def caption(order: Order, site: Site, at: str = "") -> str:
    """Label an order: `Go to the Yard (C)`. Given where a raider is `at`, say how he crosses."""
    if order.verb is Verb.DO:
        return site.task(order.target).name
    if not order.target:
        return _CAPTIONS[order.verb]
    way = site.ways_from(at).get(order.target) if at and order.verb is Verb.GO else None
    how = _CROSSINGS.get(way.kind) if way else None
    return f"{how or order.verb.capitalize()} to {place(site, order.target)}"


def about(choice: Choice, view: View) -> str:
    """Say what an order is for, and what failing at it does."""
    order, verb = choice.order, choice.order.verb
    if view.side is Side.SENTRIES:
        return wording()["sentry-go" if verb is Verb.GO else "sentry-stands"]
    opened = [check for check in choice.checks if not check.secret]
    if verb is Verb.DO:
        task = view.site.task(order.target)
        told = ["goal" if task.goal else "task"]
        if opened:
            told.append(f"mishap-{task.mishap}")
        if task.loud:
            told.append("loud")
        return " ".join(wording()[f"about-{key}"] for key in told)
    raider = next(one for one in view.raiders if one.name == order.figure)
    if verb is Verb.GO and opened:
        kind = view.site.ways_from(raider.zone)[order.target].kind
        return wording().get(f"about-{kind}", wording()["about-climb"])
    return wording()["about-stroll" if verb is Verb.GO and raider.disguised else f"about-{verb}"]


def standing(turn: int, phase: Phase, winner: Side | None) -> str:
    """Say how a raid stands, in a few words for a list of raids."""
    if phase is Phase.OVER:
        return f"won by the {winner}"
    return "the alarm is raised" if phase is Phase.FIGHT else f"turn {turn}"


def roughly(chance: Fraction) -> str:
    """Write a chance to a whole percent, and never as 0% or 100% unless it is."""
    points = round(chance * 100)
    if points in (0, 100) and chance not in (0, 1):
        return ">99%" if points else "<1%"
    return f"{points}%"


def check_in_brief(check: CheckOdds) -> str:
    odds = in_percent(check.chance.value)
    return f"{check.name} {odds}" if check.secret else f"{check.name} {check.needs}+, {odds}"


def danger(choice: Choice) -> str:
    if choice.risk is None:
        return f"a sentry there: Spot {in_percent(choice.spot.chance.value)}" if choice.spot else ""
    if not choice.risk.noticed:
        return "safe"
    raised = f", alarm raised {roughly(choice.risk.raised)}" if choice.risk.raised else ""
    return f"noticed {roughly(choice.risk.noticed)}{raised}"


def raider_in_words(raider: Raider, site: Site) -> str:
    states = {
        "Shaken": raider.shaken,
        "in disguise": raider.disguised,
        "forewarned": raider.forewarned,
        "has reached the goal": raider.has_goal,
        f"challenged by {raider.challenger}": raider.challenger,
        f"a fresh trail in {raider.trail}": raider.trail,
    }
    where = _ABSENT.get(raider.status) or f"in {place(site, raider.zone)}"
    return ", ".join([where, *(words for words, holds in states.items() if holds)])


def headline(view: View) -> str:
    if view.phase is Phase.OVER:
        return f"{view.site.name}: over in turn {view.turn}. The {view.winner} have won."
    return f"{view.site.name}: turn {view.turn} of {view.site.dawn}. The alarm is {view.alarm}."


def view_in_words(view: View, events: Sequence[Event], rules: Rules, *, plan: bool = True) -> str:
    """Write what a side can see, with its latest news from among all the `events` so far."""
    site, told = view.site, witnessed(events, view.side)
    news = (event_in_words(event, site) for event in told if event.turn == told[-1].turn)
    blocks = [headline(view), "" if told else wrapped(briefing(site, view.side))]
    if view.phase is Phase.SNEAKING and plan:
        rounds = columns(([one.sentry, " ".join(one.zones)] for one in view.rounds), "  ")
        blocks += [wrapped(victory(site)), plan_in_words(site, rules), f"ROUNDS\n{rounds}"]
    blocks += [
        section("News", news),
        section("Done", [site.task(t).name for t in view.progress.done] if view.progress else []),
        section("Doors open", view.progress.opened if view.progress else []),
        section("Where the sentries will be", expected_in_words(view)),
        section("Stand the figures here, and fight", _stands(view)),
        *([] if view.phase is Phase.FIGHT else _figures(view)),
    ]
    return "\n\n".join(filter(None, blocks))


def expected_in_words(view: View) -> Iterator[str]:
    for sentry, places in groupby(view.expected, lambda one: one.sentry):
        each = (f"{place(view.site, one.zone)} {in_percent(one.chance)}" for one in places)
        yield f"{sentry}: {listed(each, 'or')}"


def _stands(view: View) -> Iterator[str]:
    rolls = iter(view.get_out)
    for stand in view.stands:
        goal = ", and has reached the goal" if stand.has_goal else ""
        roll = (
            f" By the house roll: {check_in_brief(next(rolls))}."
            if stand.side is Side.RAIDERS
            else ""
        )
        yield f"{stand.name} ({stand.side}) is in {place(view.site, stand.zone)}{goal}.{roll}"


def _figures(view: View) -> Iterator[str]:
    site = view.site
    states = {one.name: raider_in_words(one, site) for one in view.raiders}
    states |= {one.name: f"in {place(site, one.zone)}" for one in view.sentries}
    hints = {one.name: site.zone(one.zone).hint for one in view.raiders if one.zone}
    for name, state in states.items():
        rows = [
            [one.order.notation, "; ".join(map(check_in_brief, one.checks)), danger(one)]
            for one in view.choices
            if one.order.figure == name
        ]
        hint = wrapped(hints.get(name, ""), "  ") if rows else ""
        yield "\n".join(filter(None, [f"{name}: {state}", hint, columns(rows, "    ")]))
