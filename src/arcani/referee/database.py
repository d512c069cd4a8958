"""Where campaigns and rosters are kept: the one name of the store that is public."""

from arcani.store.database import Database

__all__ = ["Database"]
