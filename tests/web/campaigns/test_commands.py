import re
from xml.etree import ElementTree

import pytest

from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.links import Links
from arcani.web import server


def grant_of(database, link):
    return Links(database).look_up(link.strip().partition("#")[2])


@pytest.mark.usefixtures("rhine")
def test_seats_says_who_has_a_link_and_a_new_one_ends_the_old(arcani, database):
    old, new = (arcani("campaign seats RHINE --issue franks").out for _ in range(2))
    assert (grant_of(database, old), grant_of(database, new)) == (None, ("seat", "rhine", "Franks"))
    assert [s["linked"] for s in arcani("campaign seats rhine --json").json["seats"]] == [
        True,
        False,
    ]
    assert "has a link" not in arcani("campaign seats rhine --revoke Franks").out
    assert "Did you mean Franks?" in arcani("campaign seats rhine --issue Frank", status=2).err


def test_draw_writes_a_map_or_a_report_with_its_map(arcani, rhine, tmp_path):
    rhine.seat("Franks").give_orders("Merovech: task <script>alert(1)</script>")
    rhine.resolve(1)
    arcani("campaign draw rhine all.svg --referee")
    assert "Tisza Camp" in set(ElementTree.parse(tmp_path / "all.svg").getroot().itertext())
    arcani("campaign draw rhine franks.html --kingdom franks")
    page = (tmp_path / "franks.html").read_text("utf-8")
    assert arcani("campaign draw rhine - --kingdom Franks").out in page
    assert "&lt;script&gt;alert(1)" in page
    assert not re.search("Tisza|Scottas|<script|src=", page)


@pytest.mark.usefixtures("rhine")
@pytest.mark.parametrize("words", ["a.svg", "a.png --referee", "a.html --referee"])
def test_draw_never_guesses_what_is_wanted(arcani, tmp_path, words):
    arcani(f"campaign draw rhine {words}", status=2)
    assert not list(tmp_path.glob("a.*"))


def test_practice_goes_on_with_its_game_and_leaves_a_clubs_alone(arcani, database, monkeypatch):
    opened = []
    monkeypatch.setattr(server, "run", lambda *_, **__: None)
    monkeypatch.setattr("arcani.cli.commands.serve._open_browser", opened.append)
    Campaigns(database).new("practice 2", kingdoms=2)

    def game():
        said = arcani("serve --practice --port 0").out
        assert opened[-1] in said
        assert grant_of(database, re.search(r"/roster#\w+", said)[0])
        return grant_of(database, opened[-1]).subject

    assert [game(), game()] == ["Practice 1", "Practice 1"]
    Campaigns(database).open("Practice 1").end()
    assert game() == "Practice 3"
