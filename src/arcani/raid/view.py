"""What one side knows, built by adding. Pages, words and order files get only this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from arcani.chance.odds import Chance
from arcani.raid import watch
from arcani.raid.alarm import Alarm, stirred
from arcani.raid.checking import to_order
from arcani.raid.checks import Scene
from arcani.raid.ending import for_the_house_roll
from arcani.raid.forecast import Fallen, Forecast, Headings
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Aid, Deed, Move, Outcome
from arcani.raid.rules import Rules
from arcani.raid.site import Quality, Site
from arcani.raid.state import (
    Duty,
    FigureStatus,
    Phase,
    Progress,
    Raid,
    Raider,
    Sentry,
    Side,
    Sighting,
)
from arcani.raid.teamwork import legal_moves, teams, with_helpers
from arcani.raid.timing import Turns, fewest_turns
from arcani.skirmish.checks import Check
from arcani.skirmish.figures import Figure


@dataclass(frozen=True, slots=True)
class CheckOdds:
    name: str
    needs: int
    """The lowest face that succeeds."""
    chance: Chance
    secret: bool
    """An open check may take a real die."""


@dataclass(frozen=True, slots=True)
class Risk:
    """For this turn, from this raider and the helpers who end it with him."""

    noticed: Fraction
    raised: Fraction


@dataclass(frozen=True, slots=True)
class Choice:
    order: Order
    checks: tuple[CheckOdds, ...] = ()
    """A sentry's are against a raider of whom nothing is known."""
    risk: Risk | None = None
    """Known only against automatic sentries."""
    spot: CheckOdds | None = None
    """For a raider: that of an unskilled sentry in the zone where the move ends, if it works."""
    outcome: Outcome | None = None
    """For a raider: what comes of it if it works."""
    aid: Aid | None = None
    """What his helpers will do, if he has any."""


@dataclass(frozen=True, slots=True)
class Round:
    """Both sides know every round."""

    sentry: str
    zones: tuple[str, ...]
    asleep: bool = False
    quality: Quality = Quality.AVERAGE
    goal: bool = False


@dataclass(frozen=True, slots=True)
class Expected:
    """Where an automatic sentry may end this turn."""

    sentry: str
    zone: str
    chance: Fraction


@dataclass(frozen=True, slots=True)
class Stand:
    """Where to put a figure on the table for the fight."""

    side: Side
    name: str
    zone: str
    has_goal: bool = False
    load: str = ""
    """The name of what a raider carries."""
    down: bool = False
    """Whether a sentry is senseless."""


@dataclass(frozen=True, slots=True)
class View:
    side: Side
    site: Site
    automatic: bool
    turn: int
    alarm: Alarm
    phase: Phase
    winner: Side | None
    figures: tuple[Figure, ...]
    """The side's own, as they came."""
    rounds: tuple[Round, ...]
    sightings: tuple[Sighting, ...]
    stands: tuple[Stand, ...]
    raiders: tuple[Raider, ...] = ()
    progress: Progress | None = None
    expected: tuple[Expected, ...] = ()
    sentries: tuple[Sentry, ...] = ()
    choices: tuple[Choice, ...] = ()
    """A figure's first is what he does without an order."""
    get_out: tuple[CheckOdds, ...] = ()
    """In a fight, the house roll of each raider among the `stands`."""
    fewest: Turns | None = None
    """For the raiders: the turns that they need if nothing goes wrong."""


def view(raid: Raid, rules: Rules, side: Side, orders: Sequence[Order] = ()) -> View:
    """Return what a side knows. Its odds count the help among the `orders` that it has given."""
    setup, scene, fight = raid.setup, Scene(raid.setup, rules), raid.phase is Phase.FIGHT
    inside = [raider for raider in raid.raiders if fight and raider.status is FigureStatus.INSIDE]
    common = View(
        side,
        setup.site,
        setup.automatic,
        raid.turn,
        raid.alarm,
        raid.phase,
        raid.winner,
        setup.raiders if side is Side.RAIDERS else tuple(duty.figure for duty in setup.watch),
        tuple(
            Round(d.figure.name, d.round, d.is_asleep(raid.alarm), d.quality, d.goal)
            for d in setup.watch
        ),
        tuple(sighting for sighting in raid.sightings if sighting.witness is side),
        tuple(stands_of(raid)) if fight else (),
        get_out=tuple(
            _odds(scene.get_out(for_the_house_roll(one, inside)), secret=False) for one in inside
        ),
    )
    playing = side in to_order(raid)
    if side is Side.SENTRIES:
        choices = tuple(_sentries_choices(scene, raid)) if playing else ()
        return replace(common, sentries=raid.sentries, choices=choices)
    return replace(
        common,
        raiders=raid.raiders,
        progress=raid.progress,
        expected=tuple(_expected(raid, rules)) if playing and setup.automatic else (),
        choices=tuple(_raiders_choices(scene, raid, orders)) if playing else (),
        fewest=fewest_turns(scene, raid.raiders, raid.progress) if playing else None,
    )


