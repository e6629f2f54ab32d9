"""The grid's results as tables and charts, for its page, its files and the command line."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from negolab.charts import bar_chart

TITLES = {"soft": "Soft labels", "hard": "Hard labels", "length": "Length only", "tfidf": "TF-IDF"}
RIVALS = tuple(TITLES)[1:]

Rows = Sequence[Mapping[str, Any]]


def stars(p: float) -> str:
    return "**" if p < 0.01 else "*" if p < 0.05 else ""


def mix_of(row: Mapping[str, Any]) -> str:
    return " + ".join(row["train"])


def table_of(rows: Rows) -> Iterator[list[object]]:
    """A header, and a plain row for each result."""
    parts = ("value", "low", "high")
    columns = [("auc", method, part) for method in TITLES for part in parts]
    columns += [("soft_minus", rival, part) for rival in RIVALS for part in (*parts, "p")]
    yield ["test", "progress", "train", *("_".join(c).removesuffix("_value") for c in columns)]
    for row in rows:
        yield [row["test"], row["progress"], mix_of(row), *(row[a][b][c] for a, b, c in columns)]


def lines_of(rows: Rows) -> Iterator[str]:
    for test, own in groupby(rows, key=lambda row: row["test"]):
        yield f"Tested on {test}: ROC AUC, then the soft labels' gain (* p < 0.05, ** p < 0.01)"
        names = [*(f"{m:>7}" for m in TITLES), *(f"{'-' + rival:>8}  " for rival in RIVALS)]
        yield f"     r{''.join(names)}  trained on"
        for row in own:
            areas = (f"{row['auc'][method]['value']:7.3f}" for method in TITLES)
            gains = (row["soft_minus"][rival] for rival in RIVALS)
            tested = (f"{gain['value']:+z8.3f}{stars(gain['p']):<2}" for gain in gains)
            yield f"{row['progress']:6.2f}{''.join(areas)}{''.join(tested)}  {mix_of(row)}"


def sections_of(rows: Rows) -> Iterator[dict[str, Any]]:
    """For each test corpus, a chart for each rate of progress, and the rows of its table."""
    for test, grouped in groupby(rows, key=lambda row: row["test"]):
        own, charts = list(grouped), []
        for rate, at_rate in groupby(own, key=lambda row: row["progress"]):
            some = list(at_rate)
            bars = {title: [r["auc"][m]["value"] for r in some] for m, title in TITLES.items()}
            title = f"ROC AUC on {test} at progress {rate:g}, by training corpora"
            mixes = [mix_of(row) for row in some]
            charts.append((rate, bar_chart(title, mixes, bars, target=0.5, target_name="chance")))
        yield {"test": test, "charts": charts, "rows": [_cells(row) for row in own]}


def _cells(row: Mapping[str, Any]) -> dict[str, Any]:
    areas = [row["auc"][method] for method in TITLES]
    best = max(area["value"] for area in areas)
    gains = (row["soft_minus"][rival] for rival in RIVALS)
    return {
        "progress": row["progress"],
        "train": mix_of(row),
        "areas": [area | {"best": area["value"] == best} for area in areas],
        "gains": [(f"{gain['value']:+z.3f}{stars(gain['p'])}", _p(gain["p"])) for gain in gains],
    }


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
