"""A campaign that was played on elsewhere, and comes back as an export to take its own place."""

from collections import Counter

from arcani.errors import Conflict
from arcani.names import quote
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.record.proof import Checked
from arcani.store import letters
from arcani.store.clubs import club_of, keep_club
from arcani.store.entries import Act, Resolve, Unveil
from arcani.text.layout import counted


def is_same_game(game: Game, export: Checked) -> bool:
    return game.row.origin == next(export.replay.record()).digest


def clash(game: Game, export: Checked) -> Conflict:
    """It does not say whether anyone has written, which a host who plays must not learn."""
    theirs = {entry.digest for entry in export.replay.record()}
    lost = Counter(type(one.act) for one in game.whole_record() if one.digest not in theirs)
    return Conflict(
        f"There is already a campaign called {quote(game.row.name)}, at turn {game.turn}. "
        f"The file is the same game at turn {export.replay.world.turn}. {_parting(lost)} "
        "Its orders, notes and letters would replace any that have been written here since. "
        "Nothing was changed. Replace it, or choose another name to keep both."
    )


def _parting(lost: Counter[type[Act]]) -> str:
    turns, rulings = lost[Resolve], lost.total() - lost[Resolve] - lost[Unveil]
    if not turns and not rulings:
        return "It has every turn and ruling that is here."
    return f"It lacks {counted(turns, 'turn')} and {counted(rulings, 'ruling')} from here."


def take_over(game: Game, export: Checked) -> None:
    """Links, notice addresses and rosters stay, since an export has none. The players are told."""
    if game.row.over:
        raise Conflict(f"{game.row.name} is over, and its secrets are out. Choose another name.")
    seats, club, turn = game.seats, club_of(game), game.turn
    game.keep_seats(seats.keys() & export.desk.seats.keys())
    game.clear_record()
    letters.clear(game)
    export.store(game)
    keep_club(game, club._replace(tables=export.desk.tables))
    for kingdom in seats.keys() & game.seats.keys():  # or an open page would ignore its orders
        game.change_seat(kingdom, revision=seats[kingdom].revision + 1)
    if not game.row.over:
        game.record(Unveil("import"))
    if game.turn != turn or game.row.over:
        outbox.turn_opened(game, again=game.turn < turn)
