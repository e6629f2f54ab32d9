"""The job: soft labels for every turn, the rules' tags, or all variants on a sample."""

import csv
import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from django.urls import reverse

from agents.dialogue import Dialogue
from agents.embedding import Vectors
from agents.embedding.cache import CachedEmbedder
from agents.errors import InputError
from agents.understanding.soft.cosines import soft_labels
from agents.understanding.soft.prompts import VARIANTS, prompt_for
from agents.understanding.soft.tags import TAGS, rule_tags, spoken
from annotation.schemes.catalogue import adopt, is_same
from collection.models import Source
from collection.store.batches import batches
from collection.store.predictions import Place, stored_turns
from negolab.jobs import Run
from negolab.spreadsheets import safe_cell
from training.exports.dataset import SchemeInfo
from training.ml.hits import hits_of
from training.soft import storing
from training.soft.embedders import embedder_for
from training.soft.orders import COMPARE, RULES, Order, check_order, is_tags, label_set, spec_of

# Dialogues are read, embedded and stored this many at a time, so that memory stays flat.
_BATCH = 200
_PEOPLE = (Source.HUMAN, Source.IMPORT)

Report = dict[str, Any]
# A dialogue, with the rows of its spoken turns. A snapshot's has none.
Placed = tuple[Dialogue, list[Place]]


def label_softly(run: Run) -> Report:
    order = Order(**run.params)
    check_order(run.project, order)
    work = _Work(run, order)
    report = {COMPARE: work.compare, RULES: work.tag}.get(order.task, work.label)()
    return report | {
        "task": order.task,
        "origin": str(order.origin),
        "corpus_id": work.corpus.pk,
        "scheme": work.spec.title,
        "reference": "rules" if is_tags(work.spec) else "people",
        "files": [str(path) for path in sorted(run.outputs.iterdir())],
        "url": reverse("soft:run", args=[run.project.slug, run.job.pk]),
    }


