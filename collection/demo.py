"""The studies and the synthesized corpus that `negolab demo` starts with."""

from collection.models import Study
from collection.studies.lifecycle import create_study, launch
from collection.studies.studyfile import preset
from collection.synthesis.making import synthesize
from collection.synthesis.orders import Order
from negolab.models import Project

STUDIES = ("job-natural", "job-biased", "job-adaptive", "sogo", "travel")
SYNTHESIZED = Order("synthetic-trips", 20)


def seed(project: Project) -> None:
    """A study that is already there is left as the researcher last had it."""
    for name in STUDIES:
        if not Study.objects.filter(slug=name).exists():
            launch(create_study(project, name, preset(name)))
    if not project.corpora.filter(name=SYNTHESIZED.corpus).exists():
        synthesize(project, SYNTHESIZED)
