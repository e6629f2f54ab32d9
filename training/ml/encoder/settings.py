"""How an encoder is fine-tuned. This file imports no torch, so that a page can show the presets."""

from dataclasses import dataclass

from agents.understanding.passages import Window


@dataclass(frozen=True)
class Settings:
    """`base` is a name on the Hugging Face Hub, or a folder's absolute path.

    `batch` is shared among the `processes`, so their number does not change what is learnt. Without
    a `learning_rate`, it follows the encoder's width. A label's turns weigh (other turns / its
    turns) ** `balance`. `tokens` is the longest input. Training stops after `patience` validations
    without a better score. `frozen_layers` counts from the bottom. Without `epochs`, a small
    corpus gets more of them.
    """

    base: str = "distilbert/distilroberta-base"
    epochs: int | None = None
    batch: int = 16
    learning_rate: float | None = None
    head_rate: float | None = 1e-3
    balance: float = 0.5
    tokens: int = 128
    patience: int = 3
    frozen_embeddings: bool = True
    frozen_layers: int = 0
    device: str = "cpu"
    precision: str = "no"
    processes: int = 1
    seed: int = 0

    def epochs_for(self, examples: int) -> int:
        """A new head needs a few hundred steps, however few the examples."""
        return self.epochs or min(10, max(4, round(300 * self.batch / examples)))


@dataclass(frozen=True)
class Preset:
    """`blends` are the shares that the SVM may have in a decision. Validation picks one."""

    settings: Settings
    window: Window
    blends: tuple[float, ...]


PRESETS = {
    "cpu": Preset(Settings(), Window(context=1, words=16), blends=(0, 0.25, 0.5, 0.75)),
    # Appendix C.2 of "TRIP Negotiator".
    "a100": Preset(
        Settings(
            base="FacebookAI/roberta-large",
            epochs=10,
            batch=32,
            learning_rate=2e-5,
            head_rate=None,
            tokens=512,
            frozen_embeddings=False,
            device="cuda",
            precision="bf16",
        ),
        Window(context=4, words=100),
        blends=(0,),
    ),
}
