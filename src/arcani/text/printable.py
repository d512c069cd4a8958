"""A report with its map as one HTML file, to mail or print. It loads nothing and runs nothing."""

from arcani.drawing.inks import INK, SERIF, VELLUM, inert
from arcani.text.dispatch import dispatch
from arcani.text.report import Report
from arcani.text.theming import Glossary, reworded

_STYLE = f"""
body {{ max-width: 60rem; margin: 0 auto; padding: 1rem; background: {VELLUM}; color: {INK};
  font: 1.05rem/1.4 {SERIF}; overflow-wrap: anywhere; }}
body > svg {{ display: block; width: 100%; height: auto; max-height: 95vh; break-inside: avoid; }}
h1 {{ font-size: 1.7rem; font-weight: 400; }}
h2 {{ margin: 1.2rem 0 .3rem; color: #7d2620; font-size: 1.15rem; break-after: avoid; }}
ul {{ margin: 0; padding-left: 1.2rem; }}
@media print {{ body {{ background: none; font-size: 11pt; }} }}
"""


def printable(report: Report, drawing: str, words: Glossary) -> str:
    """The dispatch, with the map after the greeting."""
    title, greeting, *sections = reworded(dispatch(report), words).split("\n\n")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{inert(title)}</title>\n<style>{_STYLE}</style>",
            f"<h1>{inert(title)}</h1>\n<p>{inert(greeting)}</p>",
            drawing,
            *map(_section, sections),
            "</html>\n",
        ]
    )


def _section(block: str) -> str:
    heading, *lines = block.split("\n")
    items = "".join(f"<li>{inert(line[2:])}</li>\n" for line in lines if line.startswith("- "))
    after = "".join(f"<p>{inert(line)}</p>" for line in lines if not line.startswith("- "))
    return f"<h2>{inert(heading.capitalize())}</h2>\n<ul>\n{items}</ul>{after}"
