"""Sites: the plan of a raid as a TOML file."""

import re
from pathlib import Path

from arcani.errors import NotFound
from arcani.formats.pictures import Picture
from arcani.formats.sites.building import build_site
from arcani.formats.sites.photographs import photograph_in
from arcani.formats.source import Readable
from arcani.formats.toml import read_toml
from arcani.names import hint, keyword, quote
from arcani.raid.site import Site
from arcani.skirmish.rules import Rules

_NAME = re.compile(r"\w[\w '-]{0,60}")


def bundled_sites() -> dict[str, Path]:
    """Return the file of each bundled site by its name, in the order in which to play them."""
    files = sorted(Path(__file__).with_name("bundled").glob("*.toml"))
    return {file.stem.partition("-")[2]: file for file in files}


def bundled_site(name: str, rules: Rules) -> Site:
    """Read a bundled site by name. No other file is opened, so the name may come from a page."""
    sites = bundled_sites()
    if (file := sites.get(keyword(name).removeprefix("the-"))) is None:
        raise NotFound(f"No site is called {quote(name)}.{hint(name, sites)}")
    return build_site(read_toml(file), rules)


def site_for_mission(verb: str, rules: Rules) -> Site:
    """Read the bundled site on which a mission with that verb, such as `steal`, is played."""
    documents = map(read_toml, bundled_sites().values())
    return build_site(next(one for one in documents if one.data.get("mission") == verb), rules)


def read_site(file: Readable, rules: Rules) -> Site:
    """Read a site from a file, or by the name of a bundled one, such as `mill`."""
    return read_site_and_photograph(file, rules)[0]


def read_site_and_photograph(file: Readable, rules: Rules) -> tuple[Site, Picture | None]:
    """Read a site as `read_site` does, and the picture that its digest stands for."""
    if isinstance(file, str) and _NAME.fullmatch(file) and not Path(file).is_file():
        return bundled_site(file, rules), None
    document = read_toml(file)
    return build_site(document, rules), photograph_in(document)
