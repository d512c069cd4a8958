"""One figure's chances, purchases and history; and the figures ranked for one action."""

from collections.abc import Iterable, Sequence
from typing import Any

from arcani.chance.odds import in_percent
from arcani.skirmish.attempts import Attempt, action_of, checks_for
from arcani.skirmish.choices import Purchase, attempts_to_offer, purchases
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Milestone
from arcani.skirmish.odds import best_for, figure_chance, figure_odds, origin_of
from arcani.skirmish.rules import Rules
from arcani.text.layout import columns
from arcani.text.skirmish import abilities, all_needs, condition, figure_json


def card_in_full(figure: Figure, history: Sequence[Milestone], rules: Rules) -> str:
    about = [figure.grade, figure.race, figure.weapon, *condition(figure)]
    head = [
        ", ".join(filter(None, [figure.name, *about])),
        f"He speaks {figure.language}, and has {abilities(figure, rules)}.",
        figure.notes,
    ]
    attempts = attempts_to_offer(figure, rules) if figure.in_play else []
    chances = [(figure_odds(figure, a, rules).title, *_cells(figure, a, rules)) for a in attempts]
    offers = [
        (f"{rules.skill_name(purchase.skill)} {purchase.level}", _gains(purchase))
        for purchase in _on_offer(figure, rules)
    ]
    tables = {
        "Profile": columns(figure.profile.items(), "  "),
        "On the die": columns(chances, "  "),
        "He may buy": columns(offers, "  "),
        "History": columns(((milestone.day, milestone.text) for milestone in history), "  "),
    }
    sections = [f"{title}\n{table}" for title, table in tables.items() if table]
    return "\n\n".join(["\n".join(filter(None, head)), *sections])


def card_json(figure: Figure, history: Sequence[Milestone], rules: Rules) -> dict[str, Any]:
    return figure_json(figure) | {
        "actions": [
            {"action": a.action, "language": a.language, **_json(figure, a, rules)}
            for a in (attempts_to_offer(figure, rules) if figure.in_play else [])
        ],
        "purchases": [
            {
                "skill": purchase.skill,
                "level": purchase.level,
                "gains": [
                    {"action": action, "before": str(before), "after": str(after)}
                    for action, before, after in purchase.gains
                ],
            }
            for purchase in _on_offer(figure, rules)
        ],
        "history": [{"entry": m.entry, "day": m.day.isoformat(), "text": m.text} for m in history],
    }


def ranking_in_full(figures: Iterable[Figure], attempt: Attempt, rules: Rules) -> str:
    action = action_of(attempt, rules)
    rows = [
        (figure.name, *_cells(figure, attempt, rules), ", ".join(condition(figure)))
        for figure in best_for(figures, attempt, rules)
    ]
    return f"{action.name}\n{columns(rows, '  ') or '  Nobody in the roster may try this.'}"


def ranking_json(figures: Iterable[Figure], attempt: Attempt, rules: Rules) -> dict[str, Any]:
    return {
        "action": action_of(attempt, rules).key,
        "figures": [
            {"name": figure.name, **_json(figure, attempt, rules)}
            for figure in best_for(figures, attempt, rules)
        ],
    }


def _cells(figure: Figure, attempt: Attempt, rules: Rules) -> tuple[str, str, str]:
    odds = figure_odds(figure, attempt, rules)
    needs = all_needs(checks_for(figure, attempt, rules))
    return needs, in_percent(odds["success"].value), f"[{origin_of(odds)}]"


def _json(figure: Figure, attempt: Attempt, rules: Rules) -> dict[str, str]:
    needs = all_needs(checks_for(figure, attempt, rules))
    return {"needs": needs, "chance": str(figure_chance(figure, attempt, rules))}


def _on_offer(figure: Figure, rules: Rules) -> list[Purchase]:
    return [p for p in purchases(figure, rules) if figure.in_play and not p.forbidden]


def _gains(purchase: Purchase) -> str:
    return ", ".join(
        f"{action} {in_percent(before)} → {in_percent(after)}"
        for action, before, after in purchase.gains
    )
