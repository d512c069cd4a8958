"""What hangs over a turn for everyone: a win that is near, and the start of renown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arcani.intrigue.orders.break_ins import Sabotage
from arcani.intrigue.rules import Rules
from arcani.intrigue.strength import renown_of
from arcani.intrigue.theme import Theme
from arcani.intrigue.victory import can_be_put_off, winning_turn
from arcani.intrigue.view import View
from arcani.intrigue.world import Standing, Victory, World
from arcani.text.events import cities_in_words
from arcani.text.layout import listed

_TURNS_OF_NOTICE = 2
_WAYS = {
    "unrest": "a noble who is already there",
    "battle": "a battle already waiting",
    "sabotage": "sabotage",
    "march": "{theme.a_legion} that marches in",
}


@dataclass(frozen=True, kw_only=True)
class NearWin:
    """A kingdom that wins as `turn` ends, if it keeps the cities that it has."""

    kingdom: str
    turn: int
    cities: int
    must_lose: int
    """How many of its cities must be taken, or troubled, to stop it."""
    stopped_by: tuple[str, ...]
    """What can take a city on that very turn: `unrest`, `battle`."""
    put_off_by: tuple[str, ...]
    """What can make the win wait a turn: `sabotage`, `march`."""
    renown: int = 0
    """What its cities add to the resistance of each, against a noble on that turn."""


@dataclass(frozen=True)
class Renown:
    """From `turn` on, each city adds these `points` to its kingdom's bids and places."""

    turn: int
    points: int


def near_wins(game: View | World, rules: Rules) -> tuple[NearWin, ...]:
    """Return the wins that the standings promise, the soonest first. All of it is public."""
    if game.outcome or not (terms := game.terms):
        return ()
    wins = (_near_win(row, game.turn, terms, rules) for row in game.standings)
    return tuple(sorted(filter(None, wins), key=lambda win: (win.turn, -win.cities)))


def _near_win(row: Standing, now: int, terms: Victory, rules: Rules) -> NearWin | None:
    if (turn := winning_turn(row, now, terms)) is None:
        return None
    takes = {"unrest": rules.conquest, "battle": rules.battles}
    troubles = {"sabotage": Sabotage.in_force(rules), "march": rules.march and rules.battles}
    can_wait = can_be_put_off(rules, terms, row.held + turn - now + 1, turn)
    return NearWin(
        kingdom=row.kingdom,
        turn=turn,
        cities=row.cities,
        must_lose=row.cities - terms.cities + 1,
        stopped_by=tuple(way for way, in_force in takes.items() if in_force),
        put_off_by=tuple(way for way, in_force in troubles.items() if in_force and can_wait),
        renown=renown_of(rules, row.cities, turn) if rules.conquest else 0,
    )


def new_renown(game: View | World, rules: Rules) -> Renown | None:
    """Return the renown that starts late, on its first turn and just before it."""
    start = int(rules.renown_from)
    if game.outcome or not (rules.renown and rules.conquest) or start <= 1:
        return None
    if game.terms and start > game.terms.last_turn:
        return None
    return Renown(start, int(rules.renown)) if 0 <= start - game.turn <= _TURNS_OF_NOTICE else None


def wins_in_words(
    wins: Sequence[NearWin], now: int, reader: str | None, theme: Theme
) -> Iterator[tuple[NearWin, str]]:
    """Tell a kingdom of each win that is near, and of what could stop one that comes this turn."""
    for win in wins:
        when = "as this turn ends" if win.turn == now else f"as turn {win.turn} ends"
        if win.kingdom == reader:
            said = f"Keep your {cities_in_words(win.cities, theme)}, and you are set to win {when}."
        else:
            spare = cities_in_words(win.must_lose, theme)
            said = f"{win.kingdom} are set to win {when}, unless they lose {spare}."
        yield win, f"{said} {remedies_in_words(win, wins, theme)}" if win.turn == now else said


def remedies_in_words(win: NearWin, wins: Sequence[NearWin], theme: Theme) -> str:
    """Say what could stop a win on its own turn. `wins` are all that are near."""

    def either(ways: Sequence[str]) -> str:
        return " or ".join(theme.fill(_WAYS[way]) for way in ways)

    said = []
    if win.stopped_by:
        said.append(f"Only {either(win.stopped_by)} can take {theme.a_city} in time.")
    if win.renown:
        said.append(f"Against a noble, renown adds {win.renown} to the resistance.")
    if win.put_off_by:
        where = "any one" if win.must_lose == 1 else win.must_lose
        said.append(
            f"At {where} of those {theme.cities}, {either(win.put_off_by)} "
            "puts the win off for a turn."
        )
    else:
        said.append("Nothing can put the win off.")
    if others := [one.kingdom for one in wins if one.turn == win.turn and one is not win]:
        said.append(f"If {listed(others)} also hold on, most {theme.cities} wins.")
    return " ".join(said)


def renown_in_words(renown: Renown, now: int, theme: Theme) -> str:
    when = "this turn" if renown.turn == now else f"turn {renown.turn}"
    return (
        f"Renown counts from {when} on. Each {theme.city} that {theme.a_kingdom} holds adds "
        f"{renown.points} to its nobles' power, and to its places' resistance to Usurp and Incite."
    )


def rising_in_words(points: int, theme: Theme) -> str:
    return (
        f"While you hold no {theme.city}, your {theme.King} and nobles have {points} more power "
        "to Usurp and Incite."
    )


def last_turn_in_words(standings: Sequence[Standing], has_income: bool, theme: Theme) -> str:
    """Say how the last turn is scored, and who would win if no city changed hands."""
    said = (
        f"This is the last turn. Most {theme.cities} wins{', then income' if has_income else ''}."
    )
    if not (most := max(row.cities for row in standings)):
        return said
    ahead = listed(row.kingdom for row in standings if row.cities == most)
    return f"{said} The lead lies with {ahead}, at {cities_in_words(most, theme)}."
