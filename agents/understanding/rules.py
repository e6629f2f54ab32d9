"""The built-in understander: cue phrases around a domain's own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, Act, Turn
from agents.games.division import DivisionGame
from agents.games.game import Game
from agents.games.issues import IssueGame
from agents.games.travel.game import TravelGame
from agents.understanding.clauses import Clause, clauses_of
from agents.understanding.context import Context, context_of
from agents.understanding.division.clauses import clauses_of as division_clauses
from agents.understanding.division.reading import reading_of
from agents.understanding.english import says
from agents.understanding.findings import CLEAR, DOUBTFUL, LIKELY, Finding, settled
from agents.understanding.lexicon import Lexicon
from agents.understanding.mentions import Mention
from agents.understanding.travel.reading import travel_reading
from agents.understanding.understander import Reading


@dataclass(frozen=True, slots=True)
class Analysis:
    """The rules' reading and what it rests on, from which a model can take features."""

    clauses: Sequence[Clause]
    context: Context
    reading: Reading


class Rules:
    name = "rules"

    def read(self, game: Game | None, turns: Sequence[Turn], speaker: str, text: str) -> Reading:
        if isinstance(game, DivisionGame):
            return reading_of(game.counts, turns, speaker, division_clauses(text))
        if isinstance(game, TravelGame):
            return travel_reading(game.package, turns, speaker, text)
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
        # "A car" is a value too, so another clause's "no car" does not make it a mere heading.
        covered = valued - lexicon.present.keys() | {
            m.issue for _, m in clause.mentions if m.names_value
        }
        for at, mention in clause.mentions:
            if mention.names_value:
                about += _on_value(clause, at, mention, context)
            elif mention.issue not in covered or _refused(clause, at):
                about += _on_issue(clause, at, mention.issue, lexicon, context)
        findings += [*_on_talk(clause, following, context, any(not f.faint for f in about)), *about]
    return Analysis(clauses, context, settled(findings, clauses, context))


def _refused(clause: Clause, at: int) -> bool:
    before = clause.before(at)
    if says("bound", before):
        return False
    # A "no" that opens the clause answers the partner: "no 9 hours" asks for nine.
    negated = says("negation", before.removeprefix("no ") if before != "no" else "")
    after = clause.after(at)
    contrasted = says("contrast", after) and at != clause.mentions[-1][0]
    return negated or says("away_from", before) or (says("dismissal", after) and not contrasted)


def _postponed(clause: Clause, at: int) -> bool:
    """Whether this is the second value of "programmer now and manager in a year"."""
    issue = dict(clause.mentions)[at].issue
    second = any(p < at and m.issue == issue and m.names_value for p, m in clause.mentions)
    return second and says("postponed", clause.after(at))


def _agrees(clause: Clause) -> bool:
    return says("accept", clause.text) and not says("question", clause.text)


def _on_value(clause: Clause, at: int, mention: Mention, context: Context) -> Iterator[Finding]:
    issue, value, before = mention.issue, mention.value, clause.before(at)
    theirs = value is not None and context.offered.get(issue) == value
    confidence = DOUBTFUL if mention.doubtful else CLEAR
    if _refused(clause, at) or (before == "no" and theirs):
        if not mention.illegal:
            yield Finding(Act(REJECT, issue, value), confidence)
    elif says("aside", before) or _postponed(clause, at):
        return
    elif mention.illegal:
        yield Finding(Act(OFFER, issue), DOUBTFUL, illegal=True)
    elif _agrees(clause) and (theirs or context.agreed.get(issue) == value):
        yield Finding(Act(ACCEPT, issue, value), confidence)
    else:
        if before == "no":
            yield Finding(Act(REJECT), LIKELY)
        asking = clause.asks or says("question", clause.text)
        meant = not asking and (says("giving", before) or says("want", before))
        yield Finding(
            Act(OFFER, issue, value), confidence, meant=meant, mulled=not meant and _mulls(clause)
        )


