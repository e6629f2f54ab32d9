"""Gathers the collection's models for Django."""

from collection.models.chats import Chat, Duty, Seat, Step
from collection.models.corpora import Corpus, Dialogue, Revision, Source, Turn
from collection.models.domains import SavedDomain
from collection.models.labels import Label, Scheme
from collection.models.studies import Participant, Study, StudyVersion

__all__ = [
    "Chat",
    "Corpus",
    "Dialogue",
    "Duty",
    "Label",
    "Participant",
    "Revision",
    "SavedDomain",
    "Scheme",
    "Seat",
    "Source",
    "Step",
    "Study",
    "StudyVersion",
    "Turn",
]
