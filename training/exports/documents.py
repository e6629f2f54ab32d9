"""The formats that hold one JSON object for each dialogue, and that negolab imports again."""

from typing import Any

from agents.dialogue import OFFER, QUERY, Act, Turn
from collection.formats.dialogue_file import dialogue_lines, json_text
from training.exports.format import Export, text_file


def write_jsonl(export: Export) -> None:
    with text_file(export.path) as file:
        file.writelines(dialogue_lines(export.dialogues))
    export.notes.append("JSON Lines, one dialogue a line, in negolab's dialogue format 1.")
    if export.dataset.frozen:
        export.notes.append(
            "A dialogue's `meta.split` names its split. Every turn is written once: balancing is "
            "in `meta.copies` and `meta.weight` of a turn or a dialogue, which default to 1."
        )


def write_negochat(export: Export) -> None:
    with text_file(export.path) as file:
        file.write("[")
        for number, dialogue in enumerate(export.dialogues):
            data: dict[str, Any] = {"id": dialogue.id}
            split = dialogue.meta.get("split" if export.dataset.frozen else "set")
            if split and isinstance(split, str):
                data["set"] = split
            data["turns"] = [_turn(turn) for turn in dialogue.turns if not turn.event or turn.text]
            file.write(f"{',' if number else ''}\n{json_text(data)}")
        file.write("\n]\n")
    export.notes.append(
        "A JSON list of dialogues in the shape of the NegoChat corpus. It has no place for button "
        "presses, scenarios, outcomes, sources, balancing or labels other than acts, so those are "
        "left out. negolab imports it as the job game."
    )


def _turn(turn: Turn) -> dict[str, Any]:
    role = turn.speaker.capitalize() if turn.speaker in ("employer", "candidate") else turn.speaker
    data: dict[str, Any] = {"role": role, "input": turn.text}
    if turn.acts is not None:
        data["output"] = [{act.intent: _argument(act)} for act in turn.acts]
    if isinstance(solicited := turn.meta.get("solicited"), str):
        data["desired intent"] = solicited
    return data


def _argument(act: Act) -> Any:
    if act.issue is not None and act.value is not None:
        return {act.issue: act.value}
    if act.intent == QUERY:
        return OFFER if act.issue is None else {OFFER: act.issue}
    return True if act.issue is None else act.issue
