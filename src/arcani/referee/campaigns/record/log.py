"""The record told turn by turn: in full for the referee's log, or as the chronicle."""

from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post.opened import forged_letters
from arcani.store.entries import Edit, Resolve, Rewind, Start
from arcani.text.gazette import TurnTold, story


def turns_told(
    game: Game, *, in_full: bool, since: int = 1, until: int | None = None
) -> list[TurnTold]:
    world = game.state().world
    turns: dict[int, TurnTold] = {}
    for entry in game.entries(since=since, until=until):
        if isinstance(act := entry.act, Start):
            continue
        number = act.to if isinstance(act, Rewind) else entry.turn
        turn = turns.setdefault(number, TurnTold(turn=number, edits=[], orders={}, events=[]))
        turn["events"] += story(entry.events, world, in_full=in_full)
        turn["edits"] += [act.changes] if isinstance(act, Edit) else []
        turn["orders"] = act.orders if isinstance(act, Resolve) else {}
        if in_full and isinstance(act, Rewind) and act.dropped:
            turn.setdefault("dropped", []).extend(
                f"{kingdom}/{line} (for turn {entry.turn})"
                for kingdom, lines in act.dropped.items()
                for line in lines
            )
    for number, told in reversed(list(forged_letters(game))) if game.row.over else ():
        if number in turns:  # letters go while a turn is open, so before all that it brought
            turns[number]["events"].insert(0, told)
    return list(turns.values())
