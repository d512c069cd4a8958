"""What stands on the ground: fog, places, legions and characters.

The classes and `data-` attributes are for the browser's map, which shows this same drawing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from arcani.drawing import icons, slots
from arcani.drawing.heraldry import arms_of
from arcani.drawing.icons import counter, glyph_of, icon
from arcani.drawing.inks import FOG, INK, SERIF, VELLUM, inert
from arcani.drawing.risks import risk_tag
from arcani.drawing.scenes import Piece, Scene
from arcani.drawing.shapes import Grid
from arcani.hexes import Hex
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.terms import Health, PlaceKind, Rank
from arcani.intrigue.world import Character, Place

_LONGEST_LABEL = 24
_SENIORITY = {rank: place for place, rank in enumerate(Rank)}
_LETTERING = {
    PlaceKind.VILLAGE: 'font-size="11" font-style="italic"',
    PlaceKind.TOWN: 'font-size="12.5"',
    PlaceKind.CITY: 'font-size="14" font-weight="700" letter-spacing=".6"',
}
_HALF_WIDTH = {PlaceKind.VILLAGE: 13, PlaceKind.TOWN: 17, PlaceKind.CITY: 24}


class Pieces:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._grid = Grid(scene.map.layout)
        self.arms = arms_of(scene.kingdoms, scene.look.shields)
        self._owners = {place.at: place.owner for place in scene.places}

    def definitions(self) -> str:
        arms = "".join(arms.definition() for arms in self.arms.values())
        return f"<defs>{icons.definitions(self._scene.theme.signs)}{arms}</defs>"

    def fog(self, edge: str) -> str:
        """Draw a shadow over all that is not watched. The terrain is known, so it shows through."""
        if self._scene.watched is None:
            return ""
        clear = self._grid.outline({self._grid.centre(at) for at in self._scene.watched})
        return (
            f'<path d="{edge}{clear}" fill="{FOG}" fill-opacity=".2" fill-rule="evenodd"/>'
            f'<path d="{clear}" fill="none" stroke="{VELLUM}" stroke-width="2" opacity=".7"/>'
        )

    def svg(self, *, last_seen: bool = False) -> str:
        scene = self._scene
        present = _by_hex(scene.present)
        layers = [self._at(place.at, self._place(place)) for place in scene.places]
        layers += [self._at(place.at, _name(place, place.at in present)) for place in scene.places]
        if last_seen:
            old = (
                self._at(at, self._counters(at, sides, high=at in present), "piece counters")
                for at, sides in _by_hex(scene.last_seen).items()
            )
            layers += ['<g class="last-seen" opacity=".62" stroke-dasharray="2.5 2">', *old, "</g>"]
        layers += [
            self._at(at, self._counters(at, sides), "piece counters")
            for at, sides in present.items()
        ]
        swords = icon("battle", 0, -22, 'transform="scale(.75)"')
        layers += [self._at(at, swords, "piece counters") for at in scene.battles]
        threatened = sorted({threat.at for threat in scene.threats})
        layers += [self._at(at, self._risk(at, at in present)) for at in threatened]
        return f'<g font-family="{SERIF}" text-anchor="middle" fill="{INK}">{"".join(layers)}</g>'

    def _at(self, at: Hex, art: str, kind: str = "piece") -> str:
        x, y = self._grid.centre(at)
        return f'<g transform="translate({x} {y})"><g class="{kind}" data-at="{at}">{art}</g></g>'

    def _place(self, place: Place | SeenPlace) -> str:
        art = icon(place.kind)
        if place.owner:
            x = _HALF_WIDTH[place.kind]
            art += f'<use href="#{self.arms[place.owner].id}" x="{x}" y="-12"/>'
            if place.name in self._scene.capitals:
                art += icon("capital", x, -24.5)
        return art

    def _risk(self, at: Hex, under_counters: bool) -> str:
        tag = risk_tag([one for one in self._scene.threats if one.at == at], self._scene.turn)
        y = _name_line(under_counters) + 13
        return f'<g class="risk" transform="translate(0 {y})">{tag}</g>'

    def _counters(self, at: Hex, sides: dict[str, list[Piece]], high: bool = False) -> str:
        """Draw a hex's counters, the reader's first. In a crowd each kingdom gets one at most."""
        kingdoms = sorted(sides, key=lambda kingdom: (kingdom != self._scene.reader, kingdom))
        stacks = {kingdom: list(_stacks(sides[kingdom])) for kingdom in kingdoms}
        if sum(map(len, stacks.values())) > slots.MOST:
            stacks = {kingdom: [(stacks[kingdom][0][0], sides[kingdom])] for kingdom in kingdoms}
        faces = [
            self._face(glyph, stack, n == 0 and kingdom != self._owners.get(at))
            for kingdom in kingdoms
            for n, (glyph, stack) in enumerate(stacks[kingdom])
        ]
        if len(faces) > slots.MOST:
            shown = slots.MOST - 1
            faces[shown:] = [f"<g>{_count(f'+{len(faces) - shown}', 0, 0)}</g>"]
        places = slots.slots(len(faces), around=high or at in self._owners)
        return "".join(
            f'<g transform="translate({x:.1f} {-y if high else y:.1f}) scale({scale:.2f})">'
            f"{face}</g>"
            for face, (x, y, scale) in zip(faces, places, strict=True)
        )

    def _face(self, glyph: str, stack: Sequence[Piece], with_arms: bool) -> str:
        """Draw one counter, within `slots.COUNTER` of the origin."""
        kingdom = stack[0].id.kingdom
        arms = self.arms[kingdom]
        art = counter(glyph, arms.colour, own=kingdom == self._scene.reader)
        if with_arms:
            art += f'<use href="#{arms.id}" transform="translate(-6.5 -4.5) scale(.45)"/>'
        if any(getattr(piece, "health", Health.GOOD) != Health.GOOD for piece in stack):
            art += icon("wound", 6, -6)
        if len(stack) > 1:
            art += _count(str(len(stack)), 4.5, 5)
        who = f' data-who="{inert(str(stack[0].id))}"' if len(stack) == 1 else ""
        if self._scene.reader is None:  # the editor drags a whole stack
            names = ",".join(str(piece.id) for piece in stack)
            who += f' data-stack="{inert(names)}"'
        return f"<g{who}>{art}</g>"


def _by_hex(pieces: Iterable[Piece]) -> dict[Hex, dict[str, list[Piece]]]:
    hexes: dict[Hex, dict[str, list[Piece]]] = defaultdict(lambda: defaultdict(list))
    for piece in pieces:
        hexes[piece.at][piece.id.kingdom].append(piece)
    return dict(sorted(hexes.items()))


def _stacks(pieces: Sequence[Piece]) -> Iterator[tuple[str, Sequence[Piece]]]:
    """Group pieces into counters: legions, then the court under its senior's sign, then agents."""
    people = [piece for piece in pieces if isinstance(piece, Character | Sighting)]
    if legions := [piece for piece in pieces if not isinstance(piece, Character | Sighting)]:
        yield "legion", legions
    if court := [person for person in people if person.rank is not Rank.AGENT]:
        yield glyph_of(min((person.rank for person in court), key=_SENIORITY.__getitem__)), court
    if agents := [person for person in people if person.rank is Rank.AGENT]:
        yield "agent", agents


def _count(text: str, x: float, y: float) -> str:
    return (
        f'<circle cx="{x}" cy="{y}" r="{3.6 + min(len(text), 2):g}" fill="{VELLUM}" stroke="{INK}" '
        f'stroke-width=".7"/><text x="{x}" y="{y + 2.6:g}" font-size="7.5" font-weight="700">'
        f"{text}</text>"
    )


def _name_line(under_counters: bool) -> int:
    return 37 if under_counters else 18


def _name(place: Place | SeenPlace, under_counters: bool) -> str:
    name = place.name.upper() if place.kind is PlaceKind.CITY else place.name
    if len(name) > _LONGEST_LABEL:
        name = name[: _LONGEST_LABEL - 1] + "…"
    y = _name_line(under_counters)
    return (
        f'<text y="{y}" {_LETTERING[place.kind]} stroke="{VELLUM}" stroke-width="3" '
        f'stroke-opacity=".8" stroke-linejoin="round" paint-order="stroke">{inert(name)}</text>'
    )
