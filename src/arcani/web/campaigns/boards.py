"""A scene as the browser's map takes it: the drawing, and a list of all that is drawn."""

from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from arcani.drawing.icons import glyph_of
from arcani.drawing.pieces import Pieces
from arcani.drawing.scenes import Piece, Scene
from arcani.drawing.terrain import Terrain
from arcani.hexes import HexMap
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.view import View, view_of
from arcani.intrigue.world import Character, Place, World
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.record.entries import Json
from arcani.text.dispatch import goal_in_words
from arcani.text.events import SECTIONS
from arcani.text.report import contest_json
from arcani.web.campaigns.options import destination

_HEADINGS = SECTIONS | {"world": "The gazette"}
_HEXES_KEPT = 200_000


class _Drawn(NamedTuple):
    ground: Json
    edge: str
    map: HexMap
    """Kept so that no other map can take its id."""


def land_json(hexmap: HexMap) -> Json:
    return {
        "layout": hexmap.layout,
        "terrain": {str(at): word for at, word in hexmap.terrain.items()},
        "impassable": sorted(hexmap.impassable),
    }


def ground_json(hexmap: HexMap) -> Json:
    return _drawn(hexmap).ground


@cached(LRUCache(_HEXES_KEPT, lambda drawn: 500 + len(drawn.map.terrain)), id, Lock())
def _drawn(hexmap: HexMap) -> _Drawn:
    """A campaign's map never changes, and every one of its players asks for it."""
    terrain = Terrain(hexmap)
    ground = land_json(hexmap) | {"box": terrain.box, "svg": terrain.svg()}
    return _Drawn(ground, terrain.edge, hexmap)


def board_of_view(view: View, report: Json) -> Json:
    news = [
        {"text": told["text"], "at": told.get("at"), "heading": heading, "alarm": key == "alarms"}
        for key, heading in _HEADINGS.items()
        for told in report["events"]
        if told["section"] == key
    ]
    dice = {key: report.get(key) for key in ("practice", "commitment", "secret")}
    board = _board(Scene.of_view(view), view)
    return board | {"news": news, "arrows": [], "income": view.income, **dice}


def board_of_world(campaign: Campaign, turn: int | None, story: Iterable[Json]) -> Json:
    """A turn without fog: what had just happened, and the orders that were then given."""
    world, rules = campaign.world(turn), campaign.rules()
    chapters = {chapter["turn"]: chapter for chapter in story}
    told = [
        event | {"heading": f"What turn {world.turn - 1} brought"}
        for event in chapters.get(world.turn - 1, {}).get("events", ())
    ]
    arrows = []
    for kingdom, lines in chapters.get(world.turn, {}).get("orders", {}).items():
        view = view_of(world, kingdom, rules)
        for order in (load_order(kingdom, line) for line in lines):
            if actor := view.characters.get(order.actor):
                to = destination(order, view)
                where = {"at": str(actor.at), "to": to and str(to)}
                arrows.append({"kingdom": kingdom, "text": str(order), **where})
    return _board(Scene.of_world(world), world) | {"news": told, "arrows": arrows}


def _board(scene: Scene, game: View | World) -> Json:
    pieces = Pieces(scene)
    own = [piece.at for piece in scene.present if piece.id.kingdom == scene.reader]
    capital = [p.at for p in scene.places if p.owner == scene.reader and p.name in scene.capitals]
    return {
        "title": scene.title,
        "turn": game.turn,
        "kingdom": scene.reader,
        "goal": goal_in_words(contest_json(game.standings, game.terms, game.outcome)),
        "winners": game.outcome and game.outcome.winners,
        "home": list(map(str, dict.fromkeys([*capital, *own] or scene.map.corners))),
        "fog": pieces.fog(_drawn(scene.map).edge) if scene.reader else "",
        "pieces": pieces.definitions() + pieces.svg(last_seen=True),
        "kingdoms": [
            {
                "name": standing.kingdom,
                "arms": pieces.arms[standing.kingdom].id,
                "colour": pieces.arms[standing.kingdom].colour,
                "cities": standing.cities,
                "held": standing.held,
                "out": standing.out,
            }
            for standing in game.standings
        ],
        "places": [_place(place, scene) for place in scene.places],
        "present": list(map(_piece, scene.present)),
        "last_seen": list(map(_piece, scene.last_seen)),
    }


def _place(place: Place | SeenPlace, scene: Scene) -> Json:
    return {
        "name": place.name,
        "kind": place.kind,
        "at": str(place.at),
        "owner": place.owner,
        "capital": place.name in scene.capitals,
        # A city's owner is always known.
        "seen": None if place.kind is PlaceKind.CITY else getattr(place, "turn", None),
    }


def _piece(piece: Piece) -> Json:
    told: Json = {"glyph": "legion", "style": "Legion"}
    if isinstance(piece, Character | Sighting):
        level = getattr(piece, "level", 0)
        told = {
            "glyph": glyph_of(piece.rank),
            "style": f"Level {level} agent" if level else piece.rank.style,
            "rank": piece.rank,
            "level": level,
            "base": piece.base,
            "health": piece.health,
        }
    kingdom, name = piece.id
    seen = getattr(piece, "turn", None)
    return {
        "id": str(piece.id),
        "kingdom": kingdom,
        "name": name,
        "at": str(piece.at),
        "seen": seen,
    } | told
