"""A scene as the browser's map takes it: the drawing, and a list of all that is drawn."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import Annotated

from cachetools import LRUCache, cached
from fastapi import Response

from arcani.declared import Key, Keys, to_json
from arcani.drawing.icons import glyph_of
from arcani.drawing.pieces import Pieces
from arcani.drawing.scenes import MapStyle, Piece, Scene
from arcani.drawing.terrain import Terrain
from arcani.hexes import Hex, HexMap, Layout
from arcani.intrigue.knowledge import Finding, SeenPlace, Sighting
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.shapes import Deal
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.threats import Threat
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import Character, Dossier, Place, Victory, World
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.table_battles import ShownBattle
from arcani.store.seasons import Season
from arcani.text.dispatch import goal_in_words
from arcani.text.gazette import NewsSheet
from arcani.text.lessons import Lesson, lessons
from arcani.text.news import NewsSection, Story, news_for, verdict
from arcani.text.order_template import OpenDeal, open_deals
from arcani.text.report import Report
from arcani.web.campaigns.options import destination

_HEXES_KEPT = 200_000


@dataclass(frozen=True)
class Land:
    layout: Layout
    terrain: dict[Hex, str]
    impassable: list[str]
    listed: bool
    """The game has a bare list of places. Its hexes mean nothing, and all are in range."""


@dataclass(frozen=True)
class Ground(Land):
    box: tuple[int, int, int, int]
    svg: str


def _glyph(piece: Piece) -> str:
    return glyph_of(piece.rank) if isinstance(piece, Character | Sighting) else "legion"


_Counter = Annotated[
    Piece,
    Keys(
        "Piece",
        id=Key(kind=str, of=lambda piece: str(piece.id)),
        glyph=Key(kind=str, of=_glyph),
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
class Arrow:
    kingdom: str
    text: str
    at: Hex | None
    to: Hex | None


@dataclass(frozen=True)
class Switches:
    """Which parts of the game are on, so that a page can leave out the rest."""

    treasuries: bool
    income: bool
    conquest: bool
    victory: bool
    dossiers: bool
    battles: bool
    spies: bool
    """The host is the umpire, who may look at the map, the orders and the Tasks unannounced."""
    desk: bool
    """There are Tasks, dossiers or missions that the referee may have to attend to."""
    capitals: bool
    captives: bool


@dataclass(frozen=True, kw_only=True)
class Board:
    title: str
    turn: int
    kingdom: str | None
    listed: bool
    switches: Switches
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
    news: list[NewsSection]
    arrows: list[Arrow]
    threats: Sequence[Threat]
    """To the reader's cities."""
    theme_slots: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class SeatBoard(Board):
    income: int
    practice: bool
    players: dict[str, str]
    for_one: bool
    """A practice game against the computer, after which the player can start another."""
    lessons: list[Lesson]
    deals: list[OpenDeal]
    seals: tuple[str, ...]
    """The kingdoms whose forged seals it has not yet spent on a letter."""
    findings: tuple[Finding, ...]
    planted: tuple[Dossier, ...]
    missing: list[_Counter]
    prisoners: list[str]
    commitment: str
    secret: str | None


@dataclass(frozen=True, kw_only=True)
class RefereeBoard(Board):
    battles: list[ShownBattle]
    gold: dict[str, int]


class _CachedTerrain(Terrain):
    """A map's drawn terrain. It keeps the map alive, so that the map's `id` is a safe cache key."""

    written: tuple[str, bytes] | None = None
    """The picture that it was last drawn over, and the resulting `Ground` as JSON."""


def land_of(hexmap: HexMap) -> Land:
    return Land(hexmap.layout, dict(hexmap.terrain), sorted(hexmap.impassable), hexmap.listed)


def drawn_ground(terrain: Terrain, look: MapStyle) -> Ground:
    svg = "" if terrain.map.listed else terrain.svg(look.picture())
    return Ground(**vars(land_of(terrain.map)), box=terrain.box, svg=svg)


def ground_of(hexmap: HexMap, look: MapStyle) -> Response:
    """Answer with a map's terrain, drawn over the club's picture if any. The JSON is cached."""
    drawn = _cached_terrain(hexmap)
    if not (written := drawn.written) or written[0] != look.picture():
        ground = json.dumps(to_json(drawn_ground(drawn, look)), separators=(",", ":")).encode()
        written = drawn.written = look.picture(), ground
    return Response(written[1], media_type="application/json")


@cached(LRUCache(_HEXES_KEPT, lambda drawn: 500 + len(drawn.map.terrain)), id, Lock())
def _cached_terrain(hexmap: HexMap) -> _CachedTerrain:
    """Draw a map's terrain once, since it never changes and every player asks for it."""
    return _CachedTerrain(hexmap)


