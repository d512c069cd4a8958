"""The referee's own mailbox, and the referee's powers over everyone else's."""

from dataclasses import dataclass
from typing import get_args

from arcani.errors import Conflict, NotFound, Refused
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.task import Task
from arcani.names import choose, fold, hint, quote
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.post import inboxes, opened
from arcani.referee.campaigns.post.addresses import address_of, kingdoms_by_address
from arcani.referee.campaigns.post.mailbox import Mailbox
from arcani.referee.campaigns.post.opened import OpenedLetter
from arcani.referee.campaigns.post.overview import PostOverview, overview_of
from arcani.referee.campaigns.post.sending import LetterDraft, Sent, send
from arcani.referee.campaigns.umpire import answer_order
from arcani.referee.campaigns.waiting import awaiting_an_answer
from arcani.store import letters
from arcani.store.database import Database
from arcani.store.entries import Resolve, Unveil
from arcani.store.letters import Allowed

_DOER = {"task": "character", "task-unruled": "character", "task-rolled": "agent"}
"""For each event of a Task that went ahead, the fact that names whose it was."""


@dataclass(frozen=True)
class PostRules:
    allowed: Allowed
    opens_at_end: bool
    """Whether everyone may read every letter once the game is over. It never changes."""


@dataclass(frozen=True)
class GivenTask:
    turn: int
    kingdom: str
    character: str
    text: str
    went_ahead: bool


class PostOffice(Mailbox):
    """The referee's mailbox and the settings for all letters. Get one from `Campaign.post`."""

    def __init__(self, database: Database, campaign: str) -> None:
        super().__init__(database, campaign, None)

    def rules(self) -> PostRules:
        with self._reading() as (game, _):
            settings = letters.settings_of(game)
            return PostRules(settings.allowed, settings.opens_at_end)

    def unread(self) -> int:
        """Count the referee's unread letters."""
        with self._reading() as (game, holder):
            return len(inboxes.unread_of(game, holder))

    def latest(self) -> PostOverview:
        """Return the overview with only the newest letter, for a page that waits for a change."""
        with self._reading() as (game, holder):
            newest = letters.next_number(game, holder) - 1
            return overview_of(game, holder, after=newest - 1)

    def allow(self, which: str) -> None:
        """Set which letters players may send: `all`, `signed` or `off`. The referee always may."""
        allowed = parse_allowed(which)
        with self._writing() as (game, _):
            game.check_running()
            letters.save_settings(game, letters.settings_of(game)._replace(allowed=allowed))
            inboxes.refresh_pages(game, kingdoms_by_address(game))

    def open_all(self, after: int = 0, most: int | None = None) -> list[OpenedLetter]:
        """Read every letter, with its real writer. The players are told, once for each turn."""
        with self._writing() as (game, _):
            if not game.row.over:
                if "letters" not in game.unveiled():
                    game.record(Unveil("letters"))
                return opened.every_letter(game, after, most)
        return self.everyones(after, most)

    def tasks(self, turn: int) -> list[GivenTask]:
        """List the Tasks that people gave on a resolved turn. A bot's are left out."""
        with self._reading() as (game, _):
            return _tasks_of(game, turn)

    def answer_task(self, character: str, text: str, *, turn: int | None = None) -> Sent:
        """Write to the kingdom whose character had a Task on that turn, by default the last."""
        with self._writing() as (game, holder):
            task = _task_of(game, character, game.turn - 1 if turn is None else turn)
            for order in awaiting_an_answer(game):
                if (order.turn, order.actor) == (task.turn, (task.kingdom, task.character)):
                    answer_order(game, order, "")  # the letter is its answer
            quoted = f"{task.character}, turn {task.turn}: {task.text}"
            return send(
                game, holder, LetterDraft(text=text, to=[address_of(task.kingdom)], task=quoted)
            )


def parse_allowed(word: str) -> Allowed:
    """Parse the setting for letters: `all`, `signed` or `off`."""
    allowed: Allowed = choose(word, get_args(Allowed), "a setting for letters")
    return allowed


def _tasks_of(game: Game, turn: int) -> list[GivenTask]:
    if not 1 <= turn < game.turn:
        raise Conflict(f"Turn {turn} has not been resolved, so it has no Task to answer.")
    (entry,) = game.entries(Resolve, since=turn + 1, until=turn + 1)
    assert isinstance(entry.act, Resolve)
    done = {(e.witness, e.facts[_DOER[e.kind]]) for e in entry.events if e.kind in _DOER}
    orders = (load_order(k, line) for k, lines in entry.act.orders.items() for line in lines)
    return [
        GivenTask(turn, *order.actor, order.text, order.actor in done)
        for order in orders
        if isinstance(order, Task) and order.actor.kingdom not in entry.act.bots
    ]


def _task_of(game: Game, character: str, turn: int) -> GivenTask:
    """Find the Task that a character had on a turn, by his name or by `Kingdom/Name`."""
    tasks = {f"{task.kingdom}/{task.character}": task for task in _tasks_of(game, turn)}
    found = [n for n, task in tasks.items() if fold(character) in (fold(n), fold(task.character))]
    if len(found) > 1:
        raise Refused(f"Say whose {character} it is: {' or '.join(found)}.")
    if not found:
        raise NotFound(f"{quote(character)} had no Task on turn {turn}.{hint(character, tasks)}")
    return tasks[found[0]]
