"""The agreement report on one sample of ratings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from annotation.agreement import breakdowns, kappa
from annotation.agreement.alpha import alpha
from annotation.agreement.bootstrap import FEWEST_CLUSTERS, Estimate, Statistic, estimates
from annotation.agreement.confusion import Confusion, confusion_of
from annotation.agreement.options import RESAMPLES, Level
from annotation.agreement.ratings import Ratings, Sample, counted

MOST_PAIRS = 120
# Krippendorff's "Content Analysis" relies on data from the first, and tentatively from the second.
RELIABLE, TENTATIVE = 0.8, 0.667
_FEW_CLUSTERS = 20

_METRICS = {level: level.value for level in Level} | {Level.SET: "MASI"}
_WHY = {
    Level.NOMINAL: "The labels have no order, so every disagreement counts alike.",
    Level.ORDINAL: "The labels are ordered, so a near miss counts for less than a far one.",
    Level.INTERVAL: "The labels are measurements, so a miss counts by its squared size.",
    Level.SET: "An answer can hold several labels, so answers that overlap earn part credit.",
}


@dataclass(frozen=True, slots=True)
class Coefficient:
    name: str
    estimate: Estimate


@dataclass(frozen=True, slots=True)
class PairRow:
    """`kappas` has "plain", and on a scale "linear" and "quadratic"."""

    first: str
    second: str
    units: int
    observed: float
    kappas: Mapping[str, Estimate]


@dataclass(frozen=True)
class Report:
    """Each part is computed when it is first read."""

    sample: Sample
    resamples: int = RESAMPLES
    seed: int = 0

    @cached_property
    def ratings(self) -> Ratings:
        return self.sample.ratings.paired()

    @cached_property
    def raters(self) -> int:
        return len(np.unique(self.sample.ratings.rater))

    @property
    def suited(self) -> Coefficient:
        return self.coefficients[f"alpha_{self.ratings.level}"]

    @property
    def observed(self) -> Estimate:
        return self.coefficients["observed"].estimate

    @cached_property
    def coefficients(self) -> dict[str, Coefficient]:
        """The one that suits the level comes first."""
        ratings, level = self.ratings, self.ratings.level
        levels = [level, Level.NOMINAL]
        if ratings.ordered:
            levels += [Level.ORDINAL] + [Level.INTERVAL] * (ratings.numbers is not None)
        names = {f"alpha_{n}": f"Krippendorff's alpha, {_METRICS[n]}" for n in levels}
        names |= {"fleiss_kappa": "Fleiss' kappa", "observed": "Raw agreement"}
        names["unanimous"] = "Unanimous"
        wanted: list[Statistic | Estimate]
        if ratings:
            wanted = [alpha(ratings, level) for level in dict.fromkeys(levels)]
            wanted += [f(ratings) for f in (kappa.fleiss_kappa, kappa.observed, kappa.unanimous)]
        else:
            reason = f"no {self.sample.unit} has been rated twice"
            wanted = [Estimate(None, undefined=reason)] * len(names)
        values = estimates(wanted, self.resamples, self.seed)
        return {key: Coefficient(names[key], v) for key, v in zip(names, values, strict=True)}

    @cached_property
    def all_coefficients(self) -> list[Coefficient]:
        """With Cohen's kappa where there are two raters, and alpha on the other readings."""
        *chance_corrected, raw, unanimous = self.coefficients.values()
        for name, other in self.sample.others.items():
            if paired := other.paired():
                [value] = estimates([alpha(paired, paired.level)], self.resamples, self.seed)
                chance_corrected.append(Coefficient(f"Alpha, {name}", value))
        if self.raters == 2 and self.pairs:
            chance_corrected += [
                Coefficient("Cohen's kappa" + f", {weights}" * (weights != "plain"), value)
                for weights, value in self.pairs[0].kappas.items()
            ]
        return [*chance_corrected, raw] + [unanimous] * (self.raters > 2)

    @cached_property
    def _pairs(self) -> tuple[list[kappa.Pair], int]:
        if self.sample.anonymous or not self.ratings:
            return [], 0
        return kappa.pairs_of(self.ratings, MOST_PAIRS)

    @cached_property
    def pairs(self) -> list[PairRow]:
        ratings, pairs = self.ratings, self._pairs[0]
        kinds = list(kappa.WEIGHTS) if ratings.ordered else ["plain"]
        wanted = [kappa.cohen_kappa(ratings, pair, kind) for pair in pairs for kind in kinds]
        values, rows = iter(estimates(wanted, self.resamples, self.seed)), []
        for pair in pairs:
            kappas = {kind: next(values) for kind in kinds}
            # The resamples are of all dialogues, of which a pair may share only a few.
            if len(np.unique(ratings.cluster[pair.ours])) < FEWEST_CLUSTERS:
                kappas = {k: Estimate(v.value, undefined=v.undefined) for k, v in kappas.items()}
            raw = float(np.mean(ratings.value[pair.ours] == ratings.value[pair.theirs]))
            names = ratings.raters[pair.first], ratings.raters[pair.second]
            rows.append(PairRow(*names, len(pair.ours), raw, kappas))
        return rows

    @property
    def has_labels(self) -> bool:
        """Measurements with many different values have no labels worth listing."""
        many = len(self.ratings.categories) > breakdowns.MOST_LABELS
        return bool(self.ratings) and not (self.ratings.ordered and many)

    @cached_property
    def by_label(self) -> list[breakdowns.LabelRow]:
        if not self.has_labels:
            return []
        return breakdowns.by_label(self.ratings, self.resamples, self.seed)

    @cached_property
    def by_rater(self) -> list[breakdowns.RaterRow]:
        if self.sample.anonymous or not self.ratings:
            return []
        return breakdowns.by_rater(self.ratings)

    @cached_property
    def over_time(self) -> list[breakdowns.Period]:
        return breakdowns.over_time(self.ratings, self.resamples, self.seed)

    def confusion(self, first: str = "", second: str = "") -> Confusion | None:
        """Between these two raters, or the only two, or else between any two."""
        if not self.has_labels:
            return None
        raters, pair = self.ratings.raters, None
        if first != second and first in raters and second in raters:
            pair = kappa.pair_of(self.ratings, raters.index(first), raters.index(second))
        elif len(self._pairs[0]) == 1:
            [pair] = self._pairs[0]
        return confusion_of(self.ratings, pair)

    @property
    def counted(self) -> str:
        sample, ratings = self.sample, self.ratings
        within = f" in {counted(ratings.clusters, sample.cluster)}"
        return (
            f"The unit is the {sample.unit}. Counted: {counted(len(ratings), 'rating')} of "
            f"{counted(ratings.units, sample.unit)}{within * (sample.cluster != sample.unit)}, "
            f"by {counted(self.raters, 'rater')}."
        )

    @property
    def dropped(self) -> dict[str, int]:
        once = self.sample.ratings.units - self.ratings.units
        reasons = {f"{self.sample.unit}s rated only once": once, **self.sample.dropped}
        return {reason: count for reason, count in reasons.items() if count}

    @property
    def advice(self) -> str:
        return (
            f"Report {self.suited.name}, beside raw agreement. {_WHY[self.ratings.level]} "
            "Alpha takes any number of raters, and gaps."
        )

    @property
    def intervals(self) -> str:
        cluster, count = self.sample.cluster, self.ratings.clusters
        if not self.resamples:
            return "No intervals were asked for."
        if count < FEWEST_CLUSTERS:
            return f"Intervals need at least {FEWEST_CLUSTERS} {cluster}s."
        caution = f" With only {count} {cluster}s they are likely to be too narrow."
        return (
            f"Intervals are 95%, from {self.resamples:,} resamples of whole {cluster}s "
            f"(seed {self.seed}).{caution * (count < _FEW_CLUSTERS)}"
        )

    @property
    def notes(self) -> list[str]:
        notes, value, raw = list(self.sample.notes), self.suited.estimate.value, self.observed.value
        if value is not None and raw is not None and raw >= RELIABLE and value < TENTATIVE:
            notes.append(
                "Raw agreement is high and alpha is not, because one answer is so common that "
                "chance would often agree too. The rarer labels are where raters differ."
            )
        fewest = breakdowns.FEWEST_PERIODS * FEWEST_CLUSTERS
        if self.ratings and self.ratings.time is not None and self.ratings.clusters < fewest:
            notes.append(f"Agreement over time needs at least {fewest} {self.sample.cluster}s.")
        if (total := self._pairs[1]) > MOST_PAIRS:
            notes.append(f"Of {total:,} pairs, the {MOST_PAIRS} with most in common are listed.")
        if self.has_labels and (total := len(self.ratings.label_names)) > breakdowns.MOST_LABELS:
            notes.append(f"Of {total:,} labels, the {breakdowns.MOST_LABELS} commonest are listed.")
        return notes

    def to_json(self) -> dict[str, Any]:
        two = self.raters == 2 and self.pairs
        headline = {
            "observed": self.observed,
            "cohen_kappa": self.pairs[0].kappas["plain"]
            if two
            else Estimate(None, undefined="it is for exactly two raters: see the pairs"),
            "fleiss_kappa": self.coefficients["fleiss_kappa"].estimate,
            "krippendorff_alpha": self.suited.estimate,
        }
        confusion = self.confusion()
        return {
            "units": self.ratings.units,
            "raters": self.raters,
            **{key: estimate.value for key, estimate in headline.items()},
            "level": self.ratings.level.value,
            "unit": self.sample.unit,
            "ratings": len(self.ratings),
            "task": self.sample.task or None,
            "intervals": {k: [e.low, e.high] for k, e in headline.items() if e.low is not None},
            "undefined": {k: e.undefined for k, e in headline.items() if e.value is None},
            "resampled": {
                "unit": self.sample.cluster,
                "count": self.ratings.clusters,
                "resamples": self.resamples,
                "seed": self.seed,
            },
            "dropped": self.dropped,
            "notes": self.notes,
            "coefficients": [{"name": c.name, **asdict(c.estimate)} for c in self.all_coefficients],
            "pairs": list(map(asdict, self.pairs)),
            "by_label": list(map(asdict, self.by_label)),
            "by_rater": list(map(asdict, self.by_rater)),
            "over_time": [
                asdict(period) | {"start": period.start.isoformat(), "end": period.end.isoformat()}
                for period in self.over_time
            ],
            "confusion": confusion
            and {
                "labels": confusion.labels,
                "raters": confusion.raters,
                "counts": confusion.counts,
            },
        }
