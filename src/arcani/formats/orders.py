"""An order sheet: one `Name: order` a line. It is read against a view, so it can leak nothing."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial

from arcani.errors import Problem, Refused
from arcani.formats.deal_lines import find_name, read_deal
from arcani.formats.order_lines import COMMENT, LineSorter, Verbs, name_key
from arcani.formats.order_sheet import OrdersRead, SheetReader
from arcani.formats.source import Readable, Source, load
from arcani.hexes import Hex
from arcani.hexes.geometry import looks_like_a_hex
from arcani.intrigue.checking import faults
from arcani.intrigue.orders import shapes
from arcani.intrigue.orders.catalogue import DEALS, deals_in_force, known_orders, orders_in_force
from arcani.intrigue.orders.dossiers import Plant
from arcani.intrigue.orders.notation import aimed
from arcani.intrigue.orders.shapes import IllegalOrder, Order
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character
from arcani.memo import cache_per_object
from arcani.names import MARKS, fold, hint, keyword, quote, unwrap

_AROUND_A_NAME = MARKS + ".:-–— "
_QUOTATION = re.compile(r'^["“„«][^"“”»]*["“”»]')
_VERB_WORDS = 3
REST = "rest"


def read_orders(file: Readable, view: View) -> list[Order]:
    """Read a kingdom's orders from a sheet. One bad line refuses them all, and each is listed."""
    return read_order_sheet(file, view).orders


def read_order_sheet(file: Readable, view: View, beside: Sequence[Order] = ()) -> OrdersRead[Order]:
    """Read a kingdom's orders as `read_orders` does, and list the lines that were passed over.

    `beside` are orders already given, which a deal in the sheet may depend on.
    """
    source = load(file)
    sheet = _Sheet(source, view)
    malformed = sheet.read_lines()
    numbers, orders = list(sheet.orders), list(sheet.orders.values())
    illegal = [
        Problem(fault, source.name or None, numbers[i]) for i, fault in faults(view, orders, beside)
    ]
    if malformed or illegal:
        kind = Refused if malformed else IllegalOrder
        raise kind(*sorted(malformed + illegal, key=lambda problem: problem.line or 0))
    return sheet.result("To cancel all orders, send an empty sheet.")


@lru_cache(64)
def _verbs(rules: Rules) -> Verbs:
    return Verbs([*known_orders(rules), REST], DEALS)


def _split_verb(words: str, rules: Rules, offered: Iterable[str]) -> tuple[str, str]:
    """Split an order into its verb, which may be several words, and the rest.

    `offered` are the verbs to suggest if it has none.
    """
    parts = words.lstrip(MARKS + " ").split(" ", _VERB_WORDS)
    found: dict[str, str] = {}
    for count in range(1, _VERB_WORDS + 1):
        head, mark, comment = " ".join(parts[:count]).partition("#")
        verb = keyword(head.replace("&", " and ").rstrip(MARKS + ":."))
        if verb in known_orders(rules) or verb in DEALS or verb == REST:
            found.setdefault(verb, " ".join([mark + comment, *parts[count:]]).strip())
    if not found:
        raise Refused(f"{quote(parts[0])} is not an order.{hint(parts[0], offered)}")
    verb = max(found, key=len)  # a club's `steal plans` is not `steal`
    return verb, found[verb]


def _split_character_verb(words: str, view: View) -> tuple[str, str]:
    """Split a character's order into its verb and the rest. A deal's verb is refused."""
    rules = view.rules
    verb, aim = _split_verb(words, rules, [*(kind.verb for kind in orders_in_force(rules)), REST])
    if (kind := DEALS.get(verb) or known_orders(rules).get(verb)) and not kind.in_force(rules):
        raise Refused(kind.why_not_in_force(rules))
    if verb in DEALS:
        raise Refused(f"{verb.title()} is a deal. Head the line with {view.kingdom}.")
    return verb, aim


