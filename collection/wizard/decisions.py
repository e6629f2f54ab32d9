"""Applies what a wizard decided. A step is decided once, and a resend changes nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from agents.dialogue import Act, Terms
from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.policies.agent import Move
from agents.wording.realiser import Wording
from collection.live.automation import ranked
from collection.live.changes import changing
from collection.live.log import ChatLog, Maker
from collection.live.messages import clean_text
from collection.live.pipeline import advance
from collection.live.readings import accepts_unseen
from collection.live.replies import record_reply, wordings_of
from collection.live.steps import close_step, proposal
from collection.models import Label, Source, Step
from collection.wizard.claims import hand_to, open_to
from collection.wizard.own_replies import check_words, own_move, with_emoticon
from negolab.projects.access import Access

_TOO_LATE = {
    Step.Status.DECIDED: "That turn has already been answered.",
    Step.Status.TIMED_OUT: "Time ran out on that turn, so the automatic answer was used.",
    Step.Status.SUPERSEDED: "The chat moved on before your answer arrived.",
}


def interpret(
    access: Access, step_id: int, key: str, acts: Sequence[Act], unclear: str | None = None
) -> None:
    """Give a message its acts. `unclear` names an issue whose value the game lacks."""
    with _deciding(access, step_id, Step.Kind.UNDERSTAND, key) as (log, step):
        if step is None:
            return
        checked = tuple(dict.fromkeys(map(log.game.check_act, acts)))
        issues = [issue["name"] for issue in log.game.vocabulary()["issues"]]
        if unclear is not None and unclear not in issues:
            raise InputError(unknown_name("issue", unclear, issues))
        meta: dict[str, object] = {"unclear": unclear} if unclear else {}
        if accepts_unseen(log.turns[step.turn_number], checked):
            meta["unsure"] = True
        if log.setup.wizard.understand == "suggest":
            suggested = set(map(Act.from_json, step.shown["reading"]["acts"]))
            meta["suggestion"] = "confirmed" if suggested == set(checked) else "corrected"
        log.label(step.turn_number, checked, _maker(access), Label.Task.LIVE, meta=meta)
        chosen = {"key": key, "acts": [act.to_json() for act in checked], **meta}
        close_step(log, Step.Status.DECIDED, wizard=access.user, chosen=chosen)


def reword(
    access: Access,
    step_id: int,
    acts: Sequence[Act] | None = None,
    event: str | None = None,
    entry: Terms | None = None,
) -> None:
    """Ask for other wordings; with `acts`, for those of a move of the wizard's own."""
    with _deciding(access, step_id, Step.Kind.CHOOSE, None) as (log, step):
        if step is None:
            return
        move = Move.from_json(step.shown["move"])
        if acts is not None:
            _require_override(log)
            move = own_move(log, acts, event, entry)
        now_shown = {name: step.shown[name] for name in ("move", "wordings")}
        earlier = [*step.shown.get("earlier", []), now_shown]
        passed_over = [shown for shown in earlier if shown["move"] == move.to_json()]
        seen = [wording.get("template") for shown in passed_over for wording in shown["wordings"]]
        wordings, _ = ranked(log, move, wordings_of(log, move, len(earlier), seen))
        step.shown |= proposal(move, wordings) | {"earlier": earlier}
        step.save(update_fields=["shown"])


def choose(
    access: Access,
    step_id: int,
    key: str,
    text: str,
    *,
    edited: int | None = None,
    emoticon: str = "",
    insist: bool = False,
) -> None:
    """Send the step's move in these words: one of its wordings, or the wizard's own.

    `edited` is the wording that their own words began as, whose strategy they keep. With `insist`,
    a wizard who may override sends words that the rules read as another move.
    """
    with _deciding(access, step_id, Step.Kind.CHOOSE, key) as (log, step):
        if step is None:
            return
        move = Move.from_json(step.shown["move"])
        wordings = [Wording(**wording) for wording in step.shown["wordings"]]
        texts = [wording.text for wording in wordings]
        typed = text not in texts
        index = edited if typed else texts.index(text)
        if index is not None and index >= len(wordings):
            raise InputError("That wording is no longer on offer.")
        if typed and not log.setup.wizard.edit:
            _require_override(log)
        text = clean_text(text) if typed else text
        misstated = typed and check_words(log, move, text, insist)
        base = Wording(text, group="") if index is None else wordings[index]
        sent = replace(base, text=with_emoticon(log, text, emoticon))
        overridden = step.shown["move"] != step.shown.get("earlier", [step.shown])[0]["move"]
        wizard = _maker(access)
        record_reply(
            log,
            move,
            sent,
            chooser=wizard,
            writer=wizard if typed else None,
            mover=wizard if overridden else None,
            meta={"misstated": True} if misstated else None,
        )
        chosen = {
            "key": key,
            "text": sent.text,
            "wording": index,
            "strategy": sent.group or None,
            "edited": typed,
            "emoticon": emoticon or None,
            "overridden": overridden,
        }
        close_step(log, Step.Status.DECIDED, wizard=access.user, chosen=chosen)


@contextmanager
def _deciding(
    access: Access, step_id: int, kind: Step.Kind, key: str | None
) -> Iterator[tuple[ChatLog, Step | None]]:
    """Gives the step to decide, or None if this very decision is stored already."""
    steps = Step.objects.filter(pk=step_id, kind=kind, chat__project=access.project)
    chat_id = steps.values_list("chat", flat=True).first()
    if chat_id is None:
        raise InputError("There is no such turn to answer.")
    with changing(chat_id) as log:
        step = steps.get()
        if step.status == Step.Status.DECIDED and (step.chosen or {}).get("key") == key:
            yield log, None
            return
        if step.status != Step.Status.WAITING:
            raise InputError(_TOO_LATE[Step.Status(step.status)])
        if not steps.filter(open_to(access.project.pk, access.user.pk)).exists():
            raise InputError("Another wizard has taken that turn.")
        log.step = step
        yield log, step
        advance(log)
        if kind == Step.Kind.UNDERSTAND and log.step is not None:
            hand_to(log.step, access.user.pk)


def _require_override(log: ChatLog) -> None:
    if not log.setup.wizard.override:
        raise InputError("This study lets you pick among the wordings, but not change the reply.")


def _maker(access: Access) -> Maker:
    return Maker(Source.HUMAN, access.user.pseudonym, access.user.pk)
