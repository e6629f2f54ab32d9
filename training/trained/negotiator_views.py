"""What a travel negotiator's page shows."""

import json
from collections import defaultdict
from typing import Any

from django.urls import reverse

from agents.policies.travel.transcript import PERSONA, PPO
from collection.store.dialogues import load_dialogues
from negolab.models import TrainedModel
from training.ml.trip.weights import REWARDS
from training.trained import negotiator_report as report
from training.trained.mistakes import source_of
from training.trained.negotiator_files import REPLIES

SAMPLES = 10
_JUDGES = {"strategy": "Strategy classifier", "phase": "Phase classifier", "nli": "Persona NLI"}


def negotiator_page(model: TrainedModel) -> dict[str, Any]:
    metrics = model.manifest["metrics"]
    made = metrics["reward_models"]
    return {
        "verdict": report.verdict_of(metrics),
        "self_judged": report.SELF_JUDGED,
        "tables": [
            ("On the test dialogues", *report.table_of(metrics, report.FIGURES)),
            ("Each reward on the test dialogues", *report.table_of(metrics, REWARDS)),
        ],
        "curves": report.ppo_charts(metrics["ppo"], metrics["weights"]),
        "warnings": metrics["warnings"],
        "rewards": REWARDS,
        "sweep": [(run, [run["weights"][name] for name in REWARDS]) for run in metrics["sweep"]],
        "judges": [(title, made[key]) for key, title in _JUDGES.items() if key in made],
        "generator": min(row["perplexity"] for row in made["generator"]),
        "samples": _samples(model),
    }


def _samples(model: TrainedModel) -> list[dict[str, Any]]:
    """Turns from all over the test split. The corpus gives their words, so withdrawals count."""
    corpus, path = source_of(model), model.folder / REPLIES
    if corpus is None or not path.exists():
        return []
    replies: dict[tuple[str, int], dict[str, Any]] = defaultdict(dict)
    for record in map(json.loads, path.read_bytes().splitlines()):
        shares = model.manifest["metrics"]["weights"].items()
        record["reward"] = sum(share * record[name] for name, share in shares)
        replies[record["dialogue"], record["turn"]].setdefault(record["system"], record)
    places = sorted(replies)[:: max(1, len(replies) // SAMPLES)][:SAMPLES]
    rows = corpus.dialogues.filter(key__in={key for key, _ in places})
    ids, found = dict(rows.values_list("key", "pk")), {d.id: d.turns for d in load_dialogues(rows)}
    return [
        {
            "heard": next((t.text for t in reversed(found[key][:number]) if t.text), ""),
            "real": found[key][number].text,
            "replies": [replies[key, number][name] for name in (PERSONA, PPO)],
            "url": reverse("corpora:dialogue", args=[model.project.slug, ids[key]]),
            "number": number,
        }
        for key, number in places
        if number < len(found.get(key, ()))
    ]
