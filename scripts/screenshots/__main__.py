import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

from arcani.store.database import Database
from arcani.web.app import create_app
from scripts.screenshots import Studio
from tests.web.browsing import chromium, serving


def main() -> None:
    every = [found.name for found in iter_modules([str(Path(__file__).parent)])]
    for name in sys.argv[1:] or [name for name in every if name != "__main__"]:
        with (
            TemporaryDirectory() as folder,
            closing(Database(Path(folder, "studio.db"))) as database,
            serving(create_app(database)) as address,
            chromium() as browser,
        ):
            import_module(f"{__package__}.{name}").take(Studio(database, browser, address))
        print(f"Took the pictures of {name}.")


if __name__ == "__main__":
    main()
