"""What a person may say about a table of ratings. Whatever is left out is worked out."""

from dataclasses import dataclass
from enum import StrEnum

RESAMPLES = 1000


class Level(StrEnum):
    """The level of measurement, which decides how far apart two answers are."""

    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    INTERVAL = "interval"
    SET = "set"


class Layout(StrEnum):
    WIDE = "wide"
    LONG = "long"
    ROWS = "rows"
    COUNTS = "counts"
    CROSSED = "crossed"


@dataclass(frozen=True)
class Options:
    """A column is given by its heading or its number from 1. Lists are separated by commas."""

    level: Level = Level.NOMINAL
    layout: Layout | None = None
    header: bool | None = None
    sheet: str = ""
    item: str = ""
    rater: str = ""
    label: str = ""
    raters: str = ""
    dialogue: str = ""
    order: str = ""
    missing: str | None = None
    decimal: str = ""
