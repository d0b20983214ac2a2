"""Batches worked on in threads, so that one is cut in Python while the network runs on another."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")

# More than there is work for at once, since a thread waits for the interpreter after each step in numpy.
_THREADS = 3


def in_threads(
    function: Callable[[_Batch], _Result], batches: Iterable[_Batch], is_small: Callable[[_Batch], bool]
) -> Iterator[_Result]:
    """The function's result for each batch, in order.

    A small batch is done at once in this thread. It may be all that a slow source has for now.
    """
    running: deque[Future[_Result]] = deque()
    pool = ThreadPoolExecutor(_THREADS, "proscons")
    batches = iter(batches)
    try:
        while True:
            try:
                batch = next(batches)
            except StopIteration:
                break
            except Exception:
                # What was read before a fault still counts.
                yield from _finished(running, 0)
                raise
            if not is_small(batch) and (future := _submitted(pool, function, batch)):
                running.append(future)
                yield from _finished(running, _THREADS)
            else:
                yield from _finished(running, 0)
                yield function(batch)
        yield from _finished(running, 0)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _submitted(
    pool: ThreadPoolExecutor, function: Callable[[_Batch], _Result], batch: _Batch
) -> Future[_Result] | None:
    try:
        return pool.submit(function, batch)
    except RuntimeError:
        return None  # No thread may start once the main one has ended.


def _finished(running: deque[Future[_Result]], left: int) -> Iterator[_Result]:
    while len(running) > left:
        yield running.popleft().result()
