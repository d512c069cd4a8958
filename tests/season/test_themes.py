import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from arcani.chance import KeyedDice
from arcani.errors import Refused
from arcani.formats import read_scenario
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import write_scenario
from arcani.formats.source import Source
from arcani.formats.themes import bundled_theme, read_theme
from arcani.intrigue import Hire, Rank, generate_world, resolve
from arcani.intrigue.theme import ROME
from arcani.referee.campaigns.founding import Campaigns

POWDER, RULES = bundled_theme("black-powder"), intrigue_rules(edition=2)
NEW = "campaign new war --scenario two-kings --edition 2 --seed 1"


def test_the_file_of_rome_changes_nothing():
    assert bundled_theme("Rome") == ROME


@pytest.mark.parametrize(
    ("template", "themed"),
    [
        ("{theme.An_agent} hid from {theme.a_legion}.", "A spy hid from a regiment."),
        ("{theme.A_Count}, {theme.an_Ambassador}, {theme.cities}", "An Earl, an Envoy, cities"),
        ("{theme.Captain_Major}, {theme.Captain}, {theme.Agents}", "Major, Captain, Spies"),
        ("{name} took 5 {theme.gold}.", "Gold {theme.King} took 5 guineas."),
    ],
)
def test_slots_take_the_themes_words_with_their_articles_and_names_go_in_whole(template, themed):
    assert POWDER.fill(template, name="Gold {theme.King}") == themed


def test_an_article_follows_the_sound_of_its_word():
    theme = replace(ROME, words={"legion": ("unit", "units"), "agent": ("usher", "ushers")})
    assert (theme.A_legion, theme.a("legion"), theme.an_agent) == ("A unit", "a unit", "an usher")


def test_a_kept_dispatch_that_says_an_unit_still_verifies(arcani, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("units.toml").write_text('name = "Units"\nwords.legion = "unit"', "utf-8")
    arcani(f"{NEW} --theme units.toml")
    arcani("campaign end war")
    report = arcani("campaign report war Huns").out
    assert ", a unit at" in report
    Path("kept.txt").write_text(report.replace("a unit", "an unit"), "utf-8")
    arcani("campaign export war war.json")
    arcani("campaign verify war.json --report kept.txt")


def test_every_slot_in_the_source_is_one_that_a_theme_fills():
    source = Path(sys.modules["arcani"].__file__).parent
    files = (file for kind in ("py", "js", "html", "toml") for file in source.rglob(f"*.{kind}"))
    texts = (file.read_text("utf-8") for file in files)
    slots = {slot for text in texts for slot in re.findall(r"(?<![-/\w])theme\.(\w+)", text)}
    assert {"gold", "an_agent"} <= slots
    assert [slot for slot in slots if not hasattr(ROME, slot)] == []


def test_a_theme_changes_words_and_no_json(arcani):
    arcani(NEW)
    arcani(NEW.replace("war", "powder"), "--theme", "black-powder")
    for name in ("war", "powder"):
        arcani(f"campaign bot {name} Franks Huns")
        arcani(f"campaign resolve {name}")
    assert "gold" in arcani("campaign report war Huns").out
    for command in ("report powder Huns", "template powder Huns"):
        text = arcani(f"campaign {command}").out
        assert "guineas" in text
        assert not re.search(r"\b(gold|legions?|King|agents?)\b", text)
    plain, themed = (arcani(f"campaign report {n} Huns --json").json for n in ("war", "powder"))
    assert {key for key in plain if plain[key] != themed[key]} <= {"characters", "events"}
    assert {one["rank"] for one in themed["characters"]} >= {"king", "agent"}

    Path("report.txt").write_text(arcani("campaign report powder Huns").out, "utf-8")
    arcani("campaign export powder powder.json")
    arcani("campaign verify powder.json --report report.txt")
    arcani("campaign import powder.json --name again")
    assert "guineas" in arcani("campaign report again Huns").out


def test_an_order_sheet_takes_the_themes_words_and_its_own_template(database, arcani):
    game = Campaigns(database).new("war", "two-kings", rules=RULES, theme="black-powder")
    text = "Earl Sigemer: usurp\nSpy Wulfram: poison Earl Onegesius\nFranks: give Huns 500 guineas"
    assert list(map(str, game.seat("Franks").give_orders(text).orders)) == [
        *("Sigemer: usurp", "Wulfram: poison Huns/Onegesius", "Franks: give Huns 500")
    ]
    blank = game.seat("Franks").give_orders(arcani("campaign template war Franks").out)
    assert (blank.orders, blank.passed_over) == ((), ())


def test_a_generated_world_and_its_recruits_take_the_names_even_from_short_lists():
    lists = "\n".join(f'{kind} = ["Ash"]' for kind in ("people", "legions", "towns", "villages"))
    theme = read_theme(Source.from_text(f'name = "Few"\n[names]\nrealms = ["Orcs"]\n{lists}'))
    world = generate_world(3, RULES, "1", theme=theme, realms=["Albion"])
    assert list(world.kingdoms) == ["Albion", "Orcs", "Orcs 2"]
    assert all(len(subjects) == 15 for subjects in world.subjects.values())
    assert read_scenario(Source.from_text(write_scenario(world, 2)), RULES) == world

    king = next(one for one in world.subjects["Orcs"] if one.rank is Rank.KING)
    after, _ = resolve(world, [Hire(king.id)], RULES, KeyedDice(b"1"))
    [recruit] = after.characters.keys() - world.characters.keys()
    assert recruit.name.startswith("Ash ")


def test_a_theme_leaves_the_map_and_the_seats_as_they_were():
    rome, powder = (generate_world(4, RULES, "1", theme=theme) for theme in (ROME, POWDER))
    assert (rome.map, rome.victory) == (powder.map, powder.victory)
    assert {replace(p, name="", owner=None) for p in rome.cities} == {
        replace(p, name="", owner=None) for p in powder.cities
    }


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[words]\nlegoin = "troop"', "line 3: .*Did you mean legion"),
        ("[words]\nlegion = 3", "line 3: A word is"),
        ('[words]\nlegion = "a"\nLegion = "b"', "given twice"),
        ('[names]\npeople = ["Smith, John"]', "line 3: A name cannot hold"),
        ('[names]\ntowns = ["0304"]', "read as a hex"),
        ('[signs]\nagent = "M0 0\\"/><script/>"', "line 3: A sign is"),
    ],
)
def test_a_faulty_theme_is_refused_at_its_line(text, fault):
    with pytest.raises(Refused, match=fault):
        read_theme(Source.from_text(f'name = "Mine"\n{text}', "mine.toml"))
