"""A bare list of places, drawn as a board with a card for each place and whoever is in it."""

from collections.abc import Iterator, Mapping
from textwrap import wrap

from arcani.drawing.heraldry import Arms
from arcani.drawing.icons import counter, glyph_of, icon
from arcani.drawing.inks import LAND, SEPIA, VELLUM, inert
from arcani.drawing.scenes import Piece, Scene
from arcani.drawing.shapes import Box
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.terms import Health
from arcani.intrigue.world import Character, Place

_ACROSS = 2
_WIDTH, _GAP = 270, 14
_TITLE_LINE, _LINE = 21, 16
_TITLE_LETTERS, _LETTERS = 22, 30
_INDENT = 44


class PlaceCards:
    """The cards in rows, by name. Each row is as tall as its fullest card."""

    def __init__(self, scene: Scene, arms: Mapping[str, Arms]) -> None:
        self._scene, self._arms = scene, arms
        self._cards: list[str] = []
        places, top = sorted(scene.places, key=lambda place: place.name.casefold()), _GAP
        for first in range(0, len(places), _ACROSS):
            row = places[first : first + _ACROSS]
            contents = [self._contents(place) for place in row]
            height = max(bottom for _, bottom in contents)
            for column, (place, (art, _)) in enumerate(zip(row, contents, strict=True)):
                self._cards.append(
                    f'<g transform="translate({_GAP + column * (_WIDTH + _GAP)} {top})">'
                    f'<rect width="{_WIDTH}" height="{height}" rx="8" stroke="{SEPIA}" '
                    f'fill="{VELLUM if self._is_watched(place) else LAND}"/>{art}</g>'
                )
            top += height + _GAP
        self.box = Box(0, 0, _GAP + _ACROSS * (_WIDTH + _GAP), top)

    def svg(self) -> str:
        return "".join(self._cards)

    def _is_watched(self, place: Place | SeenPlace) -> bool:
        return self._scene.watched is None or place.at in self._scene.watched

    def _contents(self, place: Place | SeenPlace) -> tuple[str, int]:
        """Draw what is on a card, and return it with the height that it needs."""
        art, y = [], 8
        if place.owner:
            shield = self._arms[place.owner].id
            art.append(f'<use href="#{shield}" transform="translate(23 27) scale(1.5)"/>')
        for line in wrap(place.name, _TITLE_LETTERS):
            y += _TITLE_LINE
            art.append(_text(line, y, 'font-size="17" font-weight="700"'))
        for line in wrap(", ".join(self._notes(place)), _LETTERS):
            y += _LINE
            art.append(_text(line, y, f'font-size="13" font-style="italic" fill="{SEPIA}"'))
        present = (piece for piece in self._scene.present if piece.at == place.at)
        for piece in sorted(present, key=lambda p: (p.id.kingdom != self._scene.reader, p.id)):
            y += 12
            art.append(f'<g transform="translate(23 {y + 11})">{self._counter(piece)}</g>')
            for line in wrap(self._caption(piece), _LETTERS):
                y += _LINE
                art.append(_text(line, y, 'font-size="14"'))
        return "".join(art), y + 16

    def _notes(self, place: Place | SeenPlace) -> Iterator[str]:
        yield place.owner or "neutral"
        if place.name in self._scene.capitals:
            yield "capital"
        if not self._is_watched(place):
            yield "out of your sight"

    def _counter(self, piece: Piece) -> str:
        colour, own = self._arms[piece.id.kingdom].colour, piece.id.kingdom == self._scene.reader
        if not isinstance(piece, Character | Sighting):
            return counter("legion", colour, own=own)
        wound = "" if piece.health is Health.GOOD else icon("wound", 6, -6)
        return counter(glyph_of(piece.rank), colour, own=own) + wound

    def _caption(self, piece: Piece) -> str:
        what = piece.rank if isinstance(piece, Character | Sighting) else "legion"
        return f"{piece.id.name}, {self._scene.theme.word(what)} of {piece.id.kingdom}"


def _text(words: str, y: int, style: str) -> str:
    return f'<text x="{_INDENT}" y="{y}" {style}>{inert(words)}</text>'
