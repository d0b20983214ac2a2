"""Time and memory of `proscons summarize`: python benchmarks/summarizing.py DATA [REVIEWS...]

The reviews are drawn from DATA/en/customers with a seed, and dealt out to 1,000 products and the days of three years.
The report is then opened in chromium, which must be on PATH.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path

from playwright.sync_api import sync_playwright

from proscons.formats.corpora.points import source_rows
from proscons.reports.serialise import json_bytes


def write_samples(data, folder, sizes):
    reviews = [row for path in sorted(data.glob("en/customers/*")) for row in source_rows(path)]
    draw = random.Random(0)
    for size in sizes:
        with (folder / f"{size}.jsonl").open("wb") as file:
            for number, review in enumerate(draw.choices(reviews, k=size)):
                day = date(2023, 1, 1) + timedelta(draw.randrange(3 * 365))
                about = {"id": number, "product": f"P{draw.randrange(1000)}", "date": day.isoformat()}
                file.write(json_bytes(about | {"rating": review.get("rating"), "text": review["text"]}))


def browser_times(report):
    """The seconds until the report shows its answer, and the milliseconds until a click on a theme is drawn."""
    click = """async () => {
        const started = performance.now(), drawn = () => new Promise(requestAnimationFrame);
        document.querySelector(".card.con .row").click();
        while (!document.querySelector(".quotes")) await drawn();
        await drawn();
        return performance.now() - started;
    }"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        page.goto(report.as_uri())
        page.wait_for_selector(".answer")
        return f"{time.perf_counter() - started:.1f}", f"{page.evaluate(click):.0f}"


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[2:]] or [10_000, 100_000, 1_000_000]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # In a process of its own, since a child's peak memory starts at its parent's.
        sampler = get_context("spawn").Process(target=write_samples, args=(Path(sys.argv[1]), folder, sizes))
        sampler.start()
        sampler.join()
        print("| Reviews | Input, MB | Seconds | CPU seconds | Peak memory, MB | Report, MB | Opens, s | Click, ms |")
        print("|" + "--:|" * 8)
        for size in sizes:
            reviews, report = folder / f"{size}.jsonl", folder / "report.html"
            started = time.perf_counter()
            command = [sys.executable, "-m", "proscons", "summarize", reviews, "--by", "product", "-o", report]
            _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
            if status:
                sys.exit("the command failed")
            seconds = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
            figures = (reviews.stat().st_size / 1e6, *seconds, usage.ru_maxrss / 1024, report.stat().st_size / 1e6)
            print(
                f"| {size:,} |",
                " | ".join([*(f"{each:.0f}" for each in figures), *browser_times(report)]),
                "|",
                flush=True,
            )
