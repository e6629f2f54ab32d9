"""A causal language model made ready to learn, and the log-probabilities of its tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers.pytorch_utils import Conv1D

from agents.neural.sampling import in_precision

UNSCORED, _PADDING = -100, -1
_BATCH_TOKENS = {"cpu": 768, "cuda": 8192}


@dataclass(slots=True)
class Row:
    """A prompt and several replies side by side, so that the prompt is read once.

    A token sees branch 0 and its own. `targets` has the token that is to follow each, where it is
    scored.
    """

    tokens: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    branches: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, prompt: Sequence[int], replies: Sequence[Sequence[int]]) -> "Row":
        shared = len(prompt) - 1
        row = cls(list(prompt[:-1]), [UNSCORED] * shared, list(range(shared)), [0] * shared)
        for branch, reply in enumerate(replies, 1):
            row.tokens += [prompt[-1], *reply][:-1]
            row.targets += reply
            row.positions += range(shared, shared + len(reply))
            row.branches += [branch] * len(reply)
        return row


def logprobs_of(
    network: Any, rows: Sequence[Row], temperature: float = 1.0, *, rough: bool = False
) -> torch.Tensor:
    """Of every scored token, row after row. `rough` ones are good enough for a gradient."""
    width = max(len(row.tokens) for row in rows)

    def padded(part: str, filler: int) -> torch.Tensor:
        lists = (getattr(row, part) for row in rows)
        return torch.tensor([x + [filler] * (width - len(x)) for x in lists], device=network.device)

    targets, branches = padded("targets", UNSCORED), padded("branches", _PADDING)
    scored, keys = targets != UNSCORED, branches[:, None, :]
    sees = ((keys == 0) | (keys == branches[:, :, None])).tril()
    # The vocabulary is half of a small model's arithmetic, so only scored tokens get logits.
    head = network.get_output_embeddings()
    with (
        head.register_forward_pre_hook(lambda _, given: given[0][scored]),
        in_precision(network, rough=rough),
    ):
        logits = network(
            input_ids=padded("tokens", 0),
            position_ids=padded("positions", 0),
            attention_mask=torch.where(sees, 0.0, float("-inf"))[:, None],
            use_cache=False,
        ).logits
    chosen = targets[scored]
    return -torch.nn.functional.cross_entropy(
        logits.float() / temperature, chosen, reduction="none"
    )


@torch.no_grad()
def reply_logprobs(
    network: Any, groups: Sequence[tuple[Sequence[int], Sequence[Sequence[int]]]]
) -> list[list[list[float]]]:
    """For each prompt and each of its replies, the log-probability of each token."""
    rows, flat = [Row.of(*group) for group in groups], dict[int, torch.Tensor]()
    order = sorted(range(len(rows)), key=lambda n: -len(rows[n].tokens))
    while order:
        size = max(1, _BATCH_TOKENS[network.device.type] // max(1, len(rows[order[0]].tokens)))
        batch, order = order[:size], order[size:]
        counts = [sum(map(len, groups[n][1])) for n in batch]
        scores = logprobs_of(network, [rows[n] for n in batch]) if any(counts) else torch.zeros(0)
        flat |= zip(batch, torch.split(scores.cpu(), counts), strict=True)
    return [
        [part.tolist() for part in torch.split(flat[n], list(map(len, replies)))]
        for n, (_, replies) in enumerate(groups)
    ]


def learner_of(network: Any, lora: int, seed: int) -> Any:
    """With a rank, only adapters learn."""
    if not lora:
        return network
    torch.manual_seed(seed)
    transposed = any(isinstance(module, Conv1D) for module in network.modules())
    config = LoraConfig(
        r=lora, lora_alpha=2 * lora, target_modules="all-linear", fan_in_fan_out=transposed
    )
    return get_peft_model(network, config).eval()


def optimiser_of(network: Any, rate: float) -> torch.optim.Optimizer:
    learning = [weights for weights in network.parameters() if weights.requires_grad]
    return torch.optim.AdamW(learning, lr=rate, fused=True)


def descend(loss: torch.Tensor, network: Any, optimiser: torch.optim.Optimizer) -> None:
    optimiser.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, error_if_nonfinite=True)
    optimiser.step()


def save_causal(network: Any, tokenizer: Any, folder: Path) -> None:
    """Adapters are merged in, so that plain transformers and vLLM open the folder."""
    whole = network.merge_and_unload() if hasattr(network, "merge_and_unload") else network
    whole.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
