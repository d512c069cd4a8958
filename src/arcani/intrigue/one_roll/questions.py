"""One order as the calculator asks about it: only the facts that its odds turn on."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar, TypeAlias

from arcani import limits
from arcani.chance.odds import Odds
from arcani.errors import Refused
from arcani.intrigue.orders.assassinate import assassination_odds
from arcani.intrigue.orders.break_ins import BreakInOrder, break_in_odds
from arcani.intrigue.orders.catalogue import known_orders
from arcani.intrigue.orders.counter import uncovering_odds
from arcani.intrigue.orders.dossiers import Investigate
from arcani.intrigue.orders.own_missions import own_attack_odds, own_break_in_odds
from arcani.intrigue.orders.poison import poison_odds
from arcani.intrigue.orders.relocate import relocation_odds
from arcani.intrigue.orders.shapes import AtCharacter, Order
from arcani.intrigue.orders.unrest import unrest_odds
from arcani.intrigue.rules import ChartOdds, OwnMission, Rules
from arcani.intrigue.strength import steward_points
from arcani.intrigue.terms import Health, PlaceKind, Rank
from arcani.intrigue.theme import ROME, Theme
from arcani.names import choose

DESTINATIONS = ("foreign", "neutral", "own")


@dataclass(frozen=True)
class _Asked:
    rules: Rules
    _: KW_ONLY
    theme: Theme = ROME


@dataclass(frozen=True)
class _Mission(_Asked):
    verb: str
    _: KW_ONLY
    counter: int = 0
    """The level of the best counter-spy."""
    inside: bool = False
    scouted: bool = False

    @property
    def own(self) -> OwnMission | None:
        """The club's own mission that the verb names, if it names one."""
        return self.rules.missions.get(self.verb)

    def _described(self, odds: Odds) -> Odds:
        return replace(odds, notes=(self.own.about, *odds.notes)) if self.own else odds

    def __post_init__(self) -> None:
        _check_in_force(self.verb, self.rules)
        _refuse_if_off(self.inside, self.rules.inside, "living inside")
        _refuse_if_off(self.scouted, self.rules.casing, "scouting")


@dataclass(frozen=True, kw_only=True)
class AgainstCharacter(_Mission):
    """An agent's mission against a character, such as `assassinate` or `poison`."""

    target: Rank | ChartOdds
    """A rank, or assassination figures of your own, which need no level."""
    level: int | None = None
    health: Health = Health.GOOD
    guard: int = 0

    def __post_init__(self) -> None:
        if self.health == Health.DEAD:
            raise Refused("The target is already dead. Give a health from good to critical.")
        super().__post_init__()

    def odds(self) -> Odds:
        who = self.level, self.target
        ground = self.guard, self.counter, self.inside, self.scouted, self.theme
        if self.own and self.own.target == "character":
            odds = own_attack_odds(self.rules, self.verb, *who, self.health, *ground)
            return self._described(odds)
        if choose(self.verb, ("assassinate", "poison"), "a mission against a person") == "poison":
            return poison_odds(self.rules, *who, *ground, self.health)
        return assassination_odds(self.rules, *who, self.health, *ground)


@dataclass(frozen=True, kw_only=True)
class AgainstPlace(_Mission):
    """An agent's mission against a foreign place, such as `steal` or `sabotage`."""

    level: int

    def odds(self) -> Odds:
        ground = self.counter, self.inside, self.scouted, self.theme
        odds_of = own_break_in_odds if self.own and self.own.target == "place" else break_in_odds
        return self._described(odds_of(self.rules, self.verb, self.level, *ground))


@dataclass(frozen=True, kw_only=True)
class Relocation(_Asked):
    """An agent's move to a place that is `foreign`, `neutral` or his `own`."""

    verb: ClassVar[str] = "relocate"
    level: int
    to: str = "foreign"
    counter: int = 0

    @property
    def destination(self) -> str:
        return choose(self.to, DESTINATIONS, "a kind of destination")

    def odds(self) -> Odds:
        foreign = self.destination == "foreign"
        return relocation_odds(self.rules, self.level, foreign, self.counter, self.theme)


@dataclass(frozen=True, kw_only=True)
class SpyHunt(_Asked):
    """A Counter order, with a foreign agent of level `spy` in the same hex."""

    verb: ClassVar[str] = "counter"
    level: int
    spy: int

    def odds(self) -> Odds:
        return uncovering_odds(self.rules, self.level, self.spy, self.theme)


