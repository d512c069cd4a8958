import html
import re

from playwright.sync_api import expect

from tests.web.networks import SMALL_PHONE

ATTACK = "guard=15&counter=15&level=1&health=serious"
QUESTIONS = [
    f"?{ATTACK}",
    "?level=15&target=ambassador&health=critical",
    "?base=3&corner=4",
    f"/relocate?{ATTACK}",
    "/relocate?level=15",
    "/relocate?to=own",
    f"/raid?{ATTACK}",
    "/unrest?sabotaged=yes",
    "/action?action=bluff&speak=1&skill=2&heavily-wounded=yes&physical=yes&difficulty=random",
    "/action?skill=5&difficulty=1",
    "/plan?agent=1&turns=1",
    "/chain",
]
UNFOUND = """(texts) => texts.filter((text) => {
    const box = document.getElementById("find");
    box.value = text;
    box.dispatchEvent(new Event("input"));
    return !document.querySelector("article:not([hidden])");
})"""


def texts(pattern, markup):
    return {html.unescape(found).strip() for found in re.findall(pattern, markup)} - {""}


def test_the_calculators_words_find_their_rules_in_sight_of_the_box(client, visit):
    answers = [client.get(f"/calculator{question}").raise_for_status() for question in QUESTIONS]
    pages = "".join(answer.text for answer in answers)
    labels = texts(r'(?:<label[^>]*>(?:\s*<input type="checkbox"[^>]*>)?|<legend>)([^<\d]*)', pages)
    steps = texts(r'<th scope="row">([^<]*) <span class="tag', pages)
    choices = texts(r"<option[^>]*>([A-Z][^<\d(]*)", pages)
    words = {word for text in steps | choices for word in re.findall(r"[A-Za-z]{2,}", text)}
    assert {"Counter-spy", "It is neutral", "Your agents' levels"} <= labels
    assert {"natural", "Unskilled"} <= words

    page = visit("/rules?find=counter-spy", SMALL_PHONE)
    found = page.locator("article:visible")
    expect(found).to_have_count(2)
    assert [one.get_attribute("id") for one in found.all()] == ["I25", "I66"]
    assert page.evaluate(UNFOUND, [*sorted(labels | words), "zeppelin"]) == ["zeppelin"]

    for sought, rule in {"i1": "I1", "unskilled": "S3", "Pick a lock": "S1"}.items():
        page.get_by_label("Find a rule").fill(sought)
        expect(found.first).to_have_id(rule)
        expect(found.first.get_by_role("heading")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_label("Find a rule")).to_have_value("Pick a lock")
    expect(found.first.locator("tbody tr:visible").first).to_contain_text("pick-lock")
