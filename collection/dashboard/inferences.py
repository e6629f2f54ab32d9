"""How fast a study's trained models answered, and how often rules stood in for them."""

from collections import defaultdict
from dataclasses import dataclass

from agents.estimates import percentile
from collection.dashboard.cohorts import Cohort
from collection.models import Inference


@dataclass(frozen=True, slots=True)
class ModelWork:
    """The times are seconds from the question to the stored answer."""

    model: str
    answered: int
    median: float | None
    p95: float | None
    timed_out: int
    failed: int
    last_error: str


def model_work(cohort: Cohort) -> list[ModelWork]:
    status = Inference.Status
    rows = Inference.objects.filter(chat__in=cohort.chats.values("pk")).order_by("pk")
    waits: dict[tuple[str, str], list[float]] = defaultdict(list)
    errors: dict[str, str] = {}
    for model, ending, error, opened, closed in rows.values_list(
        "model", "status", "error", "opened_at", "closed_at"
    ):
        waits[model, ending].append(((closed or opened) - opened).total_seconds())
        errors[model] = error or errors.get(model, "")
    work = []
    for model, error in sorted(errors.items()):
        times = sorted(waits[model, status.ANSWERED])
        late, failed = len(waits[model, status.TIMED_OUT]), len(waits[model, status.FAILED])
        median, p95 = percentile(times, 50), percentile(times, 95)
        work.append(ModelWork(model, len(times), median, p95, late, failed, error))
    return work
