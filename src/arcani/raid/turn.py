"""One turn of a raid (R2)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from arcani.chance.dice import Dice, Throw
from arcani.raid import watch
from arcani.raid.alarm import Alarm, Stir, stirred
from arcani.raid.checking import check_orders
from arcani.raid.checks import Scene
from arcani.raid.ending import closed
from arcani.raid.events import Die, Event, NearMiss, Played, to_both
from arcani.raid.moves import Move, Outcome, goal_reached, moves
from arcani.raid.orders import Order, Verb
from arcani.raid.rules import Rules
from arcani.raid.state import FigureStatus, Raid, Side, Sighting
from arcani.raid.watch import Notice, Presence
from arcani.skirmish.checks import Check
from arcani.skirmish.rolling import Rolls, roll_checks

ENGINE = 1
"""Raise it whenever an old turn would now resolve differently."""


def play_turn(
    raid: Raid, rules: Rules, dice: Dice, raiders: Sequence[Order], sentries: Sequence[Order] = ()
) -> Played:
    check_orders(raid, rules, Side.RAIDERS, raiders)
    if sentries:
        check_orders(raid, rules, Side.SENTRIES, sentries)
    turn = _Turn(raid, rules, dice, [*raiders, *sentries])
    turn.raiders_act()
    if turn.alarm is not Alarm.RAISED:
        turn.sentries_walk()
        turn.sentries_notice()
        turn.raiders_look()
    return turn.close()


class _Turn:
    """A turn part-way through."""

    def __init__(self, raid: Raid, rules: Rules, dice: Dice, orders: Iterable[Order]) -> None:
        self.raid, self.dice = raid, dice
        self.scene, self.site = Scene(raid.setup, rules), raid.setup.site
        self.orders = {order.figure: order for order in orders}
        self.raiders = {raider.name: raider for raider in raid.raiders}
        self.sentries = list(raid.sentries)
        self.alarm, self.progress = raid.alarm, raid.progress
        self.acted: list[tuple[Move, Outcome]] = []
        self.intents: dict[str, Verb] = {}
        self.challengers: dict[str, str] = {}
        self.listeners: list[str] = []
        """The raiders whose Listen succeeded."""
        self.sightings: set[Sighting] = set()
        self.events: list[Event] = []
        self.alerts: set[tuple[str, str, str]] = set()
        """What the sentries learn, as a kind, a sentry and a zone."""
        self.thrown: list[Die] = []
        self.near_misses: list[NearMiss] = []

    def raiders_act(self) -> None:
        for raider in self.raid.raiders:
            if legal := moves(self.scene, raider, self.raid.progress):
                order = self.orders.get(raider.name, legal[0].order)
                move = next(move for move in legal if move.order == replace(order, rolls=()))
                self._act(move, order.rolls)

    def _act(self, move: Move, rolls: Rolls) -> None:
        name, target = move.order.figure, move.order.target
        dice = self._roll(Side.RAIDERS, name, move.checks, rolls)
        outcome = move.outcomes[sum(die.success for die in dice)]
        if outcome.does and goal_reached(self.site, self.progress):  # a comrade was first
            had = self.raiders[name].has_goal
            outcome = outcome._replace(raider=replace(outcome.raider, has_goal=had))
        self.raiders[name], self.progress = outcome.raider, outcome.advance(self.progress)
        self.alarm = stirred(self.alarm, outcome.stir)
        facts = {"figure": name, "zone": outcome.raider.zone}
        if target:
            facts["task" if move.order.verb is Verb.DO else "to"] = target
        self.events.append(Event(self.raid.turn, Side.RAIDERS, outcome.kind, facts, dice))
        if outcome.stir is not Stir.NONE:
            self.alerts.add(("commotion", "", outcome.raider.zone))
            self.sightings.add(Sighting(Side.SENTRIES, outcome.raider.zone, seen=False))
        if outcome.kind == "believed":
            self.alerts.add(("satisfied", "", outcome.raider.zone))
        if outcome.raider.status is FigureStatus.INSIDE:
            self.acted.append((move, outcome))

    def sentries_walk(self) -> None:
        for index, duty in enumerate(self.raid.setup.watch):
            sentry = self.sentries[index]
            if self.raid.setup.automatic:
                zone, behind = watch.due(duty, self.raid.turn, sentry.heading)
                throw = Throw(self.raid.turn, Side.SENTRIES, sentry.name, "dawdle")
                if zone != behind and self.dice.passes(watch.dawdling(self.scene.rules), throw):
                    zone = behind
            else:
                default = watch.sentry_orders(self.raid, sentry, duty)[0]
                order = self.orders.get(sentry.name, default)
                zone, self.intents[sentry.name] = order.target or sentry.zone, order.verb
            self.sentries[index] = replace(sentry, zone=zone, heading="")
            kind = "stands" if zone == sentry.zone else "walks"
            self._tell(Side.SENTRIES, kind, sentry=sentry.name, zone=zone)

    def sentries_notice(self) -> None:
        """Every check is made at the alarm as it stood, which rises by the gravest alone."""
        before, alarms = self.alarm, [self.alarm]
        for move, outcome in self.acted:
            raider = outcome.raider
            who = self._presence(move, outcome)
            notices = [self._notice(index, raider.name, who) for index in range(len(self.sentries))]
            if not any(notices):
                continue
            index = notices.index(notice := max(notices))
            sentry, duty = self.sentries[index], self.raid.setup.watch[index]
            reaction = watch.reaction(self.scene, duty, sentry.zone, notice, raider)
            alarms.append(stirred(before, reaction.stir))
            self.sentries[index] = replace(sentry, heading=reaction.heading or sentry.heading)
            kind = "challenged" if reaction.challenges else f"called-{notice.name.lower()}"
            self._tell(Side.RAIDERS, kind, figure=raider.name, sentry=sentry.name, zone=raider.zone)
            if reaction.challenges:
                self.challengers[raider.name] = sentry.name
            elif reaction.heading:
                self._tell(Side.RAIDERS, "coming", sentry=sentry.name, zone=reaction.heading)
        self.alarm = max(alarms, key=list(Alarm).index)

    def _presence(self, move: Move, outcome: Outcome) -> Presence:
        name = outcome.raider.name
        secret = self._passes(Side.RAIDERS, name, move.secret)
        if secret and move.order.verb is Verb.LISTEN:
            self.listeners.append(name)
        disguise = self._passes(Side.RAIDERS, name, watch.disguise_check(self.scene, outcome))
        return watch.presence(move, outcome, secret=secret, disguise=disguise)

    def _notice(self, index: int, raider: str, who: Presence) -> Notice:
        sentry, figure = self.sentries[index], self.raid.setup.watch[index].figure
        wary, intent = self.alarm is Alarm.WARY, self.intents.get(sentry.name)
        for look in watch.looks(self.scene, figure, sentry.zone, who, wary, intent):
            if self._passes(Side.SENTRIES, sentry.name, look.check, f" {raider}"):
                stranger = look.notice is Notice.FACE and who.disguised
                zone = who.zone if look.notice is Notice.TRAIL else look.zone
                kind = "stranger" if stranger else look.notice.name.lower()
                self.alerts.add((kind, sentry.name, zone))
                seen = look.notice >= Notice.GLIMPSE
                self.sightings.add(Sighting(Side.SENTRIES, zone, seen=seen))
                return look.notice
            self.near_misses.append(NearMiss(raider, look.zone, self.thrown[-1]))
        return Notice.NOTHING

    def raiders_look(self) -> None:
        """R8."""
        seen: set[Sighting] = set()
        for move, outcome in self.acted:
            raider = outcome.raider
            near = [s for s in self.sentries if self.site.in_earshot(raider.zone, s.zone)]
            heard = near if raider.name in self.listeners else []
            for sentry in heard:
                self.sightings.add(Sighting(Side.RAIDERS, sentry.zone, sentry.name, seen=False))
                facts = {"figure": raider.name, "sentry": sentry.name, "zone": sentry.zone}
                self._tell(Side.RAIDERS, "hears", **facts)
            if move.order.verb is Verb.LISTEN and not heard:
                self._tell(Side.RAIDERS, "hears-nobody", figure=raider.name)
            if heard and not raider.forewarned:
                self._tell(Side.RAIDERS, "forewarned", figure=raider.name)
            visible = (s for s in self.sentries if self._in_sight(raider.zone, s.zone))
            seen |= {Sighting(Side.RAIDERS, sentry.zone, sentry.name) for sentry in visible}
            challenger = self.challengers.get(raider.name, "")
            self.raiders[raider.name] = watch.after_watch(raider, challenger, bool(heard))
        for sighting in sorted(seen):
            self._tell(Side.RAIDERS, "sees", sentry=sighting.name, zone=sighting.zone)
        self.sightings = (self.sightings - {replace(one, seen=False) for one in seen}) | seen

    def _in_sight(self, here: str, there: str) -> bool:
        other = self.site.zone(there)
        near = self.site.in_earshot(here, there) or here in other.overlooks
        return here == there or there in self.site.zone(here).overlooks or (near and not other.dark)

    def close(self) -> Played:
        # Sorted and without repeats, since the order or the count would tell of the raiders.
        for kind, sentry, zone in sorted(self.alerts):
            self._tell(Side.SENTRIES, kind, sentry=sentry, zone=zone)
        if not self.alerts:
            self._tell(Side.SENTRIES, "quiet")
        if self.alarm is not self.raid.alarm:
            self.events += to_both(self.raid.turn, self.alarm.value)
        after = replace(
            self.raid,
            raiders=tuple(self.raiders.values()),
            sentries=tuple(self.sentries),
            alarm=self.alarm,
            progress=self.progress,
            sightings=tuple(sorted(self.sightings)),
        )
        after, last = closed(after)
        events = (*self.events, *last)
        return Played(self.raid.turn, after, events, tuple(self.thrown), tuple(self.near_misses))

    def _tell(self, side: Side, kind: str, **facts: str) -> None:
        self.events.append(Event(self.raid.turn, side, kind, facts))

    def _passes(self, side: Side, name: str, check: Check | None, against: str = "") -> bool:
        """A secret check."""
        return check is not None and self._roll(side, name, [check], None, against)[0].success

    def _roll(
        self, side: Side, name: str, checks: Sequence[Check], rolls: Rolls | None, against: str = ""
    ) -> tuple[Die, ...]:
        """`rolls` is None for secret checks."""
        rules = self.scene.rules.skirmish

        def roller(action: str) -> int:
            return self.dice.roll(rules.die, Throw(self.raid.turn, side, name, action + against))

        made = roll_checks(checks, rolls or (), roller, rules)
        dice = tuple(Die.of(name, roll, secret=rolls is None) for roll in made)
        self.thrown += dice
        return dice
