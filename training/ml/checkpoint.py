"""The state of a training run, in one file that is replaced whole."""

import json
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file


class Checkpoint:
    """The weights, the best weights so far, the optimiser, and a `history` row for each round.

    A file that was made under another `identity` (other data or settings) is ignored. Frozen
    weights are left out, so the network must come with the same ones each time.
    """

    def __init__(
        self, path: Path, identity: str, network: torch.nn.Module, optimiser: torch.optim.Optimizer
    ) -> None:
        self.path, self.identity, self.network, self.optimiser = path, identity, network, optimiser
        self.history: list[dict[str, Any]] = []
        self.best = self._weights()
        if path.exists():
            self._resume()

    def record(self, row: dict[str, Any], *, best: bool) -> None:
        self.history.append(row | {"best": best})
        if best:
            self.best = self._weights()
        parts = {"now": self._weights(), "best": self.best} | self.optimiser.state_dict()["state"]
        tensors = {f"{p}/{name}": t.cpu() for p, part in parts.items() for name, t in part.items()}
        draft = self.path.with_suffix(".draft")
        save_file(tensors, draft, {"identity": self.identity, "history": json.dumps(self.history)})
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(self.path)

    def restore_best(self) -> None:
        self.network.load_state_dict(self.best, strict=False)
        self.network.eval()

    def _weights(self) -> dict[str, torch.Tensor]:
        every = self.network.named_parameters(remove_duplicate=False)
        frozen = {name for name, weights in every if not weights.requires_grad}
        state = self.network.state_dict()
        return {name: w.to("cpu", copy=True) for name, w in state.items() if name not in frozen}

    def _resume(self) -> None:
        with safe_open(self.path, "pt") as file:
            notes = file.metadata()
        if notes["identity"] != self.identity:
            return
        parts: dict[str, dict[str, torch.Tensor]] = defaultdict(dict)
        for key, tensor in load_file(self.path).items():
            part, _, name = key.partition("/")
            parts[part][name] = tensor.clone()
        self.history, self.best = json.loads(notes["history"]), parts.pop("best")
        self.network.load_state_dict(parts.pop("now"), strict=False)
        moments = {int(number): part for number, part in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
