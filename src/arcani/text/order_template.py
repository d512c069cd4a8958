"""The blank order sheet that a player fills in."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap

from arcani.intrigue.checking import open_orders
from arcani.intrigue.orders import shapes
from arcani.intrigue.orders.bounty import Bounty, least_bounty
from arcani.intrigue.orders.break_ins import BreakInOrder
from arcani.intrigue.orders.catalogue import deals_in_force, known_orders
from arcani.intrigue.orders.deals import Give
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.orders.unrest import UNKNOWNS, Incite, Usurp
from arcani.intrigue.terms import Health, Name, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.text.events import health_in_words
from arcani.text.odds import odds_in_brief
from arcani.text.switches import labelled, switched_off
from arcani.text.useful_orders import UsefulOrders

_MOST_LISTED = 40
_WIDTH = 68  # A mail program wraps at 72 columns, and quoting takes two each time.


@dataclass(frozen=True)
class OpenOrder:
    verb: str
    fee: int
    usage: list[str]


@dataclass(frozen=True)
class CharacterMenu:
    name: str
    about: str
    orders: list[OpenOrder]


@dataclass(frozen=True)
class OpenDeal:
    verb: str
    about: str
    usage: str
    """What follows the verb, such as `KINGDOM GOLD`."""
    choices: list[str]
    least_gold: int | None
    """None if it takes no gold."""


@dataclass(frozen=True)
class Template:
    turn: int
    kingdom: str
    gold: int
    characters: list[CharacterMenu]
    deals: list[OpenDeal]


def template(view: View, *, everything: bool = False) -> str:
    """Write an order sheet that can be handed in as it stands, with everyone resting.

    It lists each character's few useful orders, or with `everything` all that are legal.
    """
    theme, rules = view.theme, view.rules
    purse = f", with {view.gold:,} {theme.gold} to spend" if rules.treasuries else ""
    lines = [
        f"# Orders of {view.kingdom}{purse}.",
        "# After each name, replace rest with an order, like those above it.",
        f"turn {view.turn}",
    ]
    menus = template_json(view).characters if everything else _short_menus(view)
    for one in menus:
        usages = (f"#   {usage}" for order in one.orders for usage in order.usage)
        lines += ["", f"# {one.about}", *usages, f"{one.name}: rest"]
    offered = {order.verb for one in menus for order in one.orders}
    kinds = (kind for verb, kind in known_orders(rules).items() if verb in offered)
    lines += ["", *(f"# {kind.verb}: {theme.fill(kind.summary(rules))}" for kind in kinds)]
    lines += _deals(view) if everything else _left_out(view, offered)
    return "\n".join(map(_wrapped_comment, lines))


def _deals(view: View) -> Iterator[str]:
    if deals := open_deals(view):
        yield ""
        yield f"# Deals use up nobody's order. Head each with {view.kingdom} and a colon."
    for deal in deals:
        choices = f" Choose from: {_some(deal.choices)}." if deal.usage.isupper() else ""
        usage = "|".join(deal.choices) if "|" in deal.usage else deal.usage
        parts = view.theme.placeholders(usage).split()
        yield " ".join(["#", deal.verb, *parts]) + f": {deal.about}{choices}"


def _left_out(view: View, offered: Collection[str]) -> Iterator[str]:
    legal = {kind.verb for one in view.characters.values() for kind in open_orders(one, view)}
    yield ""
    if others := sorted(legal.difference(offered)):
        yield f"# Other orders: {', '.join(others)}."
    if deals := open_deals(view):
        yield f"# Deals: {', '.join(deal.verb for deal in deals)}."
    yield "# Any legal order will do. For the full list, ask your host for the template with --all."


def _wrapped_comment(line: str) -> str:
    if not line.startswith("#"):
        return line
    return "\n".join(wrap(line, _WIDTH, subsequent_indent="#       ", break_on_hyphens=False))


def template_json(view: View) -> Template:
    menus = [
        CharacterMenu(one.name, _about(one, view), [*_open_to(one, view)]) for one in _by_rank(view)
    ]
    return Template(view.turn, view.kingdom, view.gold, menus, open_deals(view))


def _by_rank(view: View) -> list[Character]:
    ranks = list(Rank)
    return sorted(view.characters.values(), key=lambda one: ranks.index(one.rank))


def _short_menus(view: View) -> list[CharacterMenu]:
    useful = UsefulOrders(view)
    return [
        CharacterMenu(
            one.name,
            _about(one, view),
            [
                _open_order(kind, one, view, _chosen_aims(kind, one, view, aims))
                for kind, aims in useful.of(one).items()
            ],
        )
        for one in _by_rank(view)
    ]


def open_deals(view: View) -> list[OpenDeal]:
    """Return the deals that have something to name this turn, or need nothing."""
    least = {Give: 1, Bounty: least_bounty(view.rules)}
    return [
        OpenDeal(
            kind.verb,
            view.theme.fill(kind.summary(view.rules)),
            kind.usage,
            choices,
            least.get(kind),
        )
        for kind in deals_in_force(view.rules)
        if (choices := kind.choices(view)) or not kind.usage
        if not kind.barred_in_exile(view)
    ]


def _about(one: Character, view: View) -> str:
    theme, base = view.theme, labelled(one.base, one.at, switched_off(view.map))
    rank = f"level {one.level} {theme.agent}" if one.level else theme.titled(one.rank)
    unfit = ": no order this turn" if one.health is Health.CRITICAL else ""
    return f"{one.name}, {rank} at {base}, {health_in_words(one.health)}{unfit}"


def _open_to(actor: Character, view: View) -> Iterator[OpenOrder]:
    for kind in open_orders(actor, view):
        yield _open_order(kind, actor, view, _aims(kind, actor, view))


def _open_order(
    kind: type[Order], actor: Character, view: View, aims: Iterable[tuple[str, str]]
) -> OpenOrder:
    fee = kind.fee(actor, view.rules)
    cost = fee_in_words(fee, view)
    return OpenOrder(kind.verb, fee, [_usage(kind.verb, aim, cost, note) for aim, note in aims])


def _chosen_aims(
    kind: type[Order], actor: Character, view: View, chosen: Sequence[str]
) -> Iterable[tuple[str, str]]:
    """Return what `_aims` does, but with only the chosen aims, written out."""
    if kind in (Incite, Usurp):
        return [("", _bid_in_brief(kind(actor.id), view))]
    if not chosen:
        return _aims(kind, actor, view)
    if issubclass(kind, shapes.AtCharacter):
        return [(aim, note) for aim, note in _aims(kind, actor, view) if aim in chosen]
    if issubclass(kind, shapes.OverWards):
        return [(", ".join(chosen), "")]
    first, *others = chosen
    return [(first, f"or {', '.join(others)}" if others else "")]


def _usage(verb: str, aim: str, cost: str, note: str) -> str:
    terms = "; ".join(filter(None, [cost, note]))
    return " ".join(filter(None, [verb, aim, terms and f"({terms})"]))


def _aims(kind: type[Order], actor: Character, view: View) -> Iterator[tuple[str, str]]:
    """Yield each way of writing the order: what follows the verb, and a note on it."""
    if issubclass(kind, shapes.AtCharacter):
        for target in kind.targets(actor, view):
            yield str(target), _brief(kind(actor.id, target), view)
    elif issubclass(kind, shapes.OverWards):
        wards = _some(_shortest(name, view) for name in kind.targets(actor, view))
        yield "NAME, NAME", f"up to {view.rules.wards} of: {wards}"
    elif issubclass(kind, shapes.AtSubject):
        yield "NAME", f"one of: {_some(kind.subjects(actor, view))}"
    elif issubclass(kind, shapes.ToBase):
        yield "PLACE", _bases_in_words(_some(kind.bases(actor, view)), view)
    elif issubclass(kind, shapes.AtHex):
        yield _hexes_in_words(kind, actor, view)
    elif issubclass(kind, shapes.Naming):
        yield "[NAME]", ""
    elif issubclass(kind, shapes.Worded):
        yield "TEXT", ""
    else:
        yield "", _brief(kind(actor.id), view)


def _bases_in_words(known: str, view: View) -> str:
    if view.map.listed:
        return f"one of: {known}"
    return f"a hex within {view.rules.range}" + (f", or one of: {known}" if known else "")


def _hexes_in_words(kind: type[shapes.AtHex], actor: Character, view: View) -> tuple[str, str]:
    hexes = kind.hexes(actor, view)
    places = _some(place.name for place in view.places.values() if place.at in hexes)
    if view.map.listed:
        rivals = _some(p.name for p in view.places.values() if p.owner not in (None, view.kingdom))
        return "PLACE", f"one of: {rivals if rivals and issubclass(kind, BreakInOrder) else places}"
    reach = max(view.map.distance(actor.at, at) for at in hexes)
    return "HEX", f"within {reach}" + (f", which takes in: {places}" if places else "")


def _brief(order: Order, view: View) -> str:
    odds = order.odds(view)
    return odds_in_brief(odds) if odds else ""


def _bid_in_brief(order: Order, view: View) -> str:
    """Give a bid's chance with its notes, since the steward and the risk decide whether to bid."""
    odds = order.odds(view)
    notes = [note for note in odds.notes if note != UNKNOWNS] if odds else []
    return f"{_brief(order, view)}. {' '.join(notes)}" if notes else _brief(order, view)


def fee_in_words(fee: int, view: View) -> str:
    """Give an order's fee, or nothing where no order has one."""
    if not view.rules.treasuries:
        return ""
    return f"{fee:,} {view.theme.gold}" if fee else "free"


def _shortest(name: Name, view: View) -> str:
    return name.name if name.kingdom == view.kingdom else str(name)


def _some(names: Iterable[str]) -> str:
    every = list(names)
    return ", ".join(every[:_MOST_LISTED]) + (", …" if len(every) > _MOST_LISTED else "")
