"""The words of a deal as people write them: `give Huns 5000`, or `give 5,000 gold to the Huns`."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from arcani.errors import Refused
from arcani.intrigue.orders.bounty import Bounty
from arcani.intrigue.orders.captives import Release, not_held
from arcani.intrigue.orders.deals import Give, WithKingdom
from arcani.intrigue.orders.dossiers import Plant, Unplant
from arcani.intrigue.orders.raiding import Raid
from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.orders.votes import Vote
from arcani.intrigue.terms import Name
from arcani.intrigue.view import View
from arcani.names import MARKS, NameFinder, fold, hint, quote

_Named = TypeVar("_Named")

_GOLD = re.compile(
    r"(?:(?:of|for) )?([0-9]{1,3}(?:[,.' ][0-9]{3}){1,5}|[0-9]{1,18})(k)?(?: ?(?:gold|gp|g))?",
    re.IGNORECASE,
)
_LEADING_WORDS = re.compile(r"(?:(?:to|with|on|for) )?(?:the )?", re.IGNORECASE)
_QUOTED = re.compile(r'["“„«](.*)["“”»]')
_AROUND = MARKS + ".,:-–— "
_MOST_WORDS = 40


def read_deal(kind: type[Deal], aim: str, view: View, character: Callable[[str], Name]) -> Deal:
    """Parse `aim`, the words after a deal's verb. `character` looks up a name, or refuses it."""
    if not kind.in_force(view.rules):
        raise Refused(kind.why_not_in_force(view.rules))
    if not kind.usage and aim.strip(_AROUND):
        raise Refused(f"Nothing follows {kind.verb}, but this line has {quote(aim)}.")
    form = f"{kind.verb} {view.theme.placeholders(kind.usage)}"
    if kind.usage and not aim:
        raise Refused(f"Write it as {form}.")
    if kind in (Give, Bounty):
        return _read_payment(kind, aim, view, character, form)
    if kind is Plant:
        return _read_plant(aim, view, form)
    return _read_choice(kind, aim, view)


def _read_payment(
    kind: type[Deal], aim: str, view: View, character: Callable[[str], Name], form: str
) -> Deal:
    if money := view.theme.words.get("gold"):
        aim = re.sub(rf"(?i)(?<=[0-9k]) ?(?:{'|'.join(map(re.escape, money))})\b", " gold", aim)
    how = f"Write it as {form}, with the {view.theme.gold} in figures."
    if kind is Give:
        return Give(view.crown, *_name_and_gold(aim, lambda text: _find_kingdom(text, view), how))
    return Bounty(view.crown, *_name_and_gold(aim, character, how))


def _read_plant(aim: str, view: View, form: str) -> Plant:
    on, colon, text = map(str.strip, aim.partition(":"))
    if not colon:
        raise Refused(f"Write it as {form}, with a colon after the name.")
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    return Plant(view.crown, find_name(on, Plant.choices(view)) or on, text)


def _read_choice(kind: type[Deal], aim: str, view: View) -> Deal:
    """Parse a deal that names one thing, or nothing."""
    if kind is Release:
        if (prisoner := find_name(aim, Release.choices(view))) is None:
            raise Refused(not_held(aim, view))
        return Release.read(view.crown, prisoner)
    if kind is Unplant:
        return Unplant(view.crown, find_name(aim, Unplant.choices(view)) or aim)
    if kind is Vote:
        return Vote(view.crown, _strip_filler(fold(aim)).removeprefix("a "))
    if kind is Raid:
        agents = {fold(name): name for name in Raid.choices(view)}
        name = aim.strip(_AROUND)
        return Raid(
            view.crown, agents.get(fold(name)) or agents.get(fold(_strip_filler(name)), name)
        )
    if issubclass(kind, WithKingdom):
        return kind(view.crown, _look_up(aim, lambda text: _find_kingdom(text, view)))
    return kind(view.crown)


def find_name(text: str, names: Iterable[str]) -> str | None:
    """Find a name as it is written, or without the words and marks around it."""
    finder = NameFinder(names)
    return finder.get(text) or finder.get(_strip_filler(text))


def _name_and_gold(aim: str, find: Callable[[str], _Named], otherwise: str) -> tuple[_Named, int]:
    """Parse a name and a sum of gold. A name may end in a number, so every split is tried."""
    first = None
    for name, gold in _splits(aim):
        try:
            return _look_up(name, find), gold
        except Refused as refusal:
            first = first or refusal
    raise first or Refused(otherwise)


def _splits(aim: str) -> Iterator[tuple[str, int]]:
    """Yield each way to split the text into a name and a sum of gold, in either order."""
    words = aim.split(" ", _MOST_WORDS)
    for cut in range(1, len(words)):
        left, right = " ".join(words[:cut]), " ".join(words[cut:])
        for name, gold in ((left, right), (right, left)):
            if figures := _GOLD.fullmatch(gold.strip(MARKS + ".,: ")):
                yield name, int(re.sub(r"\D", "", figures[1])) * (1000 if figures[2] else 1)


def _look_up(text: str, find: Callable[[str], _Named]) -> _Named:
    """Look up a name as it is written, and failing that without its leading words."""
    try:
        return find(text)
    except Refused:
        return find(_strip_filler(text))


def _strip_filler(text: str) -> str:
    """Remove leading words such as `to the`, and the punctuation around a name."""
    return _LEADING_WORDS.sub("", text, 1).strip(_AROUND)


def _find_kingdom(text: str, view: View) -> str:
    for row in view.standings:
        if fold(row.kingdom) == fold(text):
            return row.kingdom
    raise Refused(
        f"There is no {view.theme.kingdom} called {quote(text)}.{hint(text, view.rivals)}"
    )
