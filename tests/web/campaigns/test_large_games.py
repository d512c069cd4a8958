"""No one request of a large game holds up the server, or fills its memory."""

import asyncio
import tracemalloc
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest

from arcani import limits, workers
from arcani.formats.pictures import Backdrop, Picture
from arcani.referee.campaigns import game as games
from arcani.referee.campaigns.season import looks
from arcani.referee.campaigns.transactions import writing
from arcani.store.seasons import Season, save_picture, save_season
from arcani.web.campaigns import offering
from tests.web.campaigns.conftest import RHINE, SEAT


def pages(ask, path):
    found, after = [], 0
    while after is not None:
        page = ask(path, params={"after": after}).json()
        found.append("".join(letter["text"] for letter in page["letters"]))
        after = page["next"]
    return found


@pytest.mark.both_databases
def test_letters_come_in_pages_that_muted_ones_take_no_room_in(rhine, franks, host, monkeypatch):
    monkeypatch.setattr(limits, "LETTERS_A_PAGE", 2)
    for text in "aXXXXbcdX":
        rhine.seat("Huns").post.write(text, ["Franks", "referee"], unsigned=text == "X")
    rhine.seat("Franks").post.mute(None)
    assert pages(franks.get, f"{SEAT}/letters") == ["ab", "cd"]
    assert pages(host.get, f"{RHINE}/letters") == ["aX", "XX", "Xb", "cd", "X"]
    assert pages(host.post, f"{RHINE}/secrets/letters") == ["aX", "XX", "Xb", "cd", "X"]


def test_a_large_picture_goes_into_a_file_a_piece_at_a_time(database, rhine, franks):
    pixels = bytes(range(256)) * 2**15
    picture = Picture(b"\x89PNG\r\n\x1a\n" + len(pixels).to_bytes(4) + b"IDAT" + pixels + bytes(4))
    with writing(database, "rhine") as game:
        save_picture(game.connection, picture)
        save_season(game, Season(backdrop=Backdrop(picture.digest, 0, 0, 600, 400)))
    for name in ("map.svg", "report.html"):
        assert b'base64,%s"' % b64encode(picture.data) in franks.get(f"{SEAT}/{name}").content

    look = looks.page_look(database, "rhine")
    tracemalloc.start()
    written = sum(map(len, looks.with_picture(database, look, look.picture())))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(pixels) / 2 < written


def test_a_long_list_of_options_is_made_by_a_worker_or_refused(franks, monkeypatch):
    whole, jobs = franks.get(f"{SEAT}/options").json(), []
    monkeypatch.setattr(offering, "_QUICK_TARGETS", 0)
    monkeypatch.setattr(workers.FILES, "run", lambda job, file: jobs.append(job(file)))
    assert franks.get(f"{SEAT}/options").json() == whole
    assert len(jobs) == 1

    monkeypatch.setattr(limits, "OPTION_TARGETS", 10)
    assert "?character=NAME" in franks.get(f"{SEAT}/options").json()["error"]
    assert [*franks.get(f"{SEAT}/options?character=Wulfram").json()["characters"]] == ["Wulfram"]


def test_options_take_a_name_in_any_case_and_refuse_one_that_is_not_yours(franks):
    assert [*franks.get(f"{SEAT}/options?character=wulfram").json()["characters"]] == ["Wulfram"]
    assert "Did you mean Wulfram?" in franks.get(f"{SEAT}/options?character=Wolfram").text


def test_the_last_report_replays_the_game_once_and_off_the_event_loop(
    rhine, franks, huns, monkeypatch
):
    rhine.resolve(1)
    rhine.end()
    games._cached_rolls.cache_clear()
    both, on_loop = Barrier(2), []

    def explained(*_):
        on_loop.append(asyncio._get_running_loop() is not None)
        with suppress(BrokenBarrierError):
            both.wait(0.3)
        return []

    monkeypatch.setattr(games, "explained", explained)
    assert (franks.get(f"{SEAT}/board").status_code, on_loop) == (200, [])  # a page needs no rolls
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda seat: seat.get(f"{SEAT}/report").status_code, [franks, huns])
    games._cached_rolls.cache_clear()
    assert (list(answers), on_loop) == ([200, 200], [False])