@dataclass(frozen=True)
class Unrest(_Asked):
    """A noble's `usurp` or `incite`."""

    verb: str
    _: KW_ONLY
    rank: Rank
    place: PlaceKind
    neutral: bool = False
    sabotaged: bool = False
    health: Health = Health.GOOD
    steward: Rank | None = None
    cities: int = 0
    owners_cities: int = 0
    turn: int | None = None
    """By default the first on which renown counts."""

    def __post_init__(self) -> None:
        _check_in_force(self.verb, rules := self.rules)
        if self.verb == "incite" and self.neutral:
            raise Refused("Incite turns a foreign place neutral. Usurp takes a neutral one.")
        if self.neutral and (self.steward or self.owners_cities):
            raise Refused(
                "A neutral place has no steward and no owner. Leave out one or the other."
            )
        if self.health in (Health.CRITICAL, Health.DEAD):
            raise Refused(f"A noble who is {self.health} takes no order.")
        _refuse_if_off(self.health != Health.GOOD, rules.weakness, "a noble's health")
        _refuse_if_off(self.steward, rules.steward, "a steward")
        _refuse_if_off(self.cities, rules.renown or rules.rising, "holding cities")
        _refuse_if_off(self.owners_cities, rules.renown, "holding cities")
        if self.steward and self.steward not in rules.power:
            raise Refused(f"A steward is a King or a noble. Choose from: {', '.join(rules.power)}.")
        if self.turn is not None and not 1 <= self.turn <= limits.TURNS:
            raise Refused(f"Give a turn from 1 to {limits.TURNS:,}.")

    @property
    def on_turn(self) -> int:
        return self.turn or int(self.rules.renown_from)

    def odds(self) -> Odds:
        points = steward_points(self.rules, self.steward) if self.steward else 0
        place = self.place, not self.neutral, self.sabotaged
        strength = self.health, points, self.cities, self.owners_cities
        bid = self.rules, self.verb, self.rank
        odds = unrest_odds(*bid, *place, *strength, self.theme, self.on_turn)
        renowned = self.rules.renown and (self.cities or self.owners_cities)
        if not renowned or self.rules.renown_from == 1:
            return odds
        note = f"{self.theme.Cities} bring renown only from turn {self.rules.renown_from} (I58)."
        if self.turn is None:
            note += " These odds are for that turn or a later one."
        return replace(odds, notes=(*odds.notes, note))


Question: TypeAlias = AgainstCharacter | AgainstPlace | Relocation | SpyHunt | Unrest


def mission_question(
    rules: Rules,
    verb: str,
    *,
    level: int | None = None,
    target: Rank | ChartOdds | None = None,
    health: Health = Health.GOOD,
    guard: int = 0,
    counter: int = 0,
    inside: bool = False,
    scouted: bool = False,
    theme: Theme = ROME,
) -> AgainstCharacter | AgainstPlace:
    """Return the question about any mission in force, or refuse facts that do not fit its kind."""
    on_people, on_places = _missions(rules)
    verb = choose(verb, [*on_people, *on_places], "a mission in these rules")
    if verb in on_places:
        if target is not None or guard or health != Health.GOOD:
            raise Refused(f"{verb.title()} is aimed at a place. Give no target, health or guard.")
        if level is None:
            raise Refused("Give the agent's level.")
        return AgainstPlace(
            rules, verb, level=level, counter=counter, inside=inside, scouted=scouted, theme=theme
        )
    if target is None:
        raise Refused(f"{verb.title()} is aimed at a character. Give the target's rank.")
    return AgainstCharacter(
        rules,
        verb,
        level=level,
        target=target,
        health=health,
        guard=guard,
        counter=counter,
        inside=inside,
        scouted=scouted,
        theme=theme,
    )


def _missions(rules: Rules) -> tuple[list[str], list[str]]:
    """Return the verbs of the missions against characters, and of those against places."""
    kinds = [kind for kind in known_orders(rules).values() if _can_be_asked(kind, rules)]
    return (
        [kind.verb for kind in kinds if issubclass(kind, AtCharacter)],
        [kind.verb for kind in kinds if issubclass(kind, BreakInOrder | Investigate)],
    )


def _can_be_asked(kind: type[Order], rules: Rules) -> bool:
    """Whether these rules have the order. One Investigate needs no campaign's dossiers."""
    return kind is Investigate or kind.in_force(rules)


def _check_in_force(verb: str, rules: Rules) -> None:
    kind = known_orders(rules).get(verb)
    if kind is None or not _can_be_asked(kind, rules):
        raise Refused(f"These rules have no {verb}. A house rules file can switch it on.")


def _refuse_if_off(given: object, setting: int, what: str) -> None:
    """Refuse a fact that was given although its setting is 0 in these rules."""
    if given and not setting:
        raise Refused(f"In these rules, {what} makes no difference.")
