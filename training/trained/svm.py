"""An order for an SVM, handed to the learner."""

from pathlib import Path

from agents.understanding.manifest import Manifest
from negolab.jobs import Run
from training.ml.svm import Settings, train_svm
from training.trained.data import Data
from training.trained.orders import Order


def train(order: Order, data: Data, folder: Path, manifest: Manifest, run: Run) -> Manifest:
    settings = Settings(
        cost=Settings.cost if order.cost is None else order.cost,
        balance=Settings.balance if order.balance is None else order.balance,
        seed=order.seed,
    )
    run.log(f"Linear kernel, C = {settings.cost:g}, balance {settings.balance:g}.")
    manifest = train_svm(
        data.train,
        data.test,
        data.selection,
        folder,
        manifest,
        settings,
        weights=data.weights,
        progress=run.progress,
    )
    metrics = manifest.metrics
    for label, rates in metrics["labels"].items():
        run.log(f"  {label}: F1 {rates['f1']:.3f} on {rates['support']:,} turns")
    run.log(f"Macro F1 {metrics['macro_f1']:.3f}, micro F1 {metrics['micro_f1']:.3f}.")
    return manifest
