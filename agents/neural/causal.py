"""A causal language model that transformers runs in this process.

Few-shot prompts are long and begin alike, and on a CPU reading them costs more than writing. So a
batch is one sequence, under a mask that shows each token only its own prompt: what prompts share
is read and stored once, nothing is padded, and a finished reply costs nothing more.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from agents.errors import InputError
from agents.llm.model import Reply, Request, plain_prompt, reply_of

# Attention runs over the whole sequence, so beyond this a larger batch costs more than it saves.
BATCH_TOKENS = {"cpu": 1400, "cuda": 8000}
MOST_ROWS = 48
READ_AT_ONCE = 256


class CausalModel:
    """A `LanguageModel`. A reply depends on its own prompt and seed, not on its batch."""

    def __init__(self, name: str) -> None:
        self.name = Path(name).name if Path(name).is_absolute() else name
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self._busy = threading.Lock()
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
        ends = self.network.generation_config.eos_token_id
        self._ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        if not self._takes_our_mask():
            raise InputError(
                f"“{name}” is of an architecture that negolab cannot run itself. "
                "Serve it, and set NEGOLAB_LLM_URL."
            )

    def write(self, requests: Sequence[Request], deadline: float | None = None) -> list[Reply]:
        replies: dict[int, Reply] = {}
        with self._busy, torch.inference_mode():
            prompts = [self._tokens(request) for request in requests]
            for rows in _batches(prompts, BATCH_TOKENS[self.device]):
                batch = [requests[n] for n in rows], [prompts[n] for n in rows]
                written = self._write(*batch, deadline or float("inf"))
                replies.update(zip(rows, written, strict=True))
        return [replies[n] for n in range(len(requests))]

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

    def _inert(self, request: Request) -> list[Any]:
        """The messages, without any text that the tokenizer would take for the end of one."""
        messages = list(request.messages)
        for mark in self.tokenizer.all_special_tokens:
            messages = [m._replace(content=m.content.replace(mark, " ")) for m in messages]
        return messages

    def _write(
        self, requests: list[Request], prompts: list[list[int]], deadline: float
    ) -> list[Reply]:
        replies = [Reply("", cut_off=True)] * len(requests)
        if time.time() > deadline:
            return replies
        sequence = _Sequence(self.network, prompts)
        rngs = [torch.Generator().manual_seed(request.seed) for request in requests]
        written: list[list[int]] = [[] for _ in requests]
        rows, logits = list(range(len(requests))), sequence.read()
        while time.time() < deadline:
            going = []
            for row, scores in zip(rows, logits.float().cpu(), strict=True):
                request = requests[row]
                written[row].append(_sample(scores, request, rngs[row]))
                text = self.tokenizer.decode(written[row], skip_special_tokens=True)
                replies[row] = reply_of(text, request.stop, written[row][-1] not in self._ends)
                if replies[row].cut_off and len(written[row]) < request.max_tokens:
                    going.append(row)
            if not (rows := going):
                break
            logits = sequence.extend(rows, [written[row][-1] for row in rows])
        return replies

    @torch.inference_mode()
    def _takes_our_mask(self) -> bool:
        """Recurrent layers, for one, would let a prompt's neighbours leak into it."""
        prompts = [[5, 6, 7, 8, 9, 10], [5, 11, 12]]
        alone = self.network(torch.tensor(prompts[1:], device=self.device)).logits[0, -1]
        try:
            together = _Sequence(self.network, prompts).read()[1]
        except (AttributeError, IndexError, RuntimeError, TypeError, ValueError):
            return False
        return bool((alone.float().softmax(0) - together.float().softmax(0)).abs().sum() < 0.1)


class _Sequence:
    """Prompts as a tree of tokens, laid out in one row. `owned[p, t]`: token t is in prompt p."""

    def __init__(self, network: Any, prompts: list[list[int]]) -> None:
        self.network, self.cache = network, DynamicCache()
        self.lengths = [len(prompt) for prompt in prompts]
        places: dict[tuple[int, int], int] = {}
        # For each token in the row: its id, its position in its prompts, and one of those prompts.
        self.nodes: list[tuple[int, int, int]] = []
        paths = []
        for row, prompt in enumerate(prompts):
            path = [-1]
            for position, token in enumerate(prompt[:-1]):
                if (path[-1], token) not in places:
                    places[path[-1], token] = len(self.nodes)
                    self.nodes.append((token, position, row))
                path.append(places[path[-1], token])
            paths.append(path[1:])
        self.last_tokens = [prompt[-1] for prompt in prompts]
        self.owned = torch.zeros(len(prompts), len(self.nodes), dtype=torch.bool)
        for row, path in enumerate(paths):
            self.owned[row, path] = True

    def read(self) -> torch.Tensor:
        """The logits of the token after each prompt."""
        for start in range(0, len(self.nodes), READ_AT_ONCE):
            tokens, positions, rows = zip(*self.nodes[start : start + READ_AT_ONCE], strict=True)
            seen = self.owned[list(rows), : start + len(tokens)].tril(start)
            self._run(tokens, positions, seen, keep=1)
        self.lengths = [length - 1 for length in self.lengths]
        return self.extend(list(range(len(self.lengths))), self.last_tokens)

    def extend(self, rows: list[int], tokens: list[int]) -> torch.Tensor:
        """Add a token to each of these prompts, and give the logits of the next."""
        added = torch.eye(len(self.lengths), dtype=torch.bool)[:, rows]
        self.owned = torch.cat([self.owned, added], dim=1)
        positions = [self.lengths[row] for row in rows]
        for row in rows:
            self.lengths[row] += 1
        return self._run(tokens, positions, self.owned[rows], keep=len(rows))

    def _run(
        self, tokens: Sequence[int], positions: Sequence[int], seen: torch.Tensor, keep: int
    ) -> torch.Tensor:
        device, dtype = self.network.device, self.network.dtype
        mask = torch.zeros(seen.shape, dtype=dtype).masked_fill(~seen, torch.finfo(dtype).min)
        logits: torch.Tensor = self.network(
            input_ids=torch.tensor([tokens], device=device),
            position_ids=torch.tensor([positions], device=device),
            attention_mask=mask[None, None].to(device),
            past_key_values=self.cache,
            use_cache=True,
            logits_to_keep=keep,
        ).logits[0]
        return logits


def _batches(prompts: list[list[int]], most_tokens: int) -> Iterator[list[int]]:
    """Sorting puts prompts that begin alike side by side. Only unshared tokens count."""
    rows: list[int] = []
    size = 0
    for row in sorted(range(len(prompts)), key=prompts.__getitem__):
        pairs = zip(prompts[rows[-1]] if rows else (), prompts[row], strict=False)
        same = [*(before == token for before, token in pairs), False]
        fresh = len(prompts[row]) - same.index(False)
        if rows and (size + fresh > most_tokens or len(rows) == MOST_ROWS):
            yield rows
            rows, size, fresh = [], 0, len(prompts[row])
        rows.append(row)
        size += fresh
    if rows:
        yield rows


def _sample(logits: torch.Tensor, request: Request, rng: torch.Generator) -> int:
    if request.temperature == 0:
        return int(logits.argmax())
    # Sorting the whole vocabulary would take longer than the step, and its tail is never drawn.
    likeliest, tokens = (logits / request.temperature).softmax(0).topk(min(100, len(logits)))
    nucleus = likeliest.cumsum(0) - likeliest < request.top_p
    return int(tokens[torch.multinomial(likeliest * nucleus, 1, generator=rng)])
