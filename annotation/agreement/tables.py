"""The report as tables, which the page, the terminal, CSV and LaTeX all show alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annotation.agreement.bootstrap import Estimate
from annotation.agreement.confusion import Confusion
from annotation.agreement.report import Report
from annotation.agreement.stored import TASKS
from negolab.latex import latex_table
from negolab.spreadsheets import csv_text

Cell = str | int | float | Estimate | None


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def reasons(self) -> list[str]:
        """Why anything here is undefined."""
        cells = (cell for row in self.rows for cell in row if isinstance(cell, Estimate))
        return list(dict.fromkeys(cell.undefined for cell in cells if cell.undefined))

    def spread(self) -> tuple[list[str], list[list[object]]]:
        """With each estimate as three columns: its value, and the ends of its interval."""
        header, first = [], self.rows[0]
        for name, cell in zip(self.header, first, strict=True):
            header += [name, "Low", "High"] if isinstance(cell, Estimate) else [name]
        return header, [[part for cell in row for part in _parts(cell)] for row in self.rows]


def _parts(cell: Cell) -> list[object]:
    if not isinstance(cell, Estimate):
        return [cell]
    return ["undefined" if cell.value is None else cell.value, cell.low, cell.high]


def shown(cell: Cell, decimals: int = 3) -> str:
    if isinstance(cell, Estimate):
        if cell.value is None:
            return "undefined"
        ends = f" [{shown(cell.low, decimals)}, {shown(cell.high, decimals)}]"
        return shown(cell.value, decimals) + ends * (cell.low is not None)
    if isinstance(cell, float):
        return f"{cell:z.{decimals}f}"
    return "–" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def title_of(report: Report) -> str:
    task = TASKS.get(report.sample.task)
    return f"{report.sample.title} ({task.lower()})" if task else report.sample.title


def tables_of(report: Report) -> dict[str, Table]:
    """Those that have rows."""
    units = f"{report.sample.unit.capitalize()}s"
    kinds = list(report.pairs[0].kappas) if report.pairs else []
    means = any(row.mean is not None for row in report.by_rater)
    without = any(row.alpha_without is not None for row in report.by_rater)
    tables = {
        "coefficients": Table(
            "Coefficients",
            ["Coefficient", "Value"],
            [[found.name, found.estimate] for found in report.all_coefficients],
        ),
        "labels": Table(
            "By label",
            ["Label", "Times given", "Agreement on it", "Alpha"],
            [[row.label, row.given, row.specific, row.alpha] for row in report.by_label],
        ),
        "raters": Table(
            "By rater",
            ["Rater", "Ratings", "Agreement with the others"]
            + ["Mean rating"] * means
            + ["Alpha without them"] * without,
            [
                [
                    row.rater,
                    row.ratings,
                    row.observed,
                    *[row.mean] * means,
                    *[row.alpha_without] * without,
                ]
                for row in report.by_rater
            ],
        ),
        "pairs": Table(
            "Cohen's kappa for each pair",
            ["Pair", units, "Raw agreement", *(f"Kappa, {kind}" for kind in kinds)],
            [
                [f"{row.first} and {row.second}", row.units, row.observed, *row.kappas.values()]
                for row in report.pairs
            ],
        ),
        "time": Table(
            "Over time",
            ["Finished by (UTC)", units, "Raw agreement", "Alpha"],
            [[f"{p.end:%Y-%m-%d %H:%M}", p.units, p.observed, p.alpha] for p in report.over_time],
        ),
    }
    return {key: table for key, table in tables.items() if table.rows}


def confusion_table(confusion: Confusion) -> Table:
    between = " (rows) and ".join(confusion.raters) if confusion.raters else "any two raters"
    rows = zip(confusion.labels, confusion.counts, strict=True)
    return Table(
        f"Confusion between {between}",
        ["Label", *confusion.labels],
        [[label, *counts] for label, counts in rows],
    )


def statements(report: Report) -> Iterator[str]:
    """What a reader of the figures must know."""
    yield report.counted
    if report.dropped:
        yield f"Left out: {'; '.join(f'{why}, {n:,}' for why, n in report.dropped.items())}."
    yield from report.notes
    yield report.intervals
    for found in report.all_coefficients:
        if found.estimate.undefined:
            yield f"{found.name} is undefined: {found.estimate.undefined}."


def report_csv(report: Report, tables: Sequence[Table]) -> str:
    """One figure a row, so that the file is a single table."""
    rows: list[list[object]] = [["table", "row", "measure", "value", "low", "high", "note"]]
    for table in tables:
        for name, *cells in table.rows:
            for measure, cell in zip(table.header[1:], cells, strict=True):
                figures: list[object] = [cell, None, None, ""]
                if isinstance(cell, Estimate):
                    note = cell.undefined and f"undefined: {cell.undefined}"
                    figures = [cell.value, cell.low, cell.high, note]
                rounded = [round(f, 6) if isinstance(f, float) else f for f in figures]
                rows.append([table.title, name, measure, *rounded])
    notes = [title_of(report), *statements(report)]
    return csv_text([*rows, *(["Notes", "", "", "", "", "", note] for note in notes)])


def report_latex(report: Report, tables: Sequence[Table]) -> str:
    parts = ["% Needs \\usepackage{booktabs}\n"]
    for table in tables:
        caption = f"{title_of(report)}. {table.title}."
        if table is tables[0]:
            caption += f" {report.counted} {report.intervals}"
        caption += "".join(f" Undefined: {reason}." for reason in table.reasons)
        label = f"{report.sample.title} {report.sample.task} {table.title}"
        parts.append(latex_table(*table.spread(), caption=caption, label=label))
    return "\n".join(parts)


def report_text(report: Report) -> str:
    lines = [title_of(report), *statements(report), report.advice]
    for table in tables_of(report).values():
        cells = [table.header, *([shown(cell, 4) for cell in row] for row in table.rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines += ["", table.title]
        lines += ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    # A file's text must not steer the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
