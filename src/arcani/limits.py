"""The sizes past which input is refused. Below them, cost grows in step with the input."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 10 * MEGABYTE
UNPACKED_BYTES = 50 * MEGABYTE
REQUEST_BYTES = 1 * MEGABYTE

EXPORT_BYTES = 1_000 * MEGABYTE
EXPORT_ENTRIES = 100_000
# An export is read a turn or an edit at a time, so it is these that bound the memory.
EXPORT_PART_BYTES = 50 * MEGABYTE
EXPORT_PART_VALUES = 3_000_000

MAP_SIDE = 300
KINGDOMS = 64
CHARACTERS = 20_000
TURNS = 1_000
FIGURES = 2_000
GAMES = 100_000
WORKERS = 256

NAME_LENGTH = 80
NOTE_LENGTH = 2_000
