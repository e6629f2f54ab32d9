"""A pretrained encoder, made ready to learn a label set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from agents.errors import InputError
from agents.neural.classifier import MULTI_LABEL, SINGLE_LABEL, hush, logits_of, tokens_of
from agents.neural.pretrained import plain_loading
from agents.understanding.passages import Passage
from training.ml.encoder.settings import Settings

# A good rate for an encoder 768 wide in a short run. Narrower ones need more, and wider ones less.
_USUAL_RATE, _USUAL_WIDTH = 6e-5, 768
# Standard deviations, across texts, of what a head is given.
_LEAST_SPREAD, _GOOD_SPREAD = 0.1, 0.5


@dataclass(frozen=True)
class Start:
    """`fresh` names the weights that the base did not supply."""

    network: Any
    tokenizer: Any
    labels: tuple[str, ...]
    fresh: frozenset[str]


def start_from(settings: Settings, labels: Sequence[str], single: bool) -> Start:
    """A base that already has these labels, such as an NLI model, keeps its head."""
    hush()
    torch.manual_seed(settings.seed % 2**64)
    with plain_loading(settings.base):
        config = AutoConfig.from_pretrained(settings.base, trust_remote_code=False)
        known = [str(name).casefold() for _, name in sorted((config.id2label or {}).items())]
        keeps_head = sorted(known) == sorted(label.casefold() for label in labels)
        if keeps_head:
            labels = sorted(labels, key=lambda label: known.index(label.casefold()))
        config.id2label = dict(enumerate(labels))
        config.label2id = {label: n for n, label in enumerate(labels)}
        config.problem_type = SINGLE_LABEL if single else MULTI_LABEL
        tokenizer = AutoTokenizer.from_pretrained(settings.base, trust_remote_code=False)
        network, report = AutoModelForSequenceClassification.from_pretrained(
            settings.base,
            config=config,
            dtype=torch.float32,
            ignore_mismatched_sizes=True,
            output_loading_info=True,
            trust_remote_code=False,
        )
    if tokenizer.pad_token_id is None:
        raise InputError(f"“{settings.base}” is not an encoder: its tokeniser cannot pad a text.")
    # RoBERTa's first two positions hold no token.
    room = getattr(config, "max_position_embeddings", settings.tokens + 2) - 2
    tokenizer.model_max_length = min(settings.tokens, room)
    fresh = set(report["missing_keys"])
    if not keeps_head:
        name, head = head_of(network)
        torch.nn.init.normal_(head.weight, std=0.02)
        fresh |= {f"{name}.weight", f"{name}.bias"}
    _freeze(network, settings)
    return Start(network, tokenizer, tuple(labels), frozenset(fresh))


def head_of(network: Any) -> tuple[str, torch.nn.Linear]:
    modules: list[tuple[str, torch.nn.Module]] = list(network.named_modules())
    layers = [(n, m) for n, m in modules if isinstance(m, torch.nn.Linear)]
    return next(
        pair for pair in reversed(layers) if pair[1].out_features == network.config.num_labels
    )


@torch.no_grad()
def revive_pooler(start: Start, passages: Sequence[Passage]) -> None:
    """Make a BERT pooler that hardly varies with the text pass on its standardised input.

    Sentence-embedding models never train theirs. It shrinks the differences between texts tenfold,
    and a short run would be over before the new head had made up for that.
    """
    network = start.network.eval()
    dense = getattr(getattr(network.base_model, "pooler", None), "dense", None)
    if dense is None or len(passages) < 2 or f"{head_of(network)[0]}.weight" not in start.fresh:
        return
    seen: list[torch.Tensor] = []
    with dense.register_forward_pre_hook(lambda _, given: seen.append(given[0])):
        logits_of(network, start.tokenizer, tokens_of(start.tokenizer, passages))
    firsts = torch.cat(seen)
    spread = firsts.std(dim=0).mean()
    if spread > _LEAST_SPREAD / 10 and dense(firsts).std(dim=0).mean() < _LEAST_SPREAD:
        gain = _GOOD_SPREAD / spread
        dense.weight.copy_(gain * torch.eye(len(dense.weight)))
        dense.bias.copy_(-gain * firsts.mean(dim=0))


def _freeze(network: Any, settings: Settings) -> None:
    """Word vectors are half of a small model, and the optimiser would visit them all each step."""
    if not settings.frozen_embeddings and not settings.frozen_layers:
        return
    words = network.get_input_embeddings()
    getattr(network.base_model, "embeddings", words).requires_grad_(False)
    if not settings.frozen_layers:
        return
    stacks = [m for m in network.base_model.modules() if isinstance(m, torch.nn.ModuleList)]
    layers = max(stacks, key=len, default=torch.nn.ModuleList())
    if settings.frozen_layers > len(layers):
        raise InputError(
            f"“{settings.base}” has {len(layers)} layers to freeze, not {settings.frozen_layers}."
        )
    layers[: settings.frozen_layers].requires_grad_(False)


def rate_of(network: Any, settings: Settings) -> float:
    width: int = getattr(network.config, "hidden_size", _USUAL_WIDTH)
    return settings.learning_rate or float(f"{_USUAL_RATE * (_USUAL_WIDTH / width) ** 1.5:.2g}")


def optimiser_of(start: Start, settings: Settings) -> torch.optim.Optimizer:
    """A new last layer starts from nothing, so it may learn faster than the encoder."""
    rate, (head, _) = rate_of(start.network, settings), head_of(start.network)
    groups: dict[tuple[float, float], list[torch.Tensor]] = {}
    for name, weights in start.network.named_parameters():
        if weights.requires_grad:
            new = name in start.fresh and name.rpartition(".")[0] == head
            peak = max(rate, settings.head_rate or 0) if new else rate
            groups.setdefault((peak, 0.01 * (weights.dim() > 1)), []).append(weights)
    return torch.optim.AdamW(
        [
            {"params": part, "lr": peak, "peak": peak, "weight_decay": decay}
            for (peak, decay), part in groups.items()
        ],
        fused=True,
    )
