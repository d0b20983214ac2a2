"""Reviews whose every stretch of text has a side and, if it makes a specific point, a name for that point."""

import csv
import hashlib
import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from proscons.errors import InputError
from proscons.text.labels import CON, NEUTRAL, PRO
from proscons.text.sentences import split_sentences

_SIDES = {"+": PRO, "-": CON, "0": NEUTRAL}
_BOXES = {"pros": "Pros", "cons": "Cons"}


class Piece(NamedTuple):
    """A sentence, or the part of one that makes one point."""

    start: int
    end: int
    side: str
    # Empty for a bare verdict, and for what is neutral.
    names: tuple[str, ...] = ()


class PointedReview(NamedTuple):
    text: str
    # The file that it comes from, below the data folder.
    source: str
    pieces: list[Piece]
    # If not, its sentences were labelled whole, and one of them may still make two points.
    is_divided: bool = True
    # Reviews that share this were coded as one product's, so one issue has one name in all of them.
    codebook: str = ""


class _Stored(msgspec.Struct, omit_defaults=True):
    """It holds no text, so it can be shared whatever the reviews' terms."""

    source: str
    key: str
    pieces: list[Piece]
    codebook: str = ""


def review_key(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def parse_label(label: str) -> tuple[str, tuple[str, ...]]:
    """The side and the names in a label such as "-hard saddle; hard grips"."""
    label = label.strip().replace("−", "-")
    if label[:1] not in _SIDES:
        raise ValueError(f'"{label}" starts with neither +, - nor 0')
    names = (" ".join(name.strip(" +-").lower().split()) for name in label[1:].split(";"))
    return _SIDES[label[0]], () if label[0] == "0" else tuple(filter(None, names))


def source_rows(path: Path) -> Iterator[dict[str, Any]]:
    """The rows of one of the public sets. Where a review is only its boxes, they become its `text`."""
    with lzma.open(path, "rt", encoding="utf-8") as file:
        if ".csv" in path.suffixes:
            yield from ({"text": row[0], "label": row[-1]} for row in csv.reader(file) if row)
            return
        for row in map(msgspec.json.decode, file):
            boxes = (f"{heading}: {box}" for key, heading in _BOXES.items() if (box := (row.get(key) or "").strip()))
            yield row | {"text": row.get("text") or "\n".join(boxes)}


def write_points(path: Path, reviews: Iterable[PointedReview]) -> None:
    rows = {(review.source, review_key(review.text)): review for review in reviews}
    stored = [_Stored(*place, review.pieces, review.codebook) for place, review in sorted(rows.items())]
    path.write_bytes(lzma.compress(msgspec.json.Encoder().encode_lines(stored)))


def read_points(path: Path, data: Path) -> list[PointedReview]:
    """Stored labels, each with its review from the data folder."""
    by_source: defaultdict[str, dict[str, _Stored]] = defaultdict(dict)
    for row in msgspec.json.Decoder(_Stored).decode_lines(lzma.decompress(path.read_bytes())):
        by_source[row.source][row.key] = row
    reviews = []
    for source, wanted in by_source.items():
        if not (data / source).is_file():
            raise InputError(f"{path} labels the reviews in {source}, which is not in {data}")
        for text in (row["text"] for row in source_rows(data / source)):
            if stored := wanted.pop(review_key(text), None):
                reviews.append(PointedReview(text, source, stored.pieces, codebook=stored.codebook))
    return reviews


def read_written(path: Path) -> Iterator[PointedReview]:
    """Reviews that were written piece by piece: after a line that starts with "#", a label and its words on each."""
    for block in f"\n{path.read_text(encoding='utf-8')}".split("\n#")[1:]:
        text, pieces = "", []
        for line in filter(str.strip, block.splitlines()[1:]):
            label, _, words = line.partition("\t")
            try:
                side, names = parse_label(label)
            except ValueError as error:
                raise InputError(f"{path}: {error}") from None
            text += " " * bool(text)
            pieces.append(Piece(len(text), len(text) + len(words.strip()), side, names))
            text += words.strip()
        yield PointedReview(text, f"{path.parent.name}/{path.name}", pieces)


def read_pointed(path: Path, data: Path) -> Iterable[PointedReview]:
    """Written reviews (.txt), stored labels (.labels.xz), or a coded set, whose labels are for sentences."""
    if path.suffix == ".txt":
        return read_written(path)
    if ".labels" in path.suffixes:
        return read_points(path, data)
    if ".json" in path.suffixes:
        texts = msgspec.json.decode(lzma.decompress(path.read_bytes()))["texts"]
        return (PointedReview(text, path.name, [Piece(*span, "") for span in split_sentences(text)]) for text in texts)
    return (
        PointedReview(
            row["text"],
            f"{row.get('language', path.name.split('.')[0])}/coded/{row['kind']}",
            [Piece(*sentence) for sentence in row["sentences"]],
            is_divided=False,
        )
        for row in source_rows(path)
    )


def read_glossary(path: Path, source: int, target: int) -> dict[str, list[str]]:
    """Each word of one column, with its equivalents in another. Commas part the words of a cell."""
    glossary: defaultdict[str, list[str]] = defaultdict(list)
    for row in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()):
        for word in row[source].split(","):
            glossary[word] += row[target].split(",")
    return dict(glossary)
