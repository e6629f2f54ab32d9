"""A causal language model that transformers runs in this process."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from agents.errors import InputError
from agents.llm.model import Message, Reply, Request, plain_prompt, reply_of
from agents.neural.classifier import hush
from agents.neural.packed import pack_linear_layers
from agents.neural.prompt_trees import ATTENTION, Tree, Trunk, alike, run
from agents.neural.sampling import draw

# For the keys and values of one batch, in which a reply is taken to be of the usual length. As much
# again is kept of earlier prompts.
BATCH_BYTES, USUAL_REPLY = 1_500_000_000, 32
_ALIKE = 0.75


class CausalModel:
    """A `LanguageModel`. A reply depends on its own prompt and seed, not on its batch."""

    def __init__(self, name: str) -> None:
        self.name = Path(name).name if Path(name).is_absolute() else name
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self._busy = threading.Lock()
        self._trunks: list[Trunk] = []
        hush()
        try:
            self.tokenizer: Any = AutoTokenizer.from_pretrained(name)
            self.network: Any = AutoModelForCausalLM.from_pretrained(
                name, dtype=torch.float32 if self.device == "cpu" else "auto", use_safetensors=True
            )
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"The language model “{name}” cannot be loaded. Check NEGOLAB_LLM_MODEL. {cause}"
            ) from None
        self.network.to(self.device).eval()
        if self.device == "cpu":
            pack_linear_layers(self.network)
        ends = self.network.generation_config.eos_token_id
        self._ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        if not self._runs_as_trees():
            raise InputError(
                f"“{name}” is of an architecture that negolab cannot run itself. "
                "Serve it, and set NEGOLAB_LLM_URL."
            )

    def write(
        self,
        requests: Sequence[Request],
        deadline: float | None = None,
        on_reply: Callable[[], None] = lambda: None,
    ) -> list[Reply]:
        with self._busy, torch.inference_mode():
            drafts = [_Draft(request, self._tokens(request)) for request in requests]
            for batch in self._batches(drafts):
                self._write(batch, deadline or float("inf"), on_reply)
        return [draft.reply for draft in drafts]

    def _tokens(self, request: Request) -> list[int]:
        if chats := bool(self.tokenizer.chat_template):
            text = self.tokenizer.apply_chat_template(
                [message._asdict() for message in self._inert(request)],
                add_generation_prompt=True,
                tokenize=False,
                enable_thinking=False,
            )
        else:
            text = plain_prompt(self._inert(request))
        tokens: list[int] = self.tokenizer.encode(text, add_special_tokens=not chats)
        room = getattr(self.network.config, "max_position_embeddings", None)
        if room and len(tokens) + request.max_tokens > room:
            raise InputError(
                f"A prompt of {len(tokens)} tokens leaves “{self.name}” no room to answer: it "
                f"reads {room}. Use fewer or shorter shots."
            )
        return tokens

    def _inert(self, request: Request) -> list[Message]:
        """The messages, without any text that the tokenizer would take for the end of one."""
        messages = list(request.messages)
        for mark in self.tokenizer.all_special_tokens:
            messages = [m._replace(content=m.content.replace(mark, " ")) for m in messages]
        return messages

    @cached_property
    def _most_tokens(self) -> int:
        config = self.network.config.get_text_config()
        heads = config.num_attention_heads
        width = config.hidden_size // heads * (getattr(config, "num_key_value_heads", 0) or heads)
        size: int = 2 * config.num_hidden_layers * width * self.network.dtype.itemsize
        return BATCH_BYTES // size

    def _batches(self, drafts: list["_Draft"]) -> Iterator[dict[Tree, list["_Draft"]]]:
        batch: dict[Tree, list[_Draft]] = {}
        size = 0
        for rows in alike([draft.prompt for draft in drafts]):
            tree = Tree([drafts[row].prompt for row in rows])
            cost = len(tree.nodes) + USUAL_REPLY * len(rows)
            if batch and size + cost > self._most_tokens:
                yield batch
                batch, size = {}, 0
            batch[tree], size = [drafts[row] for row in rows], size + cost
        yield batch

    def _write(
        self, batch: dict[Tree, list["_Draft"]], deadline: float, on_reply: Callable[[], None]
    ) -> None:
        for tree in batch:
            for piece in tree.shared(self._trunks):
                if time.time() > deadline:
                    return
                run(self.network, [piece], every=False)
            self._keep(tree.trunk())
        while time.time() < deadline:
            pieces, going = [], []
            for tree, drafts in batch.items():
                if rows := [row for row, draft in enumerate(drafts) if draft.going]:
                    pieces.append(tree.extended(rows, [drafts[row].last for row in rows]))
                    going += [drafts[row] for row in rows]
            if not going:
                break
            for draft, logits in zip(going, run(self.network, pieces).float().cpu(), strict=True):
                draft.written.append(_sample(logits, draft.request, draft.rng))
                text = self.tokenizer.decode(draft.written, skip_special_tokens=True)
                draft.reply = reply_of(text, draft.request.stop, draft.last not in self._ends)
                if not draft.going:
                    on_reply()
        batch.clear()

    def _keep(self, trunk: Trunk) -> None:
        """It replaces those that differ only in their ending, and then the oldest."""
        most = _ALIKE * len(trunk.tokens)
        self._trunks = [*(kept for kept in self._trunks if kept.shares(trunk.tokens) < most), trunk]
        while sum(len(kept.tokens) for kept in self._trunks) > self._most_tokens:
            del self._trunks[0]

    @torch.inference_mode()
    def _runs_as_trees(self) -> bool:
        """Recurrent layers, for one, would let a prompt's neighbours leak into it."""
        prompts = [[5, 6, 7, 8, 9, 10], [5, 11, 12]]
        alone = self.network(torch.tensor(prompts[1:], device=self.device)).logits[0, -1]
        try:
            self.network.set_attn_implementation(ATTENTION)
            tree = Tree(prompts)
            run(self.network, list(tree.shared()))
            together = run(self.network, [tree.extended([0, 1], [10, 12])])[1]
        except (AttributeError, IndexError, RuntimeError, TypeError, ValueError):
            return False
        return bool((alone.float().softmax(0) - together.float().softmax(0)).abs().sum() < 0.1)


class _Draft:
    def __init__(self, request: Request, prompt: list[int]) -> None:
        self.request, self.prompt = request, prompt
        self.rng = torch.Generator().manual_seed(request.seed)
        self.written: list[int] = []
        self.reply = Reply("", cut_off=True)

    @property
    def last(self) -> int:
        return (self.written or self.prompt)[-1]

    @property
    def going(self) -> bool:
        return self.reply.cut_off and len(self.written) < self.request.max_tokens


def _sample(logits: torch.Tensor, request: Request, rng: torch.Generator) -> int:
    if request.temperature == 0:
        return int(logits.argmax())
    return draw((logits / request.temperature).softmax(0), request.top_p, rng)
