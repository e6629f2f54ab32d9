"""Means, Welch's test, effect sizes and reliability. Every interval is 95%."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev, variance

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Summary:
    n: int
    mean: float | None = None
    sd: float | None = None
    interval: Interval | None = None


@dataclass(frozen=True, slots=True)
class Welch:
    """The first group less the second. `d` is Cohen's, on the pooled standard deviation."""

    difference: float
    interval: Interval
    t: float
    df: float
    p: float
    d: float
    d_interval: Interval


def summarise(values: Sequence[float]) -> Summary:
    from scipy import stats

    if len(values) < 2:
        return Summary(len(values), fmean(values) if values else None)
    mean, sd = fmean(values), stdev(values)
    margin = float(stats.t.ppf(0.975, len(values) - 1)) * sd / math.sqrt(len(values))
    return Summary(len(values), mean, sd, (mean - margin, mean + margin))


def welch(first: Sequence[float], second: Sequence[float]) -> Welch | str:
    """The test, or the reason why there is none."""
    from scipy import stats
    from statsmodels.stats.weightstats import CompareMeans

    n, m = len(first), len(second)
    if min(n, m) < 2:
        return "needs two in each condition"
    pooled = math.sqrt(((n - 1) * variance(first) + (m - 1) * variance(second)) / (n + m - 2))
    if pooled < 1e-12:
        return "nothing varies within the conditions"
    groups = CompareMeans.from_data(first, second)
    t, p, df = map(float, groups.ttest_ind(usevar="unequal"))
    low, high = map(float, groups.tconfint_diff(usevar="unequal"))
    difference = fmean(first) - fmean(second)
    d = difference / pooled
    # The large-sample standard error of Hedges and Olkin.
    margin = float(stats.norm.ppf(0.975)) * math.sqrt((n + m) / (n * m) + d**2 / (2 * (n + m)))
    return Welch(difference, (low, high), t, df, p, d, (d - margin, d + margin))


def holm(p_values: Sequence[float]) -> list[float]:
    from statsmodels.stats.multitest import multipletests

    return list(map(float, multipletests(p_values, method="holm")[1])) if p_values else []


def cronbach_alpha(rows: Sequence[Sequence[float]]) -> tuple[float, Interval] | None:
    """Alpha with Feldt's interval, from a row of item scores for each person.

    It is undefined with one item, with fewer than three people, or when all totals are equal.
    """
    from scipy import stats

    n, k = len(rows), len(rows[0]) if rows else 0
    if n < 3 or k < 2 or (total := variance(map(sum, rows))) < 1e-12:
        return None
    alpha = k / (k - 1) * (1 - sum(map(variance, zip(*rows, strict=True))) / total)
    upper, lower = map(float, stats.f.ppf((0.975, 0.025), n - 1, (n - 1) * (k - 1)))
    return alpha, (1 - (1 - alpha) * upper, 1 - (1 - alpha) * lower)
