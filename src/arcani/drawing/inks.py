"""The map's palette and lettering."""

from html import escape

from arcani.names import is_control

INK = "#2b2118"
SEPIA = "#6b5333"
VELLUM = "#faf4e4"
MARGIN = "#e9dcbc"
LAND = "#f1e5c3"
WATER = "#b4c9c3"
SHORE = "#4d6a6c"
ROOF = "#a8503a"
GOLD = "#e2bb5e"
BLOOD = "#a3241b"
FOG = "#4a3414"

SERIF = "'Iowan Old Style','Palatino Linotype',Palatino,P052,Georgia,'Liberation Serif',serif"


def inert(text: str) -> str:
    """Escape anyone's text, for use as an element's content or an attribute's value."""
    if not text.isprintable():
        text = "".join("\ufffd" if is_control(c) else c for c in text)
    return escape(text)
