"""A site as the pages show and print it."""

from dataclasses import dataclass

from arcani.drawing.sites import SitePlan, site_plan
from arcani.raid.site import Site
from arcani.skirmish.rules import Rules
from arcani.text.raids.sites import plan_tables, rounds_table, victory


@dataclass(frozen=True, kw_only=True)
class SiteSheet:
    name: str
    about: str
    victory: str
    language: str
    briefings: dict[str, str]
    plan: SitePlan
    tables: dict[str, list[list[str]]]
    reserves: int


def site_sheet(site: Site, rules: Rules) -> SiteSheet:
    return SiteSheet(
        name=site.name,
        about=site.about,
        victory=victory(site),
        language=site.language,
        briefings={"raiders": site.raiders_briefing, "sentries": site.sentries_briefing},
        plan=site_plan(site),
        tables=plan_tables(site, rules) | {"Rounds": rounds_table(site, rules)},
        reserves=sum(post.reserve for post in site.posts),
    )
