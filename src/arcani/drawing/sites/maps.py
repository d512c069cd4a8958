"""A site's set-up map as a file."""

from arcani.drawing.inks import INK, SERIF, VELLUM, inert
from arcani.drawing.shapes import Box
from arcani.drawing.sites.layout import lay_out
from arcani.drawing.sites.plans import site_plan
from arcani.drawing.sites.rulers import draw_rulers, ruled_box
from arcani.formats.pictures import Picture
from arcani.raid.scenery import Unit
from arcani.raid.site import Site

_KEY_WIDTH, _KEY_DEPTH = 130, 40


def draw_site(site: Site, unit: Unit, picture: Picture | None = None) -> str:
    """Draw a site's plan with a title, rulers and a key, to save or print."""
    plan = site_plan(site, f"data:{picture.media_type};base64,{picture.text}" if picture else "")
    x, y, width, height = ruled_box(plan.box)
    across = max(plan.box.width // _KEY_WIDTH, 1)
    key = "".join(
        f'<g transform="translate({14 + _KEY_WIDTH * (n % across)} '
        f'{y + height + 22 + _KEY_DEPTH * (n // across)})">{art}'
        f'<text x="20" y="5">{words}</text></g>'
        for n, (art, words) in enumerate(plan.key)
    )
    page = Box(x, y - 50, width, height + 56 + _KEY_DEPTH * -(-len(plan.key) // across))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{page}" role="img" fill="{INK}" '
        f'font-family="{SERIF}"><title>{inert(site.name)}</title>'
        f'<path d="{page.path}" fill="{VELLUM}"/><text x="{x + width // 2}" y="{y - 14}" '
        f'font-size="28" text-anchor="middle">{inert(site.name)}</text>{plan.svg}'
        f"{draw_rulers(plan.box, lay_out(site).table, unit)}"
        f'<g font-size="14">{key}</g></svg>\n'
    )
