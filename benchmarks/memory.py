"""Peak memory of `proscons extract` as the input grows, on Linux: python benchmarks/memory.py DATA"""

import itertools
import json
import subprocess
import sys
import time
from pathlib import Path

from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews

texts = [review.text for review in read_reviews([Path(sys.argv[1], "en/reviews")], ReadOptions()) if review.text]
# Spread over the sources, and cut short so that a million take a minute or so.
texts = [text[:200] for start in range(50) for text in texts[start::50]]

print("| Reviews | Peak memory | Time |\n| --- | --- | --- |")
for count in (100_000, 1_000_000):
    started = time.perf_counter()
    command = [sys.executable, "-m", "proscons", "extract", "-", "--input-format", "jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        for number, text in enumerate(itertools.islice(itertools.cycle(texts), count)):
            process.stdin.write(json.dumps({"text": f"Order K{number * 7919:x}. {text}"}) + "\n")
        status = Path(f"/proc/{process.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024
    print(f"| {count:,} | {peak / 1e6:.0f} MB | {time.perf_counter() - started:.0f} s |", flush=True)
