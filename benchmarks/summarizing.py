"""Time and memory of `proscons summarize`: python benchmarks/summarizing.py DATA [REVIEWS...]

The reviews are a seeded sample of DATA/en/reviews, grouped by product; those with none make one large group.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from multiprocessing import get_context
from pathlib import Path

from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.reports.serialise import json_bytes


def write_samples(data, folder, sizes):
    reviews = read_reviews([data / "en/reviews"], ReadOptions())
    rows = [json_bytes({"text": review.text, "product": review.fields.get("product")}) for review in reviews]
    random.Random(0).shuffle(rows)
    for size in sizes:
        (folder / f"{size}.jsonl").write_bytes(b"".join(rows[:size]))


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[2:]] or [10_000, 30_000, 100_000]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # In a process of its own, since a child's peak memory starts at its parent's.
        sampler = get_context("spawn").Process(target=write_samples, args=(Path(sys.argv[1]), folder, sizes))
        sampler.start()
        sampler.join()
        print("| Reviews | Input, MB | Seconds | CPU seconds | Peak memory, MB | Report, MB |\n|" + "--:|" * 6)
        for size in sizes:
            reviews, report = folder / f"{size}.jsonl", folder / "report.html"
            started = time.perf_counter()
            command = [sys.executable, "-m", "proscons", "summarize", reviews, "--by", "product", "-o", report]
            _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
            if status:
                sys.exit("the command failed")
            seconds = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
            figures = (reviews.stat().st_size / 1e6, *seconds, usage.ru_maxrss / 1024, report.stat().st_size / 1e6)
            print(f"| {size:,} | {' | '.join(f'{figure:.0f}' for figure in figures)} |")
