"""How a raid ends: by leaving, at dawn or in a fight (R13), and what the rosters get (R14)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from arcani.chance.dice import Dice, Throw
from arcani.chance.odds import Chance, Origin
from arcani.errors import Conflict, Refused
from arcani.names import hint, quote
from arcani.raid.alarm import Alarm
from arcani.raid.checks import Scene
from arcani.raid.events import Die, Event, Played, to_both
from arcani.raid.loads import laden, unladen
from arcani.raid.rules import Rules
from arcani.raid.site import Site
from arcani.raid.state import FigureStatus, Hurt, Load, Phase, Raid, Raider, Side
from arcani.skirmish.experience import Result, earned
from arcani.skirmish.figures import Figure, Wounds, worse
from arcani.skirmish.rolling import roll_checks


@dataclass(frozen=True, slots=True)
class FightResult:
    """What the players enter after a fight on the table."""

    out: tuple[str, ...] = ()
    """The raiders who got away. The others who were inside are caught."""
    hurt: tuple[Hurt, ...] = ()
    """The wounds that figures of either side took. They heal no worse ones."""
    goal_by: str = ""
    """The raider who reached the goal, or took it over, during the fight."""


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What one figure takes back to his roster."""

    name: str
    side: Side
    result: Result
    points: int
    wounds: Wounds
    caught: bool = False
    reached_goal: bool = False
    took_part: bool = True
    """If not, his roster gets nothing for him."""


def succeeds(site: Site, raider: Raider) -> bool:
    """Whether he wins the raid for his side, as he ends it."""
    return raider.has_goal and (raider.status is FigureStatus.OUT or not site.escape)


def dawning(site: Site, turn: int) -> Chance:
    """Return the chance that dawn ends this turn, given that it has ended none before.

    That makes each turn of the site's range as likely as another to be the last.
    """
    possible = turn >= (site.earliest_dawn or site.dawn)
    chance = Fraction(possible, max(site.dawn - turn, 0) + 1)
    return Chance.of(chance, "Dawn breaks", Origin.HOUSE, "R13")


def closed(raid: Raid, rules: Rules, *, dawn: bool) -> tuple[Raid, list[Event]]:
    """Return the raid at its next turn, its fight or its end, and the events that tell of it."""
    statuses = {raider.status for raider in raid.raiders}
    more_may_come = (
        FigureStatus.WAITING in statuses
        and raid.alarm is not Alarm.RAISED
        and not any(raider.has_goal for raider in raid.raiders)
    )
    if FigureStatus.INSIDE not in statuses and not more_may_come:
        return _over(raid, rules, ())
    if raid.alarm is Alarm.RAISED:
        return replace(raid, phase=Phase.FIGHT), []
    if dawn:
        raid, events = _over(raid, rules, ())
        return raid, [*to_both(raid.turn, "dawn"), *events]
    return replace(raid, turn=raid.turn + 1), []


def enter_fight(raid: Raid, rules: Rules, result: FightResult) -> Played:
    _check_fight(raid)
    inside = [raider.name for raider in raid.raiders if raider.status is FigureStatus.INSIDE]
    _check_names([*result.out, *filter(None, [result.goal_by])], inside, "a raider in the fight")
    fighters = [*inside, *(sentry.name for sentry in raid.sentries)]
    _check_names([hurt.name for hurt in result.hurt], fighters, "a figure in the fight")
    if len({hurt.name for hurt in result.hurt}) < len(result.hurt):
        raise Refused("Give each figure's wounds once.")
    for hurt in result.hurt:
        if hurt.wounds is Wounds.DEAD and hurt.name in result.out:
            raise Refused(f"{hurt.name} cannot be both dead and away.")
    fought = replace(raid, hurt=result.hurt)
    if result.goal_by:
        fought = _goal_taken_by(fought, result.goal_by)
    raiders = tuple(_without_dead_captive(one, fought) for one in fought.raiders)
    after, events = _over(replace(fought, raiders=raiders), rules, result.out)
    return Played(raid.turn, after, tuple(events))


def _goal_taken_by(raid: Raid, name: str) -> Raid:
    """Return the raid once one raider has the goal, with any load that it is."""
    taker, progress = next(one for one in raid.raiders if one.name == name), raid.progress
    held = [one.load for one in (taker, *raid.active) if one.load and _is_prize(one.load, raid)]
    lying = [load for load in progress.lying if _is_prize(load, raid)]
    if held:
        taker = laden(taker, held[0])
    elif lying:
        nearest = min(lying, key=lambda load: load.zone != taker.zone)
        taker, progress = laden(taker, nearest), progress.without(nearest)
    elif not _can_be_won(raid):
        raise Refused(f"{name} cannot have the goal: the prisoner is wanted alive, and is dead.")

    def after(raider: Raider) -> Raider:
        if raider.name == name:
            return replace(taker, has_goal=True)
        keeps = raider.load and not raider.load.goal
        return replace(raider, has_goal=False, load=raider.load if keeps else None)

    raiders = (after(one) if one.status is FigureStatus.INSIDE else one for one in raid.raiders)
    return replace(raid, raiders=tuple(raiders), progress=progress)


def _is_dead(name: str, raid: Raid) -> bool:
    return Hurt(name, Wounds.DEAD) in raid.hurt


