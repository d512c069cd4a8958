"""The rules of docs/formats.md, on replies as people send them."""

import json
from pathlib import Path
from textwrap import fill

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Conflict
from arcani.text.order_template import template
from tests.conftest import EXAMPLES
from tests.formats.franks import ORDER, POISON, VIEW, passed_over, read, refusal, taken

OLD = "> turn 9\n> Wulfram: assassinate Edeco\n> Clodio: ennoble"
TEMPLATES = {
    "1.0": Path(__file__).with_name("template_of_1_0.txt").read_text(encoding="utf-8"),
    "current": template(VIEW),
    "full": template(VIEW, everything=True),
}
REPLIES = {
    "gmail": f"Hi Bob,\n\n{ORDER}\n\nOn Mon, 4 Jan at 9:00, Bob <\nb@example.org> wrote:\n\n{OLD}",
    "outlook": (
        f"{ORDER}\n\nGet Outlook for iOS<https://example.org>\n________________\n"
        "From: Bob <b@example.org>\nSent: March 4, 2027 9:00 AM\nTo: Ann\nSubject: Task list\n\n"
        + OLD.replace("> ", "")
    ),
    "outlook in German": (
        f"{ORDER}\n\n-----Ursprüngliche Nachricht-----\nVon: Bob\nGesendet: Montag\n\n"
        + OLD.replace("> ", "")
    ),
    "apple": f"{ORDER}\n\nSent from my iPhone\n\n> On 4 Jan 2027, at 09:00, Bob wrote:\n> \n{OLD}",
    "thunderbird": f"On 04/01/2027 09:00, Bob wrote:\n{OLD}\n\n{ORDER}\n\n-- \nAnn\nTel: 0123 456",
    "inline": f"> Wulfram: rest\n{ORDER}\n> Ansa: rest\nShe can stay at home.",
    "french": f"Bonjour,\n{ORDER}\nAmitiés\n\nLe 4 janv. 2027 à 09:00, Bob a écrit :\n{OLD}",
    "japanese": f"{ORDER}\n\n2027年1月4日(月) 9:00 Bob <b@example.org>:\n{OLD}",
    "forwarded": (
        "FYI\n\n---------- Forwarded message ---------\nFrom: Ann\nDate: March 4\n\n"
        f"{ORDER}\n\nOn Monday, Bob wrote:\n{OLD}"
    ),
    "quoted twice": f"Here they are.\n> {ORDER}\n" + OLD.replace("> ", ">> "),
    "over prose": f"{ORDER}\n\nOn Monday, Bob wrote:\n> Your report is attached. Answer by Friday.",
    "copied from the screen": f"{ORDER}\n\nOn Monday, Bob wrote:\n\n" + OLD.replace("> ", ""),
    "copied in French": f"{ORDER}\n\nLe lundi, Bob a écrit :\n" + OLD.replace("> ", ""),
    "signed": f"{ORDER}\n\nAnna",
    "discord": f"Ann\n  8:01 PM\n{ORDER}\n(edited)\nBob — Today at 8:02 PM\nthanks 👍",
    "whatsapp": f"[4/1/27, 8:01 PM] Bob: orders please\n[4/1/27, 8:02 PM] Ann: {ORDER}",
    "postscript": f"Thanks!\nAnn\n\nPS sorry it is late\n{ORDER}",
}


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_a_reply_gives_its_own_order_and_lists_every_other_line(reply):
    lines = list(enumerate(reply.split("\n"), 1))
    others = [number for number, line in lines if line.strip(">- ") and ORDER not in line]
    assert taken(reply) == [POISON]
    assert [line.line for line in read(reply).passed_over] == others


@pytest.mark.parametrize(
    "sent",
    [
        *(f"{mark}{ORDER}" for mark in ("> ", ">> ", "> > ", ">", "| ", "\t", "\ufeff")),
        *(f"{mark}{ORDER}" for mark in ("- ", "* ", "•", "– ", "1. ", "12) ", "- [x] ", "> - ")),
        *(f"{mark}{ORDER}{mark}" for mark in ("*", "**", "_", "`", "```", "||", '"')),
        f"```\n{ORDER}\n```",
        f"```text\n{ORDER}```",
        *(
            f"{mark}{ORDER}"
            for mark in ("&gt; ", "1.", "a) ", "\uf0b7\t", "Subject: Re: turn 1\n\n")
        ),
        f"“{ORDER}”",
        f"‘{ORDER}’",
        "‘Wulfram’: poison 'Edeco'",
        "**Wulfram**: poison Edeco",
        "**Wulfram:** poison **Edeco**",
        "* _Wulfram_: `poison Edeco`",
        "“Wulfram”: poison “Edeco”",
        "Wulfram\u00a0: poison\u202fEdeco",
        "Wulfram：poison Edeco",
        f"[25/12/2026, 20:01:07] Ann Lee: {ORDER}",
        f"25/12/2026, 20:01 - Ann: {ORDER}",
        f"[20:01] <ann> {ORDER}",
        f"[20:01] {ORDER}",
        f"Ann — Today at 8:01 PM\n{ORDER}",
    ],
)
def test_an_order_loses_its_dressing(sent):
    assert taken(sent) == [POISON]


