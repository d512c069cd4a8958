import re
from fractions import Fraction
from urllib.parse import parse_qsl

import pytest

from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.skirmish.rules import ROLLED
from arcani.web.calculator.answers import HeatMap
from tests.web.calculator.conftest import seat_link, words
from tests.web.conftest import client_of

PAGES = ["", "/relocate", "/raid", "/deceit", "/counter", "/unrest", "/action", "/plan", "/chain"]
HEAT_MAP = r'data-rows="(.*?)" data-columns="(.*?)" data-leaves-out="(.*?)">(.*?)</table>'


def exact_chances(response):
    return re.findall(r"exactly ([\d/]+)", response.text)


@pytest.mark.parametrize(
    ("address", "commands"),
    [
        (
            "?level=7&target=Captain Major&health=serious&guard=2&counter=1",
            [
                f"{verb} --level 7 --target captain-major --health serious --guard 2 --counter 1"
                for verb in ("assassinate", "poison")
            ],
        ),
        (
            "?base=35&corner=12,5&health=light",
            [
                f"{verb} --base 35 --corner 12.5 --health light"
                for verb in ("assassinate", "poison")
            ],
        ),
        ("/relocate?level=4&counter=2", ["relocate --level 4 --counter 2"]),
        ("/relocate?level=1&to=own", ["relocate --level 1 --to own"]),
        ("/raid?level=2&counter=3", [f"{v} --level 2 --counter 3" for v in ("steal", "sabotage")]),
        (
            "/deceit?level=5&counter=3&inside=yes",
            [f"{v} --level 5 --counter 3 --inside" for v in ("intercept", "forge")],
        ),
        ("/counter?level=6&spy=4", ["counter --level 6 --spy 4 --edition 2"]),
        (
            "/raid?level=2&scouted=yes",
            [f"{v} --level 2 --scouted --edition 2" for v in ("steal", "sabotage")],
        ),
        (
            "/unrest?rank=duke&place=city&edition=1",
            [f"{v} --rank duke --place city --edition 1" for v in ("incite", "usurp")],
        ),
        (
            "/unrest?rank=duke&place=city&sabotaged=yes",
            [f"{v} --rank duke --place city --sabotaged" for v in ("incite", "usurp")],
        ),
        *(
            (
                f"/unrest?rank=duke&place=city&cities=1&owners=2&turn={turn}",
                [
                    f"{verb} --rank duke --place city --cities 1 --owners-cities 2 --turn {turn}"
                    for verb in ("incite", "usurp")
                ],
            )
            for turn in (2, 24)
        ),
        (
            "/unrest?rank=baron&place=city&neutral=yes",
            ["usurp --rank baron --place city --neutral"],
        ),
        (
            "/action?action=hide&skill=2&heavily-wounded=yes",
            ["action hide --skill 2 --heavily-wounded"],
        ),
        ("/action?action=bluff&skill=3&speak=2", ["action bluff --skill 3 --speak 2"]),
        ("/action?action=spot&speak=2&difficulty=easy", ["action spot --difficulty easy"]),
        (
            "/action?action=other&physical=yes&heavily-wounded=yes",
            ["action other --difficulty random --physical --heavily-wounded"],
        ),
    ],
)
def test_a_page_gives_what_the_command_line_does(client, arcani, address, commands):
    page = client.get(f"/calculator{address}")
    answers = [arcani(f"odds {command} --json").json for command in commands]
    assert exact_chances(page) == [chance for a in answers for chance in a["chances"].values()]
    for step in (step for answer in answers for step in answer["steps"]):
        assert f"{step['text']} {step['origin']}" in words(page)


def test_a_rule_that_only_edition_2_has_is_offered_only_under_it(client, app, database):
    public = client.get("/calculator").text
    assert "/calculator/counter" not in public
    assert 'name="scouted"' not in public
    assert "It does in edition 2" in words(client.get("/calculator/counter?edition=3"))
    seat = client_of(app, seat_link(database, edition=2))
    assert "/calculator/counter" in (own := seat.get("/calculator").text)
    assert 'name="scouted"' in own
    assert 'name="turn"' not in seat.get("/calculator/unrest").text
    page = seat.get("/calculator/counter?level=6&spy=4")
    assert exact_chances(page) == ["3/5"]
    assert 'href="/rules#I50"' in page.text


def test_an_older_edition_stays_through_every_form_and_link_of_the_calculator(client):
    for address in ("?scouted=yes", "/plan?edition=2", "/roll?edition=2&seed=a"):
        page = client.get(f"/calculator{address}").text.partition("<main")[2]
        assert "under edition 2" in page
        assert page.count('name="edition" value="2"') == page.count("<form") > 0
        links = re.findall(r'href="(/(?:calculator|rules).*?)".*?>(.*?)<', page)
        assert all("edition=2" in to for to, label in links if label != "Use the newest")
    assert "This is edition 2" in words(client.get("/rules?edition=2"))
    hunt = client.post("/api/roll/counter?edition=2", json={"level": 6, "spy": 4})
    assert hunt.status_code == 200
    assert "no known edition" in client.get("/calculator?edition=9").text


def test_an_address_does_not_change_a_seats_edition(app, franks):
    seat = client_of(app, franks)
    assert seat.get("/calculator?edition=1&scouted=yes").text == seat.get("/calculator").text


def test_renown_counts_for_a_seat_only_once_its_game_has_reached_that_turn(client, app, franks):
    address = "/calculator/unrest?cities=2"
    assert "cities raise his power" in words(client.get(address))
    assert "cities raise his power" not in words(client_of(app, franks).get(address))
    assert "holds no city, which raises his power" in words(client.get("/calculator/unrest"))


