"""The editor of a raid's site. The page holds the site in its file's shape."""

from dataclasses import dataclass
from typing import Annotated, Any

import tomli_w
from fastapi import APIRouter, Form, Response, UploadFile
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from arcani.analysis.raids.agents import agent_figure
from arcani.analysis.raids.solver import best_play
from arcani.drawing.sites import SitePlan, site_plan
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_sites
from arcani.formats.sites.building import build_site
from arcani.formats.sites.shape import SiteFile
from arcani.formats.source import load
from arcani.formats.toml import TomlFile, read_toml
from arcani.formats.toml_tables import validated
from arcani.names import choose
from arcani.raid.site import Mishap, Site, WayKind
from arcani.raid.state import set_up
from arcani.text.raids.best_play import TAKEN_AS_KNOWN
from arcani.text.raids.views import caption, roughly
from arcani.web.access import HostLink
from arcani.web.bodies import Body, attachment
from arcani.web.campaigns.founding import given
from arcani.web.editor.faults import EntryFault, build_or_faults
from arcani.web.editor.opening import EDITOR
from arcani.web.encodings import TEXT_FILES
from arcani.web.pages import page
from arcani.web.raids.starting import BestChance
from arcani.workers import PLANNER

router = APIRouter(include_in_schema=False)


class SiteBeginning(BaseModel):
    bundled: str = ""
    file: UploadFile | None = None


class DrawnSite(Body):
    site: dict[str, Any]
    """The file as JSON. The site's reader checks it, so that each fault names its entry."""


class SampleRaider(DrawnSite):
    skill: Annotated[int, Field(ge=1, le=5)]


@dataclass(frozen=True)
class SitePreview:
    plan: SitePlan | None
    faults: list[EntryFault]


@dataclass(frozen=True)
class SiteToolbox:
    sites: list[str]
    ways: list[WayKind]
    mishaps: list[Mishap]
    actions: dict[str, str]
    skills: dict[str, str]


@router.api_route("/host/site", methods=["GET", "HEAD"])
async def site_page() -> HTMLResponse:
    return page("editor/site.html")


@router.get(f"{EDITOR}/site-toolbox")
def site_toolbox(_link: HostLink) -> SiteToolbox:
    rules = skirmish_rules()
    return SiteToolbox(
        list(bundled_sites()),
        list(WayKind),
        list(Mishap),
        {key: action.name for key, action in rules.actions.items()},
        {key: skill.name for key, skill in rules.skills.items() if not skill.by_language},
    )


@router.post(f"{EDITOR}/site-beginning", dependencies=[TEXT_FILES])
def open_site(
    _link: HostLink, form: Annotated[SiteBeginning, Form(media_type="multipart/form-data")]
) -> SiteFile:
    sites = bundled_sites()
    source = given(form.file) or load(sites[choose(form.bundled, sites, "a bundled site")])
    return validated(SiteFile, read_toml(source))


@router.post(f"{EDITOR}/site-preview")
def preview_site(body: DrawnSite, _link: HostLink) -> SitePreview:
    site, faults = build_or_faults(body.site, _build)
    return SitePreview(site_plan(site) if site else None, faults)


@router.post(f"{EDITOR}/site-odds")
def sample_odds(body: SampleRaider, _link: HostLink) -> BestChance:
    """Find the best chance and route of a lone figure with every skill at one level."""
    site, rules = _build(TomlFile(body.site)), raid_rules()
    figure = agent_figure("The sample raider", body.skill * rules.agent_levels, site, rules)
    play = PLANNER.run(best_play, set_up(site, [figure]), rules)
    route = [caption(step.order, site, step.zone) for step in play.route]
    return BestChance(roughly(play.success.value), route, list(TAKEN_AS_KNOWN))


@router.post(f"{EDITOR}/site-file", response_class=Response)
def site_file(body: DrawnSite, _link: HostLink) -> Response:
    site = _build(document := TomlFile(body.site))
    written = tomli_w.dumps(validated(SiteFile, document).model_dump(exclude_defaults=True))
    return attachment(written.encode(), f"{site.name}.toml", "application/toml")


def _build(document: TomlFile) -> Site:
    return build_site(document, skirmish_rules())
