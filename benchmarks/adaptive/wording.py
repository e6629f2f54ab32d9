"""What each policy's corpus teaches an SVM, when the simulated workers use real people's words."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

from agents.dialogue import MAIN_INTENTS, Dialogue
from agents.understanding.features import GROUPS, PAPER_GROUPS
from agents.understanding.manifest import ACTS
from benchmarks.adaptive.policies import POLICIES, WORKER, study
from training.ml.curves import band, f1_of
from training.ml.examples import Selection
from training.ml.svm import Example, Settings, examples_of, fit

SIZES = (50, 100, 200, 400)
SVMS = {"the paper's": Settings(groups=PAPER_GROUPS, cost=2), "ours": Settings(groups=GROUPS)}
_WORKERS = Selection(ACTS, machine_texts=True, speaker=WORKER)


def lent(policy: str, seed: int, lenders: Sequence[Dialogue]) -> Iterator[Dialogue]:
    """Each message is a real one with the same acts, or failing that with the same intents."""
    rng, texts = random.Random(seed), defaultdict[object, list[str]](list)
    for turn in (turn for d in lenders for turn in d.turns if _WORKERS.counts(turn)):
        texts[frozenset(turn.acts or ())].append(turn.text)
        texts[frozenset(turn.intents)].append(turn.text)
    for dialogue in study(policy, seed):
        turns = list(dialogue.turns)
        for number, turn in enumerate(turns):
            if _WORKERS.counts(turn):
                real = texts[frozenset(turn.acts or ())] or texts[frozenset(turn.intents)]
                turns[number] = (
                    replace(turn, text=rng.choice(real)) if real else replace(turn, text="")
                )
        yield replace(dialogue, turns=tuple(turns))


def compare(lenders: Sequence[Dialogue], test: Sequence[Dialogue], seeds: range) -> None:
    print(f"| Features | Policy | {' | '.join(map(str, SIZES))} |")
    corpora = {
        policy: [list(islice(lent(policy, seed, lenders), max(SIZES) // 8)) for seed in seeds]
        for policy in POLICIES
    }
    for title, settings in SVMS.items():
        held = examples_of(test, _WORKERS, settings)
        for policy, studies in corpora.items():
            pools = [examples_of(own, _WORKERS, settings) for own in studies]
            cells = []
            for size in SIZES:
                scores = [_macro_f1(pool[:size], held, settings) for pool in pools]
                half = band(scores, len(scores))["high"] - fmean(scores)
                cells.append(f"{fmean(scores):.3f} ± {half:.3f}")
            print(f"| {title} | {policy} | {' | '.join(cells)} |", flush=True)


def _macro_f1(train: Sequence[Example], test: Sequence[Example], settings: Settings) -> float:
    weights = fit(train, settings)
    given = [weights.decide(example.features)[0] for example in test]
    return float(f1_of(test, given, MAIN_INTENTS)["macro"])
