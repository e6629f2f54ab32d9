"""A finished chart, and the SVG pieces that all kinds share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from negolab.spreadsheets import csv_text

WIDTH = 520
CHARACTER = 6.6
INK, MUTED, RULE = "#1a1f29", "#555e6e", "#d9dde5"
COLOURS = ("#2b59c3", "#c46a00", "#1b8a5a", "#a23ea0", "#0e8494", "#6b7280")
TABLE_ROWS = 60

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Chart:
    """In a template, `{{ chart }}` is the picture with its table and downloads."""

    title: str
    svg: SafeString
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    @property
    def csv(self) -> str:
        return csv_text([self.header, *self.rows])

    def __str__(self) -> SafeString:
        context = {
            "chart": self,
            "rows": self.rows[:TABLE_ROWS],
            "more_rows": max(0, len(self.rows) - TABLE_ROWS),
            "svg_url": f"data:image/svg+xml;charset=utf-8,{quote(self.svg)}",
            "csv_url": f"data:text/csv;charset=utf-8,%EF%BB%BF{quote(self.csv)}",
        }
        return render_to_string("negolab/chart.html", context)


def xml_text(words: str) -> str:
    return escape(_NOT_XML.sub("", words))


def picture(title: str, height: float, parts: Iterable[str]) -> SafeString:
    """`parts` come from this package, which escapes every text that it puts in them."""
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:.0f}" role="img" '
        f'aria-label="{xml_text(title)}" font-family="system-ui, sans-serif" font-size="12">'
        f"{''.join(parts)}</svg>"
    )


def text(x: float, y: float, words: str, anchor: str = "start", *, axis: bool = False) -> str:
    look = f'class="axis" fill="{MUTED}"' if axis else f'fill="{INK}"'
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {look}>{xml_text(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, *, target: bool = False) -> str:
    look = f'class="target" stroke="{INK}" stroke-dasharray="4 3"'
    look = look if target else f'class="rule" stroke="{RULE}"'
    return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" {look}/>'


def in_colour(index: int, shapes: str) -> str:
    index %= len(COLOURS)
    return f'<g class="s{index}" color="{COLOURS[index]}" fill="currentColor">{shapes}</g>'


def shorten(words: str, length: int) -> str:
    return words if len(words) <= length else f"{words[: length - 1]}…"


def number(value: float, *, percent: bool = False) -> str:
    if percent:
        return f"{value:.0%}" if value == 0 or abs(value) >= 0.01 else f"{value:.1%}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def legend(names: Sequence[str], look: str = "") -> tuple[list[str], float]:
    """The key to two or more series, and the height that it takes. `look` is SVG attributes."""
    if len(names) < 2:
        return [], 0
    parts, x, y = [], 0.0, 0.0
    for index, name in enumerate(shorten(name, 40) for name in names):
        width = 30 + len(name) * CHARACTER
        if x and x + width > WIDTH:
            x, y = 0, y + 18
        swatch = f'<rect x="{x:.1f}" y="{y + 3}" width="10" height="10" rx="2"{look}/>'
        parts += [in_colour(index, swatch), text(x + 15, y + 12, name)]
        x += width
    return parts, y + 24