@pytest.mark.parametrize(
    ("sent", "order"),
    [
        (f"-{ORDER}", POISON),
        ("Wulfram: poison - Edeco", POISON),
        ("Agent Wulfram: POISON Baron Edeco.", POISON),
        ("Franks/Wulfram: poison Edeco (Huns) # at last", POISON),
        ("Wulfram: **poison Edeco** # at last", POISON),
        ("Gundo: guard ‘Clodio’ and “Ansa”", "Gundo: guard Franks/Clodio, Franks/Ansa"),
        (
            "Gundo: ride & guard **Clodio, Ansa**",
            "Gundo: ride-and-guard Franks/Clodio, Franks/Ansa",
        ),
        ("Ansa: relocate to **Worms**.", "Ansa: relocate Worms"),
        ("Ansa: recon at hex `0606`", "Ansa: recon 0606"),
        ("Clodio: hire “Wolf” # a spare", "Clodio: hire Wolf"),
        ("**Clodio:** **task** Burn *all* boats", "Clodio: task Burn *all* boats"),
        ("```\nClodio: task Hold```", "Clodio: task Hold"),
    ],
)
def test_an_order_may_be_written_loosely(sent, order):
    assert (taken(sent), passed_over(sent)) == ([order], [])


@pytest.mark.parametrize("above", ["", "-- \nAnn\n", "Thanks!\n", "#   guard NAME (2 of: Ansa,\n"])
@pytest.mark.parametrize(
    "line",
    [
        "Wulfram: posion Edeco",
        "Wulfram - posion Edeco",
        "Wulfram poison Edeco",
        "Wulfram should see to Edeco",
        "Wolfram posion Edeco",
        "Wlufram: kill Edeco",
        "Ansa - move to Worms",
        "Anza - move to Worms",
        "Ragnar march 0505",
        "King Clodio ennobles someone",
        "Nobody: train",
        f"PS: {ORDER}",
        f"~~{ORDER}~~",
        f"👉 {ORDER}",
        "[20:01] Ann: Wulfram - poison Edeco",
        "Clodio: hire Agent #1",
    ],
)
def test_a_faulty_order_is_refused_wherever_it_stands(above, line):
    sheet = f"Gundo: train\n{above}{line}"
    assert [problem.line for problem in refusal(sheet).problems] == [sheet.count("\n") + 1]


@pytest.mark.parametrize(
    "sheet",
    [
        "Clodio: task Hold the ford until\nthe harvest is in",
        "> Clodio: task Hold the ford until\n> the harvest is in",
        "> Clodio: task Hold the ford until\nthe harvest is in",
        "Clodio: task Hold the ford until turn\n12.",
        "Clodio: task Hold ford\n#2",
        "Wulfram:\npoison Edeco",
        "Ansa: ride-and-guard Clodio,\nHuns/Edeco",
    ],
)
def test_what_may_be_the_rest_of_an_order_is_refused(sheet):
    assert "line 2: " in str(refusal(sheet))
    assert "may be the rest of the" in str(refusal(sheet))


@pytest.mark.parametrize(
    "end", [*"\v\f\x85\u2028\u2029", "\n\nCheers\n", "\n-- \nAnn\n", "\n> Old\n"]
)
def test_a_task_ends_with_its_line(end):
    assert taken(f"Clodio: task Hold{end}{ORDER}") == ["Clodio: task Hold", POISON]


@given(st.text('ab *_`“”"#:>-|', min_size=1))
def test_the_words_of_a_task_are_left_alone(words):
    line = f"Merovech: task {words} end"
    assert taken(f"> - {line}") == [" ".join(line.split())]


@pytest.mark.parametrize(
    "title",
    ["turn 2:", "**turn 2 orders**", "Here are my orders for turn 2", "Franks orders, turn 2"],
)
@pytest.mark.parametrize("quoting", ["", "> "])
def test_a_sheet_for_another_turn_is_refused(title, quoting):
    assert isinstance(refusal(f"{quoting}{title}\n{quoting}{ORDER}"), Conflict)


@pytest.mark.parametrize(
    "sheet", ["Thanks!\nSame as last week please", "👍", "> Hello", "As before\n> Wulfram: rest"]
)
def test_prose_with_no_order_is_refused(sheet):
    assert "No line is an order" in str(refusal(sheet))


@pytest.mark.parametrize("sheet", ["", " \n", "# none\nturn 1", "```\n```", "Hi\nWulfram: rest"])
def test_a_sheet_may_give_no_orders(sheet):
    assert taken(sheet) == []


