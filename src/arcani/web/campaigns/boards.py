"""A scene as the browser's map takes it: the drawing, and a list of all that is drawn."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import Annotated

from cachetools import LRUCache, cached
from fastapi import Response

from arcani.declared import Key, Keys, to_json
from arcani.drawing.icons import glyph_of
from arcani.drawing.pieces import Pieces
from arcani.drawing.scenes import Piece, Scene
from arcani.drawing.terrain import Terrain
from arcani.hexes import Hex, HexMap, Layout
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import Character, Place, Victory, World
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.outside.table_battles import ShownBattle
from arcani.text.dispatch import goal_in_words
from arcani.text.events import SECTIONS
from arcani.text.lessons import Lesson, lessons
from arcani.text.news import gravity, headlines, is_alarm, verdict
from arcani.text.order_template import OpenDeal, open_deals
from arcani.text.report import Report
from arcani.web.campaigns.options import destination

_HEADINGS = {"alarms": SECTIONS["alarms"]} | SECTIONS | {"world": "The gazette"}
_HEXES_KEPT = 200_000


@dataclass(frozen=True)
class Land:
    layout: Layout
    terrain: dict[Hex, str]
    impassable: list[str]


@dataclass(frozen=True)
class Ground(Land):
    box: tuple[int, int, int, int]
    svg: str


def _glyph(piece: Piece) -> str:
    return glyph_of(piece.rank) if isinstance(piece, Character | Sighting) else "legion"


def _style(piece: Piece) -> str:
    if isinstance(piece, Character) and piece.level:
        return f"Level {piece.level} agent"
    return piece.rank.style if isinstance(piece, Character | Sighting) else "Legion"


_Counter = Annotated[
    Piece,
    Keys(
        "Piece",
        id=Key(kind=str, of=lambda piece: str(piece.id)),
        glyph=Key(kind=str, of=_glyph),
        style=Key(kind=str, of=_style),
        seen=Key(kind=int | None, of=lambda piece: getattr(piece, "turn", None)),
        turn=None,
    ),
]


@dataclass(frozen=True)
class BoardPlace:
    name: str
    kind: PlaceKind
    at: Hex
    owner: str | None
    capital: bool
    seen: int | None


@dataclass(frozen=True)
class BoardKingdom:
    name: str
    arms: str
    colour: str
    cities: int
    held: int
    out: bool


@dataclass(frozen=True)
class BoardNews:
    heading: str
    text: str
    at: str | None
    alarm: bool = False
    witness: str | None = None


@dataclass(frozen=True)
class Arrow:
    kingdom: str
    text: str
    at: Hex | None
    to: Hex | None


@dataclass(frozen=True, kw_only=True)
class Board:
    title: str
    turn: int
    kingdom: str | None
    goal: str
    terms: Victory | None
    winners: tuple[str, ...] | None
    verdict: str | None
    """Who won and why, once the game is over."""
    home: list[Hex]
    fog: str
    pieces: str
    kingdoms: list[BoardKingdom]
    places: list[BoardPlace]
    present: list[_Counter]
    last_seen: list[_Counter]
    news: list[BoardNews]
    arrows: list[Arrow]


@dataclass(frozen=True, kw_only=True)
class SeatBoard(Board):
    income: int
    practice: bool
    for_one: bool
    """A practice game against the computer, after which the player can start another."""
    lessons: list[Lesson]
    deals: list[OpenDeal]
    raider: str | None
    """The agent whose raid can be played this turn."""
    commitment: str
    secret: str | None


@dataclass(frozen=True, kw_only=True)
class RefereeBoard(Board):
    battles: list[ShownBattle]
    gold: dict[str, int]


class _Drawn(Terrain):
    """It holds its map, so no other map can take that one's id."""

    @cached_property
    def ground(self) -> bytes:
        ground = Ground(**vars(land_of(self.map)), box=self.box, svg=self.svg())
        return json.dumps(to_json(ground), separators=(",", ":")).encode()


def land_of(hexmap: HexMap) -> Land:
    return Land(hexmap.layout, dict(hexmap.terrain), sorted(hexmap.impassable))


def ground_of(hexmap: HexMap) -> Response:
    """A `Ground`, whose JSON is written only once."""
    return Response(_drawn(hexmap).ground, media_type="application/json")


