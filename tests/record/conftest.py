from dataclasses import replace
from fractions import Fraction

import pytest

from arcani.analysis.raids import missions
from arcani.analysis.raids.solver import Prospect
from tests.record.clubs import another_database, new_club


@pytest.fixture(autouse=True)
def _no_fitting(monkeypatch):
    """Fitting a raid to the chart takes seconds, and has tests of its own."""
    for fit in ("_nearest", "fitted"):
        monkeypatch.setattr(missions, fit, lambda setup, *_: replace(setup, hardship=-15))
    usual = Prospect(Fraction(1, 2), Fraction(3, 4), Fraction(1, 2))
    monkeypatch.setattr(missions, "prospect_of", lambda *_: usual)


@pytest.fixture
def club(database):
    return new_club(database)


@pytest.fixture
def phone(tmp_path, empty_database):
    (tmp_path / "phone.db").write_bytes(empty_database)
    with another_database(tmp_path / "phone.db") as database:
        yield database
