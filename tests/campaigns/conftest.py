import shutil

import pytest

from tests.conftest import EXAMPLES


@pytest.fixture
def rhine(arcani):
    """The `arcani` fixture, with the example files at hand and a campaign `rhine` made of them."""
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    arcani("campaign new rhine --scenario frontier.toml --seed rhine")
    return arcani


@pytest.fixture
def played(rhine):
    """`rhine`, with turn 1 resolved on the example orders."""
    rhine("campaign orders rhine Franks franks-turn-1.txt")
    rhine("campaign resolve rhine")
    return rhine


def state(arcani, name="rhine"):
    return arcani(f"campaign state {name} --json").json


def entry(table, name):
    return next(row for row in table if row["name"] == name)
