"""Work that needs no interpreter, done in threads while the caller runs Python."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

Job = Callable[[], None]

# With the caller, these keep up with all that one interpreter can prepare.
_THREADS = 2
_LEAST_JOBS = 2


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(_THREADS, f"proscons-{process}")


def _submit(job: Job) -> Future[None] | None:
    try:
        return _pool(os.getpid()).submit(job)
    except RuntimeError:
        return None  # No thread may start once the main one has ended.


def start_jobs(jobs: Sequence[Job]) -> Job:
    """Whoever calls the result does the jobs that no thread has begun, and waits for the others."""
    process = os.getpid()
    futures = [_submit(job) if len(jobs) >= _LEAST_JOBS else None for job in jobs]

    def finish() -> None:
        for job, future in zip(reversed(jobs), reversed(futures), strict=True):
            if future is None or process != os.getpid() or future.cancel():
                job()
            else:
                future.result()

    return finish