def test_the_list_is_short_plain_and_keeps_quoted_orders():
    listed = passed_over(f"{ORDER}\n" + f"\x1b{'so ' * 99}\n" * 100 + "> Clodio: ennoble")
    assert listed[-2:] == ["line 102: > Clodio: ennoble", "and 61 more"]
    assert listed[0] == f"line 2: \ufffd{'so ' * 33}…"


def wrapped(text, width, before="", after=""):
    lines = [before + line for line in text.splitlines()]
    text = "\n".join(fill(line, width) for line in lines)
    return "\n".join(after + line for line in text.splitlines())


@pytest.mark.parametrize("release", TEMPLATES)
@pytest.mark.parametrize(("before", "after"), [("", ""), ("", "> "), ("> ", "")])
def test_a_wrapped_template_reads_as_if_unwrapped(release, before, after):
    filled = TEMPLATES[release].replace("Wulfram: rest", ORDER)
    for width in (*range(60, 81), 1000):
        assert taken(wrapped(filled, width, before, after)) == [POISON]
    if before or after:
        assert taken(f"{ORDER}\n\n{wrapped(TEMPLATES[release], 72, before, after)}") == [POISON]


@pytest.mark.parametrize("release", TEMPLATES)
def test_a_templates_comments_are_not_listed(release):
    assert read(wrapped(TEMPLATES[release], 72))[:2] == ([], ())


def test_the_template_is_too_narrow_to_be_wrapped():
    assert max(map(len, TEMPLATES["current"].splitlines())) + len("> > ") <= 72


def test_an_unseen_name_is_treated_as_an_invented_one():
    def answers(name):
        said = [refusal(f"{name}: train"), refusal(f"Wulfram: poison {name}")]
        return str([*map(str, said), passed_over(f"{ORDER}\n{name} - go")]).replace(name, "")

    assert answers("Scottas") == answers("Scottis")


def test_the_command_lists_what_it_passed_over_and_prose_cancels_nothing(arcani):
    arcani("campaign new a --scenario", EXAMPLES / "frontier.toml")
    saved = arcani("campaign orders a Franks - --json", stdin=f"{ORDER}\n> Clodio: ennoble")
    assert "> Clodio: ennoble" in str(json.loads(saved.out)["passed_over"])
    arcani("campaign orders a Franks -", stdin="Same as last week please", status=2)
    assert POISON in arcani("campaign orders a Franks").out
    arcani("campaign orders a Franks -", stdin="")
    assert POISON not in arcani("campaign orders a Franks").out


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Merovech: task Hold the ford; ", ORDER),
        ("Merovech: task Hold ford #2. ", "Wulfrum: poison Edeco"),
        ("Merovech: task Hold the ford, and ", "Franks: give Huns 500"),
        ("Merovech: task Hold the ford; ", "Wulfram - poison Edeco"),
        ("Ansa: train / ", ORDER),
        ("Franks: give Huns 500; ", ORDER),
    ],
)
def test_a_second_order_on_a_line_is_refused_by_name(first, second):
    assert f'"{second}" is a second order' in str(refusal(first + second))


@pytest.mark.parametrize(
    "task", ["Help Wulfram poison Edeco", "Hold the ford; then: rest", "Ask Wulfram: is it safe?"]
)
def test_a_task_may_speak_of_other_characters_and_orders(task):
    assert taken(f"Merovech: task {task}") == [f"Merovech: task {task}"]


@pytest.mark.parametrize(
    "old",
    [
        "> Gundo: train",
        "> Gundo: rest",
        "From: Ann\n\nGundo: train",
        "Thanks!\nOn Monday, Ann wrote:\nGundo: train",
    ],
)
def test_quoted_orders_replace_none_that_are_saved(arcani, old):
    arcani("campaign new a --scenario", EXAMPLES / "frontier.toml")
    for _ in range(2):  # with none saved they are taken, and the same again changes nothing
        arcani("campaign orders a Franks -", stdin="> Ansa: train")
    for check in ("", "--check"):
        refused = arcani(f"campaign orders a Franks - {check}", stdin=old, status=2)
        assert "quoted from an earlier message" in refused.err
    assert "Ansa: train" in arcani("campaign orders a Franks").out


def test_the_command_names_the_saved_orders_that_a_sheet_drops(arcani):
    arcani("campaign new a --scenario", EXAMPLES / "frontier.toml")
    arcani("campaign orders a Franks -", stdin=f"{ORDER}\nAnsa: train\nGundo: train")
    sheet = f"{ORDER}\nAnsa: counter"
    checked = arcani("campaign orders a Franks - --check --json", stdin=sheet)
    assert checked.json["dropped"] == ["Ansa: train", "Gundo: train"]
    saved = arcani("campaign orders a Franks -", stdin=sheet)
    assert "IT DROPS\n- Ansa: train\n- Gundo: train\n" in saved.out
