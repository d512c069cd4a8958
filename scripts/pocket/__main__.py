"""python -m scripts.pocket FOLDER"""

import sys
from pathlib import Path

from scripts.pocket.site import build, download_size

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    build(folder)
    size = download_size(folder) / 1e6
    print(f"The pocket edition is in {folder}: {size:.1f} MB when compressed.")
    print(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")
