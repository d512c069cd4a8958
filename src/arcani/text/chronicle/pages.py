"""The chronicle as plain text, and as one HTML file that loads nothing and runs nothing."""

from collections.abc import Iterable
from functools import partial

from arcani.drawing.inks import INK, SEPIA, SERIF, VELLUM, inert
from arcani.drawing.race import race_chart
from arcani.text.chronicle.telling import Chronicle, Part
from arcani.text.layout import columns, section
from arcani.text.theming import reworded

_STYLE = f"""
body {{ max-width: 46rem; margin: 0 auto; padding: 1rem; background: {VELLUM}; color: {INK};
  font: 1.05rem/1.4 {SERIF}; font-variant-numeric: lining-nums; overflow-wrap: break-word; }}
header {{ border-bottom: 4px double {SEPIA}; text-align: center; }}
h1 {{ margin: .2rem 0; font-size: 2.3rem; font-weight: 400; line-height: 1.1; }}
h2 {{ margin: 1.4rem 0 .3rem; color: #7d2620; font-size: 1.25rem; font-variant-caps: small-caps;
  break-after: avoid; }}
header p, .note {{ margin: .3rem 0; color: {SEPIA}; font-style: italic; break-after: avoid; }}
.verdict {{ font-size: 1.25rem; font-weight: 700; text-align: center; }}
ul {{ margin: 0; padding-left: 1.2rem; }}
svg {{ display: block; width: 100%; max-height: 24rem; break-inside: avoid; }}
.table {{ overflow-x: auto; }}
table {{ width: 100%; border-collapse: collapse; font-size: .92em; }}
th, td {{ padding: .2rem .4rem; border-bottom: 1px solid #cdbb92; text-align: left;
  vertical-align: top; }}
th {{ color: {SEPIA}; }}
tr {{ break-inside: avoid; }}
@page {{ margin: 16mm; }}
@media print {{ body {{ padding: 0; background: none; font-size: 10.5pt; }}
  .opening {{ break-after: page; }} }}
"""


def chronicle_in_words(chronicle: Chronicle) -> str:
    race = ([kingdom, *held] for kingdom, held in chronicle.race.cities.items())
    blocks = [
        f"{chronicle.title}: the chronicle",
        chronicle.verdict,
        *chronicle.summary,
        section("Turning points", chronicle.turning_points),
        f"CITIES, TURN BY TURN\n{columns(race, '  ')}",
        *(
            "\n".join(filter(None, [heading.upper(), note, columns([header, *rows], "  ")]))
            for heading, note, header, rows in _themed(chronicle)
        ),
    ]
    tables = len(blocks) - len(chronicle.parts)
    opening = [reworded(block, chronicle.words) for block in blocks[:tables]]
    return "\n\n".join(filter(None, opening + blocks[tables:]))


def chronicle_page(chronicle: Chronicle) -> str:
    def said(text: str) -> str:
        return inert(reworded(text, chronicle.words))

    points = "".join(f"<li>{said(point)}</li>" for point in chronicle.turning_points)
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{inert(chronicle.name)}: the chronicle</title>\n<style>{_STYLE}</style>",
            '<main><section class="opening">',
            f"<header><p>The chronicle of {inert(chronicle.name)}</p>",
            f"<h1>{inert(chronicle.title)}</h1></header>",
            f'<p class="verdict">{said(chronicle.verdict)}</p>',
            *(f"<p>{said(paragraph)}</p>" for paragraph in chronicle.summary),
            f"<h2>Turning points</h2><ul>{points}</ul>" * bool(points),
            f"<h2>{said('Cities, turn by turn')}</h2>{race_chart(chronicle.race)}</section>",
            *map(_table, _themed(chronicle)),
            "</main></html>\n",
        ]
    )


def _themed(chronicle: Chronicle) -> Iterable[Part]:
    say = partial(reworded, words=chronicle.words)
    for heading, note, header, rows in chronicle.parts:
        yield Part(say(heading), say(note), [*map(say, header)], [[*map(say, row)] for row in rows])


def _table(part: Part) -> str:
    header = "".join(f'<th scope="col">{inert(cell)}</th>' for cell in part.header)
    rows = ("".join(f"<td>{inert(cell)}</td>" for cell in row) for row in part.rows)
    return (
        f"<h2>{inert(part.heading)}</h2>"
        + f'<p class="note">{inert(part.note)}</p>' * bool(part.note)
        + f'<div class="table" tabindex="0"><table><thead><tr>{header}</tr></thead>\n<tbody>'
        + "\n".join(f"<tr>{row}</tr>" for row in rows)
        + "</tbody></table></div>"
    )
