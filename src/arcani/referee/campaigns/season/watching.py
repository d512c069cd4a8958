"""What a spectator sees. It is built by adding, and only what every player is told."""

from dataclasses import dataclass

from arcani.drawing.race import race_chart
from arcani.referee.campaigns.club.pairings import Pairing, pairings_of
from arcani.referee.campaigns.deadlines.timer import Deadline, deadline_of
from arcani.referee.campaigns.season.papers import race_of, sheet_of
from arcani.referee.campaigns.transactions import reading
from arcani.store import letters
from arcani.store.database import Database
from arcani.store.seasons import season_of
from arcani.text.gazette import NewsSheet

_LETTERS_SHOWN = 50


@dataclass(frozen=True)
class OpenLetter:
    turn: int
    sender: str | None
    """Whose seal it bears, truly or not."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Spectacle:
    turn: int
    over: bool
    deadline: Deadline | None
    news: NewsSheet
    race: str
    """SVG, once a turn has been played in a game that cities decide."""
    players: dict[str, str]
    letters: list[OpenLetter]
    """The latest first."""
    pairings: list[Pairing]


def spectacle(database: Database, name: str) -> Spectacle:
    with reading(database, name) as game:
        latest = letters.latest_to_all(game, _LETTERS_SHOWN)
        return Spectacle(
            turn=game.turn,
            over=game.row.over,
            deadline=deadline_of(game),
            news=sheet_of(game, game.turn),
            race=race_chart(race_of(game)) if game.turn > 1 and game.state().rules.victory else "",
            players=dict(season_of(game).players),
            letters=[OpenLetter(one.turn, one.sender, one.text) for one in latest],
            pairings=[] if game.row.over else list(pairings_of(game).values()),
        )
