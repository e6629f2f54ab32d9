"""Neural agents. This file imports no torch, so that any process can ask whether it is there."""

from importlib.util import find_spec


def missing_extra() -> str:
    """What to install, or nothing if it is all there."""
    if all(map(find_spec, ("torch", "safetensors"))):
        return ""
    return 'Neural models need PyTorch and safetensors. Run: pip install ".[neural]"'
