"""A chain of checks in words and in JSON."""

from typing import Any, NamedTuple

from arcani.analysis.chains import Chain, Link, Prospect
from arcani.chance.odds import Origin, in_percent
from arcani.skirmish.attempts import action_of, checks_for, is_barred
from arcani.skirmish.figures import Figure
from arcani.skirmish.odds import figure_odds, origin_of
from arcani.skirmish.rules import Rules
from arcani.text.layout import columns, counted, listed
from arcani.text.odds import ORIGINS
from arcani.text.skirmish import all_needs

NO_IMPROVEMENT = "Nothing that he may buy improves it."


class Row(NamedTuple):
    """One action of a chain, as it is shown."""

    action: str
    needs: str
    one_try: str
    tries: int | str
    so_far: str
    origin: Origin
    rules: list[str]


def chain_in_full(chain: Chain, now: Prospect, best: Prospect | None, rules: Rules) -> str:
    lines = [f"{gets_through(chain, now)}: {in_percent(now.chance)}", ""]
    lines += [_table(chain, now, rules), ""]
    if best and best.bought:
        lines += [f"{best_buy(now, best, rules)}, for {in_percent(best.chance)}", ""]
        lines += [_table(chain, best, rules), ""]
    elif best:
        lines += [NO_IMPROVEMENT, ""]
    used = {_origin(p.figure, link, rules) for p in (now, best or now) for link in chain.links}
    return "\n".join(lines + [f"[{o}] {about}" for o, about in ORIGINS.items() if o in used])


def gets_through(chain: Chain, prospect: Prospect) -> str:
    retries = f", with {counted(chain.retries, 'retry', 'retries')}" if chain.retries else ""
    return f"{prospect.figure.name} gets through{retries}"


def best_buy(now: Prospect, best: Prospect, rules: Rules) -> str:
    bought = listed(f"{rules.skill_name(s)} to {best.figure.level(s)}" for s in best.bought)
    return f"Best for {counted(now.figure.points - best.figure.points, 'point')}: raise {bought}"


def chain_rows(chain: Chain, prospect: Prospect, rules: Rules) -> list[Row]:
    figure = prospect.figure
    return [
        Row(
            *_name_and_needs(figure, link, rules),
            in_percent(one_try),
            link.tries or ("shared" if chain.retries else 1),
            in_percent(so_far),
            _origin(figure, link, rules),
            _rules_used(figure, link, rules),
        )
        for link, one_try, so_far in zip(
            chain.links, prospect.tries, prospect.progress, strict=True
        )
    ]


def chain_json(chain: Chain, now: Prospect, best: Prospect | None, rules: Rules) -> dict[str, Any]:
    spending = best and _json(chain, best, rules) | {
        "buy": dict(best.bought),
        "cost": now.figure.points - best.figure.points,
    }
    return _json(chain, now, rules) | {"retries": chain.retries, "best": spending}


def _json(chain: Chain, prospect: Prospect, rules: Rules) -> dict[str, Any]:
    actions = [
        {
            "action": action_of(link.attempt, rules).key,
            "tries": link.tries,
            "chance": str(one_try),
            "so_far": str(so_far),
            "origin": _origin(prospect.figure, link, rules),
        }
        for link, one_try, so_far in zip(
            chain.links, prospect.tries, prospect.progress, strict=True
        )
    ]
    return {"chances": {"success": str(prospect.chance)}, "actions": actions}


def _table(chain: Chain, prospect: Prospect, rules: Rules) -> str:
    rows = [(*row[:-2], f"[{row.origin}]") for row in chain_rows(chain, prospect, rules)]
    return columns([("Action", "Needs", "One try", "Tries", "So far", ""), *rows], "  ")


def _name_and_needs(figure: Figure, link: Link, rules: Rules) -> tuple[str, str]:
    if is_barred(figure, link.attempt, rules):
        return action_of(link.attempt, rules).name, "the language"
    title = figure_odds(figure, link.attempt, rules).title
    return title, all_needs(checks_for(figure, link.attempt, rules))


def _origin(figure: Figure, link: Link, rules: Rules) -> Origin:
    if is_barred(figure, link.attempt, rules):
        return Origin.BOOK
    return origin_of(figure_odds(figure, link.attempt, rules))


def _rules_used(figure: Figure, link: Link, rules: Rules) -> list[str]:
    if is_barred(figure, link.attempt, rules):
        return ["S9"]
    chances = figure_odds(figure, link.attempt, rules).chances.values()
    return list(dict.fromkeys(rule for chance in chances for rule in chance.rules if rule))
