"""Sites: the plan of a raid as a TOML file."""

import re
from pathlib import Path

from arcani.errors import NotFound
from arcani.formats.sites.building import build_site
from arcani.formats.source import Readable
from arcani.formats.toml import read_toml
from arcani.names import hint, keyword, quote
from arcani.raid.site import Site
from arcani.skirmish.rules import Rules

_NAME = re.compile(r"\w[\w '-]{0,60}")


def bundled_sites() -> dict[str, Path]:
    """By name, in the order in which to play them."""
    files = sorted(Path(__file__).with_name("bundled").glob("*.toml"))
    return {file.stem.partition("-")[2]: file for file in files}


def bundled_site(name: str, rules: Rules) -> Site:
    """It never opens any other file, so the name may come from a page."""
    sites = bundled_sites()
    if (file := sites.get(keyword(name).removeprefix("the-"))) is None:
        raise NotFound(f"No site is called {quote(name)}.{hint(name, sites)}")
    return build_site(read_toml(file), rules)


def site_for_mission(verb: str, rules: Rules) -> Site:
    """The bundled one that stands for that order of Intrigue."""
    documents = map(read_toml, bundled_sites().values())
    return build_site(next(one for one in documents if one.data.get("mission") == verb), rules)


def read_site(file: Readable, rules: Rules) -> Site:
    """`file` may also be the name of a bundled site, such as `mill`."""
    if isinstance(file, str) and _NAME.fullmatch(file) and not Path(file).is_file():
        return bundled_site(file, rules)
    return build_site(read_toml(file), rules)
