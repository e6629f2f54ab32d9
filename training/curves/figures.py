"""The charts and tables of a finished experiment."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from negolab.charts import Chart, Point, bar_chart, line_chart

Result = Mapping[str, Any]

METHODS = {
    "natural": "Natural",
    "over": "Over-sampled",
    "under": "Under-sampled",
    "biased": "Biased",
    "no_rephrases": "Biased, no rephrases",
}
AVERAGES = {"macro": "Macro F1", "micro": "Micro F1"}
_BAND = ("value", "low", "high")


def methods_in(result: Result) -> dict[str, str]:
    """Each curve's name. The name carries the mark, so that no download loses it."""
    names = {}
    for method in (method for method in METHODS if method in result["curves"]):
        side = result["biased" if method in ("biased", "no_rephrases") else "natural"]
        names[method] = METHODS[method] + " (simulated)" * side["simulated"]
    return names


def average_chart(result: Result, key: str) -> Chart:
    return _chart(result, AVERAGES[key], lambda point: point[key])


def label_chart(result: Result, label: str) -> Chart:
    return _chart(result, f"F1 of {label}", lambda point: point["labels"][label])


def shares_chart(result: Result) -> Chart:
    series = {}
    for key in ("natural", "biased"):
        if side := result[key]:
            total = sum(side["labels"].values()) or 1
            name = METHODS[key] + " (simulated)" * side["simulated"]
            series[name] = [side["labels"][label] / total for label in result["labels"]]
    return bar_chart("Share of each label", result["labels"], series, percent=True)


def last_points(result: Result) -> list[dict[str, Any]]:
    """Each method at the largest size that all of them reach."""
    place = min(map(len, result["curves"].values())) - 1
    names = methods_in(result)
    return [{"name": name, **result["curves"][method][place]} for method, name in names.items()]


def table_of(result: Result) -> Iterator[list[Any]]:
    yield ["method", "simulated", "utterances", "measure", "label", *_BAND]
    for method, name in methods_in(result).items():
        for point in result["curves"][method]:
            bands = [(f"{key}_f1", "", point[key]) for key in AVERAGES]
            bands += [("macro_f1_gain", "", point["gain"])] if "gain" in point else []
            bands += [("f1", label, point["labels"][label]) for label in result["labels"]]
            start = [method, name != METHODS[method], point["size"]]
            yield from ([*start, a, b, *(band[end] for end in _BAND)] for a, b, band in bands)


def _chart(result: Result, title: str, pick: Callable[[Any], Mapping[str, float]]) -> Chart:
    series = {
        name: [Point(p["size"], *(pick(p)[end] for end in _BAND)) for p in result["curves"][method]]
        for method, name in methods_in(result).items()
    }
    tested = " on simulated dialogues" if result["natural"]["simulated"] else ""
    simulated = [name for name in series if name not in METHODS.values()]
    return line_chart(
        title, series, x_label="Labelled utterances", y_label=title + tested, dashed=simulated
    )