def _is_prize(load: Load, raid: Raid) -> bool:
    """Whether carrying it out wins. A captive is wanted alive."""
    return load.goal and not (load.sentry and _is_dead(load.name, raid))


def _can_be_won(raid: Raid) -> bool:
    """Whether the site still has a goal: a task, or a sentry who is alive."""
    wanted = (duty.figure.name for duty in raid.setup.watch if duty.goal)
    alive = any(not _is_dead(name, raid) for name in wanted)
    return alive or any(task.goal for task in raid.setup.site.tasks)


def _without_dead_captive(raider: Raider, raid: Raid) -> Raider:
    load = raider.load
    if raider.status is FigureStatus.INSIDE and load and load.goal and not _is_prize(load, raid):
        return unladen(raider)
    return raider


def for_the_house_roll(raider: Raider, party: Iterable[Raider]) -> Raider:
    """Return a raider without his load, if too few of the party are with him to move it (R19)."""
    if raider.load and raider.load.bearers > sum(one.zone == raider.zone for one in party):
        return unladen(raider)
    return raider


def roll_fight(raid: Raid, rules: Rules, dice: Dice) -> Played:
    """The house roll: each raider gets out, or is wounded and caught."""
    _check_fight(raid)
    inside = [one for one in raid.raiders if one.status is FigureStatus.INSIDE]
    left = (for_the_house_roll(one, inside) if one in inside else one for one in raid.raiders)
    raid = replace(raid, raiders=tuple(left))

    def roll(raider: Raider) -> Die:
        face = dice.roll(rules.skirmish.die, Throw(raid.turn, Side.RAIDERS, raider.name, "get-out"))
        check = Scene(raid.setup, rules).get_out(raider)
        return Die.of(raider.name, *roll_checks([check], (), lambda _: face, rules.skirmish))

    thrown = tuple(roll(raider) for raider in raid.raiders if raider.status is FigureStatus.INSIDE)
    hurt = tuple(Hurt(die.figure, Wounds.HEAVY) for die in thrown if not die.success)
    away = [die.figure for die in thrown if die.success]
    after, events = _over(replace(raid, hurt=hurt), rules, away)
    told = [
        replace(event, dice=(die,))
        for die in thrown
        for event in to_both(raid.turn, "breaks", figure=die.figure)
    ]
    return Played(raid.turn, after, (*told, *events), thrown)


def aftermath(raid: Raid, rules: Rules) -> tuple[Aftermath, ...]:
    """For every figure of both sides."""
    if raid.winner is None:
        raise Conflict("The raid is not over yet.")
    hurt = {one.name: one.wounds for one in raid.hurt}

    def of(figure: Figure, side: Side, took_part: bool) -> Aftermath:
        result = Result.WON if side is raid.winner else Result.LOST
        after = replace(figure, wounds=worse(figure.wounds, hurt.get(figure.name, Wounds.NONE)))
        points = earned(after, result, rules.skirmish) if took_part else 0
        return Aftermath(figure.name, side, result, points, after.wounds, took_part=took_part)

    raiders = (
        replace(
            of(figure, Side.RAIDERS, not raider.stayed_out),
            caught=raider.status is FigureStatus.CAUGHT,
            reached_goal=raider.has_goal,
        )
        for figure, raider in zip(raid.setup.raiders, raid.raiders, strict=True)
    )
    raided, taken = not all(raider.stayed_out for raider in raid.raiders), _captives(raid)
    sentries = (
        replace(of(duty.figure, Side.SENTRIES, raided), caught=duty.figure.name in taken)
        for duty in raid.setup.watch
    )
    return (*raiders, *sentries)


def _captives(raid: Raid) -> list[str]:
    """Return the names of the sentries who have been carried off the site."""
    loads = (raider.load for raider in raid.raiders if raider.status is FigureStatus.OUT)
    return [load.name for load in loads if load and load.sentry]


def _over(raid: Raid, rules: Rules, away: Iterable[str]) -> tuple[Raid, list[Event]]:
    """Whoever is inside and not `away` is caught."""
    events, raiders, away = [], [], set(away)
    for raider in raid.raiders:
        caught = raider.status is FigureStatus.INSIDE and raider.name not in away
        if raider.status is FigureStatus.INSIDE:
            events += to_both(raid.turn, "caught" if caught else "away", figure=raider.name)
        waited = raider.status is FigureStatus.WAITING and bool(rules.must_enter)
        ended = replace(
            raider,
            status=FigureStatus.CAUGHT if caught else FigureStatus.OUT,
            zone=raider.zone if caught else "",
            challenger="",
            stayed_out=raider.stayed_out or waited,
        )
        raiders.append(ended)
    for hurt in raid.hurt:
        events += to_both(raid.turn, f"wounds-{hurt.wounds}", figure=hurt.name)
    won = any(succeeds(raid.setup.site, raider) for raider in raiders)
    winner = Side.RAIDERS if won else Side.SENTRIES
    events += to_both(raid.turn, f"{winner}-win")
    return replace(raid, raiders=tuple(raiders), phase=Phase.OVER, winner=winner), events


def _check_fight(raid: Raid) -> None:
    if raid.phase is not Phase.FIGHT:
        over = raid.phase is Phase.OVER
        raise Conflict("The raid is over." if over else "There is no fight: no alarm is raised.")


def _check_names(names: Iterable[str], known: list[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise Refused(f"{quote(name)} is not {what}.{hint(name, known)}")
