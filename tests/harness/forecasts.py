"""Generated dialogues whose breakdowns can be seen coming, and a forecaster trained on them."""

import random
import shutil

import pytest

from agents.dialogue import Dialogue, Outcome, Turn
from agents.forecast import BREAKDOWN, FORECASTER
from agents.games.division import draw_scenario
from agents.understanding.manifest import Manifest
from negolab.models import TrainedModel

SOUR, SWEET = "No, never. I will not give that up.", "Yes, lovely, that works for me."


def foreseeable(count=80, seed=0, *, game="division", failures=0.4):
    """Most breakdowns have a sour second message. All end with a button that tells the outcome."""
    rng, dialogues = random.Random(seed), []
    for number in range(count):
        failed, item = rng.random() < failures, rng.choice(["book", "hat", "ball"])
        sour = failed == (rng.random() < 0.95)
        texts = [f"I want the {item}s.", SOUR if sour else SWEET, "What about the rest?"]
        texts += rng.choices(["Wait a bit.", "Hello?", "How much?"], k=rng.randint(1, 4))
        turns = [Turn("ab"[place % 2], text) for place, text in enumerate(texts)]
        turns.append(Turn("a", event="walk_away" if failed else "select"))
        scenario = draw_scenario(rng) if game else None
        outcome = Outcome("no_deal" if failed else "deal")
        dialogues.append(Dialogue(f"d{seed}-{number}", tuple(turns), game, scenario, outcome))
    return dialogues


@pytest.fixture(scope="session")
def forecaster_folder(tmp_path_factory):
    from training.ml.forecast.learning import Settings, fit_forecaster
    from training.ml.forecast.outcomes import decided

    folder = tmp_path_factory.mktemp("forecaster")
    model, _ = fit_forecaster(decided(foreseeable()), 0, lambda *_: 0, Settings(trees=30))
    model.write(folder)
    settings = {"games": ["division"]}
    Manifest(kind=FORECASTER, name="seer", scheme=BREAKDOWN, settings=settings).write(folder)
    return folder


@pytest.fixture
def seer(project, forecaster_folder):
    """That forecaster as the project's model “seer”."""
    manifest = Manifest.model_validate_json((forecaster_folder / "manifest.json").read_text())
    model = TrainedModel.objects.create(
        project=project, name="seer", kind=FORECASTER, manifest=manifest.model_dump(mode="json")
    )
    shutil.copytree(forecaster_folder, model.folder)
    return model
