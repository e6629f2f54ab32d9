"""The most that is read. Each is far above any real corpus; docs/importing.md states them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 256 * MEGABYTE
UNPACKED_BYTES = 1024 * MEGABYTE
FILES = 100_000
ARCHIVE_DEPTH = 3
JSON_DEPTH = 50
COLUMNS = 2_000
ROWS = 2_000_000
TURNS = 10_000
TEXT_CHARACTERS = 100_000


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE:,} MB"