def headings_of(raid: Raid) -> Headings:
    return tuple((one.name, one.heading) for one in raid.sentries if one.heading)


def stands_of(raid: Raid) -> Iterator[Stand]:
    """Yield every figure that is still on the site, where he really is."""
    fallen = {name: body.zone for name, body in raid.progress.bodies.items()}
    for one in (raider for raider in raid.raiders if raider.zone):
        yield Stand(
            Side.RAIDERS, one.name, one.zone, one.has_goal, one.load.name if one.load else ""
        )
        if one.load and one.load.sentry:
            fallen[one.load.name] = one.zone
    for sentry in raid.sentries:
        if sentry.name not in raid.progress.down:
            yield Stand(Side.SENTRIES, sentry.name, sentry.zone)
        elif sentry.name in fallen:
            yield Stand(Side.SENTRIES, sentry.name, fallen[sentry.name], down=True)


def _odds(check: Check, *, secret: bool = True) -> CheckOdds:
    return CheckOdds(check.name, int(check.lowest or 0), check.chance, secret)


def _expected(raid: Raid, rules: Rules) -> Iterator[Expected]:
    late = watch.dawdling(rules).value
    for sentry, duty in zip(raid.sentries, raid.setup.watch, strict=True):
        if sentry.name in raid.progress.down:
            continue
        on_time, behind = watch.due(duty, raid.turn, raid.alarm, sentry.heading)
        chances = {on_time: 1 - late, behind: late} if on_time != behind else {behind: Fraction(1)}
        yield from (Expected(sentry.name, *each) for each in chances.items() if each[1])


def _raiders_choices(scene: Scene, raid: Raid, orders: Sequence[Order]) -> Iterator[Choice]:
    forecast, given = Forecast(scene), {order.figure: order for order in orders}
    for raider in raid.raiders:
        others = {name: order for name, order in given.items() if name != raider.name}
        helpers = teams(raid, others).get(raider.name, [])
        lookouts = [
            Deed(move, move.outcomes[0])
            for one in raid.active
            if one.name in others and others[one.name].verb is Verb.WATCH
            for move in legal_moves(scene, raid, one)
            if move.order.verb is Verb.WATCH
        ]
        for move in legal_moves(scene, raid, raider, len(helpers)):
            if move.order.verb is Verb.HELP:
                yield Choice(move.order)  # what comes of it depends on his leader's order
                continue
            ends = [
                [*with_helpers(scene, Deed(move, outcome), helpers), *lookouts]
                for outcome in move.outcomes
            ]
            success = move.outcomes[-1]
            secret = filter(None, [move.secret, watch.disguise_check(scene, success)])
            yield Choice(
                move.order,
                (*(_odds(check, secret=False) for check in move.checks), *map(_odds, secret)),
                _risk(forecast, raid, move, ends) if raid.setup.automatic else None,
                _spot(scene, raid, ends[-1]),
                success,
                move.aid if helpers else None,
            )


def _spot(scene: Scene, raid: Raid, deeds: Sequence[Deed]) -> CheckOdds | None:
    secret = deeds[0].move.secret is not None
    who = watch.presence(scene, deeds[0], deeds, secret=secret, disguise=False)
    if not who.zone or who.passes:
        return None
    anyone = Duty(Figure("A sentry", raid.setup.site.language), (who.zone,))
    return _odds(next(watch.looks(scene, anyone, who.zone, who, raid.alarm)).check)


def _risk(forecast: Forecast, raid: Raid, move: Move, ends: Sequence[Sequence[Deed]]) -> Risk:
    """Return a move's risk. `ends` has everyone's deeds for each of its outcomes."""
    outcomes = list(forecast.outcomes(move))
    noticed = raised = Fraction(0)
    for outcome, weight in outcomes:
        alarm = stirred(raid.alarm, outcome.stir)
        exposure = forecast.exposure(ends[move.outcomes.index(outcome)])
        fallen = Fallen.after(outcome, outcome.advance(raid.progress))
        results = forecast.results(exposure, raid.turn, alarm, headings_of(raid), fallen)
        share = Fraction(weight, sum(results.values()))
        noticed += share * sum(
            n for one, n in results.items() if one.noticed or alarm != raid.alarm
        )
        raised += share * sum(n for one, n in results.items() if one.alarm is Alarm.RAISED)
    whole = sum(weight for _, weight in outcomes)
    return Risk(noticed / whole, raised / whole)


def _sentries_choices(scene: Scene, raid: Raid) -> Iterator[Choice]:
    """Each with his checks against a hidden raider, a noise and a trail where he ends the turn."""
    for sentry, duty in zip(raid.sentries, raid.setup.watch, strict=True):
        for order in watch.sentry_orders(raid, sentry, duty):
            zone = order.target or sentry.zone
            who = watch.Presence(zone, noise=True, hidden=True, trail=zone)
            looks = watch.looks(scene, duty, zone, who, raid.alarm, order.verb)
            named = (one for one in looks if order.verb in (Verb.GO, one.check.action.key))
            yield Choice(order, tuple(_odds(look.check) for look in named))