def board_of_view(
    view: View, report: Report, sheet: NewsSheet, season: Season, *, for_one: bool
) -> SeatBoard:
    """Draw a kingdom's own board, under the title that its `report` has."""
    scene = replace(Scene.of_view(view, MapStyle(season.shields)), title=report.title)
    return SeatBoard(
        **vars(board_of(scene, view, view.rules, news_for(view, report) + news_in(sheet))),
        players=dict(season.players),
        for_one=for_one,
        lessons=lessons(view),
        deals=open_deals(view),
        seals=view.seals,
        findings=view.findings,
        planted=view.planted,
        missing=list(view.missing),
        prisoners=list(map(str, view.prisoners)),
        income=view.income,
        practice=report.practice,
        commitment=report.commitment,
        secret=report.secret,
    )


def news_in(sheet: NewsSheet) -> list[NewsSection]:
    """Return the gazette's stories as a board's news. The first turn has none."""
    return [NewsSection(f"The gazette: {sheet.headline}", sheet.stories)] if sheet.turn > 1 else []


def board_of_world(campaign: Campaign, turn: int | None, look: MapStyle, *, in_full: bool) -> Board:
    """Draw a turn without fog, with what had just happened and the orders that were then given."""
    world, rules = campaign.world(turn), campaign.rules()
    news, arrows = [], []
    for told in campaign.around(world.turn, in_full=in_full):
        if told["turn"] == world.turn - 1 or world.outcome:  # no later turn would tell of it
            stories = [
                Story(e["text"], Hex.parse(e["at"]) if e["at"] else None, witness=e["witness"])
                for e in told["events"]
                if e["kind"] != "end"
            ]
            news.append(NewsSection(f"What turn {told['turn']} brought", stories))
        for kingdom, lines in told["orders"].items() if told["turn"] == world.turn else ():
            view = view_of(world, kingdom, rules)
            for order in (load_order(kingdom, line) for line in lines):
                if isinstance(order, Deal):
                    arrows.append(Arrow(kingdom, order.line_in(view), None, None))
                elif actor := view.characters.get(order.actor):
                    to = destination(order, view)
                    arrows.append(Arrow(kingdom, order.line_in(view), actor.at, to))
    scene = replace(Scene.of_world(world, look), title=campaign.name)
    return board_of(scene, world, rules, news, arrows)


def board_of(
    scene: Scene,
    game: View | World,
    rules: Rules,
    news: Iterable[NewsSection] = (),
    arrows: Iterable[Arrow] = (),
) -> Board:
    pieces = Pieces(scene)
    own = [piece.at for piece in scene.present if piece.id.kingdom == scene.reader]
    capital = [p.at for p in scene.places if p.owner == scene.reader and p.name in scene.capitals]
    arms, listed = pieces.arms, scene.map.listed
    return Board(
        title=scene.title,
        turn=game.turn,
        kingdom=scene.reader,
        listed=listed,
        switches=switches_of(rules),
        goal=goal_in_words(game.terms, game.theme),
        terms=game.terms,
        winners=game.outcome.winners if game.outcome else None,
        verdict=verdict(game, rules, scene.reader),
        home=list(dict.fromkeys([*capital, *own] or scene.map.corners)),
        fog=pieces.fog(_cached_terrain(scene.map).edge) if scene.reader and not listed else "",
        pieces=pieces.definitions() + ("" if listed else pieces.svg(last_seen=True)),
        kingdoms=[
            BoardKingdom(
                s.kingdom, arms[s.kingdom].id, arms[s.kingdom].colour, s.cities, s.held, s.out
            )
            for s in game.standings
        ],
        places=[_place(place, scene) for place in scene.places],
        present=list(scene.present),
        last_seen=list(scene.last_seen),
        news=[section for section in news if section.stories],
        arrows=list(arrows),
        threats=scene.threats,
        theme_slots=game.theme.slots,
    )


def switches_of(rules: Rules) -> Switches:
    effects = {own.effect for own in rules.missions.values()}
    return Switches(
        treasuries=bool(rules.treasuries),
        income=rules.has_income,
        conquest=bool(rules.conquest),
        victory=bool(rules.victory),
        dossiers=bool(rules.dossiers),
        battles=bool(rules.battles),
        spies=rules.spies,
        desk=bool(rules.tasks or rules.dossiers or effects & {"referee", "hold"}),
        capitals=rules.has_capitals,
        captives=rules.spies or "hold" in effects,
    )


def _place(place: Place | SeenPlace, scene: Scene) -> BoardPlace:
    # A city's owner is always known.
    seen = None if place.kind is PlaceKind.CITY else getattr(place, "turn", None)
    capital = place.name in scene.capitals
    return BoardPlace(place.name, place.kind, place.at, place.owner, capital, seen)
