"""The public surface, a fact a line: library names and signatures, flags, routes and JSON keys.

`python -m tests.promises.surface` adds what is new to surface.txt. It never takes a line away.
"""

import dataclasses
import inspect
import shutil
import tempfile
from contextlib import chdir, closing
from enum import Enum
from importlib import import_module
from itertools import product
from pathlib import Path

import typer
from fastapi.testclient import TestClient

from arcani.cli.main import app
from arcani.referee import Campaigns, Database
from arcani.referee.links import Links
from arcani.store.links import Grant, Role
from arcani.web.app import create_app
from tests.conftest import EXAMPLES
from tests.promises.stored import FIRST, READINGS, run
from tests.web.routes import ROUTES

SNAPSHOT = Path(__file__).with_name("surface.txt")
PACKAGES = ["", ".chance", ".hexes", ".intrigue", ".skirmish", ".analysis", ".formats", ".referee"]

# Members that serve Arcani's own layers, and are promised to nobody.
INTERNAL = {
    *("carry_out", "fault", "obstacle", "has_aim", "aim", "ranks", "works_on_neutral"),  # orders
    *("bids", "settle", "raids", "misplaced", "reached", "tell"),
    *("barred_in_exile", "explained", "lacks", "open_to_exiles", "remarks"),
    *("cities_of", "contenders", "missions"),
    *("alone", "backups", "check_every_page", "checkpoint"),  # the database
    *("reading", "rows", "writing"),
    *("exits", "steps_to", "axial", "from_axial", "centre"),  # hexes
    *(
        "around",
        "check_sheet",
        "statuses",
        "typed_gazette",
        "typed_report",
        "channels",
        "once",
        "overview",
        "refuse",
        "send",
        "timetable",
        "weakest",
    ),
}
# A program gets these from Arcani and never makes one, so their constructors may change.
MADE_BY_ARCANI = {
    *("Campaign", "Deadline", "Entry", "PendingBattle", "Plan", "Proof", "Resolved", "Roster"),
    *("Rules", "Seat", "SeenLegion", "SeenPlace", "Sheet", "Sighting", "Status", "Survey"),
    *("Card", "Course", "Decision", "RosterSheet", "View", "World"),
    *("Club", "Letter", "Mailbox", "PostOffice"),
}

QUESTIONS = [
    "odds poison --level 5 --target baron",
    "odds relocate --level 4",
    "odds action bluff --speak 1",
    "odds chain climb pick-lock --points 2",
    "plan --target baron --agent 5 --turns 2",
    "map show examples/noricum.txt",
    "rules show",
    "rules check club.toml",
    "rules diff club.toml",
    "rules chart chart.csv",
    "simulate --games 2 --kingdoms 2 --workers 1",
    "campaign new fresh --scenario examples/frontier.toml --seed 1",
    "campaign orders fresh Franks examples/franks-turn-1.txt",
    "campaign template fresh Franks",
    "campaign resolve fresh",
    "campaign edit fresh --kingdom Huns --gold 1",
    "campaign seats fresh --issue Huns",
    "campaign write fresh Franks Peace? --to Huns",
    "campaign letters fresh Huns",
    "campaign mute fresh Huns --unsigned",
    "campaign post fresh",
    "campaign post fresh --read",
    "campaign end fresh",
    "campaign verify finished.json",
    "campaign tick",
    "roster check rifles 'Sergeant Grubb' climb --roll 8",
    "roster check rifles 'Sergeant Grubb' listen --blind --present no",
    "roster add rifles Newcomer",
    "roster best rifles climb",
    "roster link rifles",
    "host",
    "backup copy.arcani",
]


def surface(folder):
    shutil.copytree(FIRST, folder, dirs_exist_ok=True)
    shutil.copytree(EXAMPLES, folder / "examples")
    (folder / "club.toml").write_text("[intrigue]\nrelocate-fee = 7\n")
    (folder / "chart.csv").write_text("target,level,success,corner\nbaron,5,41,35\n")
    with chdir(folder):
        served = {*routes(), *served_reports()}
        return {*library(), *commands(typer.main.get_command(app)), *served, *printed_json()}


def library():
    for package in (import_module(f"arcani{name}") for name in PACKAGES):
        for name in package.__all__:
            thing, path = getattr(package, name), f"python {package.__name__}.{name}"
            yield path
            if inspect.isclass(thing):
                yield from members(thing, path)
            elif callable(thing):
                yield from parameters(thing, path)


