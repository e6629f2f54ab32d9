"""An order for a forecaster of breakdowns, handed to the learner."""

from pathlib import Path

from agents.errors import InputError
from agents.forecast import BREAKDOWN
from agents.understanding.manifest import Manifest
from negolab.jobs import Run
from negolab.spreadsheets import csv_text
from training.ml.forecast.evaluation import LEAST, forecasts_of, metrics_of
from training.ml.forecast.learning import Settings, fit_forecaster
from training.ml.forecast.outcomes import LEAST_TO_TEST, broke_down, is_simulated, shortage
from training.trained.data import Data
from training.trained.forecaster_report import figure_lines
from training.trained.orders import Order

_SIMULATED = (
    "Simulated dialogues trained or tested this model, so its risks may not hold for people."
)
_FITTING_SHARE = 0.7


def train(order: Order, data: Data, folder: Path, manifest: Manifest, run: Run) -> Manifest:
    for part, dialogues, least in (
        ("training", data.train, LEAST_TO_TEST),
        ("test", data.test, LEAST),
    ):
        if lack := shortage(dialogues, least):
            raise InputError(
                f"The {part} part of “{order.corpus or order.snapshot}” {lack}. Add dialogues, or "
                f"make a snapshot with a larger {part} split."
            )
    settings = Settings()
    model, making = fit_forecaster(
        data.train,
        order.seed,
        lambda done, step: run.progress(done * _FITTING_SHARE, step),
        settings,
    )
    model.write(folder)

    def testing(done: float, step: str) -> None:
        run.progress(_FITTING_SHARE + done * (0.95 - _FITTING_SHARE), step)

    forecasts = list(forecasts_of(model, data.test, settings.most_messages, testing))
    run.progress(0.95, "Comparing it with the baselines")
    metrics = metrics_of(forecasts, data.train, data.test, order.seed)
    for line in figure_lines(metrics):
        run.log(line)
    rows = (
        (data.test[number].id, count, side, round(risk, 4), int(broke_down(data.test[number])))
        for number, count, side, risk in forecasts
    )
    table = csv_text([("dialogue", "messages", "side", "risk", "breakdown"), *rows])
    (run.outputs / "risks.csv").write_text(table, encoding="utf-8-sig", newline="")

    games = sorted({dialogue.game for dialogue in data.train if dialogue.game})
    manifest = manifest.model_copy(
        update={
            "scheme": BREAKDOWN,
            "settings": making | {"games": games},
            "seed": order.seed,
            "metrics": metrics,
            "caveat": _SIMULATED * any(map(is_simulated, [*data.train, *data.test])),
        }
    )
    manifest.write(folder)
    return manifest
