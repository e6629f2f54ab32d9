"""Gathers the collection's models for Django."""

from collection.models.chats import Chat, Duty, Inference, Seat, Step
from collection.models.corpora import Corpus, Dialogue, Revision, Source, Tally, Turn
from collection.models.domains import SavedCatalogue, SavedDomain
from collection.models.labels import Label, Scheme
from collection.models.learning import Learner, Round
from collection.models.participants import (
    HelpRequest,
    Participant,
    PlatformId,
    Response,
    Stage,
    WayOut,
)
from collection.models.payments import Payment, Payout
from collection.models.platforms import Listing, Reconciliation
from collection.models.prompts import SavedPrompt
from collection.models.studies import Study, StudyVersion

__all__ = [
    "Chat",
    "Corpus",
    "Dialogue",
    "Duty",
    "HelpRequest",
    "Inference",
    "Label",
    "Learner",
    "Listing",
    "Participant",
    "Payment",
    "Payout",
    "PlatformId",
    "Reconciliation",
    "Response",
    "Revision",
    "Round",
    "SavedCatalogue",
    "SavedDomain",
    "SavedPrompt",
    "Scheme",
    "Seat",
    "Source",
    "Stage",
    "Step",
    "Study",
    "StudyVersion",
    "Tally",
    "Turn",
    "WayOut",
]
