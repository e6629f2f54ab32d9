"""The model card in a travel negotiator's folder."""

from pathlib import Path

import yaml

from agents.understanding.manifest import Manifest
from training.trained.markdown import markdown_table, markdown_text
from training.trained.negotiator_report import FIGURES, SELF_JUDGED, table_of, verdict_of

_USE = """\
```python
from transformers import pipeline

write = pipeline("text-generation", ".")
prompt = "Traveler: Could you add the spa? [likes spa pass]\\nAgent:"
[reply] = write(prompt, do_sample=True, temperature=0.8, top_p=0.9, max_new_tokens=50)
print(reply["generated_text"][len(prompt) :].partition("\\n")[0])
```"""


def write_card(folder: Path, manifest: Manifest) -> None:
    metrics, base = manifest.metrics, str(manifest.base_model)
    head = {"library_name": "transformers", "pipeline_tag": "text-generation"}
    head |= {"base_model": base} if "/" in base else {}
    source = manifest.trained_on.get("snapshot") or manifest.trained_on.get("corpus", "")
    columns, rows = table_of(metrics, FIGURES)
    parts = [
        f"---\n{yaml.safe_dump(head | {'tags': ['negotiation', 'negolab']})}---",
        f"# {markdown_text(manifest.name)}",
        f"{markdown_text(base)}, trained with negolab to reply as a travel agent, by the method of "
        f"“TRIP Negotiator”. It learnt from {metrics['train_turns']:,} turns of "
        f"“{markdown_text(source)}”, whose SHA-256 is `{manifest.snapshot}`. {manifest.caveat}",
        "This folder holds the model after PPO. `persona/` holds it before PPO, and `plain/` the "
        "supervised model that reads no persona.",
        "## Use",
        f"Give up to {manifest.settings['context']} messages, one a line. If the corpus had "
        "scenarios, begin with `Package: NAME`, and put a line such as "
        "`[ask $9,000 bid $7,500 floor $7,200]` before each of the agent's.",
        _USE,
        "## Scores",
        f"On {metrics['turns']:,} turns of {metrics['dialogues']:,} test dialogues, with 95% "
        f"intervals from resampling dialogues. {verdict_of(metrics)} {SELF_JUDGED}",
        markdown_table(
            ["", *columns],
            [[title, *(f"{value} ({ends})" for value, ends in cells)] for title, cells in rows],
        ),
        "## Training",
        markdown_table(["Setting", "Value"], [*manifest.settings.items(), ("seed", manifest.seed)]),
        "## Limits",
        "Outside negolab nothing checks its replies, and it will name wrong prices and make things "
        "up. The base model's licence and the corpus's both apply. It can repeat words that "
        "participants wrote, so share it only as their consent allows.",
    ]
    text = "\n\n".join(part.strip() for part in parts)
    (folder / "README.md").write_text(f"{text}\n", encoding="utf-8")
