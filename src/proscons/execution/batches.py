"""A stream of reviews as batches, each begun before the last is finished."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BATCH_CHARACTERS = 400_000
# A smaller batch gains nothing by waiting for the next, and may be all that a slow source has for now.
_OVERLAPPED_CHARACTERS = 20_000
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


def overlapped(
    start: Callable[[Sequence[str]], Callable[[], _Result]], batches: Iterable[Sequence[str]]
) -> Iterator[_Result]:
    """Each batch's result, in order. `start` sets a batch going, and gives the call that waits for it."""
    running = None
    try:
        for texts in batches:
            started = start(texts)
            # Cleared first: if the earlier batch fails, the later one must not take its place.
            earlier, running = running, None
            if earlier:
                yield earlier()
            if sum(map(len, texts)) < _OVERLAPPED_CHARACTERS:
                yield started()
            else:
                running = started
    except Exception:
        if running:
            yield running()
        raise
    if running:
        yield running()
