"""The host makes, lists, imports and deletes campaigns."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile
from pydantic import BaseModel, Field

from arcani.drawing.maps import draw_map
from arcani.errors import Conflict, NotFound, Refused
from arcani.formats.maps import Survey, read_map
from arcani.formats.maps.legend import MEANINGS
from arcani.formats.omissions import hearing_omissions
from arcani.formats.rulebook.house_rules import EXAMPLE_MISSIONS
from arcani.formats.rulebook.intrigue_rules import amended, rules_for, with_raids
from arcani.formats.scenario import bundled_scenarios
from arcani.formats.source import Source, load
from arcani.formats.themes import theme_files
from arcani.formats.toml import read_toml
from arcani.intrigue.rules import Rules
from arcani.names import choose, names_in
from arcani.referee.campaigns.status import Status
from arcani.text.survey import founding_notes, survey_in_brief
from arcani.web.access import HostLink
from arcani.web.bodies import Keep, Replace, long_upload, uploaded
from arcani.web.campaigns.holders import HOSTED, AllCampaigns
from arcani.web.encodings import TEXT_FILES, Guesses
from arcani.workers import FILES

router = APIRouter(tags=["hosting"])

IMPORTS = "/api/host/imports/campaigns"
MAPS = "/api/host/maps"


class OwnMap(BaseModel):
    map: UploadFile | None = Field(None, description="A map's file, for `kingdoms`.")
    terrain: str = Field("", description="What the map's words mean: `fen=marsh, keep=town`.")
    impassable: str = Field("", description="Its terrain that stops legions: `sea, mountain`.")
    layout: str = Field("", description="`even-q`, `odd-q`, `even-r` or `odd-r`, over its own.")


class NewCampaign(OwnMap):
    name: str
    kingdoms: int | None = Field(None, description="Generate a world for so many.")
    bundled: str | None = Field(None, description="The name of a bundled scenario.")
    scenario: UploadFile | None = None
    rules: UploadFile | None = None
    chart: UploadFile | None = None
    edition: int | None = Field(None, description="By default the scenario's, or else the newest.")
    title: str = Field("", description="In place of the scenario's or the theme's.")
    realms: str = Field("", description="Names for generated kingdoms, with commas between them.")
    spies: bool = Field(False, description="Spies only. With no map, it is a list of places.")
    places: str = Field("", description="With `spies`: names of places, the kingdoms' own first.")
    example_missions: bool = Field(False, description="Add the missions kidnap, bribe and rumour.")
    theme: str = Field("", description="`rome` or `black-powder`. By default the scenario's.")
    theme_file: UploadFile | None = None
    seed: str | None = Field(None, description="Same seed, same game: for practice.")
    table_battles: bool = Field(False, description="Fight battles with miniatures.")
    raids: bool = Field(False, description="A kingdom may play one mission a turn as a raid.")
    when_ready: bool = Field(False, description="Resolve each turn once all are ready.")
    letters: str = Field("all", description="Which may be sent: `all`, `signed` or `off`.")
    open_letters: bool = Field(False, description="Show everyone all letters after the end.")


class Founded(BaseModel):
    name: str
    notes: list[str] = Field(
        description="What was assumed or left out of a file, or what it changed."
    )


class TileQuestion(BaseModel):
    number: int
    name: str
    at: str


class MapPreview(BaseModel):
    picture: str = Field(description="SVG.")
    summary: str
    notes: list[str]
    unknown_tiles: list[TileQuestion]
    meanings: list[str] = Field(description="What a tile may be said to be.")


class Listing(BaseModel):
    campaigns: list[Status]


@router.get(HOSTED)
def list_campaigns(campaigns: AllCampaigns) -> Listing:
    """Every campaign, and what it waits for."""
    statuses = campaigns.statuses()
    return Listing(campaigns=statuses)


@router.post(HOSTED, status_code=201)
def new_campaign(
    campaigns: AllCampaigns,
    form: Annotated[NewCampaign, Form(media_type="multipart/form-data")],
    guesses: Guesses,
) -> Founded:
    """Start a campaign: generated, bundled or uploaded."""
    scenario, files = _scenario(form), theme_files()
    rules, notes = FILES.run(
        _rules,
        scenario,
        given(form.rules),
        given(form.chart),
        form.edition,
        spies=form.spies,
        examples=form.example_missions,
    )
    theme = load(files[choose(form.theme, files, "a theme")]) if form.theme else None
    survey = _surveyed(form)
    campaign = FILES.run(
        campaigns.new,
        addressable(form.name),
        scenario,
        kingdoms=form.kingdoms,
        land=survey.map if survey else None,
        places=survey.places if survey else (),
        rules=with_raids(rules) if form.raids else rules,
        seed=form.seed or None,
        table_battles=form.table_battles,
        letters=form.letters,
        open_letters=form.open_letters,
        theme=given(form.theme_file) or theme,
        title=form.title.strip(),
        realms=names_in(form.realms),
        place_names=names_in(form.places),
    )
    campaign.resolve_when_ready(form.when_ready)
    notes += founding_notes(survey, campaign.world()) if survey else []
    return Founded(name=campaign.name, notes=[*map(str, guesses), *notes])


@router.post(MAPS, include_in_schema=False, dependencies=[TEXT_FILES])
def preview_map(
    _link: HostLink, form: Annotated[OwnMap, Form(media_type="multipart/form-data")]
) -> MapPreview:
    """How a map would be read. Nothing is stored."""
    if not (survey := _surveyed(form)):
        raise Refused("There is no map to read. Choose its file.")
    return MapPreview(
        picture=draw_map(survey.map, survey.places),
        summary=f"{survey_in_brief(survey)} Its layout is {survey.map.layout}.",
        notes=list(survey.notes),
        unknown_tiles=[
            TileQuestion(number=number, name=name, at=str(at))
            for number, name, at in survey.unknown_tiles
        ],
        meanings=list(MEANINGS),
    )


@router.post(IMPORTS, status_code=201)
def import_campaign(
    campaigns: AllCampaigns,
    file: UploadFile,
    name: Annotated[str, Form()] = "",
    replace: Replace = False,
    keep: Keep = False,
) -> Founded:
    """Bring in an export that verifies. If the same game has that name, the two are joined."""
    with long_upload(file) as export:
        called = addressable(name) or None
        arrival = FILES.run(campaigns.bring_in, export, called, replace=replace, keep=keep)
    return Founded(name=arrival.name, notes=arrival.notes)


@router.delete(f"{HOSTED}/{{campaign}}", status_code=204)
def delete_campaign(
    campaign: str,
    campaigns: AllCampaigns,
    commitment: Annotated[str | None, Query(description="As its status gave it.")] = None,
) -> None:
    """Delete it for good, and end its links.

    With `commitment` the request is safe to send late or twice: the answer is 204 if the campaign
    has gone already, and 409 if another has taken its name.
    """
    try:
        if commitment and commitment != campaigns.open(campaign).status().commitment:
            raise Conflict(f"{campaign} is another campaign by now.")
        campaigns.delete(campaign)
    except NotFound:
        if not commitment:
            raise


def given(file: UploadFile | None) -> Source | None:
    """Read an optional upload. A browser sends an empty file field as a file with no name."""
    return uploaded(file) if file and (file.filename or file.size) else None


def _surveyed(form: OwnMap) -> Survey | None:
    """Read the form's map, if it has one."""
    if not (file := given(form.map)):
        if form.layout:
            raise Refused("A layout explains a map. Give the map as well.")
        return None
    impassable = [form.impassable] if form.impassable.strip() else None
    return FILES.run(
        read_map, file, terrain=[form.terrain], impassable=impassable, layout=form.layout
    )


def _rules(
    scenario: Source | None,
    rules: Source | None,
    chart: Source | None,
    edition: int | None,
    *,
    spies: bool,
    examples: bool,
) -> tuple[Rules, list[str]]:
    """Return the rules for a new campaign, and notes on what was left out of its chart."""
    notes: list[str] = []
    document = read_toml(scenario) if scenario else None
    base = rules_for(document, EXAMPLE_MISSIONS if examples else None, None, edition, spies)
    with hearing_omissions(notes.append):
        return amended(base, rules, chart), notes


def _scenario(form: NewCampaign) -> Source | None:
    own = given(form.scenario)
    if own and form.bundled:
        raise Refused("Give either a bundled scenario or your own, and not both.")
    bundled = bundled_scenarios()
    return (
        load(bundled[choose(form.bundled, bundled, "a bundled scenario")]) if form.bundled else own
    )


def addressable(name: str) -> str:
    """Return a campaign's name, or refuse one that cannot be part of an address."""
    if name.strip() in (".", ".."):  # a browser would take it for a step in the path
        raise Refused("A campaign's name cannot be only dots. Put a letter in it.")
    return name
