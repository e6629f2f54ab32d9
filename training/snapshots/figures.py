"""A snapshot's charts."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from negolab.charts import Chart, bar_chart
from training.exports.dataset import SPLITS
from training.models import Snapshot

_MOST_BARS = 25


def balance_charts(snapshot: Snapshot) -> list[Chart]:
    distributions = (snapshot.facts.get("balance") or {}).get("distributions", {})
    return [
        _shares(f"{title}, before and after", {"Before": sides["before"], "After": sides["after"]})
        for title, sides in distributions.items()
    ]


def split_charts(snapshot: Snapshot) -> list[Chart]:
    labels = snapshot.counts.get("labels", {})
    return [
        _shares(scheme["title"], {s.capitalize(): splits[s] for s in SPLITS if splits.get(s)})
        for scheme in snapshot.facts["schemes"]
        if any((splits := labels.get(scheme["key"], {})).values())
    ]


def _shares(title: str, series: Mapping[str, Mapping[str, Any]]) -> Chart:
    """Ordered by the first series."""
    first = Counter(next(iter(series.values())))
    names = sorted({name for counts in series.values() for name in counts})
    names.sort(key=lambda name: -first[name])
    if len(names) > _MOST_BARS:
        title, names = f"{title}: the {_MOST_BARS} commonest", names[:_MOST_BARS]
    shares = {
        side: [counts.get(name, 0) / (sum(counts.values()) or 1) for name in names]
        for side, counts in series.items()
    }
    return bar_chart(title, names, shares, percent=True)
