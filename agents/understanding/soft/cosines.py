"""A soft label: the cosine between a turn's embedding and each label's."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from agents.dialogue import Dialogue
from agents.embedding import Embedder, Vectors
from agents.understanding.soft.prompts import Prompt
from agents.understanding.soft.tags import spoken

# Only this many embeddings are in memory at a time.
_CHUNK = 1024


def soft_labels(
    dialogues: Sequence[Dialogue],
    prompt: Prompt,
    embedder: Embedder,
    progress: Callable[[float, str], None] = lambda done, step: None,
) -> list[Vectors]:
    """For each dialogue, raw cosines: a row for each spoken turn, a column for each label.

    A row depends on its turn and the one before it, and never on a later one.
    """
    inputs = [prompt.inputs(spoken(dialogue)) for dialogue in dialogues]
    texts = [text for turns in inputs for text in turns]
    labels = embedder.embed(prompt.texts)
    cosines = np.empty((len(texts), len(prompt.names)), dtype=np.float32)
    for start in range(0, len(texts), _CHUNK):
        progress(start / len(texts), "Embedding the turns")
        cosines[start : start + _CHUNK] = embedder.embed(texts[start : start + _CHUNK]) @ labels.T
    np.clip(cosines, -1, 1, out=cosines)
    ends = accumulate(map(len, inputs), initial=0)
    return [cosines[start:end] for start, end in pairwise(ends)]


def suggested(cosines: Vectors) -> list[tuple[int, float]]:
    """For each turn of a corpus, the column of its strongest label, and a confidence to sort by.

    Models differ in how far their cosines spread, so the softmax takes that spread as its unit.
    """
    scores = cosines.astype(float)
    scores /= scores.std(axis=1).mean() or 1
    shares = np.exp(scores - scores.max(axis=1, keepdims=True))
    return list(zip(scores.argmax(axis=1).tolist(), (1 / shares.sum(axis=1)).tolist(), strict=True))
