import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_extraction_leaves_no_telemetry_in_the_home_folder(tmp_path, jobs):
    home = tmp_path / "home"
    home.mkdir()
    # onnxruntime also stays quiet where it sees that it runs in CI, so the environment is a bare one.
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    command = [sys.executable, "-m", "proscons", "extract", "-", "--jobs", jobs]
    done = subprocess.run(command, input=b"Great sound.", env=kept | {"HOME": str(home)}, capture_output=True)
    assert (done.returncode, list(home.rglob("*"))) == (0, [])
