"""Chat messages for fine-tuning: one side is the assistant, and everyone else the user."""

from contextlib import ExitStack, suppress
from itertools import groupby
from typing import Any, TextIO

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.games import game_of
from agents.games.travel.acts import SPEAKERS
from collection.formats.dialogue_file import json_text
from training.exports.format import Export, text_file

# The side that negolab's agent, or the corpus's own, usually plays.
_ASSISTANTS = ("assistant", "candidate", "agent", "seller", "b")


def write_chat(export: Export) -> None:
    dataset, wanted = export.dataset, export.options.assistant
    balance = dataset.facts.get("balance") or {}
    weighted = balance.get("unit") == "dialogue" and balance.get("method") == "weights"
    files: dict[str, TextIO] = {}
    silent = 0
    with ExitStack() as stack:
        for dialogue in export.dialogues:
            messages = _messages(dialogue, wanted or _assistant_of(dialogue))
            if not messages:
                silent += 1
                continue
            split = dataset.split_of(dialogue)
            if split not in files:
                path = export.path / f"{split}.jsonl" if export.path.is_dir() else export.path
                files[split] = stack.enter_context(text_file(path))
            example: dict[str, Any] = {"messages": messages}
            if weighted:
                example["weight"] = dataset.weight(dialogue)
            files[split].write(f"{json_text(example)}\n" * dataset.copies(dialogue))
    if not files:
        who = f"“{wanted}”" if wanted else "a second speaker"
        raise InputError(f"In no dialogue does {who} answer someone. Name the assistant's speaker.")
    export.notes.append(
        "One dialogue a line, as `messages`. Turns of one side in a row are joined. Button "
        "presses, labels and whatever follows the assistant's last message are left out. Dialogues "
        f"left out because the assistant answers nobody: {silent:,}."
    )


def _assistant_of(dialogue: Dialogue) -> str:
    speakers = list(dict.fromkeys(turn.speaker for turn in dialogue.turns if turn.text.strip()))
    usual = [speaker for speaker in speakers if speaker.lower() in _ASSISTANTS]
    return next(iter(usual or speakers[1:]), "")


def _messages(dialogue: Dialogue, assistant: str) -> list[dict[str, str]]:
    spoken = (turn for turn in dialogue.turns if turn.text.strip())
    messages = [
        {"role": "assistant" if ours else "user", "content": "\n".join(t.text for t in turns)}
        for ours, turns in groupby(spoken, lambda turn: turn.speaker == assistant)
    ]
    if messages and messages[-1]["role"] == "user":
        messages.pop()
    if len(messages) < 2:
        return []
    return [{"role": "system", "content": _brief(dialogue, assistant)}, *messages]


def _brief(dialogue: Dialogue, assistant: str) -> str:
    """Only what this side knew: a scenario also holds the partner's private values."""
    brief, scenario = f"You are {json_text(assistant)} in a negotiation.", dialogue.scenario or {}
    if dialogue.game == "division" and "counts" in scenario:
        brief += f" The items to divide: {json_text(scenario['counts'])}."
        if isinstance(values := scenario.get("values"), dict) and assistant in values:
            brief += f" What each is worth to you: {json_text(values[assistant])}."
    if dialogue.game == "travel" and scenario and assistant in SPEAKERS:
        with suppress(InputError):
            known = game_of("travel", scenario).view(assistant).scenario
            sale = known.model_dump(mode="json", exclude_defaults=True)
            brief += f" What you know of the sale: {json_text(sale)}."
    return brief
