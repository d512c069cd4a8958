"""The ground: sea, land, rivers, the grid and the frame. It is the same for every reader."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from arcani.drawing.covers import (
    BARRED,
    PLAIN,
    RIVER,
    SEA,
    Cover,
    covers_for,
    hex_lines,
    motif,
    pattern,
)
from arcani.drawing.inks import INK, LAND, MARGIN, SEPIA, SERIF, SHORE, VELLUM, WATER
from arcani.drawing.rivers import courses
from arcani.drawing.shapes import Box, Grid, Point, in_squares
from arcani.hexes import Hex, HexMap

_BORDER = 66
_SHALLOWS = (28, 16, 7)
_LETTERING = f'fill="{SEPIA}" font-family="{SERIF}" text-anchor="middle"'


class Terrain:
    """A map's ground, merged into few paths however many hexes it has."""

    def __init__(self, hexmap: HexMap) -> None:
        self.map = hexmap
        self.grid = Grid(hexmap.layout)
        self.covers = covers_for(set(hexmap.terrain.values()))
        self._words = {self.grid.centre(at): word for at, word in hexmap.terrain.items()}
        self.box = Box.around(self._words, _BORDER)

    def svg(self, picture: str = "") -> str:
        """Draw the terrain. A `picture` covers it, but for the marks on what is impassable."""
        regions = self._regions()
        sea = regions.get(SEA, set())
        regions[BARRED] = {
            centre
            for centre, word in self._words.items()
            if word in self.map.impassable and centre not in sea
        }
        defs = "".join(motif(cover) + pattern(self.grid, cover) for cover in regions if cover.motif)
        layers = [
            f"<defs>{defs}{hex_lines(self.grid)}</defs>",
            f'<path d="{self.box.path}" fill="{LAND}"/>',
            *self._washes(regions),
            *self._rivers(regions.get(RIVER, set()), sea),
            *self._waters(sea),
            *self._motifs({cover: hexes for cover, hexes in regions.items() if cover != BARRED}),
            picture,
            *self._motifs({BARRED: regions[BARRED]}),
            f'<path d="{self.box.path}" fill="url(#hex-lines)"/>',
            self._margin(),
            self._numbers(),
        ]
        x, y, width, height = self.box
        return (  # an svg of its own, which cuts off whatever spills past the frame
            f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{self.box}" '
            f'fill-rule="evenodd" stroke-linejoin="round">{"".join(layers)}</svg>'
        )

    @cached_property
    def edge(self) -> str:
        """The SVG path around all the hexes."""
        return self.grid.outline(self._words)

    def hex_numbers(self) -> str:
        """Draw each hex's own label, for a map on paper."""
        labels = "".join(
            f'<text x="{x}" y="{y - 18}">{at}</text>'
            for at in self.map.terrain
            for x, y in [self.grid.centre(at)]
        )
        return f'<g {_LETTERING} font-size="7" opacity=".6">{labels}</g>'

    def _regions(self) -> dict[Cover, set[Point]]:
        """Group the hexes by cover, going one hex past the edge so that no coast runs along it."""
        words = dict(self._words)
        for centre, word in sorted(self._words.items()):
            for beyond in self.grid.beside(centre):
                if beyond not in words:
                    words[beyond] = "" if self.covers[word] == RIVER else word
        regions: dict[Cover, set[Point]] = defaultdict(set)
        for centre, word in words.items():
            regions[self.covers.get(word, PLAIN)].add(centre)
        return dict(sorted(regions.items()))

    def _washes(self, regions: Mapping[Cover, set[Point]]) -> Iterator[str]:
        for cover, region in regions.items():
            for patch in self.grid.patches(region if cover.wash not in (LAND, WATER) else ()):
                yield f'<path d="{self.grid.contour(patch)}" fill="{cover.wash}"/>'

    def _rivers(self, river: set[Point], sea: set[Point]) -> Iterator[str]:
        for patch in self.grid.patches(river):
            course = courses(self.grid, patch, sea, self._words)
            yield f'<g fill="none" stroke-linecap="round"><path d="{course}" stroke="{SHORE}" '
            yield f'stroke-width="8"/><path d="{course}" stroke="{WATER}" stroke-width="6"/></g>'

    def _waters(self, sea: set[Point]) -> Iterator[str]:
        for number, patch in enumerate(self.grid.patches(sea)):
            coast = f'<use href="#coast-{number}"'
            yield f'<defs><path id="coast-{number}" d="{self.grid.contour(patch, True)}"/></defs>'
            yield f'{coast} fill="{WATER}"/><g fill="none" stroke="{VELLUM}" stroke-opacity=".17">'
            yield from (f'{coast} stroke-width="{width}"/>' for width in _SHALLOWS)
            yield f'</g>{coast} fill="none" stroke="{SHORE}" stroke-width="1.3"/>'

    def _motifs(self, regions: Mapping[Cover, set[Point]]) -> Iterator[str]:
        for cover, region in regions.items():
            for part in in_squares(region if cover.motif else ()):
                yield f'<path d="{self.grid.outline(part)}" fill="url(#cover-{cover.name})"/>'

    def _margin(self) -> str:
        return (
            f'<path d="{self.box.path}{self.edge}" fill="{MARGIN}"/><g fill="none" stroke="{INK}">'
            f'<path d="{self.edge}" stroke="{SEPIA}"/>'
            f'<path d="{self.box.grown(-5).path}" stroke-width="2.5"/>'
            f'<path d="{self.box.grown(-10).path}" stroke-width=".7"/></g>'
        )

    def _numbers(self) -> str:
        """Draw the column and row numbers on all four sides."""
        first, last = self.map.corners
        left, top, width, height = self.box.grown(-23)
        marks = []
        for column in range(first.column, last.column + 1):
            x, _ = self.grid.centre(Hex(column, first.row))
            marks += [(x, y, column) for y in (top, top + height)]
        for row in range(first.row, last.row + 1):
            _, y = self.grid.centre(Hex(first.column, row))
            marks += [(x, y, row) for x in (left, left + width)]
        texts = "".join(f'<text x="{x}" y="{y + 4}">{number:02}</text>' for x, y, number in marks)
        return f'<g {_LETTERING} font-size="12">{texts}</g>'
