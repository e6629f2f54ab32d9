"""The studies that `negolab demo` starts with."""

from collection.models import Study
from collection.studies.lifecycle import create_study, launch
from collection.studies.studyfile import preset
from negolab.models import Project

STUDIES = ("job-natural", "job-biased", "sogo", "travel")


def seed(project: Project) -> None:
    """A study that is already there is left as the researcher last had it."""
    for name in STUDIES:
        if not Study.objects.filter(slug=name).exists():
            launch(create_study(project, name, preset(name)))
