from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from proscons.execution import workers


def test_a_cluster_that_has_lost_every_worker_is_reported(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(workers, "_WORKER_SECONDS", 0.5)
    monkeypatch.setattr(workers, "_POLL_SECONDS", 0.1)
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        results = workers.Workers(cluster=cluster.scheduler_address).map(abs, range(-50, 0))
        assert next(results) == 50
        cluster.sync(cluster.workers[0].close)
        with pytest.raises(ConnectionError, match="has no workers"):
            list(results)


def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch):
    sizes = []
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda size, *_: sizes.append(size) or ThreadPoolExecutor(1))
    assert (list(workers.Workers(jobs=100).map(abs, [])), sizes) == ([], [61])
