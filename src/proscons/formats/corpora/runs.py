"""What the field's tools read: TREC run files, and feature vectors in SVMlight's form."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

# For each query, the score of each document, the best first.
Run = dict[str, dict[str, float]]

_SPACE = re.compile(r"\s")


def one_word(name: str) -> str:
    """Both forms part their fields at white space, so an id's own is written as in a URL."""
    return _SPACE.sub(lambda space: quote(space[0]), name)


def write_run(path: Path, run: Run, tag: str) -> None:
    """The ids must each be `one_word`. Nine digits tell any two float32 apart."""
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for query, scores in run.items():
            ranked = enumerate(scores.items(), 1)
            file.write("".join([f"{query} Q0 {name} {rank} {score:.9g} {tag}\n" for rank, (name, score) in ranked]))


def write_svmlight(
    path: Path,
    features: Mapping[int, NDArray[np.float64]],
    rows: Iterable[tuple[str, str, int]],
    queries: Sequence[str],
) -> None:
    """`rows` gives each vector's query, document and grade. SVMrank wants rising whole numbers for qid."""
    numbers = [int(query) if query.isdecimal() and len(query) < 10 else 0 for query in queries]
    if not all(before < number for before, number in zip([0, *numbers], numbers, strict=False)):
        numbers = list(range(1, len(queries) + 1))
    qid = dict(zip(queries, numbers, strict=True))
    line = f"%d qid:%d {' '.join(f'{number}:%.9g' for number in sorted(features))} # %s %s\n"
    vectors = np.column_stack([features[number] for number in sorted(features)])
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for (query, name, grade), vector in zip(rows, vectors, strict=True):
            file.write(line % (grade, qid[query], *vector.tolist(), query, name))
