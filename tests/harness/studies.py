"""Studies and workers for any test."""

import itertools

import pytest

from collection.models import Participant
from collection.studies import entry, lifecycle, progress, waiting
from collection.studies.design import design_of
from collection.studies.mistakes import parse_design

SMALLEST = {
    "title": "A short negotiation",
    "conditions": [{"name": "plain"}],
    "consent": "May we keep your messages?",
    "instructions": "Agree on a contract.",
    "debrief": "Your partner may have been a program.",
    "entry": {"without_wizard": "admit"},
}


@pytest.fixture
def make_study(project):
    """Launches a study. Keywords replace the top-level settings of a study file."""
    numbers = itertools.count(1)

    def make(slug=None, *, launch=True, **settings):
        design = parse_design(SMALLEST | settings)
        study = lifecycle.create_study(project, slug or f"study-{next(numbers)}", design)
        if launch:
            lifecycle.launch(study)
        return study

    return make


@pytest.fixture
def study(make_study):
    """A running study with one condition: the job game against the agent, with no wizard."""
    return make_study("pilot-run")


@pytest.fixture
def join():
    """Takes a new worker to the waiting room, and into a game if one can start.

    Their seat is `participant.seats.get()`. A test's workers draw the same games in every run.
    """
    seeds = itertools.count(1)

    def join(study, identity=None):
        participant = entry.enrol(study, identity)
        Participant.objects.filter(pk=participant.pk).update(seed=next(seeds))
        participant.refresh_from_db()
        entry.consent(participant)
        progress.take_check(participant, [q.answer for q in design_of(participant.version).check])
        waiting.admit(study)
        participant.refresh_from_db()
        return participant

    return join
