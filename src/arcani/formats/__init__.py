"""People's files, read and written: tables, maps, scenarios and order sheets."""

import lazy_loader

# The public names are listed in __init__.pyi and load on first use, so that commands start fast.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
