"""Keeps a model's replies on disk until their work is stored, so that a crash loses few."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

from agents.llm.model import LanguageModel, Reply, Request

_AT_ONCE = 256


class Journal:
    """A request that was answered before, under the same `path`, is not sent again."""

    def __init__(self, model: LanguageModel, path: Path) -> None:
        self.model, self.path = model, path
        self.replies: dict[str, Reply] = {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            try:
                key, *reply = json.loads(line)
            except ValueError:
                continue  # The crash came while this line was written.
            self.replies[key] = Reply(*reply)

    @property
    def name(self) -> str:
        return self.model.name

    def write(
        self,
        requests: Sequence[Request],
        deadline: float | None = None,
        on_reply: Callable[[], None] = lambda: None,
    ) -> list[Reply]:
        keys = {r: sha256(repr((self.name, r)).encode()).hexdigest() for r in requests}
        # Sorted, prompts that begin alike stay in one call.
        new = sorted((r for r in keys if keys[r] not in self.replies), key=lambda r: r.messages)
        for _ in range(len(requests) - len(new)):
            on_reply()
        for start in range(0, len(new), _AT_ONCE):
            asked = new[start : start + _AT_ONCE]
            replies = self.model.write(asked, deadline, on_reply)
            answered = dict(zip(map(keys.__getitem__, asked), replies, strict=True))
            self.replies |= answered
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                file.writelines(
                    f"\n{json.dumps([k, r.text, r.cut_off])}" for k, r in answered.items()
                )
        return [self.replies[keys[request]] for request in requests]