class _Work:
    def __init__(self, run: Run, order: Order) -> None:
        self.run, self.order = run, order
        self.corpus = order.origin.corpus_in(run.project)
        self.spec = spec_of(self.corpus, order.scheme)
        self.labels = label_set(self.spec)
        twins = (scheme for scheme in self.corpus.schemes.all() if is_same(scheme, self.spec))
        own = min(twins, key=lambda scheme: scheme.key != self.spec.key, default=None)
        self.held = own and SchemeInfo(own.key, own.title, own.type, own.unit)
        self.rows = self.corpus.dialogues.usable(simulated=True)
        self.frozen = None if order.snapshot is None else order.origin.dialogues_in(run.project)
        self.size = self.rows.count() if self.frozen is None else len(self.frozen)
        if not self.size:
            raise InputError(f"“{order.origin}” has no finished dialogue.")

    def tag(self) -> Report:
        rows: list[list[Any]] = []
        counts: Counter[str] = Counter()
        for dialogues, places, _ in self._batches("Tagging the turns"):
            tags = [names for dialogue in dialogues for names in rule_tags(dialogue)]
            counts.update(name for names in tags for name in names)
            rows += ([*a, " ".join(b)] for a, b in zip(_units(dialogues), tags, strict=True))
            if places:
                storing.store_tags(self.corpus, self.spec, places, tags)
        self._write("rule-labels.csv", ["dialogue", "turn", "tags"], rows)
        tagged = [{"name": name, "support": counts[name]} for name in TAGS]
        return {"dialogues": self.size, "turns": len(rows), "tags": tagged}

    def label(self) -> Report:
        embedder = self._embedder()
        variant = self.order.variant(embedder.name)
        prompt = prompt_for(self.labels, variant, self.order.wording())
        record = {"model": embedder.name, "variant": asdict(variant), "prompt": prompt.to_json()}
        (self.run.outputs / "prompt.json").write_text(json.dumps(record, indent=2))
        # The folder of a local model is the operator's business, and labels get exported.
        model = embedder.name.rstrip("/").rpartition("/")[2][:120]
        author = f"{storing.AUTHOR} {model} {variant} {prompt.sha256[:8]}"
        meta = {"job": self.run.job.pk, "prompt": prompt.sha256}
        cosines: list[Vectors] = []
        references, units, every_place, scheme = [], [], [], None
        for dialogues, places, progress in self._batches("Embedding the turns"):
            found = soft_labels(dialogues, prompt, embedder, progress)
            given = [self._references(dialogue) for dialogue in dialogues]
            cosines += found
            references += given
            units += _units(dialogues)
            every_place += places
            if places:
                scheme = scheme or storing.vector_scheme(self.corpus, self.spec, prompt)
                storing.store_cosines(scheme, places, np.concatenate(found), author, meta)
                if is_tags(self.spec):
                    tags = (names for turns in given for names in turns)
                    storing.store_tags(self.corpus, self.spec, places, tags)
        if not units:
            raise InputError(f"“{self.order.origin}” has no turn with text.")
        table = np.concatenate(cosines)
        rows = ([*a, *b] for a, b in zip(units, storing.rounded(table), strict=True))
        self._write("soft-labels.csv", ["dialogue", "turn", *prompt.names], rows)
        report = record | {"dialogues": self.size, "turns": len(units)} | self._use_of(embedder)
        report["stored_as"] = scheme and scheme.key
        report["hits"] = hits_of(cosines, references, prompt.names, self.order.seed)
        if self.order.suggest:
            self.run.progress(0.97, "Storing the suggestions")
            own = adopt(self.corpus, self.spec)
            count = storing.store_suggestions(own, prompt.names, every_place, table, author, meta)
            report["suggestions"] = {"scheme": own.key, "turns": count}
        return report

    def compare(self) -> Report:
        judged = [dialogue for dialogue, _ in self._placed() if any(self._references(dialogue))]
        if not judged:
            raise InputError(
                f"No turn of “{self.order.origin}” has a person's label under “{self.spec.title}”, "
                "so there is nothing to compare with. Label a few dialogues in a queue first."
            )
        judged.sort(key=lambda dialogue: dialogue.id)
        sample = random.Random(self.order.seed).sample(judged, min(self.order.sample, len(judged)))
        references = [self._references(dialogue) for dialogue in sample]
        embedder, wording = self._embedder(), self.order.wording()
        results, prompts = [], {}
        for done, variant in enumerate(VARIANTS):

            def progress(share: float, step: str, done: int = done) -> None:
                step = f"Variant {done + 1} of {len(VARIANTS)}"
                self.run.progress((done + share) / len(VARIANTS), step)

            prompt = prompt_for(self.labels, variant, wording)
            cosines = soft_labels(sample, prompt, embedder, progress)
            hits = hits_of(cosines, references, prompt.names, self.order.seed) or {}
            results.append({"variant": asdict(variant), **hits})
            prompts[str(variant)] = prompt.to_json()
        record = {"model": embedder.name, "prompts": prompts}
        (self.run.outputs / "prompts.json").write_text(json.dumps(record, indent=2))
        columns = [(k, part) for k in ("hit_at_1", "hit_at_3") for part in results[0][k]]
        self._write(
            "variants.csv",
            [*results[0]["variant"], *(f"{k}_{part}" for k, part in columns)],
            ([*r["variant"].values(), *(r[k][part] for k, part in columns)] for r in results),
        )
        sizes = {"dialogues": len(sample), "turns": results[0]["turns"]}
        return {"model": embedder.name, "variants": results} | sizes | self._use_of(embedder)

    def _placed(self) -> Iterator[Placed]:
        if self.frozen is not None:
            yield from ((dialogue, []) for dialogue in self.frozen)
            return
        for dialogue, places in stored_turns(self.rows):
            yield dialogue, [places[number] for _, number in _units([dialogue])]

    def _batches(self, step: str) -> Iterator[tuple[list[Dialogue], list[Place], Any]]:
        """Some dialogues, the rows of their spoken turns, and a report of progress within them."""
        for number, batch in enumerate(batches(self._placed(), _BATCH)):

            def progress(
                share: float, _: str, at: int = number * _BATCH, n: int = len(batch)
            ) -> None:
                self.run.progress(0.95 * (at + share * n) / self.size, step)

            progress(0, step)
            yield [d for d, _ in batch], [p for _, places in batch for p in places], progress

    def _references(self, dialogue: Dialogue) -> Sequence[Sequence[str]]:
        """What each spoken turn is scored against: the rules' tags, or else people's labels."""
        if is_tags(self.spec):
            return rule_tags(dialogue)
        held = self.held
        return [
            (held.names_on(turn) or ())
            if held and turn.meta.get("label_sources", {}).get(held.key) in _PEOPLE
            else ()
            for turn in spoken(dialogue)
        ]

    def _embedder(self) -> CachedEmbedder:
        self.run.progress(0, "Loading the embedding model")
        return embedder_for(self.corpus, self.order.embedder, gpu=self.order.gpu)

    def _use_of(self, embedder: CachedEmbedder) -> Report:
        self.run.log(f"Embedded {embedder.embedded:,} texts, and reused {embedder.reused:,}.")
        return {"embedded": embedder.embedded, "reused": embedder.reused}

    def _write(self, name: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        with (self.run.outputs / name).open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(map(safe_cell, header))
            writer.writerows(map(safe_cell, row) for row in rows)


def _units(dialogues: Iterable[Dialogue]) -> list[tuple[str, int]]:
    """The dialogue's ID and the turn's number, from 0, of each spoken turn."""
    return [(d.id, n) for d in dialogues for n, turn in enumerate(d.turns) if turn.text.strip()]
