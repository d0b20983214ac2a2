"""Indexing and query time beside bm25s: python benchmarks/index_speed.py DATA [SIZE...]

Each system goes from the same JSON Lines file to an index on disk, in a process of its own. It needs
`pip install bm25s PyStemmer`. Past the 197,000 or so that there are, the reviews repeat under new ids.
"""

import argparse
import multiprocessing
import random
import resource
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import orjson

QUERIES, TOP = 200, 10


def write_corpus(data, sizes, folder):
    """A file for each size. Gives queries of two to four words in a row from the reviews."""
    from proscons.formats.tables.records import ReadOptions
    from proscons.formats.tables.reviews import read_reviews

    files = sorted((data / "en/reviews").glob("*.jsonl.xz"))
    texts = [review.text for review in read_reviews(files, ReadOptions()) if review.text]
    draw = random.Random(1)
    draw.shuffle(texts)
    for size in sizes:
        with (folder / f"{size}.jsonl").open("wb") as file:
            rows = enumerate(islice(cycle(texts), size))
            file.writelines(orjson.dumps({"id": number, "text": text}) + b"\n" for number, text in rows)
    worded = ([word for word in text.split() if word.isalpha() and len(word) > 4] for text in texts)
    return [" ".join(words[2 : draw.randint(4, 6)]) for words in islice((w for w in worded if len(w) > 6), QUERIES)]


def with_proscons(corpus, folder):
    from proscons.api.indexing import index as make_index
    from proscons.ranking.index import Index

    yield
    make_index([corpus], folder, language="en")
    yield
    index = Index(folder)
    yield lambda query: index.retrieve(index.analyser.terms(query), TOP)


def with_bm25s(corpus, folder):
    import bm25s
    import Stemmer

    def tokens(texts):
        return bm25s.tokenize(texts, stopwords="en_plus", stemmer=stemmer, show_progress=False)

    stemmer = Stemmer.Stemmer("english")
    yield
    with corpus.open("rb") as file:
        texts = [orjson.loads(line)["text"] for line in file]
    model = bm25s.BM25(k1=1.2, b=0.75)
    model.index(tokens(texts), show_progress=False)
    model.save(folder, show_progress=False)
    yield
    yield lambda query: model.retrieve(tokens([query]), k=TOP, show_progress=False)


def measure(system, corpus, folder, queries):
    """`system` pauses after its imports and after indexing, and then gives its search function."""
    steps = system(corpus, folder)
    next(steps)
    wall, processor = time.perf_counter(), time.process_time()
    next(steps)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    # In kilobytes, as Linux gives it.
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    disk = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
    ask, times = next(steps), []
    for query in queries:
        started = time.perf_counter()
        ask(query)
        times.append(1000 * (time.perf_counter() - started))
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"{wall:.1f} | {processor:.1f} | {memory:,.0f} | {disk:,.0f} | {median:.2f} | {slow:.2f}"


def apart(function, *arguments):
    """A child's peak memory starts from its parent's, so the parent does no work of its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sizes", type=int, nargs="*", default=[100_000])
    arguments = parser.parse_args()
    print("| Reviews | System | Indexing, s | CPU, s | Peak memory, MB | Disk, MB | Query median, ms | 95th, ms |")
    print(f"|--:|---{'|--:' * 6}|")
    with tempfile.TemporaryDirectory() as name:
        queries = apart(write_corpus, arguments.data, arguments.sizes, scratch := Path(name))
        for size in arguments.sizes:
            for label, system in (("proscons", with_proscons), ("bm25s", with_bm25s)):
                cells = apart(measure, system, scratch / f"{size}.jsonl", scratch / f"{label}{size}", queries)
                print(f"| {size:,} | {label} | {cells} |", flush=True)
