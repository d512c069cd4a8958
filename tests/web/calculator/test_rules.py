import re

from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.text.rulebook import intrigue_book, skirmish_book
from tests.web.calculator.conftest import words
from tests.web.conftest import client_of


def test_every_rule_and_number_is_there_with_its_origin(client):
    page = words(client.get("/rules"))
    books = intrigue_book(intrigue_rules()), skirmish_book(skirmish_rules())
    for rule in (rule for book in books for rule in book.rules):
        assert f"{rule.id} {rule.title} {rule.origin}" in page
        for figure in rule.figures:
            assert f"{figure.key} {figure.about} {figure.value:,} {figure.origin}" in page
    assert not re.search(r"\((book|reading|house|club)\)", page)


def test_a_seat_sees_its_campaigns_rules_with_the_clubs_numbers_marked(app, franks):
    page = words(client_of(app, franks).get("/rules"))
    assert "the rules that Rhine is played by" in page
    assert "30 club not 10" in page
    assert "S1 " not in page


def test_a_roster_sees_its_own(app, rifles):
    page = words(client_of(app, rifles).get("/rules"))
    assert "3 club not 2" in page
    assert "I17 " not in page
