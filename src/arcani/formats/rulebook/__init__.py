"""The rules as data: the defaults with their origins, house rules, and the Agent Odds chart."""
