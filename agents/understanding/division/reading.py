"""From a message's clauses to its acts, given the items and the talk so far."""

from collections.abc import Sequence
from itertools import dropwhile

from agents.dialogue import ACCEPT, OFFER, REJECT, Act, Turn
from agents.games.division import ELICIT, ITEMS, REQUEST, Share, seen_by, split_acts, tables_of
from agents.understanding.division.clauses import Clause
from agents.understanding.division.preferences import preferences_of
from agents.understanding.division.proposal import DOUBTFUL, LIKELY, UNREAD, Proposal
from agents.understanding.division.words import says
from agents.understanding.understander import Reading


def reading_of(
    counts: Share, turns: Sequence[Turn], speaker: str, clauses: Sequence[Clause]
) -> Reading:
    proposals = [
        (turn.speaker == speaker, seen_by(speaker, counts, table))
        for turn, table in zip(turns, tables_of(counts, turns), strict=True)
        if table and {REQUEST, OFFER} & set(turn.intents)
    ]
    own = [share for mine, share in proposals if mine]
    theirs = [share for mine, share in proposals if not mine]
    spoken_of = next((named for turn in reversed(turns) if (named := _items_of(turn))), [])
    standing = proposals[-1][1] if proposals else {}
    proposal = Proposal(counts, standing, own[-1] if own else {}, spoken_of)
    answers: list[Act] = []
    for clause in _without_echo(clauses):
        named = [mention.item for mention in clause.mentions if mention.item in counts]
        if clause.intent in (REQUEST, OFFER):
            proposal.add(clause)
        elif clause.intent in (ELICIT, REJECT) and named:
            answers += [Act(clause.intent, item) for item in named]
        elif clause.intent:
            answers.append(Act(clause.intent))
        proposal.spoken_of = named or proposal.spoken_of
    preferences = preferences_of(clauses)
    refused = [str(act.issue) for act in answers if act.intent == REJECT and act.issue]
    proposed = proposal.acts([*refused, *(found.item for found in preferences if found.likes)])
    words = " ".join(clause.words for clause in clauses)
    undecided = says("hedge", words) or any(act.intent == ELICIT for act in answers)
    if undecided and not says("settled", words):
        answers = [act for act in answers if act.intent != ACCEPT]
    intents = {act.intent for act in answers}
    if not proposed and REJECT not in intents:
        for cue, earlier in (("your_first", theirs), ("my_first", own)):
            if earlier and says(cue, words):
                proposed = list(split_acts(counts, earlier[0]))
    acts = tuple(dict.fromkeys([*answers, *proposed]))
    if not acts:
        return Reading((), LIKELY if preferences else UNREAD, proposal.unclear)
    torn = {ACCEPT, REJECT} <= intents and not proposed
    confidences = [proposal.confidence, *(clause.confidence for clause in clauses if clause.intent)]
    return Reading(acts, DOUBTFUL if torn else min(confidences), proposal.unclear)


def _without_echo(clauses: Sequence[Clause]) -> Sequence[Clause]:
    """In "I get nothing? No way", the question repeats the partner's proposal and makes none."""
    if not says("echo", " ".join(clause.outline for clause in clauses)):
        return clauses
    return list(dropwhile(lambda clause: clause.intent != REJECT, clauses))


def _items_of(turn: Turn) -> list[str]:
    text = turn.text.lower().replace("that", "").replace("what", "")
    return sorted((item for item in ITEMS if item in text), key=text.find)
