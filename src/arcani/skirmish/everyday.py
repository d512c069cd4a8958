"""The everyday words for Skirmish's actions, such as `safe` and `sneak`."""

from arcani.names import keyword

_WORDS = {
    "climb": "wall, scale, scale wall, climb wall, clamber, climbing, climb up, climb window",
    "climb-cliff": "cliff, scale cliff",
    "jump-down": "drop, drop down, leap down, jump off",
    "jump-gap": "gap, leap, leap gap, vault, jump across, jump over",
    "disguise": "impersonate, dress up, masquerade, pose",
    "bluff": "lie, persuade, convince, deceive, trick, fast talk",
    "listen": "hear, eavesdrop, overhear",
    "spot": "look, see, search, observe, notice, watch",
    "pick-lock": (
        "safe, open safe, crack safe, safecracking, lock, locks, pick locks, lockpick, "
        "lockpicking, unlock, open lock, unlock door, strongbox, open strongbox"
    ),
    "move-silently": (
        "sneak, sneaking, sneak in, sneak past, sneak into town, creep, tiptoe, stealth, "
        "move quietly, evade"
    ),
    "hide": "conceal, lurk, take cover, hiding, hide in shadows",
    "read": "decipher, read language",
    "speak": "talk, understand, translate, speak language, understand language",
    "track": "trail, follow, follow tracks, follow trail, tracking",
}
_ARTICLES = ("a", "an", "the")
_ACTIONS = {keyword(word): key for key, words in _WORDS.items() for word in words.split(", ")}


def action_meant(text: str) -> str:
    """Return the key of the action that these words mean, or else the words as a key."""
    phrase = "-".join(word for word in keyword(text).split("-") if word not in _ARTICLES)
    return _ACTIONS.get(phrase, phrase)


def action_hinted(text: str) -> str | None:
    """Return the key of an action that one of the words suggests, as `blow the safe` does."""
    return next((_ACTIONS[word] for word in keyword(text).split("-") if word in _ACTIONS), None)
