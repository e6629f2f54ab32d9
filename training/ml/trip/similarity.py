"""BERTScore, by its authors' library."""

import csv
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from bert_score import BERTScorer
from bert_score.utils import model2layers
from transformers import AutoConfig

from agents.neural.classifier import hush
from agents.neural.pretrained import plain_loading

# The library pads a batch to its longest text.
_BATCH = {"cpu": 24, "cuda": 256}


class Similarity:
    """`baseline` is the F1 of unrelated sentences: the library's, or else that among `texts`."""

    def __init__(self, name: str, device: str, texts: Sequence[str]) -> None:
        hush()
        # The library knows models by the names that they had before the Hub gave each an owner.
        known = next((n for n in (name, Path(name).name) if n in model2layers), None)
        with plain_loading(name):
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            layers = model2layers.get(known, config.num_hidden_layers)
            table = files("bert_score") / "rescale_baseline" / "en" / f"{known}.tsv"
            self.scorer = BERTScorer(name, layers, device=device)
        tokenizer = self.scorer._tokenizer
        room = getattr(config, "max_position_embeddings", 514) - 2
        tokenizer.model_max_length = min(tokenizer.model_max_length, room)
        self.batch = _BATCH[device]
        if table.is_file():
            rows = csv.DictReader(table.read_text(encoding="utf-8").splitlines())
            self.baseline = next(float(row["F"]) for row in rows if int(row["LAYER"]) == layers)
        else:
            few = sorted(set(texts))[:: len(texts) // 100 + 1]
            half = len(few) // 2
            scores = self.f1(list(zip(few, few[half:] + few[:half], strict=True)))
            self.baseline = min(0.99, sum(scores) / len(scores))

    def f1(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Not rescaled. A pair with an empty text, which the library cannot take, gets 0."""
        whole = list(dict.fromkeys(pair for pair in pairs if all(map(str.strip, pair))))
        if not whole:
            return [0.0] * len(pairs)
        texts, references = map(list, zip(*whole, strict=True))
        scores = self.scorer.score(texts, references, batch_size=self.batch)[2].tolist()
        found = dict(zip(whole, scores, strict=True))
        return [found.get(pair, 0.0) for pair in pairs]
