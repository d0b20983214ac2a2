"""Extraction through each door, beside its peers: python benchmarks/speed.py DATA"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers import FastText, Vader

import proscons
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.text.sentences import split_sentences

COMMAND = str(Path(sys.executable).with_name("proscons"))
data = Path(sys.argv[1])


def seconds(work, repeats=3):
    """The median."""

    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(repeats))


def texts_of(*patterns):
    paths = sorted(path for pattern in patterns for path in data.glob(pattern))
    return [review.text for review in read_reviews(paths, ReadOptions()) if review.text]


def run(*arguments, **options):
    return lambda: subprocess.run([COMMAND, *map(str, arguments)], check=True, capture_output=True, **options)


def first_pass(texts):
    """In a new process, from the first call on, so that whatever is loaded on the way counts."""
    program = (
        "import json, sys, time, proscons; texts = json.load(sys.stdin); model = proscons.load();"
        "started = time.perf_counter(); sum(1 for _ in model.extract_many(texts)); print(time.perf_counter() - started)"
    )
    runs = (
        subprocess.check_output([sys.executable, "-c", program], input=json.dumps(texts).encode()) for _ in range(3)
    )
    return statistics.median(map(float, runs))


def xlm_roberta_rate(sentences):
    """In float32 and batches of like length. Its head is untrained, which costs the same."""
    from proscons.training.networks.transformer import Transformer

    network = Transformer("FacebookAI/xlm-roberta-base", ("a", "b", "c"), 128, False)
    return len(sentences) / seconds(lambda: network.logits(network.encode(sentences)), 1)


def row(name, value):
    print(f"| {name} | {value} |", flush=True)


english = random.Random(0).sample(texts_of("en/reviews/*"), 50_000)
norwegian = texts_of("no/norec/dinside_*")
vader, fasttext = Vader(), FastText(data)
print("| Sentences a second | English | Norwegian |\n| --- | --- | --- |")
rates = {}
for texts in (english, norwegian):
    sentences = [text[start:end] for text in texts for start, end in split_sentences(text)]
    sample = random.Random(0).sample(sentences, 20_000)
    prepared = list(map(fasttext.prepare, sample))
    for name, rate in {
        "`extract_many`, from raw reviews": len(sentences) / first_pass(texts),
        "`classify`": len(sentences) / seconds(lambda s=sentences: proscons.load("bundled").classify(s)),
        "VADER, given sentences": len(sample) / seconds(lambda s=sample: list(map(vader.score, s))),
        "fastText, given tokens": len(sample) / seconds(lambda p=prepared: fasttext.model.predict(p)),
        "XLM-R base, given sentences": xlm_roberta_rate(sample[:400]),
    }.items():
        rates.setdefault(name, []).append(rate)
for name, pair in rates.items():
    row(name, " | ".join(f"{float(f'{rate:.2g}'):,.0f}" for rate in pair))
ours, _, *peers = rates
for name in peers:
    ratios = (f"{a / b:,.{0 if a > 100 * b else 1}f}" for a, b in zip(rates[ours], rates[name], strict=True))
    row(f"`extract_many` ÷ {name.partition(',')[0]}", " | ".join(ratios))

print("\n| Job | Time |\n| --- | --- |")
proscons.extract("Warm up.")
latencies = [seconds(lambda text=text: proscons.extract(text), 1) for text in english[:2000]]
row("`extract`, one review, warm (median)", f"{1000 * statistics.median(latencies):.2f} ms")
row("`proscons extract -`, one review, cold", f"{seconds(run('extract', '-', input=english[0].encode()), 5):.2f} s")
row("`proscons --help`", f"{seconds(run('--help'), 5):.2f} s")
row("`extract_many`, 50,000 reviews", f"{first_pass(english):.1f} s")
with tempfile.TemporaryDirectory() as folder:
    source = Path(folder, "reviews.jsonl")
    source.write_text("".join(json.dumps({"text": text}) + "\n" for text in english))
    for suffix, *options in (["jsonl"], ["csv"], ["xlsx"], ["jsonl", "--jobs", "2"]):
        taken = seconds(run("extract", source, "-o", Path(folder, f"out.{suffix}"), *options), 1)
        row(f"`proscons extract -o out.{' '.join([suffix, *options])}`, the same reviews", f"{taken:.1f} s")
