"""A scene as the browser's map takes it: the drawing, and a list of all that is drawn."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from threading import Lock
from typing import Annotated

from cachetools import LRUCache, cached
from fastapi import Response

from arcani.declared import Key, Keys, to_json
from arcani.drawing.icons import glyph_of
from arcani.drawing.pieces import Pieces
from arcani.drawing.scenes import Look, Piece, Scene
from arcani.drawing.terrain import Terrain
from arcani.hexes import Hex, HexMap, Layout
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import Character, Place, Victory, World
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.table_battles import ShownBattle
from arcani.store.seasons import Season
from arcani.text.dispatch import goal_in_words
from arcani.text.events import SECTIONS
from arcani.text.gazette import NewsSheet
from arcani.text.lessons import Lesson, lessons
from arcani.text.news import gravity, headlines, is_alarm, verdict
from arcani.text.order_template import OpenDeal, open_deals
from arcani.text.report import Report
from arcani.text.theming import Glossary, glossary, glossary_of
from arcani.web.campaigns.options import destination

_HEADINGS = {"alarms": SECTIONS["alarms"]} | SECTIONS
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
    words: dict[str, str]
    """The theme's, which the page says in place of Arcani's own."""


@dataclass(frozen=True, kw_only=True)
class SeatBoard(Board):
    income: int
    practice: bool
    players: dict[str, str]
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

    written: tuple[str, bytes] | None = None
    """Its `Ground` as JSON, and the picture that is in it."""


def land_of(hexmap: HexMap) -> Land:
    return Land(hexmap.layout, dict(hexmap.terrain), sorted(hexmap.impassable))


def drawn_ground(terrain: Terrain, look: Look) -> Ground:
    return Ground(**vars(land_of(terrain.map)), box=terrain.box, svg=terrain.svg(look.picture()))


def ground_of(hexmap: HexMap, look: Look) -> Response:
    """A `Ground`, whose JSON is written only once."""
    drawn = _drawn(hexmap)
    if not (written := drawn.written) or written[0] != look.picture():
        ground = json.dumps(to_json(drawn_ground(drawn, look)), separators=(",", ":")).encode()
        written = drawn.written = look.picture(), ground
    return Response(written[1], media_type="application/json")


@cached(LRUCache(_HEXES_KEPT, lambda drawn: 500 + len(drawn.map.terrain)), id, Lock())
def _drawn(hexmap: HexMap) -> _Drawn:
    """A campaign's map never changes, and every one of its players asks for it."""
    return _Drawn(hexmap)


def board_of_view(
    view: View, report: Report, sheet: NewsSheet, season: Season, *, for_one: bool
) -> SeatBoard:
    """`report` is the view's, as `retold` gives it."""
    scene = replace(Scene.of_view(view, Look(season.shields)), title=report.title)
    return SeatBoard(
        **vars(board_of(scene, view, glossary_of(view), _news(view, report) + news_in(sheet))),
        players=dict(season.players),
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
    told = [one for one in report.events if one.section != "world"]
    sections = {key: [e for e in told if e.section == key and not is_alarm(e)] for key in _HEADINGS}
    sections["alarms"] = sorted(filter(is_alarm, told), key=gravity)
    return news + [
        BoardNews(_HEADINGS[key], one.text, getattr(one, "at", None), is_alarm(one))
        for key, section in sections.items()
        for one in section
    ]


def news_in(sheet: NewsSheet) -> list[BoardNews]:
    heading = f"The gazette: {sheet.headline}"
    return [BoardNews(heading, story.text, story.at) for story in sheet.stories if sheet.turn > 1]


def board_of_world(campaign: Campaign, turn: int | None, look: Look, *, in_full: bool) -> Board:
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
    scene = replace(Scene.of_world(world, look), title=campaign.name)
    return board_of(scene, world, glossary_of(world), news, arrows)


def board_of(
    scene: Scene,
    game: View | World,
    words: Glossary,
    news: Iterable[BoardNews] = (),
    arrows: Iterable[Arrow] = (),
) -> Board:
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
        news=list(news),
        arrows=list(arrows),
        words=words and words | glossary(game.theme, [scene.title]),
    )


def _place(place: Place | SeenPlace, scene: Scene) -> BoardPlace:
    # A city's owner is always known.
    seen = None if place.kind is PlaceKind.CITY else getattr(place, "turn", None)
    capital = place.name in scene.capitals
    return BoardPlace(place.name, place.kind, place.at, place.owner, capital, seen)
