"""A trained travel negotiator as the model process runs it: here, or on the operator's server."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from agents.llm.client import Client
from agents.llm.model import Message, Request
from agents.llm.operator import negotiator_server
from agents.neural.classifier import hush
from agents.neural.pretrained import plain_loading
from agents.neural.sampling import Decoding, prompt_tokens, sample_lines
from agents.policies.travel.transcript import PPO
from agents.understanding.manifest import read_manifest


def stage_folder(folder: Path, stage: str) -> Path:
    return folder if stage == PPO else folder / stage


def open_causal(name: str | Path, device: str = "cpu") -> tuple[Any, Any]:
    """The network, ready to be read from, and its tokeniser."""
    hush()
    with plain_loading(name):
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        network: Any = AutoModelForCausalLM.from_pretrained(
            name, dtype=torch.float32, trust_remote_code=False
        )
    return network.to(device).eval(), tokenizer


class TravelAgent:
    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        self.name, settings = manifest.name, manifest.settings
        self.decoding = Decoding(*(settings[k] for k in ("temperature", "top_p", "reply_tokens")))
        self.client = Client(server) if (server := negotiator_server()) else None
        device = "cuda" if torch.cuda.is_available() else "cpu"
        self.opened = cache(lambda stage: open_causal(stage_folder(folder, stage), device))

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """A text for each of the `seeds`. One that was not finished in time is empty."""
        stage, seeds, deadline = request["stage"], request["seeds"], request["deadline"]
        served = self.name if stage == PPO else f"{self.name}/{stage}"
        if self.client and served in self.client.models(deadline):
            return {"texts": self._on_server(self.client.of(served), request)}
        network, tokenizer = self.opened(stage)
        prompt = prompt_tokens(network, tokenizer, request["prompt"], self.decoding)
        [samples] = sample_lines(network, tokenizer, [prompt], [seeds], self.decoding, deadline)
        return {"texts": [sample.text if sample.ended else "" for sample in samples]}

    def _on_server(self, client: Client, request: Mapping[str, Any]) -> list[str]:
        how, prompt = self.decoding, (Message("text", request["prompt"]),)
        asked = [
            Request(prompt, seed, how.reply_tokens, how.temperature, how.top_p, ("\n",))
            for seed in request["seeds"]
        ]
        replies = client.write(asked, request["deadline"])
        return ["" if reply.cut_off else reply.text for reply in replies]


def load(folder: Path) -> TravelAgent:
    return TravelAgent(folder)
