"""One side's view in words."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from arcani.chance.odds import in_percent
from arcani.raid.events import Event, witnessed
from arcani.raid.orders import Order, Verb
from arcani.raid.site import Quality, Site, WayKind
from arcani.raid.state import FigureStatus, Load, Phase, Raider, Sentry, Side
from arcani.raid.view import CheckOdds, Choice, Round, Stand, View
from arcani.skirmish.rules import Rules
from arcani.text.layout import columns, listed, section
from arcani.text.raids.events import news_in_words, wording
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
    Verb.WATCH: "Keep watch",
    Verb.PUT_DOWN: "Put the load down",
}
_AT_A_NAME = {Verb.HELP: "Help", Verb.KNOCK_OUT: "Knock out", Verb.CARRY: "Take up"}
_AT_A_ZONE = {
    Verb.GO: "Go to",
    Verb.RUN: "Run to",
    Verb.ROPE: "Drop a rope to",
    Verb.DISTRACT: "Throw a stone into",
}
_CROSSINGS = {
    WayKind.WALL: "Climb to",
    WayKind.CLIFF: "Climb to",
    WayKind.DROP: "Jump down to",
    WayKind.GAP: "Jump to",
    WayKind.DOOR: "Through the door to",
    WayKind.GATE: "Through the gate to",
    WayKind.PATH: "Follow the path to",
    WayKind.FORD: "Wade to",
}
_ABSENT = {FigureStatus.WAITING: "outside", FigureStatus.OUT: "away", FigureStatus.CAUGHT: "caught"}


def caption(order: Order, site: Site, at: str = "", opened: Collection[str] = ()) -> str:
    """Label an order: `Go to the Yard (C)`. Given where a raider is `at`, say how he crosses."""
    if order.verb is Verb.DO:
        return site.task(order.target).name
    if order.verb in _AT_A_NAME:
        return f"{_AT_A_NAME[order.verb]} {order.target}"
    if not order.target:
        return _CAPTIONS[order.verb]
    how = _AT_A_ZONE[order.verb]
    if at and order.verb is Verb.GO:
        way = site.ways_from(at)[order.target]
        how = "By the rope to" if way.is_roped(opened) else _CROSSINGS.get(way.kind, how)
    return f"{how} {place(site, order.target)}"


def about(choice: Choice, view: View) -> str:
    """Say what an order is for, what failing at it does, and what his helpers will do."""
    if view.side is Side.SENTRIES:
        return wording()["sentry-go" if choice.order.verb is Verb.GO else "sentry-stands"]
    keys = [f"about-{key}" for key in _topics(choice, view)]
    aid = [f"aid-{choice.aid}"] if choice.aid else []
    return " ".join(wording()[key] for key in (*keys, *aid))


def _topics(choice: Choice, view: View) -> Iterator[str]:
    """Yield the ends of the keys whose wording explains a raider's order."""
    order = choice.order
    raider = next(one for one in view.raiders if one.name == order.figure)
    opened = any(not check.secret for check in choice.checks)
    if order.verb is Verb.DO:
        task = view.site.task(order.target)
        yield "goal" if task.goal else "task"
        possible = {f"mishap-{task.mishap}": opened, "loud": task.loud, "load": task.load}
        yield from (key for key, holds in possible.items() if holds)
    elif order.verb is not Verb.GO:
        yield order.verb
    elif choice.outcome and choice.outcome.kind == "strains":
        yield "strains"
    else:
        if opened:
            kind = view.site.ways_from(raider.zone)[order.target].kind
            yield kind if f"about-{kind}" in wording() else "climb"
        else:
            yield "stroll" if raider.disguised else "go"
        if raider.load:
            yield "haul"


def time_warning(view: View) -> str:
    """Warn the raiders when the goal and the way out no longer fit before dawn, or may not."""
    site, fewest = view.site, view.fewest
    if fewest is None:
        return ""
    goal_turn, last = (view.turn + turns - 1 for turns in fewest)
    if last <= (site.earliest_dawn or site.dawn):
        return ""
    needed, verb = (
        ("The goal and the way out", "fit") if fewest.to_goal else ("The way out", "fits")
    )
    if last <= site.dawn:
        return f"{needed} {verb} only if dawn holds off until after turn {last}."
    warning = f"{needed} no longer {verb} before dawn. Whoever is inside then is caught."
    worth_it = fewest.to_goal and not site.escape and goal_turn <= site.dawn
    return f"{warning} The goal alone still fits, and it counts." if worth_it else warning


def dawn_in_brief(site: Site) -> str:
    """Give the last turn, or the range that it is in."""
    return f"{site.earliest_dawn} to {site.dawn}" if site.earliest_dawn else str(site.dawn)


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
        "has reached the goal": raider.has_goal and not (raider.load and raider.load.goal),
        f"carrying {raider.load and raider.load.name}": raider.load,
        "must rest": raider.winded and raider.zone,
        f"challenged by {raider.challenger}": raider.challenger,
        f"a fresh trail in {raider.trail}": raider.trail,
    }
    where = _ABSENT.get(raider.status) or f"in {place(site, raider.zone)}"
    return ", ".join([where, *(words for words, holds in states.items() if holds)])


