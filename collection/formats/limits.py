"""The most that is read. Each is far above any real corpus; docs/limits.md states them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 256 * MEGABYTE
UNPACKED_BYTES = 1024 * MEGABYTE
FILES = 100_000
ARCHIVE_DEPTH = 3
JSON_DEPTH = 50
COLUMNS = 2_000
ROWS = 2_000_000
CELLS = 50_000_000
TURNS = 10_000
TEXT_CHARACTERS = 100_000


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE:,} MB"


def too_large_a_table(name: str) -> str:
    return (
        f"{name} is past the limit for a table: {ROWS:,} rows, {COLUMNS:,} columns "
        f"or {CELLS:,} cells. Split it."
    )
