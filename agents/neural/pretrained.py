"""Hugging Face models' failures in plain words. Importing this file loads no torch."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from agents.errors import InputError

_HUB_NAME = re.compile(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
_NO_MEMORY = (
    "out of memory",
    "can't allocate memory",
    "cannot allocate memory",
    "not enough memory",
)


def missing_transformers() -> str:
    """What to install, or nothing if it is all there."""
    if all(map(find_spec, ("torch", "transformers", "accelerate"))):
        return ""
    return 'This needs PyTorch, transformers and accelerate. Run: pip install ".[neural]"'


def missing_pipeline() -> str:
    """The same, for training a travel negotiator."""
    if missing_transformers() or not all(map(find_spec, ("peft", "bert_score", "sacrebleu"))):
        return 'This needs PyTorch, transformers and peft. Run: pip install ".[negotiator]"'
    return ""


def check_base(name: str) -> None:
    """A model's absolute path, which only an operator may give, or else a name on the Hub."""
    if not Path(name).is_absolute():
        check_hub_name(name)
    elif not Path(name, "config.json").is_file():
        raise InputError(f"{name} is not a Hugging Face model: it has no config.json.")


def check_hub_name(name: str) -> None:
    # transformers would prefer a folder of that name in the working directory.
    if not _HUB_NAME.fullmatch(name) or ".." in name or Path(name).exists():
        raise InputError(
            f"“{name[:100]}” is not a model's name on the Hugging Face Hub, "
            "such as FacebookAI/roberta-base."
        )


@contextmanager
def plain_memory(advice: str = "") -> Iterator[None]:
    """PyTorch says that memory ran out with a RuntimeError, on a CPU as on a GPU."""
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        words = str(error).lower()
        if isinstance(error, RuntimeError) and not any(sign in words for sign in _NO_MEMORY):
            raise
        what = "The GPU's memory" if "cuda" in words else "Memory"
        raise InputError(f"{what} ran out. {advice}".strip()) from error


@contextmanager
def plain_loading(name: str | Path) -> Iterator[None]:
    """Around `from_pretrained(name)`."""
    from safetensors import SafetensorError

    try:
        with plain_memory(f"The model “{name}” is too large for this machine."):
            yield
    except InputError:
        raise
    except (OSError, ValueError, ImportError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0][:200]
        if isinstance(error, OSError) and not Path(name).is_absolute():
            raise InputError(
                f"The model “{name}” could not be fetched from the Hugging Face Hub. Check its "
                "name and the network. A private or gated model needs HF_TOKEN to be set."
            ) from error
        raise InputError(f"The model “{name}” cannot be loaded: {reason}") from error
