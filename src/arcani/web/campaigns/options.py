"""What each character could be ordered to do. It knows the shapes of orders, and no order."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from typing import Literal

from pydantic import BaseModel, Field

from arcani.drawing.shapes import Grid
from arcani.hexes import Hex, Layout
from arcani.intrigue.checking import open_orders
from arcani.intrigue.orders import shapes
from arcani.intrigue.orders.catalogue import orders_in_force
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.text.order_template import OpenDeal, open_deals

Shape = Literal["none", "character", "subject", "wards", "hex", "base", "name", "text"]

_SHAPES: dict[type[Order], Shape] = {
    shapes.AtCharacter: "character",
    shapes.AtSubject: "subject",
    shapes.OverWards: "wards",
    shapes.AtHex: "hex",
    shapes.ToBase: "base",
    shapes.Naming: "name",
    shapes.Worded: "text",
    Order: "none",
}
_AREAS_KEPT = 2048


class Aim(BaseModel):
    aim: str = Field(description="As it is written after the verb.")
    at: str
    chances: dict[str, str] = Field(description="Exact fractions; empty if nothing is rolled.")


class Option(BaseModel):
    verb: str
    about: str
    fee: int
    obstacle: str | None = Field(description="Why it cannot be given this turn, gold aside.")
    shape: Shape = Field(description="What follows the verb.")
    aims: list[Aim] = Field(description="The characters, places or legions that it can name.")
    most: int = Field(description="How many of `aims` one order can name, with commas between.")
    area: int | None = Field(
        description="Its range, as an index into `areas`. A bare list of places has none."
    )


class Area(BaseModel):
    hexes: list[str]
    outline: str = Field(description="An SVG path around them, on the map's own drawing.")


class Options(BaseModel):
    turn: int
    gold: int
    characters: dict[str, list[Option]] = Field(description="By name; none if he is too ill.")
    areas: list[Area]
    deals: list[OpenDeal] = Field(description="Each is a line headed by the kingdom's name.")


_Aims = tuple[list[Aim], Collection[Hex]]
"""What one kind of order can name, and the hexes that it reaches."""
_FindAims = Callable[[type[Order], Character, View], _Aims]


def options_of(view: View, character: str | None = None) -> Options:
    return _options(view, _actors(view, character), _aims)


def choices_of(view: View, character: str | None = None, target: str | None = None) -> Options:
    """Return the options as the page offers them: places in place of hexes, and no useless aim.

    The whole list can be very long, so it can be cut down to one `character` or one `target`.
    """
    return _options(view, _actors(view, character), partial(_useful_aims, target=target))


def count_targets(view: View, character: str | None) -> int:
    """Count what each actor has in range and could name, since the options grow with that."""
    known = Counter(own.at for own in view.characters.values())
    known.update(seen.at for seen in view.sighted.values())
    if view.map.listed or view.rules.dossiers:
        known.update(place.at for place in view.places.values())
        known.update(legion.at for legion in view.sighted_legions)
    actors = Counter(one.at for one in _actors(view, character))
    return sum(count * known[near] for at, count in actors.items() for near in view.in_range(at))


def _actors(view: View, character: str | None) -> list[Character]:
    return [one for one in view.characters.values() if character in (None, one.name)]


def _options(view: View, actors: Iterable[Character], find: _FindAims) -> Options:
    areas: dict[frozenset[Hex], int] = {}
    characters: dict[str, list[Option]] = {}
    for actor in actors:
        open_now = open_orders(actor, view)
        characters[actor.name] = [
            _option(kind, actor, view, kind in open_now, areas, find(kind, actor, view))
            for kind in orders_in_force(view.rules)
            if open_now and actor.rank in kind.ranks_under(view.rules)
        ]
    drawn = [_area(view.map.layout, hexes) for hexes in areas]
    return Options(
        turn=view.turn, gold=view.gold, characters=characters, areas=drawn, deals=open_deals(view)
    )


def destination(order: Order, view: View) -> Hex | None:
    """Return the hex that an order's arrow points to, if it has one that is still known."""
    match order:
        case shapes.AtHex(at=at) | shapes.ToBase(to=Hex() as at):
            return at
        case shapes.ToBase(to=str(base)) if actor := view.characters.get(order.actor):
            return order.bases(actor, view).get(base)
        case shapes.AtCharacter(target=name) | shapes.OverWards(wards=(name, *_)):
            return known.at if (known := view.known(name)) else None
        case shapes.AtSubject(subject=subject):
            return order.known(view).get(subject)
    return None


