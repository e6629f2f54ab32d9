"""The built-in understander: cue phrases around a domain's own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, Act, Turn
from agents.games.game import Game
from agents.games.issues import IssueGame
from agents.understanding.clauses import Clause, clauses_of
from agents.understanding.context import Context, context_of
from agents.understanding.english import says
from agents.understanding.lexicon import Lexicon
from agents.understanding.mentions import Mention
from agents.understanding.understander import Reading

# Grades of evidence, which become the confidence. The last two are below SURE.
CLEAR, LIKELY, DOUBTFUL, LOST = 0.9, 0.7, 0.4, 0.1


@dataclass(frozen=True, slots=True)
class Finding:
    """An act that one clause suggests. A `weak` one gives way to anything else in the turn."""

    act: Act
    confidence: float = CLEAR
    weak: bool = False
    illegal: bool = False


@dataclass(frozen=True, slots=True)
class Analysis:
    """The rules' reading and what it rests on, from which a model can take features."""

    clauses: Sequence[Clause]
    context: Context
    reading: Reading


class Rules:
    name = "rules"

    def read(self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str) -> Reading:
        return analyse(game, turns, speaker, text).reading


@lru_cache(maxsize=128)
def _lexicon(game: IssueGame | None) -> Lexicon:
    return Lexicon(game.domain.issues if game else ())


def analyse(game: Game | None, turns: Sequence[Turn], speaker: str, text: str) -> Analysis:
    """Without a multi-issue game there are no values to find, so there are no offers."""
    lexicon = _lexicon(game if isinstance(game, IssueGame) else None)
    context = context_of(turns, speaker)
    clauses = clauses_of(text, lexicon, context)
    valued = {m.issue for clause in clauses for _, m in clause.mentions if m.names_value}
    findings: list[Finding] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        about: list[Finding] = []
        for at, mention in clause.mentions:
            if mention.names_value:
                about += _on_value(clause, at, mention, context)
            elif mention.issue not in valued or _refused(clause, at):
                about += _on_issue(clause, at, mention.issue, lexicon, context)
        findings += [*_on_talk(clause, following, context, bool(about)), *about]
    return Analysis(clauses, context, _settled(findings, clauses, context))


def _refused(clause: Clause, at: int) -> bool:
    before = clause.before(at)
    if says("bound", before):
        return False
    # A "no" that opens the clause answers the partner: "no 9 hours" asks for nine.
    negated = says("negation", before.removeprefix("no ") if before != "no" else "")
    return negated or says("away_from", before) or says("dismissal", clause.after(at))


def _on_value(clause: Clause, at: int, mention: Mention, context: Context) -> Iterator[Finding]:
    issue, value, before = mention.issue, mention.value, clause.before(at)
    theirs = value is not None and context.offered.get(issue) == value
    confidence = DOUBTFUL if mention.doubtful else CLEAR
    if _refused(clause, at) or (before == "no" and theirs):
        if not mention.illegal:
            yield Finding(Act(REJECT, issue, value), confidence)
    elif says("aside", before):
        return
    elif mention.illegal:
        yield Finding(Act(OFFER, issue), DOUBTFUL, illegal=True)
    elif says("accept", clause.text) and (theirs or context.agreed.get(issue) == value):
        yield Finding(Act(ACCEPT, issue, value), confidence)
    else:
        if before == "no":
            yield Finding(Act(REJECT), LIKELY)
        yield Finding(Act(OFFER, issue, value), confidence)


def _on_issue(
    clause: Clause, at: int, issue: str, lexicon: Lexicon, context: Context
) -> Iterator[Finding]:
    text, before, theirs = clause.text, clause.before(at), context.offered.get(issue)
    absent, present = lexicon.absent.get(issue), lexicon.present.get(issue)
    asking = clause.asks or says("question", text)
    alone = not any(mention.names_value for _, mention in clause.mentions)
    if absent and says("removal", before):
        yield from _on_value(clause.without_removal(at), at, Mention(0, 0, issue, absent), context)
    elif _refused(clause, at):
        if theirs is not None and (alone or present):
            yield Finding(Act(REJECT, issue, theirs if theirs == present else None))
        elif absent and alone:
            yield Finding(Act(OFFER, issue, absent), LIKELY)
        elif alone:
            yield Finding(Act(REJECT, issue), LIKELY, weak=True)
    elif says("aside", before):
        return
    elif alone and (says("topic", before) or says("query", text)):
        yield Finding(Act(QUERY, issue))
    elif present and not (alone and asking and not says("proposal", text)):
        yield from _on_value(clause, at, Mention(0, 0, issue, present), context)
    elif not alone:
        return
    elif asking:
        yield Finding(Act(QUERY, issue), LIKELY, weak=not says("open_question", text))
    elif says("accept", text) or (theirs is not None and says("grant", before)):
        yield Finding(Act(ACCEPT, issue), CLEAR if theirs is not None else LIKELY)
    elif len(clause.words) == 1:
        yield Finding(Act(QUERY, issue), LIKELY, weak=True)
    elif says("want", text):
        yield Finding(Act(OFFER, issue), DOUBTFUL, weak=True, illegal=True)


