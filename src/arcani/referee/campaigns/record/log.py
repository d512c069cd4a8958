"""The record told turn by turn: in full for the referee's log, or as the chronicle."""

from collections.abc import Iterable, Iterator

from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import World
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post.opened import forged_letters
from arcani.store.entries import (
    Amend,
    Aside,
    Edit,
    End,
    Import,
    Lost,
    RecordEntry,
    Resolve,
    Rewind,
    Start,
)
from arcani.text.desk import edit_in_words, result_in_words
from arcani.text.gazette import TurnTold, story


def turns_told(
    game: Game, *, in_full: bool, since: int = 1, until: int | None = None, theme: Theme = ROME
) -> list[TurnTold]:
    """Return each turn's edits, orders and events: all if `in_full`, or else the notable ones."""
    world, rules = game.state().world, game.state().rules
    turns: dict[int, TurnTold] = {}
    for entry in game.entries(since=since, until=until):
        if isinstance(act := entry.act, Start):
            continue
        number = act.to if isinstance(act, Rewind) else entry.turn
        turn = turns.setdefault(number, TurnTold(turn=number, edits=[], orders={}, events=[]))
        turn["events"] += story(entry.events, world, theme, in_full=in_full, rules=rules)
        turn["edits"] += [act.changes] if isinstance(act, Edit) else []
        turn["orders"] = act.orders if isinstance(act, Resolve) else {}
        if in_full and (dropped := list(_dropped(entry, world))):
            turn.setdefault("dropped", []).extend(dropped)
    for number, told in reversed(list(forged_letters(game))) if game.row.over else ():
        if number in turns:  # letters go while a turn is open, so before all that it brought
            turns[number]["events"].insert(0, told)
    return list(turns.values())


def lines_to_show(kingdom: str, lines: Iterable[str], world: World) -> list[str]:
    """Spell stored orders for people. On a bare list of places they then name no hex."""
    if not world.map.listed:
        return list(lines)
    return [load_order(kingdom, line).line_in(world) for line in lines]


def set_aside(entry: RecordEntry) -> list[Aside]:
    """Return what a rewind dropped, or an import set aside."""
    if isinstance(entry.act, Rewind):
        return [Aside(entry.turn, Resolve(entry.act.dropped, [], []))]
    return entry.act.aside if isinstance(entry.act, Import) else []


def _dropped(entry: RecordEntry, world: World) -> Iterator[str]:
    for aside in set_aside(entry):
        yield from (f"{line} (for turn {aside.turn})" for line in _in_words(aside, world))


def _in_words(aside: Aside, world: World) -> Iterator[str]:
    match act := aside.act:
        case Resolve():
            for kingdom, lines in act.orders.items():
                yield from (f"{kingdom}/{line}" for line in lines_to_show(kingdom, lines, world))
            yield from map(result_in_words, act.results)
            yield from (f"the raid of {raid.kingdom}" for raid in act.raids)
        case Edit():
            yield from edit_in_words(act.changes)
        case Amend():
            yield "an amendment of the rules"
        case Rewind():
            yield f"a rewind to turn {act.to}"
        case End():
            yield "the end of the game"
        case Lost():
            yield act.what
