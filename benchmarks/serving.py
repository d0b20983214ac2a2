"""Latency and throughput of `proscons serve` on loopback: python benchmarks/serving.py DATA [SECONDS_EACH]"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.reports.serialise import json_bytes


def latencies(port, path, bodies, seconds):
    """One client, which sends each request when the last is answered."""
    connection, times = HTTPConnection("127.0.0.1", port), []
    end = time.perf_counter() + seconds
    for body in cycle(bodies):
        started = time.perf_counter()
        connection.request("POST" if body else "GET", path, body)
        response = connection.getresponse()
        answer = response.read()
        if response.status != 200:
            sys.exit(f"{path}: {response.status} {answer}")
        times.append(time.perf_counter() - started)
        if started + times[-1] > end:
            return times
    return times


def measure(port, texts, seconds):
    def batches(size):
        return [json_bytes({"texts": texts[at : at + size]}) for at in range(0, len(texts), size)]

    def show(name, clients, size):
        median, slow = 1000 * np.percentile(np.concatenate(clients), [50, 99])
        rate = f"{sum(size * len(times) / sum(times) for times in clients):,.0f}" if size else ""
        print(f"| {name} | {len(clients)} | {sum(map(len, clients)):,} | {median:,.1f} | {slow:,.1f} | {rate} |")

    latencies(port, "/summarize", batches(len(texts)), 0)  # Loads the word lists and fills the caches.
    print("| Request | Clients | Requests | Median, ms | 99th percentile, ms | Reviews a second |\n|---|" + "--:|" * 5)
    with ThreadPoolExecutor(8) as pool:
        for path, size, count in (
            ("/extract", 1, 1),
            ("/extract", 1, 8),
            ("/extract", 100, 1),
            ("/summarize", 1000, 1),
        ):
            clients = [pool.submit(latencies, port, path, batches(size), seconds) for _ in range(count)]
            show(f"`{path}`, {size:,} at a time", [client.result() for client in clients], size)
        load = pool.submit(latencies, port, "/summarize", batches(len(texts)), seconds)
        show(f"`/health`, beside `/summarize` of {len(texts):,}", [latencies(port, "/health", [None], seconds)], 0)
        load.result()


if __name__ == "__main__":
    reviews = read_reviews([Path(sys.argv[1]) / "en/reviews/amazon_products.jsonl.xz"], ReadOptions())
    command = [sys.executable, "-m", "proscons", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stderr.readline().rpartition(":")[2])
            measure(port, [review.text for review in islice(reviews, 5000)], float((*sys.argv, 5)[2]))
        finally:
            server.terminate()
