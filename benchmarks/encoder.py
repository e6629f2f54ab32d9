"""An encoder on the 20 NegoChat dialogues that were set aside before the rules were written.

The rules' cues reach a model through its SVM, which flatters a test on any other dialogues.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from agents.understanding.passages import Window
from benchmarks.understanding import HELD_OUT, PEOPLE, negochat
from training.ml.encoder.settings import PRESETS, Preset
from training.ml.encoder.turns import fit_encoder
from training.ml.examples import split
from training.ml.scorecard import comparison_lines

TARGET = 0.84


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--context", type=int, default=0)
    options, dialogues, cpu = parser.parse_args(), negochat(), PRESETS["cpu"]
    settings = replace(cpu.settings, base=options.base, batch=8, epochs=6)
    preset = Preset(settings, Window(options.context, cpu.window.words), cpu.blends)
    test = [dialogue for dialogue in dialogues if dialogue.id in HELD_OUT]
    train, validation = split([d for d in dialogues if d.id not in HELD_OUT], settings.seed)
    with TemporaryDirectory() as scratch:
        places = Path(scratch, "model"), Path(scratch, "work")
        fitted = fit_encoder("encoder", train, validation, PEOPLE, preset, *places)
        metrics, _ = fitted.assessed(test, PEOPLE)
    print(f"{metrics['turns']} turns; the SVM's share is {fitted.model.decision.blend:g}")
    print(*comparison_lines(metrics), sep="\n")
    if metrics["macro_f1"] < TARGET:
        sys.exit(f"Missed: macro F1 of {TARGET}")


if __name__ == "__main__":
    main()
