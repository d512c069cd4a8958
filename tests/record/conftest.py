from dataclasses import replace

import pytest

from tests.record.clubs import another_database, new_club


@pytest.fixture(autouse=True)
def _no_fitting(monkeypatch):
    """Fitting a raid to the chart takes seconds, and has tests of its own."""
    monkeypatch.setattr(
        "arcani.analysis.raids.missions._nearest", lambda setup, *_: replace(setup, hardship=-15)
    )


@pytest.fixture
def club(database):
    return new_club(database)


@pytest.fixture
def phone(tmp_path, empty_database):
    (tmp_path / "phone.db").write_bytes(empty_database)
    with another_database(tmp_path / "phone.db") as database:
        yield database
