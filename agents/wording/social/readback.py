"""Reads words back with the rules, to make sure that they say the move and nothing else."""

import re
from collections.abc import Sequence

from agents.dialogue import ACCEPT, OFFER, REJECT, Turn, intents_of
from agents.games.division import ITEMS, REQUEST, DivisionGame, Share, proposed_share, share_of
from agents.policies.agent import Move
from agents.understanding import understander_of
from agents.wording.phrases import listed

_STANCES = (ACCEPT, REQUEST, OFFER)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
# A bare plural, as in "I adore hats", is a remark.
_NAMES_AN_ITEM = re.compile(
    rf"\b(?:the|all|both|a|one|two|three|four|\d+) (?:{'|'.join(ITEMS)})|everything", re.IGNORECASE
)
# Such a sentence means something only after the one before it.
_LEANS = re.compile(r"\b(?:rest|else|others?|remaining|left|too|also|as well)\b", re.IGNORECASE)


def share_after(counts: Share, turns: Sequence[Turn], speaker: str, move: Move) -> Share:
    """What the speaker takes once it has made this move. Empty if nothing has been proposed."""
    return proposed_share(counts, share_of(counts, turns, speaker), move.acts)


def misstatement(
    game: DivisionGame, turns: Sequence[Turn], speaker: str, move: Move, text: str
) -> str | None:
    """How these words differ from the move, or None if they leave the same split on the table."""
    read = understander_of().read(game, turns, speaker, text).acts
    standing = share_of(game.counts, turns, speaker)
    meant, stated = (proposed_share(game.counts, standing, acts) for acts in (move.acts, read))
    if stated != meant and not any(act.intent in (REQUEST, OFFER) for act in read):
        return f"These words do not state the agent's proposal, which leaves it {_told(meant)}."
    if stated != meant:
        return (
            f"These words leave the agent {_told(stated)}, but its move leaves it {_told(meant)}."
        )
    # The rules settle on one reading of words that contradict themselves. A person might not.
    sentences = [part for part in _SENTENCE_END.split(text) if _NAMES_AN_ITEM.search(part)]
    for sentence in sentences if len(sentences) > 1 and meant else ():
        acts = understander_of().read(game, (), speaker, sentence).acts
        if proposed_share(game.counts, meant, acts) != meant and not _LEANS.search(sentence):
            return f"“{sentence}” goes against the move, which leaves the agent {_told(meant)}."
    does, says = (set(intents_of(acts)) & {ACCEPT, REJECT} for acts in (move.acts, read))
    if does and says and not does & says:
        verbs = ("refuse", "accept") if ACCEPT in does else ("accept", "refuse")
        return "These words {}, but the agent's move is to {}.".format(*verbs)
    if says == {ACCEPT} and standing and not any(act.intent in _STANCES for act in move.acts):
        return "These words accept the split on the table, but the agent's move does not."
    return None


def _told(share: Share) -> str:
    parts = [f"{count} {item}{'s' * (count != 1)}" for item, count in share.items()]
    return listed(parts) if parts else "no stated share"
