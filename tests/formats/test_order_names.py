"""Every name that Arcani accepts can be given an order, and can be named in one."""

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.hexes.geometry import looks_like_a_hex
from arcani.intrigue import Name
from arcani.intrigue.orders.catalogue import ORDERS
from arcani.intrigue.orders.notation import load_order
from arcani.names import check_name, fold, unwrap
from arcani.text.order_template import template
from tests.formats.franks import read
from tests.intrigue.stage import Game, scenario

PIECES = [
    *">|-*_`\"'“”().&•：#\u200b\u0301e ",
    *("```", "~~", "||", "[x]", "1.", "a)", "&gt;", " and ", "to ", "turn 1", "turn 2"),
    *("rest", "task", "From", "Date", "King ", "Bob"),
]
HARD = ["> Bob", "- x", "turn 1", "turn 2", "turn", "“Wolf”", "**", "```", "A and B", "to Metz"]


@st.composite
def names(draw):
    text = draw(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join) | st.text())
    try:
        return check_name(text)
    except Refused:
        return assume(False)


def every_name(test):
    for name in HARD:
        test = example(name)(test)
    return settings(max_examples=150)(given(names())(test))


def franks(**changes):
    game = Game("Franks/Wulfram agent Tournai 5")
    plain = scenario()
    for table, entries in changes.items():
        assume(fold(entries[0]["name"]) not in {fold(old["name"]) for old in plain[table]})
    return game.edit(**changes) if changes else game


def comes_back(order, view):
    assert read(str(order), view)[:2] == ([order], ())
    assert load_order("Franks", str(order)) == order


@every_name
def test_any_character_can_be_ordered_guarded_and_attacked(name):
    own, foe, wulfram = Name("Franks", name), Name("Huns", name), Name("Franks", "Wulfram")
    people = [
        {"name": name, "kingdom": kingdom, "rank": "baron", "base": "Tournai"}
        for kingdom in ("Franks", "Huns")
    ]
    view = franks(characters=people).sight("Franks", str(foe)).view("Franks")
    task = ORDERS["task"](own, "Hold")
    comes_back(task, view)
    comes_back(ORDERS["poison"](wulfram, foe), view)
    comes_back(ORDERS["guard"](wulfram, (own, wulfram)), view)
    assert read(f"Wulfram: poison {name}", view).orders[0].target == foe
    filled = template(view).replace(f"\n{name}: rest", f"\n{task}")
    assert read(filled, view)[:2] == ([task], ())
    assert read(f"> {task}", view)[:2] == ([task], ())


@every_name
def test_any_base_can_be_moved_to(name):
    assume(not looks_like_a_hex(name))
    place = {"name": name, "kind": "town", "at": "0305", "owner": "Franks"}
    view = franks(places=[place]).view("Franks")
    comes_back(ORDERS["relocate"](Name("Franks", "Wulfram"), name), view)


@every_name
def test_any_name_can_be_hired(name):
    view = franks().view("Franks")
    hire = ORDERS["hire"](Name("Franks", "Clodio"), name)
    assert check_name(name) == name
    assert read(f"Clodio: hire Franks/{name}", view).orders == [hire]
    assert load_order("Franks", str(hire)) == hire
    if unwrap(name) == name:  # In a sheet, marks around a new name are read as emphasis.
        comes_back(hire, view)
