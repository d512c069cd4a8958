"""What the editor starts from: nothing, a generated world, a map, a scenario or a picture."""

import secrets
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from arcani.drawing.covers import covers_for
from arcani.formats.maps import read_map
from arcani.formats.pictures import Picture, read_picture
from arcani.formats.rulebook.intrigue_rules import house_rules_of, intrigue_rules, rules_for
from arcani.formats.rulebook.numbers import default_numbers, settings
from arcani.formats.scenario import build_world, bundled_scenarios, picture_in
from arcani.formats.scenario.designs import Design, design_of, sightings_in
from arcani.formats.source import Source, load
from arcani.formats.themes import bundled_theme, bundled_themes, read_theme
from arcani.formats.toml import Document, read_toml
from arcani.hexes import HexMap, Layout
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.rules import LATEST_EDITION, Rules
from arcani.intrigue.terms import Health, Rank
from arcani.intrigue.theme import Theme
from arcani.intrigue.victory import usual_victory
from arcani.intrigue.world import Place, World
from arcani.intrigue.worlds import generate_world
from arcani.names import choose
from arcani.referee.campaigns.season.looks import store_picture
from arcani.web.access import HostLink, Store
from arcani.web.bodies import uploaded
from arcani.web.campaigns.founding import given
from arcani.web.campaigns.pages import OF_A_MAP
from arcani.web.pages import page
from arcani.workers import FILES

EDITOR = "/api/host/editor"

router = APIRouter(include_in_schema=False)

_TERRAINS = ("plain", "forest", "hills", "mountain", "marsh", "desert", "river", "sea", "lake")
_BARRED = frozenset({"sea", "lake", "mountain"})
_UNTITLED = "A campaign"


@dataclass(frozen=True)
class RuleNumber:
    key: str
    about: str
    least: int
    most: int
    usual: list[int]
    """In each edition."""


@dataclass(frozen=True)
class Toolbox:
    terrains: dict[str, str]
    """Each with its colour."""
    ranks: dict[Rank, str]
    healths: list[Health]
    themes: dict[str, Theme]
    scenarios: list[str]
    numbers: list[RuleNumber]


class Beginning(BaseModel):
    """The first of `scenario`, `map`, `bundled` and `kingdoms` that is given, or else a blank."""

    theme: str = "rome"
    scenario: UploadFile | None = None
    map: UploadFile | None = None
    bundled: str = ""
    kingdoms: int | None = None
    columns: int = 24
    rows: int = 18
    layout: Layout = Layout.EVEN_Q


@dataclass(frozen=True)
class Begun:
    design: Design
    notes: list[str]


@dataclass(frozen=True)
class StoredPicture:
    digest: str


@router.api_route("/host/editor", methods=["GET", "HEAD"])
async def editor_page() -> HTMLResponse:
    return page("editor/editor.html", modules=OF_A_MAP)


@router.get(f"{EDITOR}/toolbox")
def toolbox(_link: HostLink) -> Toolbox:
    covers = covers_for(_TERRAINS)
    usual = [default_numbers("intrigue", edition) for edition in range(1, LATEST_EDITION + 1)]
    return Toolbox(
        terrains={word: covers[word].wash for word in _TERRAINS},
        ranks={rank: rank.style for rank in Rank},
        healths=list(Health),
        themes=dict(bundled_themes()),
        scenarios=list(bundled_scenarios()),
        numbers=[
            RuleNumber(key, one.about, one.least, one.most, [int(n[key]) for n in usual])
            for key, one in settings("intrigue").items()
        ],
    )


@router.post(f"{EDITOR}/beginning")
def begin(
    _link: HostLink,
    database: Store,
    form: Annotated[Beginning, Form(media_type="multipart/form-data")],
) -> Begun:
    theme, rules, files = bundled_theme(form.theme), _latest(), bundled_scenarios()
    bundled = load(files[choose(form.bundled, files, "a scenario")]) if form.bundled else None
    if scenario := given(form.scenario) or bundled:
        design, picture = FILES.run(_from_scenario, scenario)
        if picture:
            store_picture(database, picture)
        return Begun(design, [])
    if file := given(form.map):
        survey = FILES.run(read_map, file)
        return Begun(_bare(survey.map, survey.places, theme, rules), list(survey.notes))
    if form.kingdoms is not None:
        world = FILES.run(generate_world, form.kingdoms, rules, secrets.token_hex(), theme=theme)
        return Begun(design_of(world, rules, {}), [])
    land = replace(HexMap.plain(form.columns, form.rows, form.layout), impassable=_BARRED)
    return Begun(_bare(land, (), theme, rules), [])


@router.post(f"{EDITOR}/picture")
def upload_picture(_link: HostLink, database: Store, file: UploadFile) -> StoredPicture:
    store_picture(database, picture := read_picture(uploaded(file)))
    return StoredPicture(picture.digest)


@router.post(f"{EDITOR}/theme")
def own_theme(_link: HostLink, file: UploadFile) -> Theme:
    return FILES.run(read_theme, uploaded(file))


def _latest() -> Rules:
    return intrigue_rules()


def _bare(land: HexMap, places: tuple[Place, ...], theme: Theme, rules: Rules) -> Design:
    world = World(
        title=theme.title or _UNTITLED,
        map=land,
        kingdoms={},
        places={place.name: place for place in places},
        legions={},
        characters={},
        victory=usual_victory(0, rules),
        theme=theme,
    )
    return design_of(replace(world, victory=usual_victory(len(world.cities), rules)), rules, {})


def _from_scenario(file: Source) -> tuple[Design, Picture | None]:
    document: Document = read_toml(file)
    rules = rules_for(document)
    world = build_world(document, rules)
    backdrop, picture = picture_in(document) or (None, None)
    # What a kingdom would see anyway is not kept, or it would outlast a move in the editor.
    unaided = set(sightings_in(look_around(replace(world, knowledge={}), rules)))
    granted = [seen for seen in sightings_in(world) if seen not in unaided]
    return design_of(world, rules, house_rules_of(rules), backdrop, granted), picture
