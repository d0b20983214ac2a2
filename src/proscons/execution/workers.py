"""A `map` over batches that runs here, in local processes or on a Dask cluster, always in order."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar

from proscons.errors import InputError, WorkerError, require_extra

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")

MOST_JOBS = 256
# A process pool on Windows can wait for no more.
_MOST_JOBS_ON_WINDOWS = 61
# Enough for no worker to wait for its next batch, and a bound on memory.
_QUEUED_PER_WORKER = 2
_CLUSTER_SECONDS = 10
_WORKER_SECONDS = 60
_POLL_SECONDS = 2


@dataclass(frozen=True)
class Workers:
    jobs: int = 1
    cluster: str | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.jobs <= MOST_JOBS:
            raise InputError(f"cannot start {self.jobs} processes", f"{{jobs}} must be from 1 to {MOST_JOBS}")
        if self.cluster is not None:
            if self.jobs > 1:
                raise InputError("processes and a cluster exclude each other", "pass {jobs} or {cluster}, not both")
            require_extra("cluster")

    def map(self, function: Callable[[_Batch], _Result], batches: Iterable[_Batch]) -> Iterator[_Result]:
        """The function travels to each worker once, with its model."""
        if self.cluster is not None:
            return _on_cluster(self.cluster, pickle.dumps(function), batches)
        if self.jobs > 1:
            return _in_processes(self.jobs, pickle.dumps(function), batches)
        return map(function, batches)


HERE = Workers()


def _in_order(
    submit: Callable[[Any], Any], batches: Iterable[Any], workers: int, result: Callable[[Any], Any]
) -> Iterator[Any]:
    queued: deque[Any] = deque()
    for batch in batches:
        queued.append(submit(batch))
        if len(queued) > _QUEUED_PER_WORKER * workers:
            yield result(queued.popleft())
    while queued:
        yield result(queued.popleft())


# Loading a model takes far longer than a batch, so a worker keeps the last function that it was sent.
_unpickled = lru_cache(maxsize=1)(pickle.loads)
_process_function = b""


def _call(function: bytes, batch: Any) -> Any:
    return _unpickled(function)(batch)


def _call_in_process(batch: Any) -> Any:
    return _call(_process_function, batch)


def _start_process(function: bytes) -> None:
    global _process_function
    _process_function = function
    # Ctrl-C reaches every process of the group, and the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's workers would wait for ever after their parent was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _in_processes(jobs: int, function: bytes, batches: Iterable[Any]) -> Iterator[Any]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    # onnxruntime's threads do not survive a fork.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_process, (function,))
    try:
        yield from _in_order(lambda batch: pool.submit(_call_in_process, batch), batches, jobs, Future.result)
    except BrokenExecutor:
        raise WorkerError("a worker process died, perhaps for lack of memory", "run again with fewer {jobs}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _on_cluster(address: str, function: bytes, batches: Iterable[Any]) -> Iterator[Any]:
    import dask
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_CLUSTER_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address}", "start one, or check {cluster}") from None
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            # As a task's result, unlike scattered data, the model is made again if the worker that holds it dies.
            shared = client.submit(bytes, function, pure=False)
            threads = sum(client.nthreads().values())
            # Dask would search a bare list for its own keys, item by item.
            yield from _in_order(
                lambda batch: client.submit(partial(_call, batch=batch), shared, pure=False),
                batches,
                threads,
                _result_on_cluster,
            )
        except TimeoutError:
            raise ConnectionError(f"the cluster at {address} has no workers; start some and run again") from None
        except (KilledWorker, CancelledError):
            raise ConnectionError(f"the cluster at {address} lost the work; run again when it is up") from None


def _result_on_cluster(future: Any) -> Any:
    """Dask itself would wait for ever when the last worker is gone. New ones get some time to join."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=_POLL_SECONDS)
        if not future.done():
            future.client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    return future.result()