def hint_for(raider: Raider, site: Site) -> str:
    """Return the advice of the zone that he is in, unless he is already carrying something off."""
    inside = raider.status is FigureStatus.INSIDE
    return site.zone(raider.zone).hint if inside and not raider.load else ""


def headline(view: View) -> str:
    if view.phase is Phase.OVER:
        return f"{view.site.name}: over in turn {view.turn}. The {view.winner} have won."
    dawn = dawn_in_brief(view.site)
    return f"{view.site.name}: turn {view.turn} of {dawn}. The alarm is {view.alarm}."


def view_in_words(
    view: View, events: Sequence[Event], rules: Rules, *, plan: bool = True, table: str = ""
) -> str:
    """Write what a side can see, with its latest news from among all the `events` so far.

    `table` is the section that says what to do with the miniatures.
    """
    site, told = view.site, witnessed(events, view.side)
    news = (text for event, text in news_in_words(told, site) if event.turn == told[-1].turn)
    blocks = [
        headline(view),
        time_warning(view),
        "" if told else wrapped(briefing(site, view.side)),
    ]
    if view.phase is Phase.SNEAKING and plan:
        rows = ([one.sentry, " ".join(one.zones), _traits(one, view)] for one in view.rounds)
        rounds = columns(rows, "  ")
        blocks += [wrapped(victory(site)), plan_in_words(site, rules), f"ROUNDS\n{rounds}"]
    blocks += [
        section("News", news),
        table,
        section("Done", [site.task(t).name for t in view.progress.done] if view.progress else []),
        section("Ways open", _ways_open(view)),
        section("On the ground", (lying_in_words(load, site) for load in lying(view))),
        section("Where the sentries will be", expected_in_words(view)),
        section("Stand the figures here, and fight", _stands(view)),
        *([] if view.phase is Phase.FIGHT else _figures(view)),
    ]
    return "\n\n".join(filter(None, blocks))


def lying(view: View) -> tuple[Load, ...]:
    """Return the loads that a side knows to be on the ground."""
    return view.progress.lying if view.progress else ()


def lying_in_words(load: Load, site: Site) -> str:
    state = "lies senseless" if load.sentry else "has been left"
    return f"{load.name[:1].upper()}{load.name[1:]} {state} in {place(site, load.zone)}."


def _ways_open(view: View) -> list[str]:
    opened = view.progress.opened if view.progress else ()
    roped = [way.id for way in view.site.ropes(opened)]
    return [f"{way}, by a rope" if way in roped else way for way in opened]


def sentries_in_words(view: View) -> Iterator[str]:
    """Yield a line for each sentry who is unusual, or whose next place can be foreseen."""
    for one in view.rounds:
        if about := "; ".join(filter(None, [_traits(one, view), _places(one.sentry, view)])):
            yield f"{one.sentry}: {about}"


def _traits(sentry: Round, view: View) -> str:
    """Say what sets a sentry apart, as far as this side knows."""
    down = view.progress is not None and sentry.sentry in view.progress.down
    traits = {
        "a goal": sentry.goal,
        sentry.quality.value: sentry.quality is not Quality.AVERAGE,
        "asleep": sentry.asleep and not down,
        "senseless": down,
    }
    return ", ".join(words for words, holds in traits.items() if holds)


def sentry_in_words(sentry: Sentry, view: View) -> str:
    """Say where a sentry is, as his own side believes."""
    if sentry.missed:
        return "missing"
    asleep = any(one.asleep for one in view.rounds if one.sentry == sentry.name)
    return f"{'asleep ' if asleep else ''}in {place(view.site, sentry.zone)}"


def expected_in_words(view: View) -> Iterator[str]:
    for sentry in dict.fromkeys(one.sentry for one in view.expected):
        yield f"{sentry}: {_places(sentry, view)}"


def _places(sentry: str, view: View) -> str:
    his = (one for one in view.expected if one.sentry == sentry)
    return listed((f"{place(view.site, one.zone)} {in_percent(one.chance)}" for one in his), "or")


def _stands(view: View) -> Iterator[str]:
    rolls = iter(view.get_out)
    for stand in view.stands:
        roll = (
            f" By the house roll: {check_in_brief(next(rolls))}."
            if stand.side is Side.RAIDERS
            else ""
        )
        yield f"{stand.name} ({stand.side}) is {stand_in_words(stand, view.site)}.{roll}"


def stand_in_words(stand: Stand, site: Site) -> str:
    """Say where a figure begins the fight, and in what state."""
    states = {
        "senseless": stand.down,
        f"carrying {stand.load}": stand.load,
        "and has the goal" if stand.load else "and has reached the goal": stand.has_goal,
    }
    held = (words for words, holds in states.items() if holds)
    return ", ".join([f"in {place(site, stand.zone)}", *held])


def _figures(view: View) -> Iterator[str]:
    site = view.site
    states = {one.name: raider_in_words(one, site) for one in view.raiders}
    states |= {one.name: sentry_in_words(one, view) for one in view.sentries}
    hints = {one.name: hint_for(one, site) for one in view.raiders}
    for name, state in states.items():
        rows = [
            [one.order.notation, "; ".join(map(check_in_brief, one.checks)), danger(one)]
            for one in view.choices
            if one.order.figure == name
        ]
        hint = wrapped(hints.get(name, ""), "  ") if rows else ""
        yield "\n".join(filter(None, [f"{name}: {state}", hint, columns(rows, "    ")]))
