"""One turn of a raid (R2)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from arcani.chance.dice import Dice
from arcani.raid import noticing, watch
from arcani.raid.alarm import Alarm, Stir, higher, stirred
from arcani.raid.checking import check_orders
from arcani.raid.checks import Scene
from arcani.raid.ending import closed, dawning
from arcani.raid.events import Die, Event, Played, to_both
from arcani.raid.moves import goal_reached
from arcani.raid.orders import Order, Verb
from arcani.raid.outcomes import Deed, Outcome
from arcani.raid.rules import Rules
from arcani.raid.state import FigureStatus, Raid, Side, Sighting
from arcani.raid.tally import Tally
from arcani.raid.teamwork import legal_moves, teams, with_helpers

ENGINE = 1
"""Raise it whenever an old turn would now resolve differently."""

_TARGETS = {Verb.DO: "task", Verb.KNOCK_OUT: "sentry", Verb.CARRY: "load", Verb.HELP: "leader"}
"""The fact of an event that holds an order's target, where that is no zone."""


def play_turn(
    raid: Raid, rules: Rules, dice: Dice, raiders: Sequence[Order], sentries: Sequence[Order] = ()
) -> Played:
    """Check both sides' orders, and play the turn."""
    check_orders(raid, rules, Side.RAIDERS, raiders)
    if sentries:
        check_orders(raid, rules, Side.SENTRIES, sentries)
    return play_legal_turn(Scene(raid.setup, rules), raid, dice, [*raiders, *sentries])


def play_legal_turn(scene: Scene, raid: Raid, dice: Dice, orders: Iterable[Order]) -> Played:
    """Play a turn whose orders are known to be legal."""
    turn, given = Tally(scene, raid, dice), {order.figure: order for order in orders}
    _raiders_act(turn, given)
    if turn.alarm is not Alarm.RAISED:
        intents = _sentries_walk(turn, given)
        stirs = noticing.sentries_notice(turn, intents)
        noticing.raiders_look(turn)
        stirs += noticing.fallen_are_noticed(turn)
        # Every check was made at the alarm as it stood, which rises by the gravest alone.
        turn.alarm = higher(turn.alarm, *(stirred(turn.alarm, stir) for stir in stirs))
    return _close(turn)


def _raiders_act(turn: Tally, orders: Mapping[str, Order]) -> None:
    for name, helpers in teams(turn.opening, orders).items():
        legal = legal_moves(turn.scene, turn.opening, turn.raiders[name], len(helpers))
        order = orders.get(name, legal[0].order)
        move = next(move for move in legal if move.order == replace(order, rolls=()))
        if _is_forestalled(turn, move.outcomes[-1]):
            turn.tell(Side.RAIDERS, "forestalled", figure=name)
            move, order = legal[0], legal[0].order
        dice = turn.roll(Side.RAIDERS, name, move.checks, order.rolls)
        outcome = move.outcomes[sum(die.success for die in dice)]
        if outcome.does and goal_reached(turn.scene.setup.site, turn.progress):  # a comrade's first
            had = turn.raiders[name].has_goal
            outcome = outcome._replace(raider=replace(outcome.raider, has_goal=had))
        own, *others = with_helpers(turn.scene, Deed(move, outcome), helpers)
        _take_effect(turn, own, dice)
        for deed in others:
            _take_effect(turn, deed)


def _is_forestalled(turn: Tally, success: Outcome) -> bool:
    """Whether a comrade has just felled the sentry, or taken the load, that a move is after."""
    if success.kind == "fells" and success.lays:
        return success.lays.name in turn.progress.down
    if success.lifts:
        return success.lifts not in turn.progress.lying
    return success.raider.load is not None and success.does in turn.progress.done


def _take_effect(turn: Tally, deed: Deed, dice: tuple[Die, ...] = ()) -> None:
    order, outcome = deed.move.order, deed.outcome
    raider = outcome.raider
    facts = {"figure": raider.name, "zone": raider.zone}
    if order.target:
        facts[_TARGETS.get(order.verb, "to")] = order.target
    if load := turn.raiders[raider.name].load:
        facts["load"] = load.name
    turn.events.append(Event(turn.opening.turn, Side.RAIDERS, outcome.kind, facts, dice))
    turn.raiders[raider.name], turn.progress = raider, outcome.advance(turn.progress)
    turn.alarm = stirred(turn.alarm, outcome.stir)
    if outcome.stir is not Stir.NONE:
        turn.alerts.add(("commotion", "", raider.zone))
        turn.sightings.add(Sighting(Side.SENTRIES, raider.zone, seen=False))
    if outcome.kind == "believed":
        turn.alerts.add(("satisfied", "", raider.zone))
    if raider.status is FigureStatus.INSIDE:
        turn.deeds.append(deed)


def _sentries_walk(turn: Tally, orders: Mapping[str, Order]) -> dict[str, Verb]:
    """Move the sentries, and return the order of each that a player has.

    One who is down walks on too, since his side believes that he does until he is missed.
    """
    raid, intents = turn.opening, {}
    for sentry, duty in zip(raid.sentries, raid.setup.watch, strict=True):
        if raid.setup.automatic:
            zone, behind = watch.due(duty, raid.turn, turn.alarm, sentry.heading)
            dawdling = watch.dawdling(turn.scene.rules)
            if zone != behind and turn.befalls(dawdling, sentry.name, "dawdle"):
                zone = behind
        elif legal := watch.sentry_orders(raid, sentry, duty):
            order = orders.get(sentry.name, legal[0])
            zone, intents[sentry.name] = order.target or sentry.zone, order.verb
        else:
            continue
        turn.sentries[sentry.name] = replace(sentry, zone=zone, heading="")
        if not (sentry.missed or duty.is_asleep(turn.alarm)):
            kind = "stands" if zone == sentry.zone else "walks"
            turn.tell(Side.SENTRIES, kind, sentry=sentry.name, zone=zone)
    return intents


def _close(turn: Tally) -> Played:
    raid = turn.opening
    # Sorted and without repeats, since the order or the count would tell of the raiders.
    for kind, sentry, zone in sorted(turn.alerts):
        turn.tell(Side.SENTRIES, kind, sentry=sentry, zone=zone)
    if not turn.alerts:
        turn.tell(Side.SENTRIES, "quiet")
    if turn.alarm is not raid.alarm:
        turn.events += to_both(raid.turn, turn.alarm.value)
    dawn = dawning(raid.setup.site, raid.turn)
    breaks = turn.befalls(dawn, "", "dawn") if 0 < dawn.value < 1 else bool(dawn.value)
    after, last = closed(turn.now(), turn.scene.rules, dawn=breaks)
    events = (*turn.events, *last)
    return Played(raid.turn, after, events, tuple(turn.thrown), tuple(turn.near_misses))
