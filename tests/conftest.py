import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import proscons

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
os.environ["HF_HUB_OFFLINE"] = "1"


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public data sets in ../shared/data")
    return folder


@pytest.fixture
def cli(monkeypatch, capfd):
    """Run the command in this process, so that heavy imports happen once. Gives returncode, stdout and stderr."""
    import logging
    import signal

    from proscons.cli import main

    def run(*arguments):
        capfd.readouterr()
        monkeypatch.setattr(sys, "argv", ["proscons", *map(str, arguments)])
        handler = signal.getsignal(signal.SIGTERM)
        with pytest.raises(SystemExit) as stop:
            main()
        signal.signal(signal.SIGTERM, handler)
        logging.getLogger("proscons").handlers = []
        return subprocess.CompletedProcess(arguments, stop.value.code or 0, *capfd.readouterr())

    return run


GOOD = re.compile(r"great|love|fast|excellent|comfortable|flott|god|rask", re.IGNORECASE)


class Keywords:
    """A sentence with a good word is a pro, one about Tuesday is neutral, and any other is a con."""

    labels = ("pro", "con", "neutral")

    def predict_proba(self, sentences):
        rows = [0 if GOOD.search(text) else 2 if "Tuesday" in text else 1 for text in sentences]
        return (np.eye(3, dtype=np.float32) * 0.97 + 0.01)[rows]


@pytest.fixture(scope="session")
def model():
    return proscons.Model(Keywords())


@pytest.fixture
def command(cli, model, monkeypatch):
    monkeypatch.setattr("proscons.api.model.load", lambda *_, **__: model)
    return cli


@pytest.fixture(scope="session")
def serving():
    """Runs an app on a free loopback port, and gives its address."""
    uvicorn = pytest.importorskip("uvicorn")

    @contextmanager
    def serve(app):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.should_exit = True
                thread.join(30)

    return serve


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """A tab that notes its requests, and fails the test on any script error."""
    tab = browser.new_page()
    tab.set_default_timeout(20_000)
    tab.requests, errors = [], []
    tab.on("request", lambda request: tab.requests.append(request.url))
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert not errors
