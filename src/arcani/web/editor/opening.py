"""What the editor starts from: nothing, a generated world, a map, a scenario or a picture."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from arcani.drawing.covers import covers_for
from arcani.formats.maps import read_map
from arcani.formats.pictures import Backdrop, Picture, read_picture
from arcani.formats.rulebook.house_rules import EXAMPLE_MISSIONS
from arcani.formats.rulebook.intrigue_rules import house_rules_of, intrigue_rules, rules_for
from arcani.formats.rulebook.missions import MissionTable, mission_forms
from arcani.formats.rulebook.numbers import default_numbers, settings
from arcani.formats.scenario import (
    build_world,
    bundled_scenarios,
    empty_world,
    picture_in,
    usual_theme,
)
from arcani.formats.scenario.shape import Scenario
from arcani.formats.scenario.writing import entries_of, scenario_of, theme_entry
from arcani.formats.source import Source, load
from arcani.formats.themes import bundled_theme, bundled_themes, read_theme
from arcani.formats.toml import read_toml
from arcani.hexes import HexMap, Layout
from arcani.intrigue.intelligence import look_around
from arcani.intrigue.rules import EDITIONS, Rules
from arcani.intrigue.terms import Health, Rank
from arcani.intrigue.theme import WORDS, Theme
from arcani.intrigue.victory import usual_victory
from arcani.intrigue.world import World
from arcani.intrigue.worlds import generate_world
from arcani.names import choose, names_in
from arcani.referee.campaigns.season.looks import store_picture
from arcani.text.editions import EDITION_SUMMARIES
from arcani.web.access import HostLink, Store
from arcani.web.bodies import uploaded
from arcani.web.campaigns.founding import given
from arcani.web.campaigns.pages import OF_A_MAP
from arcani.web.encodings import TEXT_FILES
from arcani.web.pages import page
from arcani.workers import FILES

EDITOR = "/api/host/editor"

router = APIRouter(include_in_schema=False)

_TERRAINS = ("plain", "forest", "hills", "mountain", "marsh", "desert", "river", "sea", "lake")
_IMPASSABLE = frozenset({"sea", "lake", "mountain"})
_UNTITLED = "A campaign"


@dataclass(frozen=True)
class HouseRuleField:
    key: str
    about: str
    least: int
    most: int
    usual: list[int]
    """Its default in each edition."""
    usual_for_spies: list[int]


@dataclass(frozen=True)
class Toolbox:
    """The choices that the editor's forms offer."""

    terrains: dict[str, str]
    """The colour of each terrain."""
    ranks: list[Rank]
    healths: list[Health]
    themes: dict[str, str]
    """The name to show for each bundled theme."""
    scenarios: list[str]
    editions: list[tuple[int, str]]
    """Each with its summary, the newest first."""
    numbers: list[HouseRuleField]
    words: dict[str, tuple[str, str]]
    """All that a theme can rename, with Rome's word for one and for many."""
    theme_words: dict[str, Mapping[str, tuple[str, str]]]
    """What each bundled theme renames."""
    example_missions: dict[str, MissionTable]


class Beginning(BaseModel):
    """What to start from: `scenario`, `bundled`, `map` or `kingdoms`, or else a blank map.

    With `spies`, the `realms` are seated at once: on the map, or with `listed` on a list of places.
    """

    theme: str = ""
    spies: bool = False
    listed: bool = False
    realms: str = ""
    places: str = ""
    scenario: UploadFile | None = None
    map: UploadFile | None = None
    bundled: str = ""
    kingdoms: int | None = None
    columns: int = 24
    rows: int = 18
    layout: Layout = Layout.EVEN_Q


@dataclass(frozen=True)
class NewDraft:
    scenario: Scenario
    picture: Backdrop | None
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

    def usual(key: str, *, spies: bool) -> list[int]:
        return [int(defaults[edition, spies][key]) for edition in EDITIONS]

    defaults = {key: default_numbers("intrigue", *key) for key in product(EDITIONS, (False, True))}
    return Toolbox(
        terrains={word: covers[word].wash for word in _TERRAINS},
        ranks=list(Rank),
        healths=list(Health),
        themes={key: theme.name for key, theme in bundled_themes().items()},
        scenarios=list(bundled_scenarios()),
        editions=list(EDITION_SUMMARIES.items()),
        numbers=[
            HouseRuleField(
                key, one.about, one.least, one.most, usual(key, spies=False), usual(key, spies=True)
            )
            for key, one in settings("intrigue").items()
        ],
        words=WORDS,
        theme_words={key: theme.words for key, theme in bundled_themes().items()},
        example_missions=mission_forms(intrigue_rules(EXAMPLE_MISSIONS).missions),
    )


