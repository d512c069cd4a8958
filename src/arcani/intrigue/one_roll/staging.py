"""Makes up the smallest world in which a question's order can be carried out as in any turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from arcani.chance.dice import Dice
from arcani.chance.odds import Number
from arcani.hexes import Hex, HexMap
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.one_roll.questions import (
    AgainstCharacter,
    AgainstPlace,
    Question,
    Relocation,
    SpyHunt,
    Unrest,
)
from arcani.intrigue.orders.catalogue import known_orders
from arcani.intrigue.orders.dossiers import Investigate
from arcani.intrigue.orders.mission import chart_row
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.rules import LEVELS, ChartOdds
from arcani.intrigue.terms import Health, Name, PlaceKind, Rank
from arcani.intrigue.turn import Turn
from arcani.intrigue.world import Character, Dossier, Kingdom, Place, Victory, World

OURS, THEIRS = "Ours", "Theirs"
ACTOR, TARGET = Name(OURS, "Actor"), Name(THEIRS, "Target")
SCENE = "Scene"
"""The name of the place where it happens."""
DOSSIER = "Dossier"
"""The text of the dossier on that place."""

_COUNTER_SPY = Name(THEIRS, "Counter-spy")
_HOME = Place("Home", PlaceKind.TOWN, Hex(1, 1), OURS)
_THEIR_CITY = Place(SCENE, PlaceKind.CITY, Hex(2, 1), THEIRS)
_THEIR_CAPITAL = Place("Capital", PlaceKind.TOWN, Hex(3, 1), THEIRS)
_AT = _THEIR_CITY.at


@dataclass(frozen=True, kw_only=True, repr=False)
class _MadeUpWorld(World):
    """A world whose kingdoms hold as many cities as the question says, whatever is on its map."""

    city_counts: Mapping[str | None, int] = field(default_factory=dict)

    def cities_of(self, kingdom: str | None) -> int:
        return self.city_counts.get(kingdom, 0)


def staged(question: Question, dice: Dice) -> tuple[Turn, Order]:
    """Return a turn in which all is as the question says, and the order to carry out in it."""
    if not question.rules.range:  # the agent starts one hex away
        question = replace(question, rules=replace(question.rules, range=Number(1)))
    match question:
        case AgainstCharacter():
            return _against_character(question, dice), _order(question, TARGET)
        case AgainstPlace():
            aim = SCENE if question.verb == Investigate.verb else _AT
            return _mission(question, question.level, [], dice), _order(question, aim)
        case Relocation():
            return _relocation(question, dice), _order(question, SCENE)
        case SpyHunt():
            return _hunt(question, dice), _order(question)
        case Unrest():
            return _unrest(question, dice), _order(question)


def _order(question: Question, *aim: object) -> Order:
    return known_orders(question.rules)[question.verb](ACTOR, *aim)


def _against_character(question: AgainstCharacter, dice: Dice) -> Turn:
    rank, level = question.target, question.level or LEVELS[0]
    if isinstance(rank, ChartOdds):  # the figures become the chart's, for a noble
        rules = replace(question.rules, chart={(chart_row(Rank.BARON), level): rank})
        question, rank = replace(question, rules=rules), Rank.BARON
    target = Character(TARGET, Rank(rank), SCENE, _AT, health=Health(question.health))
    turn = _mission(question, level, [target], dice)
    turn.guards[TARGET] = question.guard
    return turn


def _mission(
    question: AgainstCharacter | AgainstPlace, level: int, others: list[Character], dice: Dice
) -> Turn:
    agent = _agent(ACTOR, level, _THEIR_CITY if question.inside else _HOME)
    world = _world(question, _THEIR_CITY, [agent, *others])
    if question.scouted:
        ours = replace(world.knowledge[OURS], recons=(_AT,))
        world = replace(world, knowledge={**world.knowledge, OURS: ours})
    turn = Turn(world, question.rules, dice)
    _post_counter_spy(turn, question.counter)
    return turn


def _relocation(question: Relocation, dice: Dice) -> Turn:
    owner = {"foreign": THEIRS, "neutral": None, "own": OURS}[question.destination]
    place = replace(_THEIR_CITY, owner=owner)
    world = _world(question, place, [_agent(ACTOR, question.level, _HOME)])
    turn = Turn(world, question.rules, dice)
    _post_counter_spy(turn, question.counter)
    return turn


def _hunt(question: SpyHunt, dice: Dice) -> Turn:
    agents = [_agent(ACTOR, question.level, _THEIR_CITY), _agent(TARGET, question.spy, _THEIR_CITY)]
    return Turn(_world(question, _THEIR_CITY, agents), question.rules, dice)


def _unrest(question: Unrest, dice: Dice) -> Turn:
    place = Place(SCENE, PlaceKind(question.place), _AT, None if question.neutral else THEIRS)
    people = [Character(ACTOR, Rank(question.rank), SCENE, _AT, health=Health(question.health))]
    if question.steward:
        people.append(Character(TARGET, Rank(question.steward), SCENE, _AT))
    world = replace(
        _world(question, place, people),
        turn=question.on_turn,
        sabotaged=frozenset([SCENE] if question.sabotaged else []),
        city_counts={OURS: question.cities, THEIRS: question.owners_cities},
    )
    return Turn(world, question.rules, dice)


def _agent(name: Name, level: int, base: Place) -> Character:
    return Character(name, Rank.AGENT, base.name, base.at, level)


def _post_counter_spy(turn: Turn, level: int) -> None:
    if level:
        turn.characters[_COUNTER_SPY] = _agent(_COUNTER_SPY, level, _THEIR_CITY)
        turn.counters[THEIRS, _AT].append(_COUNTER_SPY)


def _world(question: Question, scene: Place, people: list[Character]) -> _MadeUpWorld:
    rules = question.rules
    treasury = rules.theft_per_level * LEVELS[-1]  # as much as any thief could take
    world = _MadeUpWorld(
        title="One roll",
        map=HexMap.plain(3, 1),
        kingdoms={
            OURS: Kingdom(OURS, 0, _HOME.name),
            THEIRS: Kingdom(THEIRS, treasury, _THEIR_CAPITAL.name),
        },
        places={place.name: place for place in (_THEIR_CAPITAL, _HOME, scene)},
        legions={},
        characters={one.id: one for one in people},
        victory=Victory(0, 0, 0, 0, referee=True),
        theme=question.theme,
        dossiers=(Dossier(SCENE, DOSSIER),),
    )
    return replace(world, knowledge=look_around(world, rules, {OURS: [TARGET]}).knowledge)
