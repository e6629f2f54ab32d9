"""A study's life: create, edit, launch, pause, resume, close."""

import re

from django.db import transaction

from agents.errors import InputError
from collection.models import Corpus, Study, StudyVersion
from collection.store.corpora import users_of
from collection.studies.design import Design
from collection.studies.mistakes import parse_design
from collection.studies.review import review, self_contained
from negolab.models import Project, User

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")
# These are pages beside the studies, under the same path.
_RESERVED = {"new"}


def lock_study(study_id: int) -> Study:
    """Serialise assignment and pairing. Locks are taken as study, then chat, then participant."""
    return Study.objects.select_for_update(no_key=True).get(pk=study_id)


def draft_of(study: Study) -> Design:
    return parse_design(study.draft)


@transaction.atomic
def create_study(project: Project, slug: str, design: Design, source: str = "") -> Study:
    """A draft, with a corpus of the same name for its dialogues."""
    if not _SLUG.fullmatch(slug):
        raise InputError("A study's name has up to 50 small letters, digits and hyphens.")
    if slug in _RESERVED or Study.objects.filter(slug=slug).exists():
        raise InputError(f"The name “{slug}” is taken. Choose another.")
    if project.corpora.filter(name=slug).exists():
        raise InputError(f"A corpus is already called “{slug}”. Choose another name.")
    review(design, project, source)
    corpus = Corpus.objects.create(project=project, name=slug)
    return Study.objects.create(project=project, slug=slug, corpus=corpus, draft=design.to_json())


def save_draft(study: Study, design: Design) -> None:
    """Workers meet the change only after the next launch."""
    review(design, study.project)
    study.draft = design.to_json()
    study.save(update_fields=["draft"])


def has_changes(study: Study) -> bool:
    """Whether a launch would make a new version. An edit of a saved domain counts."""
    current = study.current
    whole = self_contained(draft_of(study), study.project)
    return current is None or parse_design(current.design) != whole


@transaction.atomic
def launch(study: Study, user: User | None = None) -> StudyVersion:
    """Freeze the draft for everyone who arrives from now on. A paused study stays paused."""
    fresh = lock_study(study.pk)
    if fresh.state == Study.State.CLOSED:
        raise InputError("This study is closed. Reopen it first.")
    design = review(draft_of(fresh), fresh.project)
    version = fresh.current
    if version is None or has_changes(fresh):
        number = version.number + 1 if version else 1
        version = fresh.versions.create(number=number, design=design.to_json(), launched_by=user)
    _move(study, Study.State.RUNNING, Study.State.DRAFT)
    return version


@transaction.atomic
def trial_version(study: Study) -> StudyVersion:
    """The draft as it stands, frozen for a pilot or a preview."""
    fresh = lock_study(study.pk)
    design = review(draft_of(fresh), fresh.project).to_json()
    for version in (fresh.current, fresh.versions.filter(number=0).last()):
        if version and version.design == design:
            return version
    return fresh.versions.create(number=0, design=design)


@transaction.atomic
def delete_draft(study: Study) -> None:
    """Delete a study that was never launched, with its pilots and previews."""
    if lock_study(study.pk).state != Study.State.DRAFT:
        raise InputError("A study that has been launched is kept. Close it instead.")
    corpus = study.corpus
    corpus.dialogues.filter(chat__study=study).delete()
    study.delete()
    if not corpus.dialogues.exists() and not users_of(corpus):
        corpus.delete()


def pause(study: Study) -> None:
    """Admit nobody new. Those who have consented go on."""
    _move(study, Study.State.PAUSED, Study.State.RUNNING)


def resume(study: Study) -> None:
    _move(study, Study.State.RUNNING, Study.State.PAUSED, Study.State.CLOSED)


def reopen_paused(study: Study) -> None:
    """So that a new version can be launched before anyone comes in."""
    _move(study, Study.State.PAUSED, Study.State.CLOSED)


def close(study: Study) -> None:
    """Tell newcomers that the study is over. Those who have consented may finish."""
    _move(study, Study.State.CLOSED, Study.State.RUNNING, Study.State.PAUSED)


def _move(study: Study, to: Study.State, *sources: Study.State) -> None:
    Study.objects.filter(pk=study.pk, state__in=sources).update(state=to, closed_because="")
    study.refresh_from_db(fields=["state", "closed_because"])
