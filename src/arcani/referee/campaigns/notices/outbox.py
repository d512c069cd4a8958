"""What each notice says, and to whom. It is stored with the change that it tells of, or not at all.

A group gets only what every player may read. A kingdom gets that and what it must
settle at the table.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from arcani.intrigue.events import Event, witnessed
from arcani.referee.campaigns import table_battles
from arcani.referee.campaigns.deadlines.timer import deadline_of
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.season.papers import gazette_in_words
from arcani.referee.campaigns.table_battles import PendingBattle
from arcani.store import clock, notices
from arcani.store.deadlines import timer_of
from arcani.text.events import in_words
from arcani.text.layout import listed
from arcani.text.switches import switched_off

KEPT_FOR = timedelta(days=7)

_NO_DEADLINE = "There is no deadline."
_ALL_READY = "Everyone is ready. The referee rules on any Tasks, and then resolves the turn."
_STAND_IN = "A bot plays your {theme.kingdom} while you are away. Give any order to take it back."


class Notice(NamedTuple):
    title: str
    body: str

    @classmethod
    def of(cls, game: Game, headline: str, *paragraphs: object) -> "Notice":
        body = "\n\n".join(str(paragraph) for paragraph in paragraphs if paragraph)
        return cls(f"{game.row.name}: {headline}", body)


def turn_opened(game: Game, *, again: bool = False) -> None:
    """Tell everyone that a turn is open, or that the game is over.

    A summons goes in the same notice, or the host could count notices to see who fights.
    """
    headline = f"turn {game.turn} is open{' again' if again else ''}"
    headline = "the game is over" if game.row.over else headline

    def notice(kingdom: str | None) -> Notice:
        if kingdom is None:
            return Notice.of(game, headline, deadline_of(game), gazette_in_words(game))
        summons = _summons(game, kingdom)
        away = not game.row.over and kingdom in timer_of(game).stand_ins
        return Notice.of(
            game,
            f"{headline}, with a battle to fight" if summons else headline,
            f"The report for {kingdom} is ready.",
            summons,
            game.state().world.theme.fill(_STAND_IN) if away else "",
            deadline_of(game),
        )

    _post(game, notice, fleeting=False)


def remind(game: Game, awaited: Collection[str]) -> None:
    def notice(kingdom: str | None) -> Notice | None:
        if kingdom is None:
            to_do = [f"Not ready yet: {listed(awaited)}." if awaited else ""]
            to_do += [_ALL_READY] if game.state().rules.tasks and not awaited else []
        else:
            late = f"Not ready yet: {kingdom}." if kingdom in awaited else ""
            to_do = [late, _summons(game, kingdom)]
        headline = f"turn {game.turn} closes soon"
        return Notice.of(game, headline, deadline_of(game), *to_do) if any(to_do) else None

    _post(game, notice)


def referee_awaited(game: Game) -> None:
    """Tell the group that everyone is ready. It reads the same whether or not anyone has a Task."""
    headline = f"turn {game.turn} waits for the referee"
    notice = Notice.of(game, headline, _ALL_READY, deadline_of(game))
    _post(game, lambda kingdom: None if kingdom else notice)


def turn_held(game: Game) -> None:
    headline = f"turn {game.turn} waits for a result from the table"
    _post(game, lambda to: Notice.of(game, headline, deadline_of(game), to and _summons(game, to)))


def deadline_moved(game: Game) -> None:
    headline = f"the deadline of turn {game.turn} has changed"
    _post(game, lambda _: Notice.of(game, headline, deadline_of(game) or _NO_DEADLINE))


def announce(game: Game, headline: str, events: Sequence[Event]) -> None:
    """Send each reader whichever of these events it witnessed, with the battles that it owes."""
    state = game.state()
    theme, off = state.world.theme, switched_off(state.world.map, state.rules)

    def notice(kingdom: str | None) -> Notice | None:
        news = [in_words(event, {}, theme, off) for event in witnessed(events, kingdom)]
        summons = kingdom and _summons(game, kingdom)
        return Notice.of(game, headline, *news, summons, deadline_of(game)) if news else None

    _post(game, notice, fleeting=False)


def battles_edited(game: Game, before: Sequence[PendingBattle]) -> None:
    """Tell the sides of each table battle that an edit has made or ended.

    `before` are the battles that the turn awaited until then.
    """
    after = table_battles.awaited(game)

    def notice(kingdom: str | None) -> Notice | None:
        old, new = ({b.description for b in all_ if kingdom in b.sides} for all_ in (before, after))
        if kingdom is None or old == new:
            return None
        headline = "you have a battle to fight" if new - old else "a battle is off"
        off = [f"You need not fight {battle} on the table." for battle in sorted(old - new)]
        return Notice.of(game, headline, *off, _summons(game, kingdom), deadline_of(game))

    _post(game, notice, fleeting=False)


def post_came(game: Game, is_news_to: Callable[[str], bool]) -> None:
    """Tell kingdoms that they have post, but not what or from whom. The group is never told."""
    for channel, kingdom, *_ in notices.channels_of(game):
        if kingdom is not None and is_news_to(kingdom):
            notice = Notice.of(game, "there is post", f"There is post for {kingdom}.")
            expires = clock.now() + KEPT_FOR
            notices.enqueue_discreet(game.connection, channel, expires=expires, **notice._asdict())


def _summons(game: Game, kingdom: str) -> str:
    return "\n".join(
        f"Fight {battle.description} on the table. "
        "The turn waits until its result is entered and confirmed."
        for battle in table_battles.awaited(game, kingdom)
    )


def _post(
    game: Game, notice_for: Callable[[str | None], Notice | None], *, fleeting: bool = True
) -> None:
    expires = clock.now() + KEPT_FOR
    for channel, kingdom, *_ in notices.channels_of(game):
        if (kingdom is None or kingdom in game.seats) and (notice := notice_for(kingdom)):
            row = {"fleeting": fleeting, "expires": expires, **notice._asdict()}
            notices.enqueue(game.connection, channel, **row)