@cached(LRUCache(_HEXES_KEPT, lambda drawn: 500 + len(drawn.map.terrain)), id, Lock())
def _drawn(hexmap: HexMap) -> _Drawn:
    """A campaign's map never changes, and every one of its players asks for it."""
    return _Drawn(hexmap)


def board_of_view(view: View, report: Report, *, for_one: bool) -> SeatBoard:
    """`report` is the view's, as `retold` gives it."""
    scene = replace(Scene.of_view(view), title=report.title)
    return SeatBoard(
        **vars(_board(scene, view, _news(view, report), [])),
        for_one=for_one,
        lessons=lessons(view),
        deals=open_deals(view),
        raider=next((str(e.facts["agent"]) for e in view.news if e.kind == "raid"), None),
        income=view.income,
        practice=report.practice,
        commitment=report.commitment,
        secret=report.secret,
    )


def _news(view: View, report: Report) -> list[BoardNews]:
    news = [
        BoardNews("At stake", text, at and str(at), alarm) for text, at, alarm in headlines(view)
    ]
    told = [one for one in report.events if one.kind != "end"]  # the verdict says it better
    sections = {key: [e for e in told if e.section == key and not is_alarm(e)] for key in _HEADINGS}
    sections["alarms"] = sorted(filter(is_alarm, told), key=gravity)
    return news + [
        BoardNews(_HEADINGS[key], one.text, getattr(one, "at", None), is_alarm(one))
        for key, section in sections.items()
        for one in section
    ]


def board_of_world(campaign: Campaign, turn: int | None, *, in_full: bool) -> Board:
    """A turn without fog: what had just happened, and the orders that were then given."""
    world, rules = campaign.world(turn), campaign.rules()
    news, arrows = [], []
    for told in campaign.around(world.turn, in_full=in_full):
        if told["turn"] == world.turn - 1 or world.outcome:  # no later turn would tell of it
            heading = f"What turn {told['turn']} brought"
            news += [
                BoardNews(heading, e["text"], e["at"], witness=e["witness"])
                for e in told["events"]
                if e["kind"] != "end"
            ]
        for kingdom, lines in told["orders"].items() if told["turn"] == world.turn else ():
            view = view_of(world, kingdom, rules)
            for order in (load_order(kingdom, line) for line in lines):
                if isinstance(order, Deal):
                    arrows.append(Arrow(kingdom, str(order), None, None))
                elif actor := view.characters.get(order.actor):
                    arrows.append(Arrow(kingdom, str(order), actor.at, destination(order, view)))
    return _board(replace(Scene.of_world(world), title=campaign.name), world, news, arrows)


def _board(scene: Scene, game: View | World, news: list[BoardNews], arrows: list[Arrow]) -> Board:
    pieces = Pieces(scene)
    own = [piece.at for piece in scene.present if piece.id.kingdom == scene.reader]
    capital = [p.at for p in scene.places if p.owner == scene.reader and p.name in scene.capitals]
    arms = pieces.arms
    return Board(
        title=scene.title,
        turn=game.turn,
        kingdom=scene.reader,
        goal=goal_in_words(game.terms),
        terms=game.terms,
        winners=game.outcome.winners if game.outcome else None,
        verdict=verdict(game, scene.reader),
        home=list(dict.fromkeys([*capital, *own] or scene.map.corners)),
        fog=pieces.fog(_drawn(scene.map).edge) if scene.reader else "",
        pieces=pieces.definitions() + pieces.svg(last_seen=True),
        kingdoms=[
            BoardKingdom(
                s.kingdom, arms[s.kingdom].id, arms[s.kingdom].colour, s.cities, s.held, s.out
            )
            for s in game.standings
        ],
        places=[_place(place, scene) for place in scene.places],
        present=list(scene.present),
        last_seen=list(scene.last_seen),
        news=news,
        arrows=arrows,
    )


def _place(place: Place | SeenPlace, scene: Scene) -> BoardPlace:
    # A city's owner is always known.
    seen = None if place.kind is PlaceKind.CITY else getattr(place, "turn", None)
    capital = place.name in scene.capitals
    return BoardPlace(place.name, place.kind, place.at, place.owner, capital, seen)
