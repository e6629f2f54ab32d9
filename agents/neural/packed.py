"""Linear layers with their weights laid out once for oneDNN, in the same precision.

PyTorch's own layer lays them out again in every pass, which takes most of a small pass on a CPU.
"""

from typing import Any

import torch
from torch import nn


class _Packed(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), 64)
        self.bias = layer.bias

    def forward(self, states: torch.Tensor) -> Any:
        return torch.ops.mkldnn._linear_pointwise(states, self.packed, self.bias, "none", [], "")


def pack_linear_layers(network: nn.Module) -> None:
    """For inference on a CPU. The operators are not public, so a build may lack them."""
    try:
        _Packed(nn.Linear(2, 2))(torch.zeros(1, 2))
    except (AttributeError, NotImplementedError, RuntimeError):
        return
    _pack(network)


def _pack(network: nn.Module) -> None:
    for name, child in list(network.named_children()):
        if type(child) is nn.Linear:
            setattr(network, name, _Packed(child))
        else:
            _pack(child)
