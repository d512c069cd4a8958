"""Bots that go wrong in each of the ways that a newcomer's might."""

import os
import signal
import time
from pathlib import Path

from arcani.intrigue import Hire, Name, Rank, Train


class Idle:
    def orders(self, view):
        return []


class Seeded(Idle):
    def __init__(self, seed):
        self.seed = seed


class Fussy(Idle):
    def __init__(self, seed, temperament):
        pass


class Mute:
    pass


class Raises:
    def orders(self, view):
        return [] if view.turn != 2 else 1 / 0


class Exits:
    def orders(self, view):
        raise SystemExit


class Wordy:
    def orders(self, view):
        return ["Wulfram: train"]


class Forgetful:
    def orders(self, view):
        pass


class HalfLegal:
    def orders(self, view):
        king = next(one for one in view.characters.values() if one.rank is Rank.KING)
        return [Train(Name("Nowhere", "Nobody")), Hire(king.id)]


class Chatty:
    def orders(self, view):
        print("thinking aloud")
        return []


class Dies:
    def orders(self, view):
        os._exit(1)


class Impatient:
    """Presses Ctrl-C as its third game opens."""

    games = 0

    def orders(self, view):
        Impatient.games += view.turn == 1
        if Impatient.games == 3:
            Impatient.games = 0
            signal.raise_signal(signal.SIGINT)
        return []


class Hangs:
    """Leaves its process id in a file, and thinks until that file is gone."""

    def orders(self, view):
        mark = Path("thinking")
        if not Path("thought").exists():
            Path("thought").write_text(str(os.getpid()))
            mark.touch()
        while mark.exists():
            time.sleep(0.01)
        return [Hire(next(one.id for one in view.characters.values() if one.rank is Rank.KING))]
