"""Whole maps, with a title and a key, to save, mail or print."""

from collections.abc import Iterable, Iterator, Sequence

from arcani.drawing.covers import BARRED, RIVER, SEA, in_hex
from arcani.drawing.icons import GLYPHS, counter, icon
from arcani.drawing.inks import INK, MARGIN, SEPIA, SERIF, SHORE, inert
from arcani.drawing.pieces import Pieces
from arcani.drawing.place_cards import PlaceCards
from arcani.drawing.risks import tag
from arcani.drawing.scenes import USUAL_LOOK, MapStyle, Scene
from arcani.drawing.shapes import Box, polygon
from arcani.drawing.terrain import Terrain
from arcani.hexes import HexMap
from arcani.intrigue.terms import PlaceKind
from arcani.intrigue.theme import WORDS
from arcani.intrigue.view import View
from arcani.intrigue.world import Place, World

_HEADING = 76
_ENTRY_WIDTH, _ENTRY_HEIGHT = 150, 34
_NARROWEST = 480
_LONGEST_ENTRY = 16
_MOST_HEXES_NUMBERED = 10_000
_MOST_TERRAINS_LISTED = 40


def draw_map(hexmap: HexMap, places: Iterable[Place] = (), title: str = "") -> str:
    """Draw a map with no game on it, as SVG."""
    return _sheet(Scene.bare(hexmap, places, title))


def draw_view(view: View, look: MapStyle = USUAL_LOOK) -> str:
    """Draw what one kingdom knows, under fog, as SVG."""
    return _sheet(Scene.of_view(view, look))


def draw_world(world: World, look: MapStyle = USUAL_LOOK) -> str:
    """Draw everything, secrets too, as SVG for the referee."""
    return _sheet(Scene.of_world(world, look))


def _sheet(scene: Scene) -> str:
    pieces = Pieces(scene)
    if scene.map.listed:
        cards = PlaceCards(scene, pieces.arms)
        return _framed(scene, pieces, cards.box, [cards.svg()], [])
    terrain = Terrain(scene.map)
    layers = [
        terrain.svg(scene.look.picture()),
        terrain.hex_numbers() if len(scene.map.terrain) <= _MOST_HEXES_NUMBERED else "",
        pieces.fog(terrain.edge),
        pieces.svg(),
    ]
    key = [*_key(scene, pieces), *_terrain_key(scene, terrain)]
    return _framed(scene, pieces, terrain.box, layers, key)


def _framed(
    scene: Scene, pieces: Pieces, box: Box, drawn: Iterable[str], entries: Sequence[tuple[str, str]]
) -> str:
    """Put a drawing that fills `box` on a page, under its title and over the entries of its key."""
    width = max(box.width, _NARROWEST)
    left = box.x - (width - box.width) // 2
    across = (width - 20) // _ENTRY_WIDTH
    key = "".join(
        f'<g transform="translate({left + 40 + _ENTRY_WIDTH * (n % across)} '
        f'{box.y + box.height + 24 + _ENTRY_HEIGHT * (n // across)})">{art}'
        f'<text x="22" y="5">{inert(_short(words))}</text></g>'
        for n, (art, words) in enumerate(entries)
    )
    key_height = 20 + _ENTRY_HEIGHT * -(-len(entries) // across)
    page = Box(left, box.y - _HEADING, width, _HEADING + box.height + key_height)
    middle = left + width // 2
    size = min(30, 2 * (width - 40) // max(len(scene.title), 1))
    layers = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{page}" width="{page.width}" '
        f'height="{page.height}" role="img" font-family="{SERIF}" fill="{INK}">',
        f"<title>{inert(': '.join(filter(None, [scene.title, scene.subtitle])) or 'Map')}</title>",
        pieces.definitions(),
        f'<path d="{page.path}" fill="{MARGIN}"/>',
        *drawn,
        f'<g text-anchor="middle"><text x="{middle}" y="{box.y - 36}" font-size="{size}">'
        f'{inert(scene.title)}</text><text x="{middle}" y="{box.y - 12}" font-size="15" '
        f'font-style="italic" fill="{SEPIA}">{inert(scene.subtitle)}</text></g>',
        f'<g font-size="14">{key}</g>',
        "</svg>\n",
    ]
    return "\n".join(layers)


def _key(scene: Scene, pieces: Pieces) -> Iterator[tuple[str, str]]:
    for kingdom, arms in pieces.arms.items():
        yield f'<use href="#{arms.id}" transform="scale(1.4)"/>', kingdom
    for kind in PlaceKind:
        if any(place.kind is kind for place in scene.places):
            yield icon(kind, 0, 8, 'transform="scale(.7)"'), scene.theme.word(kind)
    if scene.present:
        for glyph in GLYPHS:
            key = "high priestess" if glyph == "priestess" else glyph
            yield counter(glyph, SEPIA), scene.theme.word(key) if key in WORDS else glyph
        yield icon("wound", more='transform="scale(1.6)"'), "unwell"
    if scene.battles:
        yield icon("battle"), "battle"
    if scene.threats:
        yield tag("%", now=True), "risk this turn"
        yield tag("%", now=False), "risk next turn"


def _terrain_key(scene: Scene, terrain: Terrain) -> Iterator[tuple[str, str]]:
    outline = polygon(terrain.grid.corners((0, 0)))
    for word, cover in list(terrain.covers.items())[:_MOST_TERRAINS_LISTED]:
        art = f'<path d="{outline}" fill="{cover.wash}" stroke="{SEPIA}"/>'
        art += in_hex(cover, (0, 0), (0, 0))
        if cover == RIVER:
            art += (
                f'<path d="M-22-12Q0-14 0 0t22 12" fill="none" stroke="{SHORE}" stroke-width="5"/>'
            )
        if word in scene.map.impassable and cover != SEA:
            art += in_hex(BARRED, (0, 0), (0, 0))
        yield f'<g transform="scale(.55)">{art}</g>', word


def _short(words: str) -> str:
    return words if len(words) <= _LONGEST_ENTRY else words[: _LONGEST_ENTRY - 1] + "…"
