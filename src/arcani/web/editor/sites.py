"""The editor of a raid's site. The page holds the site in its file's shape."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import tomli_w
from fastapi import APIRouter, Form, Response, UploadFile
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from arcani.analysis.raids.agents import agent_figure
from arcani.analysis.raids.best_play import best_play
from arcani.drawing.sites.layout import lay_out
from arcani.drawing.sites.plans import SitePlan
from arcani.formats.pictures import read_picture
from arcani.formats.rulebook.raid_rules import raid_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_sites
from arcani.formats.sites.building import build_site, sketch_site
from arcani.formats.sites.photographs import checked_photograph, photograph_in, photograph_line
from arcani.formats.sites.shape import SiteFile
from arcani.formats.sites.sizes import size_as_text
from arcani.formats.source import load
from arcani.formats.toml import TomlFile, read_toml
from arcani.formats.toml_tables import validated
from arcani.names import choose
from arcani.raid.scenery import Scenery, Size
from arcani.raid.site import Mishap, Quality, Site, WayKind
from arcani.raid.state import set_up
from arcani.referee.campaigns.season.looks import store_picture, stored_picture
from arcani.web.access import HostLink, Store
from arcani.web.bodies import Body, attachment, uploaded
from arcani.web.campaigns.founding import given
from arcani.web.editor.faults import EntryFault, build_or_faults
from arcani.web.editor.opening import EDITOR, StoredPicture
from arcani.web.encodings import TEXT_FILES
from arcani.web.pages import page
from arcani.web.raids.sheets import SiteSheet, page_plan, site_sheet
from arcani.web.raids.starting import BestChance
from arcani.workers import PLANNER

router = APIRouter(include_in_schema=False)


class SiteBeginning(BaseModel):
    bundled: str = ""
    file: UploadFile | None = None


class DrawnSite(Body):
    site: dict[str, Any]
    """The file as JSON. The site's reader checks it, so that each fault names its entry."""
    picture: Annotated[str, Field(pattern="^([0-9a-f]{64})?$")] = ""
    """The digest of its stored photograph, which is too large to send with each change."""


class SampleRaider(DrawnSite):
    skill: Annotated[int, Field(ge=1, le=5)]
    figures: Annotated[int, Field(ge=1, le=3)] = 1


@dataclass(frozen=True)
class SiteSketch:
    plan: SitePlan
    table: Size


@dataclass(frozen=True)
class SitePreview:
    sketch: SiteSketch | None
    """None if an entry cannot be read."""
    faults: list[EntryFault]


@dataclass(frozen=True)
class SiteToolbox:
    sites: list[str]
    ways: list[WayKind]
    mishaps: list[Mishap]
    scenery: list[Scenery]
    qualities: list[Quality]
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
        list(Scenery),
        list(Quality),
        {key: action.name for key, action in rules.actions.items()},
        {key: skill.name for key, skill in rules.skills.items() if not skill.by_language},
    )


@router.post(f"{EDITOR}/site-beginning", dependencies=[TEXT_FILES])
def open_site(
    _link: HostLink,
    database: Store,
    form: Annotated[SiteBeginning, Form(media_type="multipart/form-data")],
) -> SiteFile:
    """Open a site's file. Its photograph is stored, and the draft has the digest in its place."""
    sites = bundled_sites()
    source = given(form.file) or load(sites[choose(form.bundled, sites, "a bundled site")])
    file = validated(SiteFile, document := read_toml(source))
    if photograph := photograph_in(document):
        store_picture(database, photograph)
        file.picture = photograph.digest
    if not file.table and (site := build_or_faults(document.data, _sketch)[0]):
        _fix_to_table(file, site)
    return file


@router.post(f"{EDITOR}/site-picture")
def upload_photograph(_link: HostLink, database: Store, file: UploadFile) -> StoredPicture:
    store_picture(database, photograph := checked_photograph(read_picture(uploaded(file))))
    return StoredPicture(photograph.digest)


@router.post(f"{EDITOR}/site-preview")
def preview_site(body: DrawnSite, _link: HostLink) -> SitePreview:
    sketched, faults = build_or_faults(body.site, _sketch)
    if sketched is None:
        return SitePreview(None, faults)
    site = replace(sketched, picture=body.picture)
    sketch = SiteSketch(page_plan(site), lay_out(site).table)
    return SitePreview(sketch, build_or_faults(body.site, _build)[1])


@router.post(f"{EDITOR}/site-sheet")
def draft_sheet(body: DrawnSite, _link: HostLink) -> SiteSheet:
    return site_sheet(replace(_build(TomlFile(body.site)), picture=body.picture), skirmish_rules())


@router.post(f"{EDITOR}/site-odds")
def sample_odds(body: SampleRaider, _link: HostLink) -> BestChance:
    """Find the best chance and route of a lone figure or a party, with every skill at one level."""
    site, rules = _build(TomlFile(body.site)), raid_rules()
    level = body.skill * rules.agent_levels
    party = [
        agent_figure(f"Sample raider {n + 1}", level, site, rules) for n in range(body.figures)
    ]
    return BestChance.of(PLANNER.run(best_play, set_up(site, party), rules), site)


@router.post(f"{EDITOR}/site-file", response_class=Response)
def site_file(body: DrawnSite, _link: HostLink, database: Store) -> Response:
    site = _build(document := TomlFile(body.site))
    file = validated(SiteFile, document)
    written = tomli_w.dumps(file.model_dump(exclude_defaults=True, by_alias=True))
    if body.picture:
        keys, heading, tables = written.partition("\n[")
        written = keys + photograph_line(stored_picture(database, body.picture)) + heading + tables
    return attachment(written.encode(), f"{site.name}.toml", "application/toml")


def _build(document: TomlFile) -> Site:
    return build_site(document, skirmish_rules())


def _sketch(document: TomlFile) -> Site:
    return sketch_site(document, skirmish_rules())


def _fix_to_table(file: SiteFile, site: Site) -> None:
    """Give a file with no table the one that it is drawn on, with its zones where they are."""
    layout = lay_out(site)
    file.table = size_as_text(layout.table)
    for entry, plot in zip(file.zones, layout.zones.values(), strict=True):
        x, y = plot.area.middle
        entry.x, entry.y = round(100 * x / layout.table.width), round(100 * y / layout.table.depth)
