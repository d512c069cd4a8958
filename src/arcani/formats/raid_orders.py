"""A side's orders for one turn of a raid, as lines of text.

turn 3
Sergeant Mudlark: go E roll 7
Drummer Pip: hide
"""

import re

from arcani import limits
from arcani.errors import Conflict, Problem, Refused
from arcani.formats.source import Readable, load, unfenced
from arcani.formats.toml_tables import MOST_PROBLEMS
from arcani.names import choose, fold, hint, keyword, quote, tidy, unwrap
from arcani.raid.checking import Checker, check_to_order
from arcani.raid.orders import Order, Verb
from arcani.raid.rules import Rules
from arcani.raid.site import Site
from arcani.raid.state import Raid, Side

_TURN = re.compile(r"turn:? ?([0-9]{1,9})[:.]?(?: ?#.*)?", re.IGNORECASE)
_ORDER = re.compile(
    r"(?P<verb>\S+?)(?: (?P<target>.*?))??(?:,? rolls?(?P<dice>(?:,? [0-9]{1,3})+))?\.?",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-•] ?|\* )")
_AIMS = {Verb.GO: "a zone, like go B", Verb.RUN: "a zone, like run C", Verb.DO: "a task's id"}


def read_raid_orders(file: Readable, raid: Raid, rules: Rules, side: Side) -> tuple[Order, ...]:
    """Read a side's orders and check them by what it knows. A refusal lists every bad line."""
    check_to_order(raid, side)
    source, checker = load(file), Checker(raid, rules, side)
    orders: list[Order] = []
    problems: list[Problem] = []
    dated = False
    for number, sent in enumerate(unfenced(source.text()).split("\n"), 1):
        if not (line := tidy(sent)) or len(problems) >= MOST_PROBLEMS:
            continue
        if turn := _TURN.fullmatch(line):
            if int(turn[1]) != raid.turn:
                stale = f"These orders are for turn {turn[1]}, and turn {raid.turn} is open."
                raise Conflict(Problem(stale, source.name, number))
            dated = True
            continue
        try:
            if order := _parse_line(line, list(checker.legal), raid.setup.site):
                checker.add(order)
                orders.append(order)
        except Refused as refusal:
            problems += refusal.at(source.name, number)
    if problems:
        raise Refused(*problems)
    if not (orders or dated):
        raise source.refuse(f"There are no orders here. To give none, write: turn {raid.turn}")
    return tuple(orders)


def _parse_line(line: str, names: list[str], site: Site) -> Order | None:
    """Parse one line, or return None for a comment. A figure's name may hold a colon or a #."""
    if len(line) > limits.NOTE_LENGTH:
        raise Refused(f"The line is too long; the limit is {limits.NOTE_LENGTH:,} characters.")
    known = {fold(name): name for name in names}
    for colon in reversed([*re.finditer(":", line[: 2 * limits.NAME_LENGTH])]):
        written = line[: colon.start()].strip()
        if name := known.get(fold(written)) or known.get(fold(unwrap(_BULLET.sub("", written)))):
            return _parse_order(name, line[colon.end() :].partition("#")[0].strip(), site)
    if line.startswith("#"):
        return None
    if ":" not in line:
        raise Refused(f"{quote(line)} is not an order. Write one like this: {names[0]}: listen")
    written = line.partition(":")[0]
    like = [name for name in names if fold(written) in fold(name)]
    raise Refused(f"You have no figure called {quote(written)}.{hint(written, like or names)}")


def _parse_order(name: str, text: str, site: Site) -> Order:
    """Parse what follows a figure's name: the verb, its target, and any dice rolled by hand."""
    if not (parts := _ORDER.fullmatch(text)):
        raise Refused(f"{name} has no order after the colon.")
    verb, target = choose(parts["verb"], Verb, "an order"), parts["target"] or ""
    if verb in _AIMS and not target:
        raise Refused(f"{verb} takes {_AIMS[verb]}.")
    if verb is Verb.DO:
        target = choose(target, [task.id for task in site.tasks], "a task's id")
    elif verb in _AIMS:
        target = _zone_letter(target, site)
    elif target:
        raise Refused(f"{verb} takes nothing after it, and has {quote(target)}.")
    return Order(name, verb, target, tuple(map(int, re.findall("[0-9]+", parts["dice"] or ""))))


def _zone_letter(text: str, site: Site) -> str:
    """Return the letter of the zone that a letter, or a name that only one zone has, stands for."""
    word = keyword(text).removeprefix("to-")
    spellings = (word, word.removeprefix("the-"))
    named = [zone.letter for zone in site.zones if keyword(zone.name) in spellings]
    letters = [zone.letter for zone in site.zones]
    if len(named) == 1 and word.upper() not in letters:
        return named[0]
    return choose(word, letters, "a zone's letter")
