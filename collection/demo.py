"""The studies, simulated pilots and synthesized corpus that `negolab demo` starts with."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from collection.learning.learners import order_rounds
from collection.models import Corpus, Dialogue, Study
from collection.simulation.pilot import Pilot, run_pilot
from collection.studies.lifecycle import create_study, launch
from collection.studies.studyfile import preset
from collection.synthesis.making import synthesize
from collection.synthesis.orders import Order
from negolab.models import Project

# Each with its simulated workers: the fewest that fill its charts, since the visitor is waiting.
STUDIES = {"job-natural": 2, "job-biased": 3, "job-adaptive": 3, "sogo": 4, "travel": 2}
SYNTHESIZED = Order("synthetic-trips", 20)


def seed(project: Project) -> None:
    """Each step looks for its own result, so a second run completes an interrupted one."""
    for study in launch_presets(project):
        run_pilot(study, Pilot(STUDIES[study.slug]))
        # A dialogue's key decides whether a round tests on it, and with so few one might not.
        for number, dialogue in enumerate(study.corpus.dialogues.order_by("pk"), 1):
            dialogue.key = f"simulated-{number}"
            dialogue.save(update_fields=["key"])
        order_rounds(study.learners.all())
    if not Dialogue.objects.filter(corpus__in=_named(project)).exists():
        synthesize(project, SYNTHESIZED)


def launch_presets(project: Project) -> Iterator[Study]:
    """Each as it is launched. A study or a corpus that has the name is the researcher's own."""
    for name in STUDIES:
        taken = project.corpora.filter(name=name), Study.objects.filter(slug=name)
        if not any(rows.exists() for rows in taken):
            with transaction.atomic():
                launch(study := create_study(project, name, preset(name)))
            yield study


def synthesized(project: Project) -> Corpus | None:
    """The demo's corpus, unless a researcher has made or changed what goes by its name."""
    keys = Dialogue.objects.filter(corpus__in=_named(project)).values_list("key", flat=True)
    ours = {f"{SYNTHESIZED.prefix}{number + 1}" for number in range(SYNTHESIZED.dialogues)}
    return _named(project).get() if set(keys[: len(ours) + 1]) == ours else None


def _named(project: Project) -> QuerySet[Corpus]:
    return project.corpora.filter(name=SYNTHESIZED.corpus)
