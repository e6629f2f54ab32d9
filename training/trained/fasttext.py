"""An order for a fastText classifier of speech acts, handed to the learner."""

from pathlib import Path

from agents.understanding.division.extras import missing_spacy
from agents.understanding.manifest import Manifest
from negolab.jobs import Run
from training.ml.speech_acts import train_classifier
from training.trained.data import Data
from training.trained.orders import Order


def train(order: Order, data: Data, folder: Path, manifest: Manifest, run: Run) -> Manifest:
    missing = missing_spacy()
    run.log(f"The rules split the clauses. {missing}" if missing else "spaCy splits the clauses.")
    manifest = train_classifier(
        data.train,
        data.test,
        data.selection,
        folder,
        manifest,
        parses=not missing,
        seed=order.seed,
        progress=run.progress,
    )
    metrics = manifest.metrics
    run.log(f"Learnt from {metrics['train_clauses']:,} clauses. {manifest.caveat}".strip())
    run.log(f"Macro F1 {metrics['macro_f1']:.3f}, micro F1 {metrics['micro_f1']:.3f}.")
    return manifest
