"""Checks what a wizard changes in a reply: its move, its words and its emoticon."""

from collections.abc import Mapping, Sequence

from agents.dialogue import OFFER, Act, Terms
from agents.errors import InputError
from agents.games.division import REQUEST, SELECT, DivisionGame, split_acts
from agents.policies.agent import Move
from agents.wording.social.readback import misstatement
from agents.wording.social.repertoire import repertoire_of
from agents.wording.social.vocabulary import EMOTICONS
from collection.live.log import ChatLog
from collection.live.replies import agent_side
from collection.live.social import is_social


def own_move(log: ChatLog, acts: Sequence[Act], event: str | None, entry: Terms | None) -> Move:
    """An entry replaces the split in the acts, so that the agent says what it enters."""
    game, side = log.game, agent_side(log)
    move = Move(tuple(map(game.check_act, acts)))
    if event is not None:
        game.check_event(side, event, [*log.turns, *move.turns(side, "")], entry)
    if event == SELECT and entry is not None and isinstance(game, DivisionGame):
        others = (act for act in move.acts if act.intent not in (REQUEST, OFFER))
        share = {item: entry[item] for item in game.counts}
        return Move((*others, *split_acts(game.counts, share)), "wrap_up", event, entry=share)
    return Move(move.acts, event=event)


def check_words(log: ChatLog, move: Move, text: str, insist: bool) -> bool:
    """Refuse words that state another split than the move. True if they go out all the same."""
    if not isinstance(log.game, DivisionGame):
        return False
    problem = misstatement(log.game, log.turns, agent_side(log), move, text)
    if problem and not log.setup.wizard.override:
        raise InputError(f"Not sent. {problem} Change the words, or pick a wording.")
    if problem and not insist:
        raise InputError(f"Not sent. {problem} Change either, or send again if you are sure.")
    return bool(problem)


def emoticons_of(log: ChatLog) -> Mapping[str, Sequence[str]]:
    """Only social wording has them, so that a plain arm stays plain."""
    if not is_social(log):
        return {}
    variants = repertoire_of(log.setup.social.strategies).emoticons
    return {name: variants[name] for name in EMOTICONS}


def with_emoticon(log: ChatLog, text: str, emoticon: str) -> str:
    """It takes the place of one that the text ends with."""
    if not emoticon:
        return text
    faces = [face for variants in emoticons_of(log).values() for face in variants]
    if emoticon not in faces:
        raise InputError("This study has no such emoticon.")
    ending = max((face for face in faces if text.endswith(face)), key=len, default="")
    return f"{text.removesuffix(ending).rstrip()} {emoticon}".lstrip()
