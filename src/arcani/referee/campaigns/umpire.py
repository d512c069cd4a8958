"""The referee's word on dossiers, Tasks and captives. Each change is an ordinary edit."""

from contextlib import suppress
from typing import Any

from arcani.errors import Conflict, NotFound, Refused, unlocated
from arcani.formats.scenario.directory import NOBODY
from arcani.formats.toml import TomlFile
from arcani.intrigue.orders.dossiers import check_dossier
from arcani.intrigue.terms import Name
from arcani.intrigue.world import Awaited, Dossier, TaskRuling, World
from arcani.names import NameFinder, check_text
from arcani.referee.campaigns.editing import NoChange, edit_world
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.transactions import reading, writing
from arcani.referee.campaigns.waiting import (
    OpenTask,
    Waiting,
    awaiting_an_answer,
    open_tasks,
    waiting_in,
)
from arcani.store.database import Database
from arcani.text.layout import listed


class Umpire:
    """The referee's powers over a campaign's secrets. Get one from `Campaign.umpire`.

    No rival can tell that any of them was used. `seen` is the text that the referee was shown,
    and a change raises `Conflict` if that text has since changed.
    """

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name

    def waiting(self) -> Waiting:
        """Return this turn's Tasks, the orders that await an answer, and last turn's Tasks."""
        with reading(self._database, self._name) as game:
            return waiting_in(game)

    def rule(
        self,
        character: str,
        success: int,
        *,
        corner: int = 0,
        answer: str = "",
        against: str | None = None,
        turn: int | None = None,
        seen: str | None = None,
    ) -> TaskRuling:
        """Set the chances, in percent, of the Task that a character has now (I68).

        A success is told the `answer`. The kingdom that it is `against` hears of a cornered agent.
        """
        for what, percent in (("success", success), ("being cornered", corner)):
            if not 0 <= percent <= 100:
                raise Refused(f"The chance of {what} is from 0 to 100 percent.")
        with writing(self._database, self._name) as game:
            game.check_turn(turn)
            task = _task_of(game, character)
            if seen not in (None, task.text):
                raise Conflict(f"The Task of {task.character} has changed. It is now: {task.text}")
            entry = {"character": str(task.actor), "task": task.text, "success": success}
            entry |= {"corner": corner, "answer": answer}
            _edit(game, "rulings", entry | ({"against": against} if against else {}))
            return next(one for one in game.state().world.rulings if one.actor == task.actor)

    def answer(
        self, character: str, text: str, *, turn: int | None = None, seen: str | None = None
    ) -> Awaited:
        """Tell a player what came of a character's order of that `turn`, and return the order.

        With an empty text the order waits no more, and nobody is told.
        """
        with writing(self._database, self._name) as game:
            game.check_running()
            order = _awaited_of(game, character, turn)
            if seen not in (None, order.order):
                raise Conflict(f"The order of {order.actor.name} has changed to: {order.order}")
            answer_order(game, order, text)
            return order

    def dossiers(self, subject: str | None = None) -> list[Dossier]:
        """List the dossiers, true and false, or only those on one subject."""
        with reading(self._database, self._name) as game:
            world = game.state().world
        about = None if subject is None else _subject(world, subject)
        return [one for one in world.dossiers if about in (None, one.about)]

    def write_dossier(
        self, subject: str, text: str, *, false: bool = False, seen: str | None = None
    ) -> Dossier:
        """Write or replace the dossier on a place, legion or character (I66).

        A `false` one counts as planted by the subject's owner, who can read it.
        """
        with writing(self._database, self._name) as game:
            game.check_running()
            dossier = Dossier(_subject(game.state().world, subject), check_dossier(text), false)
            if (old := _text_of(game, *dossier.key)) != dossier.text:
                _check_as_seen(old, seen)
                _edit(game, "dossiers", _naming(*dossier.key) | {"text": dossier.text})
            return dossier

    def remove_dossier(
        self, subject: str, *, false: bool = False, seen: str | None = None
    ) -> Dossier:
        """Remove a dossier, and return it. Those who have brought it home keep their copies."""
        with writing(self._database, self._name) as game:
            game.check_running()
            about = _subject(game.state().world, subject)
            if not (old := _text_of(game, about, false)):
                raise NotFound(f"There is no {'false ' if false else ''}dossier on {about}.")
            _check_as_seen(old, seen)
            _edit(game, "dossiers", _naming(about, false) | {"remove": True})
            return Dossier(about, old, false)

    def release(self, character: str, *, turn: int | None = None) -> None:
        """Send a captive home at once. His own kingdom and his captor are told."""
        with writing(self._database, self._name) as game:
            game.check_turn(turn)
            captives = NameFinder(str(one.id) for one in game.state().world.captives)
            name = captives.find(character, "captive")
            _edit(game, "characters", {"name": name, "held-by": NOBODY})


def answer_order(game: Game, order: Awaited, text: str) -> None:
    entry = {"character": str(order.actor), "turn": order.turn}
    _edit(game, "answers", entry | {"text": check_text(text, "The answer")})


def _edit(game: Game, table: str, entry: dict[str, Any]) -> None:
    """Make an edit of one entry. To say the same thing twice is no fault."""
    with suppress(NoChange), unlocated():
        edit_world(game, TomlFile({table: [entry]}))


def _task_of(game: Game, character: str) -> OpenTask:
    if not game.state().rules.tasks:
        raise Refused("Under these rules a Task is not rolled. Amend them with tasks = 1 first.")
    tasks = {str(task.actor): task for task in open_tasks(game)}
    if name := NameFinder(tasks).get(character):
        return tasks[name]
    name = _character(game.state().world, character).name
    raise Conflict(f"{name} has no Task on turn {game.turn}. The player must give it first.")


def _awaited_of(game: Game, character: str, turn: int | None) -> Awaited:
    awaited = [one for one in awaiting_an_answer(game) if turn in (None, one.turn)]
    actor = NameFinder(str(one.actor) for one in awaited).get(character)
    match [one for one in awaited if str(one.actor) == actor]:
        case [order]:
            return order
        case []:
            name = _character(game.state().world, character).name
            when = "" if turn is None else f" on turn {turn}"
            raise Conflict(f"No order of {name}{when} waits for an answer.")
        case several:
            turns = listed(str(one.turn) for one in several)
            raise Refused(f"{actor} has orders to answer from turns {turns}. Say which turn.")


def _character(world: World, text: str) -> Name:
    return Name.parse(NameFinder(map(str, world.everyone)).find(text, "character"))


def _subject(world: World, text: str) -> str:
    return NameFinder(world.owners).find(text, f"place, {world.theme.legion} or character")


def _naming(about: str, false: bool) -> dict[str, Any]:
    return {"about": about} | ({"false": True} if false else {})


def _text_of(game: Game, about: str, false: bool) -> str:
    """Return a dossier's text, which is empty if there is no such dossier."""
    dossiers = game.state().world.dossiers
    return next((one.text for one in dossiers if one.key == (about, false)), "")


def _check_as_seen(text: str, seen: str | None) -> None:
    if seen not in (None, text):
        now = f"It now says: {text}" if text else "It is gone."
        raise Conflict(f"That dossier is not the one that this page showed. {now}")