@pytest.mark.parametrize("action", skirmish_rules().actions)
def test_every_skirmish_action_has_an_answer(client, action):
    assert exact_chances(client.get("/calculator/action", params={"action": action}))


def test_the_heat_map_marks_the_row_of_the_targets_class(client):
    page = client.get("/calculator?level=5&target=tribune&health=critical").text
    marked = re.findall(
        r'<tr data-value="(\w+)">(?:(?!</tr>).)*aria-current="true">(\d+)', page, re.S
    )
    shown = [
        round(100 * Fraction(c) + Fraction(1, 1000)) for c in re.findall(r"exactly ([\d/]+)", page)
    ]
    assert marked == [("general", str(shown[0])), ("general", str(shown[2]))]
    assert page.count('<td class="shade-') == 2 * 12 * 15


def test_a_heat_map_rounds_nothing_to_impossible_or_certain():
    chances = [Fraction(0), Fraction(1, 1000), Fraction(1, 8), Fraction(999, 1000), Fraction(1)]
    assert list(map(HeatMap.figure, chances)) == [0, 1, 13, 99, 100]


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("?level=16", 'Agent: "16" is not one of the choices. Choose from: 1, 2'),
        ("?level=-1", '"-1" is not one of the choices'),
        ("?target=barn", "Did you mean baron?"),
        ("?health=dead", '"dead" is not one of the choices'),
        ("?base=40", "Give both of your own figures"),
        ("?base=140&corner=5", "a percentage from 0 to 100"),
        ("?base=1e999999999&corner=5", "a percentage from 0 to 100"),
        ("/action?skill=6", '"6" is not one of the choices'),
    ],
)
def test_a_bad_address_keeps_the_form_and_says_what_is_wrong(client, address, reason):
    page = client.get(f"/calculator{address}")
    assert page.status_code == 422
    assert reason in words(page)
    assert "<form" in page.text
    assert not exact_chances(page)


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("text", ['"><script>alert(1)</script>', "9" * 5000, "\0", "٣", " "])
def test_whatever_is_in_an_address_stays_text(client, path, text):
    names = set(
        re.findall(r'<(?:select|input)[^>]* name="([\w-]+)"', client.get(f"/calculator{path}").text)
    )
    names = {re.sub(r"-\d+$", "-1", name) for name in names}  # a chain's steps are all alike
    page = client.get(f"/calculator{path}", params=dict.fromkeys(names, text))
    assert page.status_code in (200, 422)
    assert "<script>" not in page.text


def test_a_link_brings_its_own_rules(app, client, franks, rifles):
    assert "Poison: +10 points book" in words(client.get("/calculator"))
    assert "Poison: +30 points club" in words(client_of(app, franks).get("/calculator"))
    climb = client_of(app, rifles).get("/calculator/action?action=climb&heavily-wounded=yes")
    assert "Heavily Wounded: −3 club" in words(climb)


@pytest.mark.parametrize("path", ["/calculator", "/calculator/seat", "/rules"])
def test_a_replaced_link_is_not_shown_the_defaults_as_its_own(app, path):
    assert client_of(app, "/play#" + "0" * 40).get(path).status_code == 401


@pytest.mark.parametrize(
    "question",
    [
        "?base=3&corner=4&guard=2",
        "/relocate?counter=3",
        "/unrest?sabotaged=yes",
        "/action?action=listen&difficulty=9&physical=yes&heavily-wounded=yes",
        "/action?action=bluff&speak=1",
    ],
)
def test_a_cell_shows_the_answer_to_the_question_that_picking_it_asks(client, question):
    path, _, query = f"/calculator{question}".partition("?")
    maps = re.findall(HEAT_MAP, client.get(f"{path}?{query}").text, re.S)
    assert maps
    for rows, columns, left_out, table in maps:
        kept = {name: value for name, value in parse_qsl(query) if name not in left_out.split()}
        column = re.findall(r'<th scope="col" data-value="(.*?)"', table)[1]
        for row, cells in re.findall(r'<tr data-value="(.*?)">(.*?)</tr>', table, re.S)[::3]:
            answer = client.get(path, params={**kept, rows: row, columns: column}).text
            foremost = re.findall(r'"foremost">\s*<strong>([\d.]+)%', answer)
            shown = int(re.findall(r">(\d+)</td>", cells)[1])
            assert any(abs(float(chance) - shown) <= 0.5 for chance in foremost), (row, column)


@pytest.mark.parametrize(
    "address",
    [
        *(page for page in PAGES if page != "/plan"),
        "?level=1&target=king&health=light&guard=9&counter=9",
        "?base=35&corner=12",
        "/relocate?level=1&to=own",
        f"/action?action=bluff&skill=2&speak=1&difficulty={ROLLED}",
        "/action?action=climb&skill=5&heavily-wounded=yes&difficulty=2",
    ],
)
def test_each_step_links_to_a_rule_of_the_rules_page(client, address):
    rows = re.findall(r'<th scope="row">.*?</th>', client.get(f"/calculator{address}").text)
    linked = [re.findall(r'href="(/rules.*?)#(\w+)"', row) for row in rows if 'class="tag' in row]
    assert linked
    assert all(linked)
    (page,) = {page for links in linked for page, _ in links}
    anchors = re.findall(r'<article id="(\w+)"', client.get(page).text)
    assert {rule for links in linked for _, rule in links} <= set(anchors)
