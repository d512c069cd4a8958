"""The pocket edition: the same app, run by Pyodide in the browser. See docs/architecture.md."""

from arcani import limits
from arcani.web.features import Feature
from arcani.web.pocket import backups, home

feature = Feature(
    [home.router, backups.router],
    uploads={backups.BACKUP: limits.UNPACKED_BYTES, backups.RESTORE: limits.EXPORT_BYTES},
    only="pocket",
)
