"""Where an experiment's dialogues come from: a corpus, one of its conditions, or a snapshot."""

from dataclasses import dataclass

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Corpus
from collection.models import Dialogue as Stored
from collection.models.corpora import DialogueQuerySet
from collection.store.corpora import corpus_named
from collection.store.dialogues import load_dialogues
from negolab.models import Project
from training.snapshots.shelf import snapshot_dataset, snapshot_named


@dataclass(frozen=True, slots=True)
class Origin:
    corpus: str | None = None
    snapshot: str | None = None
    condition: str | None = None

    def __str__(self) -> str:
        name = self.corpus if self.snapshot is None else f"{self.snapshot} (snapshot)"
        return f"{name}, condition {self.condition}" if self.condition else str(name)

    def corpus_in(self, project: Project) -> Corpus:
        """The corpus itself, or the one that the snapshot was made of."""
        if self.snapshot is not None:
            return snapshot_named(project, self.snapshot).corpus
        return corpus_named(project, self.corpus or "")

    def dialogues_in(self, project: Project) -> list[Dialogue]:
        """All splits of a snapshot. A corpus's simulated dialogues only if it has no others."""
        corpus = self.corpus_in(project)
        if self.condition and self.condition not in (known := conditions_of(corpus)):
            raise InputError(unknown_name(f"condition of “{corpus.name}”", self.condition, known))
        if self.snapshot is not None:
            frozen = snapshot_dataset(snapshot_named(project, self.snapshot)).dialogues()
            return [d for d in frozen if self.condition in (None, d.meta.get("condition"))]
        rows = self._rows(corpus)
        return list(load_dialogues(rows.usable(simulated=not rows.usable().exists())))

    def check_size(self, project: Project, fewest: int, advice: str) -> None:
        """Refuse at once what a job would refuse later. It does not count labels."""
        if self.snapshot is not None:
            return
        rows = self._rows(self.corpus_in(project))
        real, every = rows.usable().count(), rows.usable(simulated=True).count()
        if (size := real or every) < fewest:
            aside = f" Its {every - real:,} simulated ones do not count beside real ones."
            raise InputError(
                f"“{self}” has {size:,} of the {fewest} dialogues that this needs."
                f"{aside if every > size else ''} {advice}"
            )

    def _rows(self, corpus: Corpus) -> DialogueQuerySet:
        rows = DialogueQuerySet(Stored).filter(corpus=corpus)
        return rows.filter(condition=self.condition) if self.condition else rows


def conditions_of(corpus: Corpus) -> list[str]:
    named = corpus.dialogues.exclude(condition="").order_by("condition")
    return list(named.values_list("condition", flat=True).distinct())


def origins_in(project: Project, *, conditions: bool = False) -> dict[str, Origin]:
    """The choices of a form, by a key that outlasts a change of name."""
    origins = {}
    for corpus in project.corpora.order_by("name"):
        origins[f"corpus:{corpus.pk}"] = Origin(corpus.name)
        if conditions and len(names := conditions_of(corpus)) > 1:
            origins |= {f"corpus:{corpus.pk}:{n}": Origin(corpus.name, None, n) for n in names}
    for snapshot in project.snapshots.order_by("name"):
        origins[f"snapshot:{snapshot.pk}"] = Origin(snapshot=snapshot.name)
    return origins