def _mulls(clause: Clause) -> bool:
    """Whether a value may only be talked about: "120k??", "120k is what the boss makes"."""
    if any(says(cue, clause.text) for cue in ("proposal", "nod", "giving", "want")):
        return False
    return clause.asks or len(clause.words) - len(clause.mentions) > 3


def _on_issue(
    clause: Clause, at: int, issue: str, lexicon: Lexicon, context: Context
) -> Iterator[Finding]:
    text, before, theirs = clause.text, clause.before(at), context.offered.get(issue)
    absent, present = lexicon.absent.get(issue), lexicon.present.get(issue)
    asking = clause.asks or says("question", text)
    alone = not any(mention.names_value for _, mention in clause.mentions)
    if _refused(clause, at) or (present and not asking and says("owned", before)):
        if theirs is not None and (alone or theirs == present):
            yield Finding(Act(REJECT, issue, theirs if theirs == present else None))
        elif absent and (alone or present):
            yield Finding(Act(OFFER, issue, absent), LIKELY)
        elif alone:
            yield Finding(Act(REJECT, issue), LIKELY, weak=True)
    elif says("aside", before) or says("interview", text):
        return
    elif alone and asking and says("comparison", before) and not says("query", text):
        yield Finding(Act(OFFER, issue), DOUBTFUL, weak=True, illegal=True)
    elif alone and (says("topic", before) or says("query", text)):
        yield Finding(Act(QUERY, issue))
    elif present and not (alone and asking and not says("proposal", text)):
        yield from _on_value(clause, at, Mention(0, 0, issue, present), context)
    elif not alone:
        return
    elif asking:
        if not says("confirmation", text):
            yield Finding(Act(QUERY, issue), LIKELY, weak=not says("question", text))
    elif says("accept", text) or (theirs is not None and says("grant", before)):
        yield Finding(Act(ACCEPT, issue), CLEAR if theirs is not None else LIKELY)
    elif says("want", text):
        yield Finding(Act(OFFER, issue), DOUBTFUL, weak=True, illegal=True)
    elif len(clause.words) <= 3:
        yield Finding(Act(QUERY, issue), LIKELY, weak=True, faint=True)


def _on_talk(
    clause: Clause, following: Clause | None, context: Context, spent: bool
) -> Iterator[Finding]:
    """Acts that name no issue. A clause is `spent` when its cues went to an issue or a value."""
    text = clause.text
    if says("greet", text):
        yield Finding(Act(GREET))
    if says("staying", text):
        return
    if says("quit", text):
        yield Finding(Act(QUIT), LIKELY)
    elif spent or clause.words[0] in ("if", "unless", "because"):
        return
    elif says("farewell", text):
        yield Finding(Act(QUIT), LIKELY, weak=True)
    elif says("query", text) and not says("interview", text):
        yield Finding(Act(QUERY), weak=says("invitation", text))
    elif says("resistance", text) and context.awaits_answer:
        yield Finding(Act(REJECT), LIKELY, weak=True)
    elif says("question", text) and not says("reject", text):
        return
    elif says("reject", text) or says("dismissal", text):
        plain = says("reject", text) or says("verdict", text)
        yield Finding(Act(REJECT), CLEAR if plain else DOUBTFUL, weak=not plain)
    elif says("accept", text) and not says("negation", text):
        idle = not context.awaits_answer
        yield Finding(Act(ACCEPT), DOUBTFUL if clause.asks else CLEAR, weak=clause.asks or idle)
    elif says("nod", text) and (context.awaits_answer or not context.heard):
        conceding = following is not None and (
            following.words[0] in ("but", "if", "provided", "except")
            or (context.awaits_answer and says("moving_on", following.text))
        )
        yield Finding(Act(ACCEPT), DOUBTFUL if clause.asks else CLEAR, weak=not conceding)
    elif says("apology", text) and context.awaits_answer and not clause.asks:
        yield Finding(Act(REJECT), LIKELY, weak=True)