class _Sheet(SheetReader[Order]):
    """Reads a kingdom's orders, with each name spelled as the kingdom knows it."""

    def __init__(self, source: Source, view: View) -> None:
        names = [name for _, name in view.characters] + [
            one.name for one in view.dead + view.missing
        ]
        sorter = LineSorter(_verbs(view.rules), names, _own_keys(view), view.kingdom)
        super().__init__(source, sorter, view.turn)
        self._view = view
        self._busy: set[Name] = set()

    def _parse(self, name: str, words: str) -> Order | None:
        if self._is_deal(name, words):
            return self._parse_deal(words)
        actor = self._find_actor(name)
        if actor.id in self._busy:
            raise Refused(f"{actor.name} already has an order. A character takes one a turn.")
        self._busy.add(actor.id)
        return self._parse_order(actor, words)

    def _is_task(self, order: Order | None) -> bool:
        return isinstance(order, shapes.Worded | Plant)

    def _unquoted(self, name: str, words: str) -> str:
        head, _, text = words.strip().partition(":")
        plants = keyword(head.partition(" ")[0]) == Plant.verb and self._is_deal(name, words)
        return _QUOTATION.sub("", text.strip()) if plants else words

    def _is_deal(self, name: str, words: str) -> bool:
        """Whether a line is the kingdom's. If a character has the same name, the verb decides."""
        if fold(self._view.kingdom) not in (fold(name), fold(name.strip(_AROUND_A_NAME))):
            return False
        verb = keyword(words.strip(MARKS + " ").partition(" ")[0])
        return verb in DEALS or not self._matches(name)

    def _parse_deal(self, words: str) -> Order:
        view = self._view
        offered = (kind.verb for kind in deals_in_force(view.rules))
        verb, aim = _split_verb(unwrap(words), view.rules, offered)
        if verb not in DEALS:
            raise Refused(f"Only a character can {verb}. Head the line with his name.")
        if verb != Plant.verb:
            aim = COMMENT.split(aim)[0].strip()
        return read_deal(
            DEALS[verb], aim, view, lambda text: self._find_character(text, view.sighted.keys)
        )

    def _find_actor(self, text: str) -> Character:
        """Find the kingdom's own living character by name, or refuse the name."""
        for name in self._matches(text):
            if name in self._view.characters:
                return self._view.characters[name]
        if dead := next((one for one in self._view.dead if fold(one.name) == fold(text)), None):
            raise Refused(f"{dead.name} is dead, and takes no more orders.")
        if gone := next((one for one in self._view.missing if fold(one.name) == fold(text)), None):
            raise Refused(shapes.held(gone.name))
        own = hint(text, [*(name for _, name in self._view.characters), self._view.kingdom])
        raise Refused(f"You have no character called {quote(text.strip())}.{own}")

    def _parse_order(self, actor: Character, words: str) -> Order | None:
        """Parse a character's order. It is None if he rests, or nothing follows his name."""
        if not words.partition("#")[0].strip(MARKS + " "):
            return None
        verb, aim = _split_character_verb(unwrap(words), self._view)
        if verb == REST:
            if more := aim.partition("#")[0].strip():
                raise Refused(f"Nothing follows rest. To order {quote(more)}, take rest out.")
            return None
        kind = known_orders(self._view.rules)[verb]
        if issubclass(kind, shapes.Worded):
            return kind(actor.id, aim)
        if issubclass(kind, shapes.Naming):
            # `Agent #1` is kept whole, to be refused as a name and not hired as `Agent`.
            return aimed(kind, actor.id, unwrap(COMMENT.split(aim)[0].strip()))
        aim = aim.partition("#")[0].strip()
        if issubclass(kind, shapes.AtCharacter):
            legal = partial(kind.targets, actor, self._view)
            return kind(actor.id, self._find_character(_require(aim, verb, "a name"), legal))
        if issubclass(kind, shapes.OverWards):
            names = self._split_names(_require(aim, verb, "names, with commas between them"))
            legal = partial(kind.targets, actor, self._view)
            return kind(actor.id, tuple(self._find_character(name, legal) for name in names))
        if issubclass(kind, shapes.AtSubject):
            return kind(actor.id, self._find_subject(_require(aim, verb, "a name"), kind))
        if issubclass(kind, shapes.AtHex | shapes.ToBase):
            where = "a place" if self._view.map.listed else "a place or a hex, like 0304"
            return self._parse_placed(kind, actor, _require(aim, verb, where))
        return aimed(kind, actor.id, aim)

    def _parse_placed(self, kind: type[Order], actor: Character, aim: str) -> Order:
        """Parse an order aimed at a hex, a place or a legion. A word like `to` may come first."""
        if fold(aim) not in _bases(self._view):
            aim = re.sub(r"(?i)^(?:(?:to|at|from) )?(?:hex )?", "", unwrap(aim))
        if fold(aim) not in _bases(self._view):
            aim = aim.strip(_AROUND_A_NAME)
        name, at = _bases(self._view).get(fold(aim), (aim, None))
        if at is None and self._view.map.listed and not looks_like_a_hex(aim):
            raise Refused(f"There is no place called {quote(aim)}.{hint(aim, self._view.places)}")
        return aimed(kind, actor.id, str(at) if at and issubclass(kind, shapes.AtHex) else name)

    def _find_subject(self, text: str, kind: type[shapes.AtSubject]) -> str:
        """Spell a subject as the kingdom knows it. One that it does not know is left as written."""
        known = kind.known(self._view)
        titled = [name for name in map(str, self._matches(text)) if name in known]
        return find_name(text, known) or (titled[0] if len(titled) == 1 else text)

    def _split_names(self, text: str) -> list[str]:
        """Split a list of names at commas, and at `and` where that is no part of a name."""
        names: list[str] = []
        for part in filter(None, map(str.strip, text.split(","))):
            whole = self._matches(part)
            names += [part] if whole else filter(None, re.split(r"(?i)(?:^| )(?:and|&) ", part))
        return names

    def _find_character(self, text: str, targets: Callable[[], Collection[Name]]) -> Name:
        """Find the character that a name means. Among namesakes, a legal target wins."""
        found = self._matches(text)
        if len(found) == 1:
            return found[0]
        legal = targets()
        if not found:
            raise Refused(shapes.unknown(text, legal))
        if len(found := [name for name in found if name in legal] or found) > 1:
            raise Refused(f"{quote(text)} could be {' or '.join(map(str, found))}. Write which.")
        return found[0]

    def _matches(self, text: str) -> list[Name]:
        """Return the known characters with that name or title, with or without its punctuation."""
        text = text.strip()
        for spelling in (text, text.removesuffix("."), text.strip(_AROUND_A_NAME)):
            key = name_key(spelling)
            if found := _by_name(self._view).get(key) or _by_title(self._view).get(key):
                return found
        return []


