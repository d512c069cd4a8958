"""A site from its file: each entry checked alone, and then the plan as a whole."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from arcani.errors import Problem, Refused
from arcani.formats.sites.photographs import photograph_in
from arcani.formats.sites.shape import (
    FeatureEntry,
    SentryEntry,
    SiteFile,
    TaskEntry,
    UnfinishedSiteFile,
    WayEntry,
    ZoneEntry,
)
from arcani.formats.sites.sizes import parse_piece, parse_table
from arcani.formats.sites.soundness import faults
from arcani.formats.toml import TomlFile
from arcani.formats.toml_tables import MOST_PROBLEMS, validated
from arcani.names import check_name, check_notes, check_text, choose, fold, keyword, quote, tidy
from arcani.raid.alarm import Alarm
from arcani.raid.scenery import Feature, Scenery
from arcani.raid.site import Mishap, Post, Quality, Site, Task, Way, WayKind, Zone
from arcani.skirmish.attempts import Attempt, checks_for
from arcani.skirmish.figures import Figure, figure_name
from arcani.skirmish.languages import parse_language
from arcani.skirmish.rules import Rules, check_level
from arcani.skirmish.spelling import parse_action, parse_skill

_Entry = TypeVar("_Entry")
_Built = TypeVar("_Built")

_LETTER = re.compile(r"[A-Z]{1,2}")


def build_site(document: TomlFile, rules: Rules) -> Site:
    """Build a site from a parsed file, or refuse it with every problem and its line."""
    site = _build(document, validated(SiteFile, document), rules)
    if problems := [document.problem(*fault) for fault in faults(site)]:
        raise Refused(*problems[:MOST_PROBLEMS])
    return site


def sketch_site(document: TomlFile, rules: Rules) -> Site:
    """Build a site that can be drawn, though it may not be ready to play."""
    return _build(document, validated(UnfinishedSiteFile, document), rules)


def _build(document: TomlFile, file: SiteFile, rules: Rules) -> Site:
    with document.at("language"):
        builder = _Builder(document, file, rules)
    site = builder.site()
    if builder.problems:
        raise Refused(*builder.problems[:MOST_PROBLEMS])
    return site


def _scenery(text: str) -> Scenery:
    return choose(text, Scenery, "a kind of scenery")


def _build_feature(entry: FeatureEntry) -> Feature:
    return Feature(_scenery(entry.scenery), entry.x, entry.y, parse_piece(entry.size))


class _Builder:
    """Converts a site file's entries one by one, and collects their problems."""

    def __init__(self, document: TomlFile, file: SiteFile, rules: Rules) -> None:
        self._document, self._file, self._rules = document, file, rules
        self._language = parse_language(file.language, rules.languages)
        self._letters = [tidy(zone.letter).upper() for zone in file.zones]
        self._tasks = [keyword(task.id) for task in file.tasks]
        self.problems: list[Problem] = []

    def site(self) -> Site:
        file = self._file
        with self._document.at("name"):
            name = check_name(file.name, "The site's name", forbidden="")
        with self._document.at("about"):
            about = check_text(file.about, "about")
        with self._document.at("table"):
            table = parse_table(file.table) if file.table else None
        with self._document.at("briefings"):
            briefings = [check_notes(text).strip() for _, text in file.briefings]
        return Site(
            name,
            self._language,
            file.dawn,
            self._build_all(
                "zones", file.zones, self._build_zone, "letter", lambda zone: zone.letter
            ),
            self._build_all(
                "ways", file.ways, self._build_way, "zones", lambda w: frozenset((w.start, w.end))
            ),
            self._build_all("tasks", file.tasks, self._build_task, "id", lambda task: task.id),
            self._build_all(
                "sentries", file.sentries, self._build_post, "name", lambda one: fold(one.name)
            ),
            file.escape,
            about,
            briefings[0],
            briefings[1],
            file.mission,
            file.earliest_dawn,
            table=table,
            picture=picture.digest if (picture := photograph_in(self._document)) else "",
            features=self._build_all(
                "features", file.features, _build_feature, "scenery and place", lambda one: one
            ),
        )

    def _build_all(
        self,
        table: str,
        entries: Sequence[_Entry],
        build: Callable[[_Entry], _Built],
        unique: str,
        key: Callable[[_Built], Hashable],
    ) -> tuple[_Built, ...]:
        """Build each entry of a table, and collect the refusals. No two may have the same `key`."""
        built: dict[Hashable, _Built] = {}
        for index, entry in enumerate(entries):
            try:
                with self._document.at(table, index):
                    if key(one := build(entry)) in built:
                        raise Refused(f"An earlier entry among the {table} has the same {unique}.")
                    built[key(one)] = one
            except Refused as refusal:
                self.problems += refusal.problems
        return tuple(built.values())

    def _letter(self, text: str) -> str:
        """Return the letter of one of the site's zones, or refuse the text."""
        return choose(text, self._letters, "a zone's letter")

    def _task_id(self, text: str) -> str:
        """Return the id of one of the site's tasks, or refuse the text. It may be empty."""
        return text and choose(text, self._tasks, "a task's id")

    def _build_zone(self, entry: ZoneEntry) -> Zone:
        if not _LETTER.fullmatch(letter := tidy(entry.letter).upper()):
            raise Refused(f"A zone's letter is A to Z, or two such, not {quote(entry.letter)}.")
        if letter in (overlooks := tuple(dict.fromkeys(map(self._letter, entry.overlooks)))):
            raise Refused(f"Zone {letter} cannot overlook itself.")
        return Zone(
            letter,
            check_name(entry.name, "A zone's name", forbidden=""),
            overlooks=overlooks,
            hint=check_text(entry.hint, "The hint"),
            scenery=_scenery(entry.scenery) if entry.scenery else None,
            size=parse_piece(entry.size) if entry.size else None,
            **entry.model_dump(exclude={"letter", "name", "overlooks", "hint", "scenery", "size"}),
        )

    def _build_way(self, entry: WayEntry) -> Way:
        if len(entry.between) != 2 or len(set(map(self._letter, entry.between))) != 2:
            raise Refused('A way runs between two different zones, like between = ["A", "B"].')
        start, end = map(self._letter, entry.between)
        kind = choose(entry.kind, WayKind, "a kind of way")
        if kind is WayKind.OPEN and (entry.difficulty or entry.key):
            raise Refused("An open way takes no difficulty or key. Give it a kind, such as door.")
        return Way(start, end, kind, entry.difficulty, self._task_id(entry.key))

    def _build_task(self, entry: TaskEntry) -> Task:
        rules, skill, language = self._rules, None, ""
        action = parse_action(entry.action, rules) if entry.action else None
        if action is None and (entry.difficulty or entry.skill or entry.language or entry.key):
            raise Refused("A difficulty, skill, language or key is for a check. Give an action.")
        if action:
            if entry.language or action.needs_language or action.spoken:
                language = parse_language(entry.language or self._language, [self._language])
            skill = parse_skill(entry.skill, rules) if entry.skill else None
            attempt = Attempt(
                action.key, difficulty=entry.difficulty, language=language, skill=skill
            )
            checks_for(Figure("Anyone", language), attempt, rules)  # refuses what cannot be tried
        if entry.bearers > 1 and not entry.load:
            raise Refused('Bearers are for a load. Give one, like load = "the chest".')
        quiet = action is None or action.blind or action.needs_language
        usual = Mishap.NOTHING if quiet else Mishap.NOISE
        return Task(
            check_name(keyword(entry.id), "A task's id"),
            check_name(entry.name, "A task's name", forbidden=""),
            self._letter(entry.zone),
            action.key if action else "",
            entry.difficulty,
            skill,
            language,
            entry.goal,
            tuple(map(self._task_id, entry.after)),
            self._task_id(entry.key),
            choose(entry.mishap, Mishap, "a mishap") if entry.mishap else usual,
            entry.loud,
            check_text(entry.done, "done"),
            entry.load and check_name(entry.load, "A load's name", forbidden=""),
            entry.bearers,
        )

    def _build_post(self, entry: SentryEntry) -> Post:
        rules = self._rules
        skills = {parse_skill(s, rules): check_level(n, rules) for s, n in entry.skills.items()}
        if len(skills) < len(entry.skills):
            raise Refused("A skill is given twice. Give it once, with its level.")
        round_ = tuple(map(self._letter, entry.round))
        return Post(
            figure_name(entry.name),
            round_,
            skills,
            entry.reserve,
            choose(entry.quality, Quality, "a sentry's quality"),
            Alarm(entry.sleeps_until or Alarm.CALM),
            entry.goal,
        )
