"""A site as the pages show and print it."""

from dataclasses import dataclass

from arcani.drawing.shapes import Box
from arcani.drawing.sites.layout import lay_out
from arcani.drawing.sites.plans import SitePlan, site_plan
from arcani.drawing.sites.rulers import draw_rulers, grid_square, ruled_box
from arcani.raid.scenery import Unit
from arcani.raid.site import Site
from arcani.referee.campaigns.season.looks import PICTURES
from arcani.skirmish.rules import Rules
from arcani.text.raids.setting_out import (
    PLACE_HEADINGS,
    how_to_measure,
    places_table,
    scenery_needed,
)
from arcani.text.raids.sites import plan_tables, rounds_table, victory


@dataclass(frozen=True)
class Measurements:
    """The parts of a set-up map that depend on the reader's unit."""

    rulers: str
    """SVG to lay over the plan."""
    note: str
    places: list[list[str]]
    """The headings, and then a row for each feature and zone."""


@dataclass(frozen=True)
class SetUpMap:
    box: Box
    unit: Unit
    """The one that the site's author measures in."""
    measurements: dict[Unit, Measurements]
    needs: list[str]


@dataclass(frozen=True, kw_only=True)
class SiteSheet:
    name: str
    about: str
    victory: str
    language: str
    briefings: dict[str, str]
    plan: SitePlan
    set_up: SetUpMap
    tables: dict[str, list[list[str]]]
    reserves: int


def page_plan(site: Site) -> SitePlan:
    """Draw a site's plan, with any photograph linked by its URL."""
    return site_plan(site, site.picture and f"{PICTURES}/{site.picture}")


def site_sheet(site: Site, rules: Rules) -> SiteSheet:
    plan = page_plan(site)
    return SiteSheet(
        name=site.name,
        about=site.about,
        victory=victory(site),
        language=site.language,
        briefings={"raiders": site.raiders_briefing, "sentries": site.sentries_briefing},
        plan=plan,
        set_up=_set_up_map(site, plan),
        tables=plan_tables(site, rules) | {"Rounds": rounds_table(site, rules)},
        reserves=sum(post.reserve for post in site.posts),
    )


def _set_up_map(site: Site, plan: SitePlan) -> SetUpMap:
    table = lay_out(site).table
    measurements = {
        unit: Measurements(
            draw_rulers(plan.box, table, unit),
            f"{how_to_measure(site, unit)} A square is {grid_square(table, unit)} {unit}.",
            [PLACE_HEADINGS, *places_table(site, unit)],
        )
        for unit in Unit
    }
    return SetUpMap(ruled_box(plan.box), table.unit, measurements, scenery_needed(site))
