"""How a travel negotiator is trained. This file imports no torch, so that a page can read it."""

from dataclasses import dataclass, replace

from agents.understanding.passages import Window
from training.ml.encoder import settings as encoders

ADVICE = "Choose a smaller base model or use LoRA."


@dataclass(frozen=True)
class Supervised:
    """`context` counts the messages in a prompt. `lora` is a rank, or 0 for all the weights."""

    base: str
    epochs: int
    batch: int
    learning_rate: float
    context: int
    lora: int
    device: str = "cpu"
    seed: int = 0
    patience: int = 2


@dataclass(frozen=True)
class Ppo:
    """A step is one prompt with its `candidates`. `batch` steps make one change of the weights."""

    steps: int
    steps_per_update: int
    batch: int
    learning_rate: float
    lora: int
    candidates: int = 3
    passes: int = 1
    clip: float = 0.2
    kl: float = 0.02
    seed: int = 0


@dataclass(frozen=True)
class Settings:
    """`generator` is the intent–phase model. Its base is also the judge of fluency.

    `classifier` is for the strategy and the phase, and for NLI if there is a file to learn from.
    `scorer` gives BERTScore. `draws` replies are sampled for each turn of the test.
    """

    policy: Supervised
    generator: Supervised
    classifier: encoders.Settings
    window: Window
    ppo: Ppo
    nli: str
    scorer: str
    draws: int
    reply_tokens: int = 50
    eta: float = 2.0


_SMALL = Supervised("distilbert/distilgpt2", 2, batch=4, learning_rate=2e-3, context=3, lora=16)
_PAPERS = Supervised("microsoft/DialoGPT-small", 20, 8, 2e-5, context=20, lora=0, device="cuda")

PRESETS = {
    "cpu": Settings(
        _SMALL,
        replace(_SMALL, epochs=1, batch=8),
        encoders.Settings("sentence-transformers/all-MiniLM-L6-v2", epochs=4),
        Window(context=1, words=16),
        Ppo(steps=384, steps_per_update=16, batch=4, learning_rate=4e-4, lora=16),
        nli="cross-encoder/nli-MiniLM2-L6-H768",
        scorer="distilbert/distilroberta-base",
        draws=1,
    ),
    # Appendices C.2 to C.4.
    "a100": Settings(
        _PAPERS,
        replace(_PAPERS, base="microsoft/DialoGPT-medium", epochs=8, batch=16),
        encoders.PRESETS["a100"].settings,
        encoders.PRESETS["a100"].window,
        Ppo(steps=32_000, steps_per_update=640, batch=8, learning_rate=2e-5, lora=0),
        nli="FacebookAI/roberta-large-mnli",
        scorer="FacebookAI/roberta-large",
        draws=3,
    ),
}
