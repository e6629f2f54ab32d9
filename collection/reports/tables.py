"""The report's tables, which the page, the CSV and the LaTeX all show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from collection.reports.inference import Welch, holm, summarise, welch

Cell = str | int | float | None
# A measure's values: for each condition, one number for each participant.
Samples = Mapping[str, Sequence[float]]

SIGNIFICANT = 0.05
_P, _HOLM = "p", "p (Holm)"
_COARSE = ("t", "df", "χ²")


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    # The page folds away a table that repeats a chart, or that few need.
    folded: bool = False

    def columns(self) -> list[tuple[str, bool]]:
        """Each heading, with whether its column holds numbers."""
        return [(n, not isinstance(c, str)) for n, c in zip(self.header, self.rows[0], strict=True)]

    def shown(self) -> Iterator[list[tuple[str, bool]]]:
        """Each row's cells as text, with whether the cell is a number."""
        for row in self.rows:
            yield [
                (_text(cell, name), not isinstance(cell, str))
                for name, cell in zip(self.header, row, strict=True)
            ]

    def printed(self) -> Iterator[list[Cell]]:
        """The rows for a paper, where a tiny p must not be rounded to zero."""
        for row in self.rows:
            yield [
                _text(cell, name) if name in (_P, _HOLM) and cell is not None else cell
                for name, cell in zip(self.header, row, strict=True)
            ]


def _text(cell: Cell, column: str) -> str:
    if not isinstance(cell, float):
        return "–" if cell is None else str(cell)
    if column in (_P, _HOLM):
        return "< 0.001" if cell < 0.001 else f"{cell:.3f}"
    return f"{cell:z.{2 if column in _COARSE else 3}f}".replace("-", "−")


def means_table(title: str, measures: Mapping[str, Samples]) -> Table:
    rows: list[list[Cell]] = []
    for name, samples in measures.items():
        for condition, values in samples.items():
            found = summarise(values)
            rows.append([name, condition, found.n, found.mean, found.sd])
            rows[-1] += found.interval or (None, None)
    header = ["Measure", "Condition", "n", "Mean", "SD", "Low", "High"]
    return Table(title, header, rows, folded=True)


def tests_table(title: str, measures: Mapping[str, Samples]) -> Table:
    """Every pair of conditions on every measure. The table is one family for Holm's correction."""
    results = [
        (name, f"{first} − {second}", welch(samples[first], samples[second]))
        for name, samples in measures.items()
        for first, second in combinations(samples, 2)
    ]
    corrected = iter(holm([test.p for *_, test in results if isinstance(test, Welch)]))
    header = ["Measure", "Conditions", "Difference", "Low", "High", "t", "df", _P, _HOLM]
    header += ["d", "d low", "d high", "Note"]
    rows: list[list[Cell]] = []
    for name, pair, test in results:
        if isinstance(test, str):
            rows.append([name, pair, *[None] * (len(header) - 3), test])
            continue
        p = next(corrected)
        rows.append([name, pair, test.difference, *test.interval, test.t, test.df, test.p, p])
        rows[-1] += [test.d, *test.d_interval, "significant" if p < SIGNIFICANT else ""]
    return Table(title, header, rows)
