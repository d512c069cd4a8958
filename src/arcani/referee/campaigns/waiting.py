"""What waits for the referee's word: Tasks to rule on, and orders to answer (I67, I68)."""

from dataclasses import dataclass

from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.task import Task, is_task
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.world import Awaited, TaskRuling
from arcani.referee.campaigns.game import Game
from arcani.store.entries import Resolve
from arcani.text.gazette import Told, story


@dataclass(frozen=True)
class OpenTask:
    """A Task that is saved for the open turn."""

    kingdom: str
    character: str
    text: str
    is_agent: bool
    """Only an agent can be cornered."""
    ruling: TaskRuling | None
    outdated: TaskRuling | None
    """A ruling on the words that the player has since changed. It will not be used."""

    @property
    def actor(self) -> Name:
        return Name(self.kingdom, self.character)


@dataclass(frozen=True)
class Unanswered:
    """An order of an earlier turn whose player waits to hear what came of it."""

    turn: int
    kingdom: str
    character: str
    order: str
    rolled: bool
    """True if it was rolled and succeeded. False for a Task that had no ruling."""


@dataclass(frozen=True)
class Waiting:
    turn: int
    tasks: list[OpenTask]
    unanswered: list[Unanswered]
    last_turn: list[Told]
    """How last turn's Tasks went."""

    @property
    def unruled(self) -> list[OpenTask]:
        return [task for task in self.tasks if task.ruling is None]


def waiting_in(game: Game) -> Waiting:
    unanswered = [
        Unanswered(one.turn, *one.actor, one.order, _was_rolled(game, one))
        for one in awaiting_an_answer(game)
    ]
    return Waiting(game.turn, open_tasks(game), unanswered, tasks_told(game, game.turn - 1))


def open_tasks(game: Game) -> list[OpenTask]:
    """List the open turn's Tasks, but for those whose character has since died or is held."""
    state = game.state()
    if game.row.over or not state.rules.tasks:
        return []
    rulings = {ruling.actor: ruling for ruling in state.world.rulings}
    orders = (load_order(k, line) for k, seat in game.seats.items() for line in seat.orders or ())
    tasks = []
    for order in orders:
        actor = state.world.characters.get(order.actor)
        if isinstance(order, Task) and actor and actor.alive:
            last = rulings.get(order.actor)
            ruling, outdated = (last, None) if last and last.task == order.text else (None, last)
            is_agent = actor.rank is Rank.AGENT
            tasks.append(OpenTask(*order.actor, order.text, is_agent, ruling, outdated))
    return sorted(tasks, key=lambda task: task.actor)


def unruled_tasks(game: Game) -> list[OpenTask]:
    return [task for task in open_tasks(game) if task.ruling is None]


def awaiting_an_answer(game: Game) -> list[Awaited]:
    """List the orders to answer, for the kingdoms that are still in a running game."""
    world = game.state().world
    playing = () if game.row.over else [name for name, k in world.kingdoms.items() if not k.out]
    return [one for one in world.awaited if one.actor.kingdom in playing]


def tasks_told(game: Game, turn: int) -> list[Told]:
    """Tell how each Task that a person gave on a resolved turn went (I35).

    A bot's Task asks nothing of the referee, and would tell where its people are.
    """
    played = game.entries(Resolve, since=turn + 1, until=turn + 1)
    bots = {k for entry in played if isinstance(entry.act, Resolve) for k in entry.act.bots}
    tasks = (event for entry in played for event in entry.events if is_task(event))
    events = [event for event in tasks if event.witness not in bots]
    world = game.state().world
    return story(events, world, world.theme, in_full=True, rules=game.rules(game.turn))


def _was_rolled(game: Game, order: Awaited) -> bool:
    unruled = (e for e in game.resolution(order.turn).events if e.kind == "task-unruled")
    return all((event.witness, event.facts["character"]) != order.actor for event in unruled)
