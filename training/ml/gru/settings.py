"""How the GRU negotiator is trained. Nothing here needs torch."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    seed: int = 0
    least_word_count: int = 20
    alpha: float = 0.5
    batch_size: int = 32
    learning_rate: float = 0.005
    epochs: int = 10
    patience: int = 3
    games: int = 32_000
    games_per_update: int = 64
    updates_per_check: int = 50
    validation_games: int = 1000
    self_play_learning_rate: float = 0.0005
    discount: float = 0.95
    # Self-play may raise the validation perplexity to this multiple of the supervised model's.
    drift: float = 1.1