def _on_talk(
    clause: Clause, following: Clause | None, context: Context, spent: bool
) -> Iterator[Finding]:
    """Acts that name no issue. A clause is `spent` when its cues went to an issue or a value."""
    text = clause.text
    if says("greet", text):
        yield Finding(Act(GREET))
    if says("quit", text):
        yield Finding(Act(QUIT), LIKELY)
    elif spent or clause.words[0] in ("if", "unless", "because"):
        return
    elif says("query", text):
        yield Finding(Act(QUERY), weak=says("invitation", text))
    elif says("question", text) and not says("reject", text):
        return
    elif says("reject", text) or says("dismissal", text):
        plain = says("reject", text) or says("verdict", text)
        yield Finding(Act(REJECT), CLEAR if plain else DOUBTFUL, weak=not plain)
    elif says("accept", text) and not says("negation", text):
        yield Finding(Act(ACCEPT), DOUBTFUL if clause.asks else CLEAR, weak=clause.asks)
    elif says("nod", text) and (context.awaits_answer or not context.heard):
        conceding = following is not None and following.words[0] in ("but", "if", "provided")
        yield Finding(Act(ACCEPT), LIKELY if clause.asks else CLEAR, weak=not conceding)
    elif says("apology", text) and context.awaits_answer and not clause.asks:
        yield Finding(Act(REJECT), LIKELY, weak=True)


def _settled(findings: list[Finding], clauses: Sequence[Clause], context: Context) -> Reading:
    """One reading from all the clauses' findings."""
    if any(not f.weak and f.act.intent != GREET for f in findings):
        findings = [f for f in findings if not f.weak]
    elif any(f.act.issue for f in findings):
        findings = [f for f in findings if f.act.issue or not f.weak]
    if not findings:
        known = any(says("aside_talk", c.text) or says("nod", c.text) for c in clauses)
        return Reading((), LIKELY if known else LOST)
    confidence = min(f.confidence for f in findings)
    unclear = next((f.act.issue for f in findings if f.illegal), None)
    acts = list(dict.fromkeys(f.act for f in findings if not f.illegal))
    acts, torn = _one_offer_each(acts, clauses, context)
    if Act(ACCEPT) in acts and Act(REJECT) in acts:
        torn = True
        acts.remove(min(Act(ACCEPT), Act(REJECT), key=acts.index))
    fresh = [a for a in acts if a.intent == OFFER and context.offered.get(a.issue or "") != a.value]
    if not fresh and not unclear:
        # Naming only what the partner asked for is agreeing to it.
        acts = [Act(ACCEPT, a.issue, a.value) if a.intent == OFFER else a for a in acts]
    named = {act.intent for act in acts if act.issue}
    if not fresh or QUERY in named:
        acts = [act for act in acts if act.issue or act.intent not in named]
    return Reading(tuple(dict.fromkeys(acts)), min(confidence, DOUBTFUL if torn else 1), unclear)


def _one_offer_each(
    acts: list[Act], clauses: Sequence[Clause], context: Context
) -> tuple[list[Act], bool]:
    """The acts with one offer for each issue, and whether the speaker left a choice open."""
    offers: dict[str | None, Act] = {}
    rivals = False
    for act in acts:
        if act.intent == OFFER and Act(REJECT, act.issue, act.value) not in acts:
            rivals |= act.issue in offers
            if act.issue not in offers or context.offered.get(act.issue or "") != act.value:
                offers[act.issue] = act
    kept = [
        act
        for act in acts
        if act.intent not in (OFFER, ACCEPT) or offers.get(act.issue, act) == act
        if act.intent != OFFER or act.issue in offers
    ]
    return kept, rivals and any(says("choice", clause.text) for clause in clauses)
