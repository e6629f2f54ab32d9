"""SOGO in a live chat: the agent's memory of this worker, and the record of its strategies."""

from collections.abc import Collection
from functools import lru_cache

from agents.dialogue import Outcome
from agents.games.division import DivisionGame
from agents.wording.realiser import PLAIN, Wording
from agents.wording.social.memory import GameMemory, remember
from agents.wording.social.realiser import SOCIAL, SocialRealiser
from agents.wording.social.repertoire import repertoire_of
from agents.wording.social.vocabulary import STRATEGIES
from collection.live.log import ChatLog, Maker
from collection.models import Chat, Corpus, Label, Scheme
from collection.store.labels import first_label
from collection.store.schemes import SchemeSpec, widen_scheme

STRATEGY = "strategy"


def is_social(log: ChatLog) -> bool:
    wanted = log.setup.agent.wording == SOCIAL
    return wanted and log.agent is not None and isinstance(log.game, DivisionGame)


def social_realiser(log: ChatLog, seen: Collection[str] = ()) -> SocialRealiser:
    settings = log.setup.social
    return SocialRealiser(
        repertoire=repertoire_of(settings.strategies),
        earlier=earlier_games(log),
        human_claims=settings.human_claims,
        seen=seen,
    )


def earlier_games(log: ChatLog) -> list[GameMemory]:
    """This worker's games before this one, in order."""
    (seat,) = log.seats.values()
    chats = Chat.objects.filter(seats__participant=seat.participant_id, pk__lt=log.chat.pk)
    states = chats.order_by("pk").values_list(
        "pk", "dialogue__key", "ended_at", "dialogue__excluded"
    )
    return [_remembered(*state) for state in states]


@lru_cache(maxsize=2048)
def _remembered(chat_id: int, *state: object) -> GameMemory:
    """A game that has ended changes only by a withdrawal, which changes its `state`."""
    log = ChatLog.load(chat_id)
    return remember(log.game.view(log.agent or ""), log.turns, outcome_of(log))


def outcome_of(log: ChatLog) -> Outcome | None:
    dialogue = log.chat.dialogue
    return Outcome.from_json({**dialogue.outcome, "status": dialogue.status}) if log.ended else None


def strategy_scheme(corpus: Corpus) -> Scheme:
    options = [{"name": name} for name in STRATEGIES]
    return widen_scheme(corpus, SchemeSpec(STRATEGY, "Social strategies", options=options))


def label_strategy(log: ChatLog, number: int, wording: Wording, chooser: Maker) -> None:
    """The plain wording has no strategy. The source is whoever chose: a wizard, or the rules."""
    scheme = Scheme.objects.filter(corpus=log.chat.dialogue.corpus_id, key=STRATEGY).first()
    label = Label(
        scheme=scheme or strategy_scheme(log.chat.dialogue.corpus),
        dialogue_id=log.chat.pk,
        turn_id=log.rows[number].pk,
        value=[] if wording.group == PLAIN else [wording.group],
        source=chooser.source,
        author=chooser.author,
        user_id=chooser.user_id,
        task=Label.Task.GIVEN,
        meta={"kind": wording.kind} if wording.kind else {},
    )
    first_label(label).save()
