"""What everyone may read: the news sheets, the race for cities, and at the end the chronicle."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from threading import Condition, Lock

from cachetools import LRUCache, cached

from arcani.drawing.race import Race
from arcani.errors import Conflict
from arcani.intrigue.letters import ALL
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.record.acts import had_it_fallen
from arcani.referee.campaigns.season.looks import shields_in_use
from arcani.referee.campaigns.transactions import reading
from arcani.store import letters
from arcani.store.database import Database
from arcani.store.entries import Resolve
from arcani.store.seasons import season_of
from arcani.text.chronicle.deeds import Forgery, PastTurn, Record
from arcani.text.chronicle.telling import chronicle_of
from arcani.text.document import Document, as_text
from arcani.text.gazette import NewsSheet, gazette
from arcani.text.news_sheet import news_sheet


def _by_turn(game: Game, turn: int) -> tuple[str, int]:
    return game.row.head, turn


@cached(LRUCache(512), _by_turn, Lock())
def sheet_of(game: Game, turn: int) -> NewsSheet:
    """Return a turn's public news as the paper tells it, cached until the record changes."""
    state, before = game.state(turn), game.state(max(turn - 1, 1)).world.cities
    owners = {city.name: city.owner for city in before}
    return news_sheet(state.gazette(), owners, state.world.theme)


def gazette_in_words(game: Game, turn: int | None = None) -> str:
    state = game.state(turn)
    return as_text(gazette(state.gazette(), sheet_of(game, state.world.turn), state.world.theme))


def read_gazette(database: Database, name: str, turn: int | None = None) -> str:
    with reading(database, name) as game:
        return gazette_in_words(game, turn)


def race_of(game: Game) -> Race:
    counts, terms = _cities_by_turn(game), game.state().world.terms
    return Race(counts, shields_in_use(game), terms.cities if terms else None)


@cached(LRUCache(64), lambda game: game.row.head, condition=Condition())
def _cities_by_turn(game: Game) -> dict[str, list[int]]:
    """Count each kingdom's cities as each turn ended."""
    counts: dict[str, list[int]] = {row.kingdom: [] for row in game.state().world.standings}
    for turn in range(2, game.turn + 1):
        world = game.state(turn).world
        for kingdom, held in counts.items():
            held.append(world.cities_of(kingdom))
    return counts


def read_chronicle(database: Database, name: str) -> Document:
    with reading(database, name) as game:
        if not game.row.over:
            raise Conflict("The chronicle tells every secret, so it waits for the game's end.")
        opened = letters.settings_of(game).opens_at_end
        forgeries = [
            Forgery(one.turn, str(one.writer), str(one.sender), one.to, text)
            for one in letters.forgeries(game)
            for text in [one.text if opened or ALL in one.to else ""]
        ]
        record = replace(_deeds(game), forgeries=forgeries)
        players = season_of(game).players
        world, rules = game.state().world, game.state().rules
        return chronicle_of(game.row.name, world, rules, record, race_of(game), players)


@cached(LRUCache(8), lambda game: game.row.head, condition=Condition())
def _deeds(game: Game) -> Record:
    """Gather a game's deeds once, since that plays turns again and every player asks for them."""
    return Record.of(_past_turns(game), ())


def _past_turns(game: Game) -> Iterator[PastTurn]:
    """Yield each resolved turn, with a function that plays it again with one die changed."""
    for turn in range(1, game.turn):
        opening = game.state(turn)
        entry = game.resolution(turn)
        assert isinstance(entry.act, Resolve)
        otherwise = partial(had_it_fallen, entry.act, opening.world, opening.rules, game.row.secret)
        yield PastTurn(opening.world, opening.rules, entry.events, entry.rolls or (), otherwise)
