"""Every plan tried the slow way, from the rules' own words. It shares only numbers with Arcani."""

from fractions import Fraction
from functools import cache, partial
from itertools import product

WOUNDS = ["good", "light", "serious", "critical"]
STEPS = {"good": 0, "weary": 1, "light": 1, "exhausted": 2, "serious": 2, "critical": 3}
HEALS = {"critical": "serious", "serious": "light", "exhausted": "weary"}


def points(number):
    return Fraction(number, 100)


def results(rules, target, guard, counter, level, move, health):
    """(chance, kills, dose, is lost) for each way that one agent's turn can go."""
    if move in ("wait", "train"):
        return [(Fraction(1), False, 0, False)]
    success, corner, _ = rules.chart[target, level]
    if move == "poison":
        success += points(rules.poison_success)
        corner -= points(rules.poison_cornering)
    defence = rules.guard + rules.guard_per_level * guard if guard else 0
    defence += rules.counter_per_level * counter
    success = max(success - points(defence), min(success, points(rules.defence_floor)))
    if move == "assassinate":
        success *= 1 + points(rules.unwell.get(health, 0))
    success = min(Fraction(1), success)
    corner = max(0, min(1, corner + points(rules.counter_per_level * counter)))
    escape = points(min(rules.best_escape, rules.escape + rules.escape_per_level * level))
    lost = corner * (1 - escape)
    hits = [(success, True, 0)]
    if move == "poison":
        total = sum(rules.dose_weights.values())
        hits = [(success * w / total, False, STEPS[d]) for d, w in rules.dose_weights.items()]
    return [
        (p * q, kills, dose, dies)
        for p, kills, dose in [*hits, (1 - success, False, 0)]
        for q, dies in [(lost, True), (1 - lost, False)]
        if p * q
    ]


def fee(rules, level, move):
    if move == "train":
        return rules.train_fee + rules.train_fee_per_level * (level + 1)
    return 0 if move == "wait" else rules.agent_fee_per_level * level


def brute_force(rules, target, agents, turns, health="good", goal="kill", guard=0, counter=0):
    """The best chance, then the least gold, then the fewest losses."""

    attempt = cache(partial(results, rules, target, guard, counter))

    def weigh(left, health, team, moves):
        failure = losses = 0
        gold = sum(fee(rules, level, move) for (level, _), move in zip(team, moves, strict=True))
        each = [attempt(level, move, health) for (level, _), move in zip(team, moves, strict=True)]
        for fates in product(*each):
            chance, dose, alive = Fraction(1), 0, []
            for (p, _, his_dose, dies), (level, fresh), move in zip(
                fates, team, moves, strict=True
            ):
                chance, dose = chance * p, dose + his_dose
                if not dies:
                    alive.append((level + (move == "train"), fresh and move in ("wait", "train")))
            losses += chance * (len(team) - len(alive))
            if any(kills for _, kills, _, _ in fates):
                continue
            if goal == "stop" and not dose and health != "critical":
                failure += chance
                continue
            after = WOUNDS[min(3, STEPS[health] + dose)] if dose else HEALS.get(health, "good")
            fails, costs, loses = best(left - 1, after, tuple(alive))
            failure += chance * fails
            gold += chance * costs
            losses += chance * loses
        return failure, gold, losses

    @cache
    def best(left, health, team):
        if not left:
            return int(goal == "kill"), 0, 0
        options = [
            ["assassinate", "poison", "wait", *["train"] * (fresh and level <= rules.train_up_to)]
            for level, fresh in team
        ]
        return min(weigh(left, health, team, moves) for moves in product(*options))

    failure, gold, losses = best(turns, health, tuple((level, True) for level in agents))
    return 1 - failure, gold, losses