@cache_per_object
def _own_keys(view: View) -> set[str]:
    """Return the key of every name and title of the kingdom's characters, and of its dead."""
    own = view.characters.values()
    spellings = (
        s
        for one in own
        for spell in (_plain_names, partial(_titles, view))
        for s in spell(one.id, one.rank)
    )
    return {*map(name_key, spellings), *(fold(one.name) for one in view.dead + view.missing)}


@cache_per_object
def _by_name(view: View) -> dict[str, list[Name]]:
    return _index(view, _plain_names)


@cache_per_object
def _by_title(view: View) -> dict[str, list[Name]]:
    return _index(view, partial(_titles, view))


def _index(view: View, spellings: Callable[[Name, Rank], set[str]]) -> dict[str, list[Name]]:
    """Index the kingdom's own and sighted characters by each of their `spellings`."""
    index: dict[str, list[Name]] = {}
    for known in (view.characters, view.sighted):
        for who, one in known.items():
            for key in set(map(name_key, spellings(who, one.rank))):
                index.setdefault(key, []).append(who)
    return index


@cache_per_object
def _bases(view: View) -> dict[str, tuple[str, Hex]]:
    """Map the folded name of each known place and legion to its proper name and its hex."""
    bases = [(place.name, place.at) for place in view.places.values()]
    bases += [(legion.id.name, legion.at) for legion in view.legions.values()]
    return {fold(spell(name)): (name, at) for spell in (unwrap, str) for name, at in bases}


def _plain_names(who: Name, _rank: Rank) -> set[str]:
    """Return a character's name alone and with his kingdom: `Edeco` and `Huns/Edeco`."""
    return {who.name, str(who)}


def _titles(view: View, who: Name, rank: Rank) -> set[str]:
    """Return other ways to name a character: `Baron Edeco`, the theme's title, `Edeco (Huns)`."""
    titled = (f"{title} {who.name}" for title in (rank.style, view.theme.word(rank)))
    unmarked = who.name.strip(_AROUND_A_NAME) or who.name
    return {*titled, f"{who.name} ({who.kingdom})", unmarked}


def _require(aim: str, verb: str, what: str) -> str:
    """Return the words after a verb, or refuse the order if there are none."""
    if not aim:
        raise Refused(f"After {verb}, write {what}.")
    return aim