@lru_cache(_AREAS_KEPT)
def _area(layout: Layout, hexes: frozenset[Hex]) -> Area:
    grid = Grid(layout)
    outline = grid.outline(set(map(grid.centre, hexes)))
    return Area(hexes=list(map(str, sorted(hexes))), outline=outline)


def _option(
    kind: type[Order],
    actor: Character,
    view: View,
    is_open: bool,
    areas: dict[frozenset[Hex], int],
    found: _Aims,
) -> Option:
    aims, area = found
    drawn = area and not view.map.listed
    return Option(
        verb=kind.verb,
        about=view.theme.fill(kind.explained(view.rules)),
        fee=kind.fee(actor, view.rules),
        obstacle=None if is_open else kind.obstacle(actor, view) or _no_aim(kind, view),
        shape=next(_SHAPES[base] for base in kind.__mro__ if base in _SHAPES),
        aims=aims,
        most=view.rules.wards if issubclass(kind, shapes.OverWards) else 1,
        area=areas.setdefault(frozenset(area), len(areas)) if drawn else None,
    )


def _no_aim(kind: type[Order], view: View) -> str:
    if issubclass(kind, shapes.AtSubject):
        lack = "Nothing foreign is known" if view.map.listed else "Nothing foreign is within range"
    else:
        lack = "No rival is in sight" if view.map.listed else "No known character is within range"
    return f"{lack}. A Recon may find one for next turn."


def _useful_aims(kind: type[Order], actor: Character, view: View, target: str | None) -> _Aims:
    if target is not None and issubclass(kind, shapes.OverWards):
        return [], ()
    aims, area = _aims(kind, actor, view, target, places=True)
    if issubclass(kind, shapes.AtHex):
        aims = [aim for aim in aims if aim.chances or aim.at != str(actor.at)]  # it goes nowhere
    return [aim for aim in aims if aim.chances.get("success") != "0"], area


def _aims(
    kind: type[Order],
    actor: Character,
    view: View,
    target: str | None = None,
    *,
    places: bool = False,
) -> _Aims:
    """Find the aims, or only the `target`. With `places`, list the places among the hexes too."""
    orders, area = _orders(kind, actor, view, places=places or view.map.listed)
    aims = [_aim(order, at, view) for order, at in orders if target in (None, _named(order, view))]
    return aims, area


def _orders(
    kind: type[Order], actor: Character, view: View, *, places: bool
) -> tuple[list[tuple[Order, Hex]], Collection[Hex]]:
    """Return each order of a kind with the hex that it is aimed at, and the hexes in its reach."""
    circle = view.in_range(actor.at)
    if issubclass(kind, shapes.AtCharacter):
        targets = kind.targets(actor, view)
        return [(kind(actor.id, name), view.sighted[name].at) for name in targets], circle
    if issubclass(kind, shapes.AtSubject):
        subjects = kind.subjects(actor, view).items()
        return [(kind(actor.id, name), at) for name, at in subjects], circle
    if issubclass(kind, shapes.OverWards):
        wards = [ward for name in kind.targets(actor, view) if (ward := view.known(name))]
        reaches_out = any(ward.at != actor.at for ward in wards)
        return [(kind(actor.id, (one.id,)), one.at) for one in wards], circle if reaches_out else ()
    if issubclass(kind, shapes.ToBase):
        return [(kind(actor.id, base), at) for base, at in kind.bases(actor, view).items()], circle
    if issubclass(kind, shapes.AtHex):
        area = kind.hexes(actor, view)
        hexes = sorted(at for at in view.place_at if places and at in area)
        return [(kind(actor.id, at), at) for at in hexes], area
    return [], ()


def _named(order: Order, view: View) -> str:
    """Return what follows the verb, as people write it."""
    return order.words_in(view).partition(" ")[2]


def _aim(order: Order, at: Hex, view: View) -> Aim:
    odds = order.odds(view)
    chances = {name: str(chance.value) for name, chance in odds.chances.items()} if odds else {}
    return Aim(aim=_named(order, view), at=str(at), chances=chances)
