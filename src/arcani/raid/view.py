"""What one side knows, built by adding. Pages, words and order files get only this."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from arcani.chance.odds import Chance
from arcani.raid import watch
from arcani.raid.alarm import Alarm, stirred
from arcani.raid.checking import to_order
from arcani.raid.checks import Scene
from arcani.raid.forecast import Forecast, Headings
from arcani.raid.moves import Move, moves
from arcani.raid.orders import Order, Verb
from arcani.raid.rules import Rules
from arcani.raid.site import Site
from arcani.raid.state import FigureStatus, Phase, Progress, Raid, Raider, Sentry, Side, Sighting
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
    """For this turn, from this raider alone."""

    noticed: Fraction
    raised: Fraction


@dataclass(frozen=True, slots=True)
class Choice:
    order: Order
    checks: tuple[CheckOdds, ...] = ()
    """A sentry's are against a raider of whom nothing is known."""
    through: str = ""
    """The zone that a run passes."""
    risk: Risk | None = None
    """Known only against automatic sentries."""
    spot: CheckOdds | None = None
    """For a raider: that of an unskilled sentry in the zone where the move ends, if it works."""


@dataclass(frozen=True, slots=True)
class Round:
    """Both sides know every round."""

    sentry: str
    zones: tuple[str, ...]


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


def view(raid: Raid, rules: Rules, side: Side) -> View:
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
        tuple(Round(duty.figure.name, duty.round) for duty in setup.watch),
        tuple(sighting for sighting in raid.sightings if sighting.witness is side),
        (
            *(Stand(Side.RAIDERS, one.name, one.zone, one.has_goal) for one in inside),
            *(Stand(Side.SENTRIES, one.name, one.zone) for one in raid.sentries if fight),
        ),
        get_out=tuple(_odds(scene.get_out(raider), secret=False) for raider in inside),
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
        choices=tuple(_raiders_choices(scene, raid)) if playing else (),
    )


def headings_of(raid: Raid) -> Headings:
    return tuple((index, one.heading) for index, one in enumerate(raid.sentries) if one.heading)


def _odds(check: Check, *, secret: bool = True) -> CheckOdds:
    return CheckOdds(check.name, int(check.lowest or 0), check.chance, secret)


def _expected(raid: Raid, rules: Rules) -> Iterator[Expected]:
    late = watch.dawdling(rules).value
    for sentry, duty in zip(raid.sentries, raid.setup.watch, strict=True):
        on_time, behind = watch.due(duty, raid.turn, sentry.heading)
        chances = {on_time: 1 - late, behind: late} if on_time != behind else {behind: Fraction(1)}
        yield from (Expected(sentry.name, *each) for each in chances.items() if each[1])


def _raiders_choices(scene: Scene, raid: Raid) -> Iterator[Choice]:
    forecast = Forecast(scene)
    for raider in raid.raiders:
        for move in moves(scene, raider, raid.progress):
            success = move.outcomes[-1]
            secret = filter(None, [move.secret, watch.disguise_check(scene, success)])
            checks = (*(_odds(check, secret=False) for check in move.checks), *map(_odds, secret))
            risk = _risk(forecast, raid, move) if raid.setup.automatic else None
            yield Choice(move.order, checks, success.through, risk, _spot(scene, raid, move))


def _spot(scene: Scene, raid: Raid, move: Move) -> CheckOdds | None:
    who = watch.presence(move, move.outcomes[-1], secret=move.secret is not None, disguise=False)
    if not who.zone or who.passes:
        return None
    anyone = Figure("A sentry", raid.setup.site.language)
    return _odds(next(watch.looks(scene, anyone, who.zone, who, raid.alarm is Alarm.WARY)).check)


def _risk(forecast: Forecast, raid: Raid, move: Move) -> Risk:
    noticed = raised = 0
    for outcome, weight in forecast.outcomes(move):
        alarm = stirred(raid.alarm, outcome.stir)
        if alarm is Alarm.RAISED:
            noticed += weight * forecast.watch_scale
            raised += weight * forecast.watch_scale
        elif outcome.raider.status is FigureStatus.INSIDE:
            exposure = forecast.exposure(move, outcome)
            results = forecast.results(raid.turn, exposure, alarm, headings_of(raid))
            for result, share in results.items():
                noticed += weight * share * (result.noticed or alarm is not raid.alarm)
                raised += weight * share * (result.alarm is Alarm.RAISED)
    scale = forecast.open_scale * forecast.watch_scale
    return Risk(Fraction(noticed, scale), Fraction(raised, scale))


def _sentries_choices(scene: Scene, raid: Raid) -> Iterator[Choice]:
    """Each with his checks against a hidden raider, a noise and a trail where he ends the turn."""
    wary = raid.alarm is Alarm.WARY
    for sentry, duty in zip(raid.sentries, raid.setup.watch, strict=True):
        for order in watch.sentry_orders(raid, sentry, duty):
            zone = order.target or sentry.zone
            who = watch.Presence(zone, noise=True, hidden=True, trail=zone)
            looks = watch.looks(scene, duty.figure, zone, who, wary, order.verb)
            named = (one for one in looks if order.verb in (Verb.GO, one.check.action.key))
            yield Choice(order, tuple(_odds(look.check) for look in named))
