"""Cuts long work into pieces, so that memory stays flat and no write holds the database long."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batches(
    items: Iterable[Item], size: int, weight: Callable[[Item], int] = lambda item: 1
) -> Iterator[list[Item]]:
    """Runs of items, each ending as soon as its weights add up to `size`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
