"""One side's view in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from arcani.chance.odds import in_percent
from arcani.raid.events import Event, witnessed
from arcani.raid.orders import Order, Verb
from arcani.raid.site import Site
from arcani.raid.state import Phase, Raider, Side, Status
from arcani.raid.view import CheckOdds, Choice, View
from arcani.skirmish.rules import Rules
from arcani.text.layout import columns, listed, section
from arcani.text.raids.events import event_in_words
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
_ABSENT = {Status.WAITING: "outside", Status.OUT: "away", Status.CAUGHT: "caught"}


def caption(order: Order, site: Site) -> str:
    """`Go to the Yard (C)`."""
    if order.verb is Verb.DO:
        return site.task(order.target).name
    if order.target:
        return f"{order.verb.capitalize()} to {place(site, order.target)}"
    return _CAPTIONS[order.verb]


def roughly(chance: Fraction) -> str:
    """To a whole percent, and never 0% or 100% unless it is."""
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
    """`events` are those so far, of which it tells the side's latest."""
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
        section("Where the sentries will be", _expected(view)),
        section("Stand the figures here, and fight", _stands(view)),
        *([] if view.phase is Phase.FIGHT else _figures(view)),
    ]
    return "\n\n".join(filter(None, blocks))


def _expected(view: View) -> Iterator[str]:
    for sentry, places in groupby(view.expected, lambda one: one.sentry):
        each = (f"{place(view.site, one.zone)} {in_percent(one.chance)}" for one in places)
        yield f"{sentry}: {listed(each, 'or')}"


def _stands(view: View) -> Iterator[str]:
    rolls = iter(view.get_out)
    for stand in view.stands:
        goal = ", and has reached the goal" * stand.has_goal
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
