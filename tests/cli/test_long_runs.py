"""Processes, a cluster, and runs that are stopped."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

import proscons
from proscons.api.extracting import analyse_files
from proscons.execution.workers import Workers
from proscons.formats.tables.records import ReadOptions

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

COMMAND = [sys.executable, "-m", "proscons"]
LINES = [f"Lyden er flott, men app {n} er treg. {'Fin lader. ' * (n % 3)}{' ' * 600}\n" for n in range(4000)]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def fed_by_pipe(*command):
    """Leaving the block ends the process, so that a failed test does not wait for it."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            yield run
        finally:
            run.kill()


@pytest.fixture
def reviews(tmp_path):
    (tmp_path / "in.txt").write_text("".join(LINES), encoding="utf-8")
    return tmp_path / "in.txt"


def test_processes_give_the_same_output(cli, reviews):
    alone = cli("extract", reviews, "--lines").stdout
    assert len(alone.splitlines()) == len(LINES)
    assert cli("extract", reviews, "--lines", "--jobs", 2).stdout == alone


@pytest.mark.parametrize(
    ("stop", "changes_input"), [(signal.SIGKILL, False), (signal.SIGINT, False), (signal.SIGTERM, True)]
)
def test_a_stopped_run_resumes(cli, tmp_path, reviews, stop, changes_input):
    output, journal = tmp_path / "out.jsonl", tmp_path / ".out.jsonl.resume"
    # The open pipe holds the first run back, so it cannot finish before it is stopped.
    with fed_by_pipe(*COMMAND, "extract", "-", "--lines", "-o", output) as run:
        run.stdin.write(reviews.read_bytes())
        run.stdin.flush()
        wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") >= 4)
        run.send_signal(stop)
        if stop != signal.SIGKILL:
            assert (run.wait(120), run.stderr.read()) == (130, b"proscons: interrupted\n")
    assert not output.exists()
    with journal.open("ab") as file:
        file.write(b"half a line")
    if changes_input:
        reviews.write_text("".join([*LINES[:20], "Elendig.\n", *LINES[21:]]), encoding="utf-8")
    resumed = cli("extract", reviews, "--lines", "-o", output)
    assert ("resumed after 16 reviews" in resumed.stderr) == changes_input
    assert "resumed after" in resumed.stderr
    assert output.read_text(encoding="utf-8") == cli("extract", reviews, "--lines").stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "out.jsonl"]


SIGNAL_TO_ANOTHER_THREAD = """
import signal, sys, threading
from pathlib import Path
from proscons.formats.streams import read_lines

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.5, lambda: signal.pthread_kill(threading.get_ident(), signal.SIGINT)).start()
    list(read_lines(Path(sys.argv[1])))
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_ctrl_c_ends_the_wait_for_a_silent_pipe_though_it_does_not_wake_the_read(name):
    with fed_by_pipe(sys.executable, "-c", SIGNAL_TO_ANOTHER_THREAD, name) as run:
        assert run.wait(60) == 130


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(tmp_path, reviews):
    import shutil

    from distributed import Client

    from proscons.models.folder import BUNDLED

    # The folder is gone before the workers start, so they can only get the model from the client.
    extractor = proscons.load(shutil.copytree(BUNDLED, tmp_path / "model")).extractor()
    shutil.rmtree(tmp_path / "model")
    contact = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(role, *arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", role, *local, "--scheduler-file", contact, *arguments]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        results = []
        for _, analysis in analyse_files([reviews], ReadOptions(lines=True), extractor, Workers(cluster=address)):
            results.append(analysis)
            if len(results) == 20:
                workers[0].kill()
    assert results == list(proscons.extract_many(line.rstrip("\n") for line in LINES))
