"""Lays a report out for a page: charts before tables, and the files to download."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import quote

from django.utils.text import slugify

from annotation.agreement import tables
from annotation.agreement.bootstrap import Estimate
from annotation.agreement.confusion import Confusion
from annotation.agreement.report import RELIABLE, TENTATIVE, Report
from negolab.charts import Chart, Point, bar_chart, heat_chart, interval_chart, line_chart
from negolab.charts.heat import shade

_SHADES = 4
_CHART_ROWS = 40
_TYPES = {"csv": "text/csv", "tex": "application/x-tex", "svg": "image/svg+xml"}
_HELP = {
    "labels": "Each label against all the others. Agreement on it is how often a second rater "
    "gave it too, where one did.",
    "raters": "How often another rater of the same unit gave the same answer. Among three or more, "
    "someone without whom alpha rises differs from the rest.",
    "pairs": "Each pair on the units that both rated.",
    "time": "Equal runs of dialogues, in the order in which they were finished.",
}


@dataclass(frozen=True)
class Page:
    """`pair` names the confusion matrix's two raters. `link` gives a cell's address."""

    report: Report
    pair: tuple[str, str] = ("", "")
    link: Callable[[str, str], str] | None = None

    @property
    def title(self) -> str:
        return tables.title_of(self.report)

    @property
    def statements(self) -> list[str]:
        return list(tables.statements(self.report))

    @property
    def headline(self) -> dict[str, Any]:
        report, estimate = self.report, self.report.suited.estimate
        if estimate.value is None:
            verdict, tone = "", ""
        elif estimate.value >= TENTATIVE and (estimate.low is None or estimate.low < TENTATIVE):
            verdict, tone = "Too few to tell", "warning"
        elif estimate.value >= RELIABLE:
            verdict, tone = "Reliable", "success"
        elif estimate.value >= TENTATIVE:
            verdict, tone = "Tentative", "warning"
        else:
            verdict, tone = "Unreliable", "error"
        return {
            "value": tables.shown(Estimate(estimate.value)),
            "interval": estimate.low is not None
            and f"{tables.shown(estimate.low)} to {tables.shown(estimate.high)}",
            "verdict": verdict,
            "tone": tone,
            "observed": f"{report.observed.value or 0:.1%}",
            "units": f"{report.ratings.units:,}",
        }

    @cached_property
    def parts(self) -> dict[str, tables.Table]:
        return tables.tables_of(self.report)

    @cached_property
    def chart(self) -> Chart:
        found = ((c.name, c.estimate) for c in self.report.all_coefficients)
        return _intervals(f"Agreement on {self.title}", found)

    @property
    def sections(self) -> list[dict[str, Any]]:
        return [
            {
                "key": key,
                "table": table,
                "rows": [list(map(tables.shown, row)) for row in table.rows],
                "help": _HELP.get(key, ""),
                "chart": self._chart_of(key),
            }
            for key, table in self.parts.items()
        ]

    def _chart_of(self, key: str) -> Chart:
        report = self.report
        match key:
            case "labels":
                return _intervals("Alpha by label", ((r.label, r.alpha) for r in report.by_label))
            case "raters":
                rows = sorted(report.by_rater, key=lambda row: row.observed)[:_CHART_ROWS]
                shares = {"Agreement with the others": [row.observed for row in rows]}
                names = [row.rater for row in rows]
                return bar_chart("Agreement with the others", names, shares, percent=True)
            case "pairs":
                pairs = [(f"{p.first} and {p.second}", p.kappas["plain"]) for p in report.pairs]
                return _intervals("Cohen's kappa, plain", pairs[:_CHART_ROWS])
            case "time":
                done, points, raw = 0, [], []
                for period in report.over_time:
                    done, alpha = done + period.units, period.alpha
                    raw.append(Point(done, period.observed or 0))
                    if alpha.value is not None:
                        points.append(Point(done, alpha.value, alpha.low, alpha.high))
                series = {"Alpha": points, "Raw agreement": raw}
                x_label = f"{report.sample.unit.capitalize()}s finished"
                return line_chart(
                    "Agreement over time", series, x_label=x_label, y_label="Agreement"
                )
        return self.chart

    @cached_property
    def confusion(self) -> Confusion | None:
        return self.report.confusion(*self.pair)

    @property
    def matrix(self) -> dict[str, Any] | None:
        if self.confusion is None:
            return None
        labels, counts = self.confusion.labels, self.confusion.counts
        largest = max(map(max, counts))

        def cell(row: str, column: str, count: int) -> dict[str, Any]:
            return {
                "count": f"{count:,}" if count else "",
                "column": column,
                "shade": math.ceil(_SHADES * shade(count, largest)),
                "same": row == column,
                "url": self.link(row, column) if self.link and count else "",
            }

        title = tables.confusion_table(self.confusion).title
        return {
            "title": title,
            "labels": labels,
            "upright": len(labels) > 6 and max(map(len, labels)) > 4,
            "rows": [
                (row, [cell(row, *pair) for pair in zip(labels, found, strict=True)])
                for row, found in zip(labels, counts, strict=True)
            ],
            "svg_url": _address("svg", heat_chart(title, labels, counts).svg),
        }

    @cached_property
    def files(self) -> dict[str, str]:
        """By suffix."""
        every = list(self.parts.values())
        every += [tables.confusion_table(self.confusion)] if self.confusion else []
        return {
            "csv": "\ufeff" + tables.report_csv(self.report, every),
            "tex": tables.report_latex(self.report, every),
            "svg": self.chart.svg,
        }

    @property
    def downloads(self) -> list[dict[str, str]]:
        """In the page itself, so that they hold its figures, and an upload need not be kept."""
        stem = slugify(f"agreement {self.title.replace('.', ' ')}")
        return [
            {"kind": kind, "name": f"{stem}.{suffix}", "url": _address(suffix, self.files[suffix])}
            for suffix, kind in (("csv", "CSV"), ("tex", "LaTeX"), ("svg", "SVG"))
        ]


def _intervals(title: str, found: Iterable[tuple[str, Estimate]]) -> Chart:
    return interval_chart(title, [(name, e.value, e.low, e.high) for name, e in found])


def _address(suffix: str, text: str) -> str:
    return f"data:{_TYPES[suffix]};charset=utf-8,{quote(text)}"
