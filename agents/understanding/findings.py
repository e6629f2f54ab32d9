"""What each clause suggests, and how the suggestions make one reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, Act
from agents.understanding.clauses import Clause
from agents.understanding.context import Context
from agents.understanding.english import says
from agents.understanding.understander import Reading

# Grades of evidence, which become the confidence. The last two are below SURE.
CLEAR, LIKELY, DOUBTFUL, LOST = 0.9, 0.7, 0.4, 0.1


@dataclass(frozen=True, slots=True)
class Finding:
    """An act that one clause suggests.

    A `weak` one gives way to any firm act, and a `faint` one to any other at all.
    An offer is `meant` when its clause has a verb of giving or wanting, and `mulled` when the
    value may only be talked about.
    """

    act: Act
    confidence: float = CLEAR
    weak: bool = False
    meant: bool = False
    mulled: bool = False
    illegal: bool = False
    faint: bool = False


def settled(findings: list[Finding], clauses: Sequence[Clause], context: Context) -> Reading:
    findings = _strongest(list(dict.fromkeys(findings)))
    if not findings:
        known = any(says("aside_talk", c.text) or says("nod", c.text) for c in clauses)
        return Reading((), LIKELY if known else LOST)
    unclear = next((f.act.issue for f in findings if f.illegal), None)
    findings = _one_offer_each(findings, any(says("choice", c.text) for c in clauses))
    if all(_echoes(f, context) for f in findings if f.act.intent == OFFER):
        findings = [_echo_read(f, findings) for f in findings]
    confidence = min(f.confidence for f in findings)
    acts = list(dict.fromkeys(f.act for f in findings if not f.illegal))
    if acts == [Act(ACCEPT)] and any(says("hedge", clause.text) for clause in clauses):
        confidence = DOUBTFUL  # "Yes, if..." with a condition that was not understood.
    if Act(ACCEPT) in acts and Act(REJECT) in acts:
        confidence = DOUBTFUL
        acts.remove(min(Act(ACCEPT), Act(REJECT), key=acts.index))
    return Reading(
        tuple(act for act in acts if not _implied(act, acts, context)), confidence, unclear
    )


def _strongest(findings: list[Finding]) -> list[Finding]:
    greetings = [f for f in findings if f.act.intent == GREET]
    rest = [f for f in findings if f.act.intent != GREET]
    firm = [f for f in rest if not f.weak]
    weak = [f for f in rest if not f.faint]
    faint = [] if greetings else rest[:1]
    return greetings + (firm or [f for f in weak if f.act.issue] or weak or faint)


def _echoes(finding: Finding, context: Context) -> bool:
    act = finding.act
    return act.value is not None and context.offered.get(act.issue or "") == act.value


def _echo_read(finding: Finding, findings: Sequence[Finding]) -> Finding:
    """A turn that names only the partner's own values either grants them or turns them down."""
    act = finding.act
    if act.intent != OFFER:
        return finding
    if any(f.act in (Act(REJECT), Act(REJECT, act.issue)) for f in findings):
        return replace(finding, act=replace(act, intent=REJECT), confidence=DOUBTFUL)
    if finding.meant or any(f.act == Act(ACCEPT) for f in findings):
        return replace(finding, act=replace(act, intent=ACCEPT))
    # Offering the partner's value settles the issue, so a mere remark must not count as that.
    return replace(finding, confidence=DOUBTFUL) if finding.mulled else finding


def _one_offer_each(findings: list[Finding], leaves_choice: bool) -> list[Finding]:
    """Of several values for one issue, keep the last that was meant, or else the last."""
    refused = {(f.act.issue, f.act.value) for f in findings if f.act.intent == REJECT}
    rivals: dict[str | None, list[Finding]] = {}
    for finding in findings:
        act = finding.act
        if act.intent in (OFFER, ACCEPT) and act.value is not None:
            rivals.setdefault(act.issue, []).append(finding)
    kept = list(findings)
    for issue, named in rivals.items():
        standing = [f for f in named if (issue, f.act.value) not in refused]
        meant = [f for f in standing if f.meant or f.act.intent == ACCEPT] or standing
        chosen = meant[:1] if leaves_choice else meant[-1:]
        kept = [f for f in kept if f not in named or f in chosen]
        if len({f.act.value for f in standing}) > 1:
            open_ended = leaves_choice or (len(meant) > 1 and not chosen[0].meant)
            grade = min(chosen[0].confidence, DOUBTFUL if open_ended else LIKELY)
            kept = [replace(f, confidence=grade) if f in chosen else f for f in kept]
    return kept


def _implied(act: Act, acts: Sequence[Act], context: Context) -> bool:
    """Whether a fuller act of the same turn already says this, or says the opposite."""
    if act.intent in (ACCEPT, REJECT) and act.issue is None and Act(QUIT) in acts:
        return True
    if act.intent not in (ACCEPT, REJECT, QUERY) or act.value is not None:
        return False
    if act.issue is not None:
        return any(a.intent == act.intent and a.issue == act.issue and a != act for a in acts)
    if act.intent == QUERY:
        return any(a.intent == QUERY and a.issue for a in acts)
    answered = {a.issue for a in acts if a.intent in (ACCEPT, REJECT) and a.issue}
    return bool(answered) and answered >= set(context.topics)
