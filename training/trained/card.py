"""The model card in an encoder's folder, as the Hugging Face Hub reads it."""

from pathlib import Path

import yaml

from agents.understanding.encoder import Encoder
from agents.understanding.manifest import Manifest
from agents.understanding.passages import Window
from training.ml.scorecard import BASELINES, SCORES, size_note
from training.trained.markdown import markdown_table, markdown_text

_USE = """\
```python
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained(".")
model = AutoModelForSequenceClassification.from_pretrained(".")
inputs = tokenizer({example}, truncation=True, return_tensors="pt")
scores = model(**inputs).logits[0] - torch.tensor({thresholds})
print({answer})
```"""
_SINGLE = "model.config.id2label[int(scores.argmax())]"
_SEVERAL = "[model.config.id2label[n] for n, score in enumerate(scores) if score > 0]"


def write_card(folder: Path, manifest: Manifest, alone: Encoder) -> None:
    """`alone` is the encoder without the SVM, as it runs under plain transformers."""
    single, decision = alone.classifier.single, alone.decision
    metrics, blend = manifest.metrics, manifest.settings["blend"]
    head = {"library_name": "transformers", "pipeline_tag": "text-classification"}
    head |= {"base_model": str(manifest.base_model)} if "/" in str(manifest.base_model) else {}
    source = manifest.trained_on.get("snapshot") or manifest.trained_on.get("corpus", "")
    example, layout = _input(decision.window)
    answer = _SINGLE if single else _SEVERAL
    answer += f" or [{_SINGLE}]" if alone.partner.weights.never_none and not single else ""
    parts = [
        f"---\n{yaml.safe_dump(head | {'tags': ['negotiation', 'negolab']})}---",
        f"# {markdown_text(manifest.name)}",
        f"{markdown_text(str(manifest.base_model))}, fine-tuned with negolab "
        "to give a dialogue's turn "
        f"{'one label' if single else 'any number of labels'} of the scheme "
        f"“{markdown_text(manifest.scheme)}”. It learnt from {metrics['train_turns']:,} turns in "
        f"{metrics['train_dialogues']:,} dialogues of “{markdown_text(source)}”, whose SHA-256 is "
        f"`{manifest.snapshot}`. {manifest.caveat}".strip(),
        "## Use",
        layout,
        _USE.format(example=example, thresholds=list(decision.thresholds), answer=answer),
        f"That is the encoder alone. In negolab, an SVM (`weights.json`) has a share of {blend:g} "
        "in each decision, under the thresholds in `decision.json`."
        if blend
        else "",
        "In a game, negolab's rules also check the intents, and find their issues and values."
        if manifest.game and manifest.scheme == "acts"
        else "",
        "To label a file: `negolab understand dialogues.jsonl --model THIS_FOLDER`.",
        "## Scores",
        f"On {metrics['turns']:,} turns of {metrics['dialogues']:,} dialogues that had no part in "
        "training or in any choice, with 95% intervals from resampling dialogues.",
        *filter(None, [size_note(metrics)]),
        _scores(manifest),
        markdown_table(
            ["Label", "Precision", "Recall", "F1", "Turns"],
            [
                [
                    markdown_text(label),
                    *(f"{r[k]:.3f}" for k in ("precision", "recall", "f1")),
                    r["support"],
                ]
                for label, r in metrics["labels"].items()
            ],
        ),
        "## Training",
        markdown_table(["Setting", "Value"], [*manifest.settings.items(), ("seed", manifest.seed)]),
        "## Limits",
        "The scores hold for dialogues like those it learnt from, and are rough for a label with "
        "few turns. The base model's licence and the corpus's both apply. The weights can give "
        "away words that participants wrote, so share them only as their consent allows.",
    ]
    (folder / "README.md").write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")


def _input(window: Window) -> tuple[str, str]:
    if window.pairs:
        return '"I need the water.", "I need nothing."', "Give a premise and its hypothesis."
    if not window.context:
        return '"That is too much."', "Give the turn's text."
    return '"That is too much.", "2 You: I had 120,000 in mind."', (
        f"Give the turn's text, and as a second segment its number and up to {window.context} "
        f"earlier messages, latest first. Cut each to its last {window.words} words, and put "
        "`Me:` before the speaker's own and `You:` before another's."
    )


def _scores(manifest: Manifest) -> str:
    baselines = manifest.metrics["baselines"]
    models = {"This model": manifest.metrics}
    models |= {title: baselines[key] for key, title in BASELINES.items() if key in baselines}
    rows = []
    for title, scores in models.items():
        ends = {
            k: " ({:.3f}–{:.3f})".format(*e) if e else "" for k, e in scores["intervals"].items()
        }
        rows.append([title, *(f"{scores[key]:.3f}{ends[key]}" for key in SCORES)])
    return markdown_table(["Model", *SCORES.values()], rows)
