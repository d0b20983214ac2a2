"""Extraction and summaries beside their peers, on Linux: python benchmarks/speed.py DATA [--bertopic]

Everything starts from raw reviews. The peers get a regex splitter and tokeniser, which are timed with them.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from peers import FastText, Vader, bertopic_groups

import proscons
from proscons.formats.corpora.points import source_rows
from proscons.text.sentences import split_sentences

COMMAND = str(Path(sys.executable).with_name("proscons"))
SOURCES = {"English": "en/reviews/*.jsonl.xz", "Norwegian": "no/norec/dinside_*", "Danish": "da/*", "Swedish": "sv/*"}
MOST_REVIEWS, BERTOPIC_REVIEWS = 50_000, 5000
SENTENCE_END, TOKEN = re.compile(r"(?<=[.!?])\s+|\n+"), re.compile(r"\w+|[^\w\s]")
FIRST_PASS = """
import json, os, sys, time
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(sys.argv[2])])
import proscons
texts, model = json.load(sys.stdin), proscons.load()
started = time.perf_counter()
model.summarize(texts) if sys.argv[1] == "summarize" else sum(1 for _ in model.extract_many(texts))
print(time.perf_counter() - started)
"""


def seconds(work, repeats=3):
    """The median."""

    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(repeats))


def sample(data, pattern):
    texts = [row["text"] for path in sorted(data.glob(pattern)) for row in source_rows(path) if row["text"]]
    return random.Random(0).sample(texts, min(len(texts), MOST_REVIEWS))


def command(*arguments, **options):
    return lambda: subprocess.run([COMMAND, *map(str, arguments)], check=True, capture_output=True, **options)


def first_pass(texts, job="extract_many", cores=2, repeats=3):
    """In a new process, from the first call on, so that whatever is loaded on the way counts."""
    arguments, given = [sys.executable, "-c", FIRST_PASS, job, str(cores)], json.dumps(texts).encode()
    return statistics.median(float(subprocess.check_output(arguments, input=given)) for _ in range(repeats))


def regex_sentences(texts):
    return [sentence for text in texts for sentence in SENTENCE_END.split(text)]


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def rates(texts, vader, fasttext):
    """Sentences a second, counted by our splitter for all."""

    def rate(own, taken):
        return sum(len(split_sentences(text)) for text in own) / taken

    def by_fasttext():
        fasttext.model.predict([" ".join(TOKEN.findall(each.lower())) for each in regex_sentences(texts)])

    some = texts[: len(texts) // 8]
    return {
        "`extract_many`, two cores": rate(texts, first_pass(texts)),
        "`extract_many`, one core": rate(texts, first_pass(texts, cores=1, repeats=1)),
        "`summarize`, two cores": rate(texts, first_pass(texts, "summarize", repeats=1)),
        "fastText, one core": rate(texts, seconds(by_fasttext, 1)),
        "VADER, one core": rate(some, seconds(lambda: list(map(vader.score, regex_sentences(some))), 1)),
    }


def compare(samples, data):
    vader, fasttext = Vader(), FastText(data)
    columns = [rates(texts, vader, fasttext) for texts in samples.values()]
    row("Sentences a second", *samples)
    row("---", *["--:"] * len(samples))
    for name in columns[0]:
        row(name, *(f"{float(f'{column[name]:.2g}'):,.0f}" for column in columns))
    two, one, summarize, by_fasttext, by_vader = columns[0]
    for name, ours, theirs in (
        ("`extract_many` on two cores ÷ fastText", two, by_fasttext),
        ("`extract_many` ÷ VADER, both on one core", one, by_vader),
        ("`extract_many` ÷ `summarize`", two, summarize),
    ):
        row(name, *(f"{column[ours] / column[theirs]:.2f}" for column in columns))


def time_doors(texts):
    print("\n| Job | Time |\n| --- | --: |")
    proscons.extract("Warm up.")
    latencies = [seconds(lambda text=text: proscons.extract(text), 1) for text in texts[:2000]]
    row("`extract`, one review, warm (median)", f"{1000 * statistics.median(latencies):.2f} ms")
    for name in ("extract", "summarize"):
        taken = seconds(command(name, "-", input=texts[0].encode()), 5)
        row(f"`proscons {name} -`, one review, cold", f"{taken:.2f} s")
    row("`proscons --help`", f"{seconds(command('--help'), 5):.2f} s")
    row(f"`extract_many`, {len(texts):,} reviews", f"{first_pass(texts, repeats=1):.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "reviews.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        for suffix, *options in (["jsonl"], ["csv"], ["xlsx"], ["jsonl", "--jobs", "2"]):
            taken = seconds(command("extract", source, "-o", Path(folder, f"out.{suffix}"), *options), 1)
            row(f"`proscons extract -o out.{' '.join([suffix, *options])}`, the same reviews", f"{taken:.1f} s")
    some = texts[:BERTOPIC_REVIEWS]
    row(f"`summarize`, {len(some):,} reviews", f"{first_pass(some, 'summarize'):.2f} s")
    if "--bertopic" in sys.argv:
        # Its first run loads the model and compiles UMAP, which is left out.
        bertopic_groups(regex_sentences(some[:100]), is_english=True)
        taken = seconds(lambda: bertopic_groups(regex_sentences(some), is_english=True), 1)
        row("BERTopic with MiniLM, on those reviews' sentences", f"{taken:.0f} s")


def time_questions(data):
    rows = list(source_rows(data / "en/customers/recipe_app.jsonl.xz"))
    texts, ratings, dates = ([each[key] for each in rows] for key in ("text", "rating", "date"))
    proscons.summarize(texts)
    plain, whole = (
        seconds(partial(proscons.summarize, texts, **given)) for given in ({}, {"ratings": ratings, "dates": dates})
    )
    row(f"`summarize`, {len(texts):,} short reviews, warm", f"{plain:.2f} s")
    row("The same with their ratings and dates", f"{whole:.2f} s")


def main(data):
    samples = {language: sample(data, pattern) for language, pattern in SOURCES.items()}
    compare(samples, data)
    time_doors(samples["English"])
    time_questions(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