def members(kind, path):
    yield from (f"{path} is a {base.__name__}" for base in kind.__mro__[1:] if public_base(base))
    if issubclass(kind, Enum):
        yield from (f"{path}.{member.name} = {member.value}" for member in kind)
    elif kind.__name__ not in MADE_BY_ARCANI and not issubclass(kind, Exception):
        yield from parameters(kind, path)
    if dataclasses.is_dataclass(kind):
        yield from (f"{path}.{f.name}" for f in dataclasses.fields(kind) if f.name[0] != "_")
    own = {
        name for base in kind.__mro__ if base.__module__.startswith("arcani") for name in vars(base)
    }
    for name in own - INTERNAL - ({"check"} if kind is Database else set()):
        if not name.startswith("_") and not isinstance(getattr(kind, name, None), Enum):
            yield f"{path}.{name}"
            if inspect.isfunction(member := getattr(kind, name, None)) or inspect.ismethod(member):
                yield from parameters(member, f"{path}.{name}")


def public_base(base):
    return base.__name__ in ("Order", "Dice", "Refused", "ValueError", "RuntimeError")


def parameters(function, path):
    """A new optional parameter at the end adds a line. Any other change takes one away."""
    every = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    needed = [p.name for p in every if p.default is p.empty and "VAR" not in p.kind.name]
    yield f"{path}() needs {', '.join(needed) or 'nothing'}"
    for position, parameter in enumerate(every, 1):
        place = f" at {position}" if "KEYWORD_ONLY" not in parameter.kind.name else ""
        yield f"{path}() takes {parameter.name}{place}"


def commands(command, path="command arcani"):
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    yield from (f"{path} takes argument {n}" for n in range(1, len(arguments) + 1))
    options = [p for p in command.params if p not in arguments]
    yield from (f"{path} takes {flag}" for p in options for flag in (*p.opts, *p.secondary_opts))
    needed = [str(n) for n, p in enumerate(arguments, 1) if p.required]
    needed += [p.opts[0] for p in options if p.required]
    yield f"{path} needs {', '.join(needed) or 'nothing'}"
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, name), f"{path} {name}")


def routes():
    with closing(Database("arcani.db")) as database:
        web = create_app(database, background=False)
    api = web.openapi()
    for page in (r for r in ROUTES if r.method == "GET" and not r.path.startswith("/api")):
        yield f"route GET {page.path}"
        yield from (f"route GET {page.path} takes {name}" for name in page.query)
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield route
            for parameter in operation.get("parameters", ()):
                yield f"{route} takes {parameter['name']}"
            answers = [r for status, r in operation["responses"].items() if status.startswith("2")]
            for verb, part in [("takes", operation.get("requestBody", {})), ("gives", answers[0])]:
                for content in part.get("content", {}).values():
                    keys = schema_keys(content.get("schema", {}), api["components"]["schemas"])
                    yield from (f"{route} {verb} {key}" for key in keys)


def served_reports():
    """The keys in real reports, since an event's facts vary by its kind and are in no schema."""
    path = "/api/campaigns/seat/report"
    with closing(Database("arcani.db")) as database:
        client = TestClient(create_app(database, background=False), base_url="http://localhost")
        for name in ("running", "finished"):
            status = Campaigns(database).open(name).status()
            for kingdom, turn in product(status.kingdoms, range(1, status.turn + 1)):
                token = Links(database).issue(Grant(Role.SEAT, name, kingdom)).partition("#")[2]
                headers = {"Authorization": f"Bearer {token}"}
                report = client.get(path, params={"turn": turn}, headers=headers).raise_for_status()
                yield from (f"route GET {path} gives {key}" for key in json_keys(report.json()))


def schema_keys(schema, known, prefix=""):
    if "$ref" in schema:
        schema = known[schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", ()):
        yield from schema_keys(choice, known, prefix)
    if "items" in schema:
        yield from schema_keys(schema["items"], known, prefix)
    for name, inner in schema.get("properties", {}).items():
        yield prefix + name
        yield from schema_keys(inner, known, f"{prefix}{name}.")


def printed_json():
    for line in [*READINGS, *QUESTIONS]:
        first, second, *_ = *line.split(), ""
        command = first if first in ("plan", "simulate", "host", "backup") else f"{first} {second}"
        yield from (f"json {command}: {key}" for key in json_keys(run(f"{line} --json")))


def json_keys(value, prefix=""):
    """Keys that are data, such as a hex or a kingdom, are left out."""
    if isinstance(value, list):
        for item in value:
            yield from json_keys(item, prefix)
    elif isinstance(value, dict) and not prefix.endswith(("terrain.", "skills.", "outcomes.")):
        for key, inner in value.items():
            if key[0].islower() and " " not in key:
                yield prefix + key
                yield from json_keys(inner, f"{prefix}{key}.")


def promised():
    return set(SNAPSHOT.read_text("utf-8").splitlines()) if SNAPSHOT.exists() else set()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lines = sorted(promised() | surface(Path(scratch)))
    SNAPSHOT.write_text("".join(f"{line}\n" for line in lines), "utf-8")
