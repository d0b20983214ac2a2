"""A stream of reviews as batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

_BATCH_CHARACTERS = 400_000
_BATCH_REVIEWS = 4096


def in_batches(items: Iterable[_Item], size: Callable[[_Item], int]) -> Iterator[list[_Item]]:
    """Batches that start small, so that the first results come at once, and grow to a bounded size."""
    batch: list[_Item] = []
    characters, most = 0, 16
    try:
        for item in items:
            batch.append(item)
            characters += size(item)
            if len(batch) >= most or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters, most = [], 0, min(4 * most, _BATCH_REVIEWS)
    except Exception:
        # What was read before a fault still counts.
        if batch:
            yield batch
        raise
    if batch:
        yield batch
