"""Starts and ends chats."""

import secrets
from collections.abc import Mapping

from django.db import transaction

from agents.games.game import Game
from agents.wording.social.realiser import SOCIAL
from collection.learning.learners import Start
from collection.live.changes import changing
from collection.live.pipeline import advance, finish
from collection.live.social import strategy_scheme
from collection.models import Chat, Dialogue, Participant, Seat, Source, StudyVersion
from collection.store.schemes import acts_scheme
from collection.wizard.duty import UNATTENDED, on_duty


@transaction.atomic
def start_chat(
    version: StudyVersion,
    condition: str,
    game: Game,
    start: Start,
    seats: Mapping[str, Participant],
    seed: int | None = None,
) -> Chat:
    """Seat these people by speaker. The agent takes a side that is left, and opens."""
    study, setup = version.study, start.setup
    acts_scheme(study.corpus, game.vocabulary()["intents"])
    if setup.agent.wording == SOCIAL:
        strategy_scheme(study.corpus)
    simulated = any(participant.simulated for participant in seats.values())
    unattended = setup.wizard.needed and not on_duty(study.project_id).exists()
    mark = {UNATTENDED: True} if unattended else {}
    dialogue = Dialogue.objects.create(
        corpus=study.corpus,
        key=f"{study.slug}-{secrets.token_hex(5)}",
        game=game.name,
        scenario=game.scenario,
        seed=secrets.randbits(31) if seed is None else seed,
        source=Source.SIMULATION if simulated else Source.HUMAN,
        condition=condition,
        workers={speaker: participant.pseudonym for speaker, participant in seats.items()},
        status=Dialogue.Status.OPEN,
        meta={"study": study.slug, "study_version": version.number, **start.meta, **mark},
    )
    chat = Chat.objects.create(
        dialogue=dialogue,
        project_id=study.project_id,
        study=study,
        study_version=version,
        setup=setup.model_dump(mode="json"),
        learner=start.learner,
        round=start.round,
    )
    for speaker, participant in seats.items():
        Seat.objects.create(chat=chat, participant=participant, speaker=speaker)
    with changing(chat.pk) as log:
        advance(log)
    return log.chat


def end_chat(chat_id: int, ending: Chat.Ending, by: str = "") -> None:
    """End a chat from outside the game. `by` is the speaker who caused it. Safe to repeat."""
    with changing(chat_id) as log:
        finish(log, ending, by)
