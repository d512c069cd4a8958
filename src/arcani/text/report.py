"""A kingdom's report. It is made from a view, and its JSON and the dispatch are made from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from arcani.chance.proofs import Commitment, ExplainedRoll
from arcani.declared import Key, Keys
from arcani.hexes import Hex
from arcani.intrigue.events import Event, Fact
from arcani.intrigue.knowledge import Finding, Price, SeenLegion, SeenPlace, Sighting
from arcani.intrigue.orders.shapes import KING_AND_NOBLES
from arcani.intrigue.terms import Name
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.threats import Threat, threats_to
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, Dossier, Escort, Legion, Outcome, Standing, Victory
from arcani.text.events import Places, in_words, wordings
from arcani.text.obstacles import Obstacles, obstacles_of
from arcani.text.retelling import (
    with_lapsed_escorts,
    with_no_turn_to_come,
    with_one_death_each,
    with_own_losses,
    with_trails,
)
from arcani.text.stakes import NearWin, Renown, near_wins, new_renown
from arcani.text.switches import Off, switched_off

_SEEN = Key("seen")
_Roll = Annotated[ExplainedRoll, Keys("ExplainedRoll", reason=Key(unless=None))]
_ONCE_OVER = Field(exclude_if=lambda value: value is None)
IF_ANY = Field(exclude_if=lambda value: not value)

_Known = Annotated[Character | Sighting, Keys("KnownCharacter", level=Key(unless=0), turn=None)]
_Planted = Annotated[Dossier, Keys("PlantedDossier", false=None)]
_Escort = Annotated[Escort, Keys("Riding", agent=Key(kind=str, of=lambda one: one.agent.name))]


class News(BaseModel, extra="allow"):
    """An event in Rome's words, whatever the theme. Its other keys are the event's facts."""

    __pydantic_extra__: dict[str, Fact]

    kind: str
    section: str
    text: str

    @classmethod
    def of(cls, event: Event, places: Places, theme: Theme = ROME, off: Off = ()) -> "News":
        text = in_words(event, places, theme, off)
        words = {"section": wordings()[event.kind].section, "text": text}
        return cls.model_validate({"kind": event.kind, **words, **event.facts})

    @property
    def facts(self) -> dict[str, Fact]:
        return self.__pydantic_extra__

    @property
    def hex(self) -> Hex | None:
        return Hex.parse(str(self.facts["at"])) if self.facts.get("at") else None

    def in_words(self, places: Places, theme: Theme, off: Off) -> str:
        """Tell the event in a theme's words."""
        return in_words(Event(self.kind, None, self.facts), places, theme, off)


@dataclass(frozen=True, kw_only=True)
class Contest:
    """Who leads, what it takes to win, and who has won: all of it public."""

    standings: tuple[Standing, ...]
    victory: Annotated[Victory, Keys("Terms", referee=None)] | None
    outcome: Outcome | None
    off: Annotated[Off, IF_ANY] = ()
    """What this game does without. Whatever belongs to that means nothing here."""
    near_wins: Annotated[tuple[NearWin, ...], IF_ANY] = ()
    renown: Annotated[Renown | None, IF_ANY] = None
    """Given only as renown is about to count, or begins to."""


@dataclass(frozen=True)
class LastSeen:
    characters: tuple[Annotated[Sighting, Keys("OldSighting", turn=_SEEN)], ...]
    legions: tuple[Annotated[SeenLegion, Keys("OldLegion", turn=_SEEN)], ...]


@dataclass(frozen=True)
class ComingBattle:
    at: Hex
    sides: tuple[str, ...]
    on_table: bool


@dataclass(frozen=True, kw_only=True)
class Report(Contest):
    """All that one kingdom knew when a turn opened."""

    title: str
    turn: int
    kingdom: str
    gold: int
    income: int
    capital: str
    events: list[News]
    characters: list[_Known]
    dead: list[_Known]
    legions: list[Annotated[Legion | SeenLegion, Keys("KnownLegion", turn=None)]]
    places: list[Annotated[SeenPlace, Keys("KnownPlace", turn=_SEEN)]]
    last_seen: LastSeen
    escorts: tuple[_Escort, ...]
    battles: list[ComingBattle]
    practice: bool
    commitment: str
    seals: Annotated[tuple[str, ...], IF_ANY] = ()
    prices: Annotated[tuple[Price, ...], IF_ANY] = ()
    restoration: Annotated[int, IF_ANY] = 0
    """For a court in exile, the gold that would crown a new King."""
    rising: Annotated[int, IF_ANY] = 0
    """The power that its King and nobles gain while it holds no city."""
    threats: Annotated[tuple[Threat, ...], IF_ANY] = ()
    obstacles: Annotated[tuple[Obstacles, ...], IF_ANY] = ()
    dossiers: Annotated[tuple[Finding, ...], IF_ANY] = ()
    """All that its spies have brought home, true or false, the oldest first."""
    planted: Annotated[tuple[_Planted, ...], IF_ANY] = ()
    missing: Annotated[tuple[_Known, ...], IF_ANY] = ()
    """Its own people who are held captive."""
    prisoners: Annotated[tuple[Name, ...], IF_ANY] = ()
    secret: Annotated[str | None, _ONCE_OVER] = None
    rolls: Annotated[list[_Roll] | None, _ONCE_OVER] = None


