from . import resolving as resolving
