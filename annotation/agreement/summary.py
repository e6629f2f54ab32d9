"""A corpus's agreement in a few figures, for its data card."""

from dataclasses import dataclass

from django.db.models import QuerySet

from annotation.agreement.ratings import counted
from annotation.agreement.report import Report
from annotation.agreement.stored import TASKS, corpus_sample
from collection.models import Corpus, Dialogue, Scheme


@dataclass(frozen=True, slots=True)
class SchemeAgreement:
    """`units` and `dialogues` count what was rated at least twice. Without a `value`, `undefined`
    says why."""

    scheme: str
    title: str
    task: str
    unit: str
    units: int
    dialogues: int
    raters: int
    observed: float | None
    coefficient: str
    value: float | None
    low: float | None
    high: float | None
    undefined: str

    def sentence(self) -> str:
        start = f"{self.title}, {TASKS[self.task].lower()}"
        if self.observed is None:
            return f"{start}: agreement is unknown, because {self.undefined}."
        value = f"is undefined ({self.undefined})" if self.value is None else f"{self.value:z.3f}"
        if self.low is not None and self.high is not None:
            value += f" (95% interval {self.low:z.3f} to {self.high:z.3f})"
        return (
            f"{start}: {self.coefficient}, {value}; raw agreement {self.observed:.1%}; "
            f"{counted(self.units, self.unit)} rated at least twice, by {self.raters} annotators."
        )


def agreement_summary(
    corpus: Corpus, dialogues: QuerySet[Dialogue] | None = None
) -> list[SchemeAgreement]:
    """One entry for each scheme's blind labels, and one for its corrected suggestions.

    Only annotators count. `dialogues` defaults to the corpus's usable ones.
    """
    dialogues = corpus.dialogues.usable() if dialogues is None else dialogues
    found = []
    for scheme in corpus.schemes.exclude(type=Scheme.Type.VECTOR).order_by("key"):
        for task in TASKS:
            sample = corpus_sample(scheme, task, dialogues)
            if sample.ratings:
                found.append(_entry(scheme, Report(sample)))
    return found


def _entry(scheme: Scheme, report: Report) -> SchemeAgreement:
    estimate = report.suited.estimate
    return SchemeAgreement(
        scheme=scheme.key,
        title=scheme.title,
        task=report.sample.task,
        unit=report.sample.unit,
        units=report.ratings.units,
        dialogues=report.ratings.clusters,
        raters=report.raters,
        observed=report.observed.value,
        coefficient=report.suited.name,
        value=estimate.value,
        low=estimate.low,
        high=estimate.high,
        undefined=estimate.undefined,
    )
