"""Charts of one corpus, or of two side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agents.balance import total_variation
from agents.dialogue import MAIN_INTENTS
from collection.models import Dialogue, Scheme
from collection.store.overview import Counts, Overview
from negolab.charts import Chart, bar_chart

_BARS = 20
_WORD_BINS = (1, 4, 7, 11, 16, 21, 31, 51)
_TURN_BINS = (1, 3, 5, 7, 11, 16, 21, 31, 51)


@dataclass(frozen=True)
class Distribution:
    """`distances` are total variation distances from an even spread over `over`, by series."""

    title: str
    chart: Chart
    over: str
    distances: dict[str, float]
    left_out: int
    description: str = ""
    sources: Counts | None = None
    unit: str = ""


def label_distributions(schemes: Sequence[Scheme], overview: Overview) -> list[Distribution]:
    """Two or three speakers are drawn apart: an agent's intents say nothing of people's."""
    found = []
    for scheme in schemes:
        by_speaker = {k: v for k, v in sorted(overview.labels.get(scheme.key, {}).items()) if v}
        if not by_speaker:
            continue
        total = overview.label_counts(scheme.key)
        apart = 1 < len(by_speaker) <= 3 and "" not in by_speaker
        series = by_speaker if apart else {f"{scheme.unit.capitalize()}s": dict(total)}
        names, left_out = _names([scheme], total)
        values = {key: [counts.get(name, 0) for name in names] for key, counts in series.items()}
        over, distances = _distances([scheme], {**series, "all": total} if apart else {"": total})
        chart = bar_chart(scheme.title, names, values)
        sources = overview.label_sources[scheme.key]
        about = (scheme.description, sources, scheme.unit)
        found.append(Distribution(scheme.title, chart, over, distances, left_out, *about))
    return found


def compared_distribution(schemes: Sequence[Scheme], sides: Mapping[str, Counts]) -> Distribution:
    """Each side's labels as shares of its own total, so that corpora of any size compare."""
    names, left_out = _names(schemes, sum(map(Counter, sides.values()), Counter()))
    shares = {side: _shares(counts, names) for side, counts in sides.items()}
    chart = bar_chart(schemes[0].title, names, shares, percent=True)
    return Distribution(schemes[0].title, chart, *_distances(schemes, sides), left_out)


def shape_charts(sides: Mapping[str, Overview], *, turns_filtered: bool = False) -> list[Chart]:
    """Lengths and outcomes: as counts for one side, and as shares for several."""
    statuses = dict(Dialogue.Status.choices)
    per_dialogue = "Matching turns in a dialogue" if turns_filtered else "Turns in a dialogue"
    groups = {
        "Words in a turn": [_binned(o.words_per_turn, _WORD_BINS) for o in sides.values()],
        per_dialogue: [_binned(o.turns_per_dialogue, _TURN_BINS) for o in sides.values()],
    }
    if any(set(overview.outcomes) - {"unknown"} for overview in sides.values()):
        groups["Outcomes"] = [
            {str(name): o.outcomes.get(status, 0) for status, name in statuses.items()}
            for o in sides.values()
        ]
    charts, percent = [], len(sides) > 1
    for title, counted in groups.items():
        names = [name for name in counted[0] if any(counts[name] for counts in counted)]
        series = {
            side: _shares(counts, names) if percent else [counts[name] for name in names]
            for side, counts in zip(sides, counted, strict=True)
        }
        if names:
            charts.append(bar_chart(title, names, series, percent=percent))
    return charts


def _names(schemes: Sequence[Scheme], total: Counter[str]) -> tuple[list[str], int]:
    """In the scheme's order, or the commonest first where there are too many to draw."""
    names = list(dict.fromkeys([*(name for scheme in schemes for name in scheme.names), *total]))
    if len(names) <= _BARS:
        return names, 0
    return [name for name, _ in total.most_common(_BARS)], max(0, len(total) - _BARS)


def _distances(
    schemes: Sequence[Scheme], series: Mapping[str, Counts]
) -> tuple[str, dict[str, float]]:
    names: Sequence[str] = list(dict.fromkeys(name for scheme in schemes for name in scheme.names))
    over = f"its {len(names):,} labels"
    if all(
        scheme.type == Scheme.Type.ACTS and {*MAIN_INTENTS} <= {*scheme.names} for scheme in schemes
    ):
        names, over = MAIN_INTENTS, f"{', '.join(MAIN_INTENTS[:-1])} and {MAIN_INTENTS[-1]}"
    counted = {key: counts for key, counts in series.items() if any(map(counts.get, names))}
    return over, {key: total_variation(counts, names) for key, counts in counted.items()}


def _shares(counts: Counts, names: Sequence[str]) -> list[float | None]:
    total = sum(counts.values())
    return [counts.get(name, 0) / total if total else None for name in names]


def _binned(lengths: Counts, starts: Sequence[int]) -> Counts:
    bins = {}
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        name = f"{start}–{end - 1}" if end else f"{start} or more"
        bins[name] = sum(
            count
            for length, count in lengths.items()
            if start <= int(length) and (end is None or int(length) < end)
        )
    return bins
