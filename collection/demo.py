"""The studies, simulated pilots and synthesized corpus that `negolab demo` starts with."""

from collection.learning.learners import order_rounds
from collection.models import Study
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
    for study in launch_presets(project):
        run_pilot(study, Pilot(STUDIES[study.slug]))
        # A dialogue's key decides whether a round tests on it, and with so few one might not.
        for number, dialogue in enumerate(study.corpus.dialogues.order_by("pk"), 1):
            dialogue.key = f"simulated-{number}"
            dialogue.save(update_fields=["key"])
        order_rounds(study.learners.all())
    if not project.corpora.filter(name=SYNTHESIZED.corpus).exists():
        synthesize(project, SYNTHESIZED)


def launch_presets(project: Project) -> list[Study]:
    """The new ones. A study that is already there is left as the researcher last had it."""
    missing = [name for name in STUDIES if not Study.objects.filter(slug=name).exists()]
    studies = [create_study(project, name, preset(name)) for name in missing]
    for study in studies:
        launch(study)
    return studies
