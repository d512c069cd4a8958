from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from arcani import workers
from arcani.analysis import best_plan
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.store.database import Database
from arcani.text.plans import plan_percent
from arcani.web.app import create_app
from arcani.web.calculator import planning
from tests.web.calculator.conftest import BORDER, HOUSE_RULES, seat_link, words
from tests.web.conftest import client_of


def test_the_page_gives_the_plan_and_each_shorter_plans_chance(client):
    query = "target=duke&health=light&agent=5&agent=&agent=3&turns=3&guard=1&counter=2&goal=stop"
    plan = best_plan(
        intrigue_rules(), "duke", [5, 3], 3, health="light", goal="stop", guard=1, counter=2
    )
    page = words(client.get(f"/calculator/plan?{query}"))
    assert f"from acting for 3 turns {plan_percent(plan.best.chance)} at best" in page
    for turns, chance in enumerate(plan.chances_by_turns(), 1):
        assert f"The best plan at {turns}: {plan_percent(chance)}" in page


def test_with_no_turns_given_it_plans_for_as_many_as_fit(client):
    agents = [("agent", level) for level in (9, 8, 7, 6, 5, 4, 3)]
    assert "within 2 turns" in words(client.get("/calculator/plan", params=agents))


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("agent=1&agent=2&agent=3&agent=4&agent=5&turns=24", "past the limit of 3,000,000 steps"),
        ("agent=1&" * 500, "1 to 8 agents"),
        ("agent=", "1 to 8 agents, not 0"),
        ("agent=0", '"0" is not one of the choices'),
        ("turns=25", '"25" is not one of the choices'),
        ("target=agent&goal=stop", "Poison stops only"),
    ],
)
def test_a_bad_question_keeps_its_form(client, query, reason):
    page = client.get(f"/calculator/plan?{query}")
    assert page.status_code == 422
    assert reason in words(page)
    assert "<form" in page.text


def test_long_searches_queue_and_hold_up_nothing_else(client):
    long = "/calculator/plan?agent=1&agent=4&agent=7&turns=6"
    with workers.started(workers.VISITORS), ThreadPoolExecutor(5) as pool:
        with workers.VISITORS._running:
            asked = as_completed([pool.submit(client.get, long) for _ in range(5)])
            assert next(asked).result().status_code == 429
            assert client.get("/calculator/plan?agent=5&turns=3").status_code == 200
            assert client.get(f"{long}&agent=2&agent=3&turns=24").status_code == 422
        assert [answer.result().status_code for answer in asked] == [200] * 4


def test_a_seat_plans_with_its_agents_in_range_under_its_own_rules(app, franks):
    page = client_of(app, franks).get("/calculator/seat?quarry=Huns/Bleda&turns=5")
    plan = best_plan(intrigue_rules(HOUSE_RULES), "baron", [5, 3], 5, health="light")
    usual = best_plan(intrigue_rules(), "baron", [5, 3], 5, health="light")
    assert plan.best.chance != usual.best.chance
    assert f"Kill a Baron (Light) within 5 turns {plan_percent(plan.best.chance)}" in words(page)
    assert "Wulfram level 5 <i>Gisla level 3" in words(page)
    assert not any(absent in page.text for absent in ("<i>", "Abed", "Afar", "Edeco", "Attila"))


def test_a_seat_chooses_its_agents_and_is_told_what_it_cannot_afford(app, franks):
    seat = client_of(app, franks)
    alone = words(seat.get("/calculator/seat?quarry=Huns/Bleda&turns=1&with=Wulfram&with=Afar"))
    assert "50% at best Turn 1 Wulfram: assassinate" in alone
    assert "and you have 5,000" not in alone
    assert "and you have 5,000" in words(seat.get("/calculator/seat?quarry=Huns/Rua&turns=8"))


def test_an_unseen_target_is_refused_like_an_invented_one(app, franks):
    seat = client_of(app, franks)
    unseen, invented = (seat.get(f"/calculator/seat?quarry=Huns/{n}") for n in ("Edeco", "Edica"))
    assert unseen.status_code == invented.status_code == 422
    assert unseen.text.replace("Edeco", "Edica") == invented.text


def test_twins_with_and_without_a_hidden_agent_get_the_same_page(app, franks, tmp_path):
    database = Database(str(tmp_path / "twin.db"))
    without = "\n".join(line for line in BORDER.splitlines() if "Edeco" not in line)
    twin = client_of(create_app(database, background=False), seat_link(database, without))
    for address in ("/calculator/seat?quarry=Huns/Bleda", "/calculator/seat?quarry=Huns/Edeco"):
        assert twin.get(address).text == client_of(app, franks).get(address).text
    database.close()


def test_a_seat_with_nobody_in_sight_is_told_so(app, database):
    blind = BORDER.replace('at = "0201"', 'at = "0901"')
    page = client_of(app, seat_link(database, blind)).get("/calculator/seat")
    assert "You have nobody in sight" in words(page)


def test_without_a_seat_the_page_holds_nothing_of_any_campaign(app, client, host, franks, rifles):
    for visitor in (client, host, client_of(app, rifles)):
        page = words(visitor.get("/calculator/seat?quarry=Huns/Bleda"))
        assert "needs your seat's link" in page
        assert "Bleda" not in page


def test_visitors_who_fill_their_queue_leave_a_players_free(app, client, franks, monkeypatch):
    def full(*_):
        raise workers.Busy("The queue is full.")

    monkeypatch.setattr(workers.VISITORS, "run", full)
    monkeypatch.setattr(planning, "_QUICK_STEPS", 0)
    question = "/calculator/plan?agent=5&turns=2"
    assert client.get(question).status_code == 429
    assert client_of(app, franks).get(question).status_code == 200