_UNSEALED = Commitment("", False, "")


def report_of(
    view: View, seal: Commitment = _UNSEALED, rolls: Sequence[ExplainedRoll] = ()
) -> Report:
    """Make a kingdom's report from its view.

    The secret and the raw rolls come only at the end, since a miss could betray a guard.
    """
    return Report(
        title=view.title,
        turn=view.turn,
        kingdom=view.kingdom,
        gold=view.gold,
        income=view.income,
        capital=view.capital,
        events=list(_news(view)),
        characters=[*view.characters.values(), *view.sighted.values()],
        dead=list(view.dead),
        legions=[*view.legions.values(), *view.sighted_legions],
        places=list(view.places.values()),
        last_seen=LastSeen(view.last_seen, view.last_seen_legions),
        escorts=view.escorts,
        battles=[ComingBattle(one.at, one.sides, view.table_battles) for one in view.battles],
        standings=view.standings,
        victory=view.terms,
        outcome=view.outcome,
        practice=seal.practice,
        commitment=seal.commitment,
        seals=view.seals,
        prices=view.prices,
        restoration=int(view.rules.restoration) if view.exiled else 0,
        off=switched_off(view.map, view.rules),
        near_wins=near_wins(view, view.rules),
        renown=new_renown(view, view.rules),
        rising=_rising(view),
        threats=threats_to(view),
        obstacles=tuple(obstacles_of(view)),
        dossiers=view.findings,
        planted=view.planted,
        missing=view.missing,
        prisoners=view.prisoners,
        secret=seal.secret if view.outcome else None,
        rolls=[roll for roll in rolls if roll.side == view.kingdom] if view.outcome else None,
    )


def _rising(view: View) -> int:
    """Return the power that holding no city adds (I70), once the first turn is past."""
    can_bid = view.rules.conquest and any(
        one.rank in KING_AND_NOBLES for one in view.characters.values()
    )
    matters = can_bid and view.turn > 1 and not view.outcome
    return int(view.rules.rising) if matters and not view.cities_of(view.kingdom) else 0


def _news(view: View) -> Iterator[News]:
    """Yield the view's events. The kingdom's own restoration gains the price that it paid."""
    # After an amendment, the view's rules are no longer those that the price came from.
    amended = any(event.kind == "amend" and "during" in event.facts for event in view.news)
    off = switched_off(view.map, view.rules)
    for event in view.news:
        own = event.kind == "restoration" and event.facts["kingdom"] == view.kingdom
        price = {"gold": int(view.rules.restoration)} if own and not amended else {}
        yield News.of(event._replace(facts={**event.facts, **price}), view.place_at, off=off)


def events_in(report: Report) -> list[Event]:
    return [Event(news.kind, report.kingdom, news.facts) for news in report.events]


def worded(events: Iterable[Event], report: Report, theme: Theme) -> list[News]:
    """Put events into a theme's words, naming the places that the report knows."""
    places = {place.at: place for place in report.places}
    return [News.of(event, places, theme, report.off) for event in events]


def escorts_on_duty(report: Report) -> tuple[Escort, ...]:
    """Return the escorts who will guard in the coming turn. The report's own include the dead."""
    living = {one.id for one in report.characters}
    return () if report.outcome else tuple(one for one in report.escorts if one.agent in living)


def retold(report: Report, theme: Theme) -> list[News]:
    """Return the report's events as a reader should hear them, in a theme's words."""
    events = with_own_losses(with_one_death_each(events_in(report)), report.kingdom)
    events = with_lapsed_escorts(events, {one.agent.name for one in escorts_on_duty(report)})
    events = with_trails(events, {one.id for one in report.characters})
    return worded(with_no_turn_to_come(events) if report.outcome else events, report, theme)
