"""A ConvoKit corpus folder. It is all ASCII, since ConvoKit reads in the system's encoding."""

import json
from collections.abc import Mapping
from typing import Any

from agents.dialogue import Dialogue
from collection.models import Scheme
from training.exports.dataset import Dataset
from training.exports.format import Export, text_file
from training.exports.utterances import Utterances

_NOT_META = ("dialogue_id", "text", "worker", "game", "condition", "outcome")


def write_convokit(export: Export) -> None:
    table, folder = Utterances(export.dataset), export.path
    kinds = ("utterances", "speakers", "conversations", "overall")
    index: dict[str, dict[str, list[str]]] = {kind: {} for kind in kinds}
    workers: set[str] = set()
    with (
        text_file(folder / "utterances.jsonl") as utterances,
        text_file(folder / "conversations.json") as conversations,
        text_file(folder / "speakers.json") as speakers,
    ):
        # Both objects are written a member at a time, so that memory stays flat.
        members = {conversations: 0, speakers: 0}

        def add(file: Any, key: str, meta: Mapping[str, Any]) -> None:
            value = json.dumps({"meta": meta, "vectors": []})
            file.write(f"{',' if members[file] else ''}\n{json.dumps(key)}: {value}")
            members[file] += 1

        for file in members:
            file.write("{")
        for dialogue in export.dialogues:
            about = _about(export.dataset, dialogue)
            add(conversations, dialogue.id, _indexed(about, index["conversations"]))
            here: set[str] = set()
            for number, cells in enumerate(table.rows_of(dialogue)):
                row = dict(zip(table.header, cells, strict=True))
                speaker = row["worker"] or f"{dialogue.id}/{row['speaker']}"
                if speaker not in here and speaker not in workers:
                    add(speakers, speaker, {})
                    (workers if row["worker"] else here).add(speaker)
                row["role"] = row.pop("speaker")
                meta = {key: value for key, value in row.items() if key not in _NOT_META}
                utterance = {
                    "id": f"{dialogue.id}/{number}",
                    "conversation_id": dialogue.id,
                    "text": row["text"],
                    "speaker": speaker,
                    "meta": _indexed(meta, index["utterances"]),
                    "reply-to": f"{dialogue.id}/{number - 1}" if number else None,
                    "timestamp": number,
                    "vectors": [],
                }
                utterances.write(json.dumps(utterance) + "\n")
        for file in members:
            file.write("\n}\n")
    overall = {key: export.dataset.facts[key] for key in ("credit", "licence")}
    (folder / "corpus.json").write_text(json.dumps(_indexed(overall, index["overall"])))
    listed = {f"{kind}-index": types for kind, types in index.items()}
    (folder / "index.json").write_text(json.dumps(listed | {"version": 1, "vectors": []}))
    export.notes.append(
        "Open it with `convokit.Corpus(filename=FOLDER)`. A speaker is a worker's pseudonym where "
        "that is known, and otherwise one side of one dialogue. Timestamps are turn numbers. "
        "Labels and any balancing are in each utterance's `meta`."
    )


def _about(dataset: Dataset, dialogue: Dialogue) -> dict[str, Any]:
    schemes = dataset.schemes_of(Scheme.Unit.DIALOGUE)
    return {
        "game": dialogue.game,
        "condition": dialogue.meta.get("condition"),
        "scenario": dialogue.scenario,
        "outcome": dialogue.outcome.to_json(),
        **{f"label_{scheme.key}": scheme.value_on(dialogue) for scheme in schemes},
        **({"split": dataset.split_of(dialogue)} if dataset.frozen else {}),
    }


def _indexed(meta: dict[str, Any], index: dict[str, list[str]]) -> dict[str, Any]:
    """Notes each key's types, as ConvoKit's index lists them."""
    for key, value in meta.items():
        types = index.setdefault(key, [])
        if value is not None and str(type(value)) not in types:
            types.append(str(type(value)))
    return meta
