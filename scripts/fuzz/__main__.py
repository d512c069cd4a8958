"""Fuzz one reader, guided by coverage: `python -m scripts.fuzz tiled --seconds 600`.

Every input must end in a value or a refusal, and soon. One input for each distinct failure is kept
in the --findings folder, and the run goes on. It needs Atheris: `pip install atheris`.
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["arcani"]):
    import arcani.formats.maps.tiled
    import arcani.formats.rulebook.skirmish_club  # noqa: F401 (the readers import these late)
    from arcani.errors import Refused
    from arcani.formats.encodings import decoding
    from arcani.formats.source import Source
    from scripts.fuzz.targets import TARGETS, Target

_SLOW_SECONDS = 2
_TOKEN = re.compile(rb"[\w\x80-\xff-]+|.", re.DOTALL)
_AWKWARD = [
    text.encode()
    for text in (
        *("", "0", "-1", "0.5", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "4294967296", "300"),
        *("²", "٣", "İ", "ß", "\u0301", "\u202e", "\u2028", "\ufeff", "\x1b", "\x7f", "“", "”"),
        *("[]", "{}", "null", "true", '""', "'", "\\ud800", "&#0;", "&#xd7ff;", "x" * 100, "="),
    )
]


class Run:
    def __init__(self, name: str, seconds: float, findings: Path) -> None:
        self.name, self.seconds, self.findings = name, seconds, findings
        self.target: Target = TARGETS[name]
        self.words = sorted({word for seed in self.target.seeds for word in _TOKEN.findall(seed)})
        self.started = time.monotonic()
        self.inputs = self.accepted = 0
        self.failures: set[str] = set()

    def mutate(self, data: bytes, most: int, seed: int) -> bytes:
        """Swapping whole words gets further into a text format than flipping bits does."""
        dice = random.Random(seed)
        if dice.random() < 0.3 or not (tokens := _TOKEN.findall(data)):
            return bytes(atheris.Mutate(data, most))
        at = dice.randrange(len(tokens))
        word = dice.choice(dice.choice([self.words, _AWKWARD]))
        span = tokens[at : at + dice.randint(1, 20)]
        tokens[at : at + 1] = dice.choice([[word], [word], [tokens[at], word], span, span * 20])
        return b"".join(tokens)[:most]

    def attempt(self, data: bytes) -> None:
        self.inputs += 1
        before = time.process_time()
        try:
            with suppress(Refused), decoding(on_guess=str):  # a guess is worded, and not printed
                self.target.read(Source("fuzz", data))
                self.accepted += 1
        except Exception as error:  # noqa: BLE001
            frame = traceback.extract_tb(error.__traceback__)[-1]
            self.keep(f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}", data)
        if time.process_time() - before > _SLOW_SECONDS:
            self.keep("slow", data)
        if (spent := time.monotonic() - self.started) > self.seconds:
            print(
                f"{self.name}: {spent:.0f} s ({time.process_time():.0f} s of CPU), "
                f"{self.inputs:,} inputs, {self.accepted:,} accepted, "
                f"{len(self.failures)} findings",
                flush=True,
            )
            os._exit(bool(self.failures))  # libFuzzer takes a plain exit for a crash

    def keep(self, failure: str, data: bytes) -> None:
        if failure not in self.failures:
            self.failures.add(failure)
            (file := self.findings / f"{self.name}-{failure}").write_bytes(data)
            print(f"Found {file}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--findings", type=Path, default=Path(tempfile.gettempdir(), "arcani-fuzz"))
    options = parser.parse_args()
    run = Run(options.reader, options.seconds, options.findings)
    corpus = options.findings / "corpus" / options.reader
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(run.target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = ["-max_len=16000", "-rss_limit_mb=1024", f"-artifact_prefix={options.findings}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run.attempt, custom_mutator=run.mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