@router.post(f"{EDITOR}/beginning", dependencies=[TEXT_FILES])
def begin(
    _link: HostLink,
    database: Store,
    form: Annotated[Beginning, Form(media_type="multipart/form-data")],
) -> NewDraft:
    rules, files = intrigue_rules(spies=form.spies), bundled_scenarios()
    theme = bundled_theme(form.theme) if form.theme else usual_theme(rules)
    bundled = load(files[choose(form.bundled, files, "a scenario")]) if form.bundled else None
    if file := given(form.scenario) or bundled:
        draft, picture = FILES.run(_open_scenario, file)
        if picture:
            store_picture(database, picture)
        return draft
    title, notes = theme.title or _UNTITLED, []
    if file := given(form.map):
        survey = FILES.run(read_map, file)
        places, notes = {place.name: place for place in survey.places}, list(survey.notes)
        world = replace(empty_world(title, survey.map, theme, rules), places=places)
        world = replace(world, victory=usual_victory(len(world.cities), rules))
    elif form.listed:
        world = empty_world(title, HexMap.for_a_list(), theme, rules)
    elif form.kingdoms is not None and not form.spies:
        world = FILES.run(generate_world, form.kingdoms, rules, secrets.token_hex(), theme=theme)
    else:
        land = replace(HexMap.plain(form.columns, form.rows, form.layout), impassable=_IMPASSABLE)
        world = empty_world(title, land, theme, rules)
    if form.spies:
        world = FILES.run(_with_spies, world, rules, form.realms, form.places)
    return NewDraft(_editable(world, rules), None, notes)


@router.post(f"{EDITOR}/picture")
def upload_picture(_link: HostLink, database: Store, file: UploadFile) -> StoredPicture:
    store_picture(database, picture := read_picture(uploaded(file)))
    return StoredPicture(picture.digest)


@router.post(f"{EDITOR}/theme", dependencies=[TEXT_FILES])
def upload_theme(_link: HostLink, file: UploadFile) -> str | Theme:
    """Turn a theme's file into the value of a scenario's `theme` key."""
    return theme_entry(FILES.run(read_theme, uploaded(file)))


def _with_spies(bare: World, rules: Rules, realms: str, places: str) -> World:
    """Seat the typed kingdoms, or two, on a world that has only its map and places."""
    return generate_world(
        max(2, len(names_in(realms))),
        rules,
        secrets.token_hex(),
        land=bare.map,
        places=list(bare.places.values()),
        theme=bare.theme,
        realms=names_in(realms),
        place_names=names_in(places),
    )


def _open_scenario(file: Source) -> tuple[NewDraft, Picture | None]:
    document = read_toml(file)
    rules = rules_for(document)
    scenario = _editable(build_world(document, rules), rules)
    backdrop, picture = picture_in(document) or (None, None)
    return NewDraft(scenario, backdrop, []), picture


def _editable(world: World, rules: Rules) -> Scenario:
    """Describe a world as a scenario, less what the reader would work out anyway.

    The usual gold and terms of victory, and the people in plain sight, must follow the host's
    changes.
    """
    scenario = scenario_of(world, rules.edition, house_rules_of(rules), spies=rules.spies)
    for kingdom in scenario.kingdoms:
        if kingdom.gold == rules.starting_gold:
            kingdom.gold = None
    for term, usual in asdict(usual_victory(len(world.cities), rules)).items():
        if getattr(scenario.victory, term) == usual:
            setattr(scenario.victory, term, None)
    unaided = entries_of(look_around(replace(world, knowledge={}), rules)).sightings
    in_sight = {(one.kingdom, one.character) for one in unaided}
    scenario.sightings = [s for s in scenario.sightings if (s.kingdom, s.character) not in in_sight]
    return scenario
