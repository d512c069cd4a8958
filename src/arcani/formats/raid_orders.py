"""A side's orders for one turn of a raid, as lines of text.

turn 3
Sergeant Mudlark: go E roll 7
Drummer Pip: help Sergeant Mudlark
"""

import re
from dataclasses import replace

from arcani import limits
from arcani.errors import Refused
from arcani.formats.order_lines import LineSorter, Verbs, name_key
from arcani.formats.order_sheet import OrdersRead, SheetReader
from arcani.formats.source import Readable, Source, load
from arcani.names import MARKS, choose, fold, hint, keyword, quote
from arcani.raid.checking import Checker, check_to_order
from arcani.raid.orders import Order, Verb
from arcani.raid.rules import Rules
from arcani.raid.site import Site
from arcani.raid.state import Raid, Side

_PHRASES = {
    Verb.GO: "(?:climb|creep|jump|jump down|wade|follow the path|by the rope) to"
    "|through the (?:door|gate) to",
    Verb.DISGUISE: "put on a disguise",
    Verb.WAIT: "wait outside",
    Verb.WATCH: "keep watch",
    Verb.ROPE: "drop a rope",
    Verb.DISTRACT: "throw a stone|throw",
    Verb.KNOCK_OUT: "knock out",
    Verb.CARRY: "take up|pick up",
    Verb.PUT_DOWN: "put (?:the load )?down",
    Verb.SPOT: "look about",
    Verb.TRACK: "look for tracks",
}
"""Other ways to write a verb, which are mostly the captions on the raid's page."""
_ORDER = re.compile(
    rf"(?P<verb>{'|'.join(_PHRASES.values())}|\S+?)(?: (?P<target>.*?))??"
    r"(?:,? rolls?(?P<dice>(?:,? [0-9]{1,3})+))?\.?",
    re.IGNORECASE,
)
_VERBS = Verbs([*Verb, "keep"])
_AT_A_ZONE = (Verb.GO, Verb.RUN, Verb.ROPE, Verb.DISTRACT)
_AIMS = {
    **{verb: f"a zone, like {verb} B" for verb in _AT_A_ZONE},
    Verb.DO: "a task's id",
    Verb.HELP: "a comrade's name",
    Verb.KNOCK_OUT: "a sentry's name",
    Verb.CARRY: "the name of a sentry or a load",
}


def read_raid_orders(file: Readable, raid: Raid, rules: Rules, side: Side) -> OrdersRead[Order]:
    """Read a side's orders and check them by what it knows. A refusal lists every bad line."""
    check_to_order(raid, side)
    source = load(file)
    sheet = _Sheet(source, raid, Checker(raid, rules, side))
    if problems := sheet.read_lines():
        raise Refused(*problems)
    advice = f"To give none, write only: turn {raid.turn}"
    read = sheet.result(advice)
    if not (read.orders or sheet.dated):
        raise source.refuse(f"There are no orders here. {advice}")
    return read


class _Sheet(SheetReader[Order]):
    """Reads one side's orders, and checks each as it comes."""

    def __init__(self, source: Source, raid: Raid, checker: Checker) -> None:
        self._site, self._checker = raid.setup.site, checker
        self._figures = {name_key(name): name for name in checker.legal}
        super().__init__(source, LineSorter(_VERBS, checker.legal, self._figures), raid.turn)

    def _parse(self, name: str, words: str) -> Order | None:
        if len(words) > limits.NOTE_LENGTH:
            raise Refused(f"The line is too long; the limit is {limits.NOTE_LENGTH:,} characters.")
        figure = self._find_figure(name)
        order = _parse_order(figure, words.partition("#")[0].strip(MARKS + " "), self._site)
        if order:
            self._checker.add(order := self._as_spelt(order))
        return order

    def _as_spelt(self, order: Order) -> Order:
        """Return an order with the name that it is aimed at spelt as the raid has it."""
        legal = (one for one in self._checker.legal[order.figure] if one.verb is order.verb)
        targets = {name_key(one.target): one.target for one in legal}
        return replace(order, target=targets.get(name_key(order.target), order.target))

    def _find_figure(self, text: str) -> str:
        """Find the side's figure by name, with or without marks such as bold around it."""
        for spelling in (text, text.strip(MARKS + " ")):
            if name := self._figures.get(name_key(spelling)):
                return name
        names = self._figures.values()
        like = [name for name in names if fold(text) in fold(name)]
        raise Refused(f"You have no figure called {quote(text)}.{hint(text, like or names)}")


def _parse_order(name: str, text: str, site: Site) -> Order | None:
    """Parse what follows a figure's name: the verb, its target, and any dice rolled by hand."""
    if not (parts := _ORDER.fullmatch(text)):
        return None
    verb = _verb(parts["verb"].strip(MARKS))
    target = (parts["target"] or "").strip(MARKS)
    if verb in _AIMS and not target:
        raise Refused(f"{verb} takes {_AIMS[verb]}.")
    if verb is Verb.DO:
        target = choose(target, [task.id for task in site.tasks], "a task's id")
    elif verb in _AT_A_ZONE:
        target = _zone_letter(target, site)
    elif target and verb not in _AIMS:
        raise Refused(f"{verb} takes nothing after it, and has {quote(target)}.")
    return Order(name, verb, target, tuple(map(int, re.findall("[0-9]+", parts["dice"] or ""))))


def _verb(text: str) -> Verb:
    phrased = (verb for verb, one in _PHRASES.items() if re.fullmatch(one, text, re.IGNORECASE))
    return next(phrased, None) or choose(text, Verb, "an order")


def _zone_letter(text: str, site: Site) -> str:
    """Return the letter of the zone that a letter, or a name that only one zone has, stands for."""
    word = re.sub("^(?:to|into|at)-", "", keyword(text))
    spellings = {word, word.removeprefix("the-")}
    named = [
        zone.letter
        for zone in site.zones
        if spellings & {keyword(zone.name), keyword(f"{zone.name} ({zone.letter})")}
    ]
    letters = [zone.letter for zone in site.zones]
    if len(named) == 1 and word.upper() not in letters:
        return named[0]
    return choose(word, letters, "a zone's letter")
