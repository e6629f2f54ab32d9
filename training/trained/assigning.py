"""Makes a trained model the understander of a study."""

from django.db import transaction

from agents.errors import InputError
from agents.understanding.manifest import ACTS
from collection.models import Study, StudyVersion
from collection.studies import lifecycle
from collection.studies.design import kind_of_game
from collection.studies.mistakes import parse_design
from negolab.models import TrainedModel, User


def studies_for(model: TrainedModel) -> list[Study]:
    """Those, not closed, in which a condition plays the game whose acts it reads."""
    game = model.manifest["game"] if model.manifest["scheme"] == ACTS else None
    studies = model.project.studies.exclude(state=Study.State.CLOSED).order_by("slug")
    return [
        s for s in studies if any(kind_of_game(c["game"]) == game for c in s.draft["conditions"])
    ]


@transaction.atomic
def make_understander(model: TrainedModel, study_id: int, user: User) -> StudyVersion | None:
    """The new version, if the study was launched and its draft had no other change to give away."""
    study = lifecycle.lock_study(study_id)
    if study not in studies_for(model):
        raise InputError(f"“{study.slug}” is closed, or plays no game that this model reads.")
    launches = not lifecycle.has_changes(study)
    design = lifecycle.draft_of(study).to_json()
    for condition in design["conditions"]:
        if kind_of_game(condition["game"]) == model.manifest["game"]:
            condition["chat"]["understander"] = model.name
    lifecycle.save_draft(study, parse_design(design))
    return lifecycle.launch(study, user) if launches else None
