"""Run beside the built wheel and the example reviews, in an environment with the base install alone."""

import json
import subprocess
import zipfile
from importlib.util import find_spec
from pathlib import Path

import proscons


def command(*arguments):
    return subprocess.run(["venv/bin/proscons", *arguments], capture_output=True, text=True)


(wheel,) = Path().glob("*.whl")
assert wheel.stat().st_size <= 40_000_000, wheel.stat().st_size
assert any(name.endswith("licenses/NOTICE") for name in zipfile.ZipFile(wheel).namelist())
assert find_spec("torch") is None

review = proscons.extract("Lyden er flott. Appen er treg.")
assert [review.pros[0].text, review.cons[0].text] == ["Lyden er flott.", "Appen er treg."]

rows = [json.loads(line) for line in command("extract", "reviews.csv").stdout.splitlines()]
assert [bool(row["cons"]) for row in rows] == [True] * 5, rows
for job, output in (("extract", "out.xlsx"), ("summarize", "out.html")):
    assert command(job, "reviews.csv", "-o", output).returncode == 0

refused = command("train", "reviews.csv", "-o", "model")
assert refused.returncode and "pip install" in refused.stderr, refused.stderr
print(f"the wheel ({wheel.stat().st_size / 1e6:.1f} MB) works without extras")
