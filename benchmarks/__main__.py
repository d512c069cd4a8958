"""`python -m benchmarks [NAME]...` runs those benchmarks, or all, each in a process of its own."""

import subprocess
import sys
from pathlib import Path


def main() -> None:
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [file.stem for file in files if "\ndef main(" in file.read_text("utf-8")]
    names = sys.argv[1:] or known
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(known)}.")
    failed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    sys.exit(f"Did not finish: {', '.join(failed)}." if failed else 0)


if __name__ == "__main__":
    main()
