"""Carries out an order. The corpus is its own checkpoint: what is there is not written again."""

from functools import partial
from typing import Any

from django.conf import settings
from filelock import FileLock

from agents.errors import InputError
from agents.games.travel.acts import INTENTS, PHASES, STRATEGIES
from agents.progress import Progress
from agents.synthesis.llm_writer import journal_of
from agents.synthesis.record import TEMPLATES, dialogue_of
from collection.formats.format import options
from collection.models import Corpus, Scheme
from collection.store.batches import batches
from collection.store.saving import save_dialogues
from collection.store.schemes import SchemeSpec
from collection.synthesis.orders import LLM, Order
from collection.synthesis.writers import check_writer, writer_named
from negolab.models import Project

# An LLM is given this many flows at once to batch, and a crash loses no more.
_FLOWS_AT_ONCE = 32
_CREDIT = (
    "Synthesized with negolab, after the method of Priya et al., “TRIP Negotiator: A Travel "
    "Persona-aware Reinforced Dialogue Generation Model for Personalized Integrative Negotiation "
    "in Tourism”."
)
_SCHEMES = (
    SchemeSpec(Scheme.ACTS, "Acts", Scheme.Type.ACTS, options=options(*INTENTS)),
    SchemeSpec("strategy", "Strategy", Scheme.Type.SINGLE, options=options(*STRATEGIES)),
    SchemeSpec("phase", "Phase", Scheme.Type.SINGLE, options=options(*PHASES)),
    SchemeSpec("persona", "Persona", Scheme.Type.SET, description="Likes shown so far."),
    SchemeSpec("dislikes", "Dislikes", Scheme.Type.SET, description="Dislikes shown so far."),
)


def check_order(project: Project, order: Order) -> None:
    check_writer(order.writer)
    corpus = project.corpora.filter(name=order.corpus).first()
    if corpus and corpus.dialogues.exclude(meta__has_key="writer").exists():
        raise InputError(
            f"“{corpus.name}” holds dialogues that were not synthesized. Choose another name."
        )
    if corpus and corpus.studies.exists():
        raise InputError(f"A study collects into “{corpus.name}”. Choose another name.")


def synthesize(
    project: Project, order: Order, progress: Progress = lambda *_: None
) -> dict[str, Any]:
    """The report counts all of the order's dialogues, and says how many were `already_there`."""
    check_order(project, order)
    journals = settings.MEDIA_ROOT / "journals"
    # Two runs of one order would both find the same dialogues missing.
    with FileLock(settings.MEDIA_ROOT / "locks" / f"synthesis-{project.pk}-{order.prefix}.lock"):
        corpus = project.corpora.filter(name=order.corpus).first()
        stored = corpus.dialogues.filter(key__startswith=order.prefix) if corpus else None
        there = set(stored.values_list("key", flat=True)) if stored is not None else set()
        writer, done, turns, found = None, 0, 0, 0
        for batch in batches(order.flows(), _FLOWS_AT_ONCE):
            progress(done / order.dialogues, f"{done:,} of {order.dialogues:,} dialogues")
            if missing := {key: flow for key, flow in batch if key not in there}:
                writer = writer or writer_named(project, order.writer, journals)
                flows = list(missing.values())
                written = writer.write(flows, partial(_report, progress, order, done, len(batch)))
                records = [
                    dialogue_of(key, flow, texts, writer.name, order.mix)
                    for (key, flow), texts in zip(missing.items(), written, strict=True)
                ]
                # Made late, so that a writer that cannot start leaves no empty corpus.
                corpus = _corpus(project, order, writer.name)
                save_dialogues(corpus, records, schemes=_SCHEMES)
                if order.writer == LLM:
                    journal_of(journals, flows).unlink(missing_ok=True)
            done += len(batch)
            found += len(batch) - len(missing)
            turns += sum(len(flow.plans) for _, flow in batch)
    corpus = project.corpora.get(name=order.corpus)
    report = {"corpus": corpus.name, "corpus_id": corpus.pk, "writer": order.writer}
    return report | {"dialogues": done, "turns": turns, "already_there": found}


def _report(
    progress: Progress, order: Order, done: int, batch: int, share: float, doing: str
) -> None:
    which = f"Dialogues {done + 1:,} to {done + batch:,} of {order.dialogues:,}"
    progress((done + share * batch) / order.dialogues, f"{which}, {doing}")


def _corpus(project: Project, order: Order, writer: str) -> Corpus:
    corpus, _ = Corpus.objects.get_or_create(
        project=project, name=order.corpus, defaults={"credit": _CREDIT}
    )
    how = "from templates" if writer == TEMPLATES else f"by the language model {writer}"
    note = (
        f"Dialogues {order.prefix}… were planned by rules, with the catalogue "
        f"“{order.catalogue.name}” and seed {order.seed}, and written {how}. "
        "Their rule labels are the plan's."
    )
    if note not in corpus.notes:
        corpus.notes = f"{corpus.notes}\n{note}".strip()
        corpus.save(update_fields=["notes"])
    return corpus
