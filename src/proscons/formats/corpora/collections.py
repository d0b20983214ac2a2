"""Any collection as a stream of documents: reviews, BEIR, TREC, WARC and ir_datasets."""

import logging
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from proscons.errors import InputError
from proscons.formats.corpora.irds import dataset_items, document_text, is_dataset
from proscons.formats.corpora.trec import trec_documents
from proscons.formats.corpora.webpages import warc_documents
from proscons.formats.streams import STDIN, display_name, format_suffix, open_binary, visible_files
from proscons.formats.tables.records import READERS, ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.formats.tables.values import is_blank

logger = logging.getLogger(__name__)

_ARCHIVES = {"trec": trec_documents, "warc": warc_documents}
_TREC_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:<[^<>]*+>\s*+){0,5}?<DOC[\s>]", re.IGNORECASE)
_NAMED = 5


class Document(NamedTuple):
    id: str
    text: str
    # Its file, and its line there if the format has lines.
    place: str = "the input"


@dataclass
class BrokenRecords:
    """How many records could not be read, and what was wrong with the first few."""

    count: int = 0
    first: list[str] = field(default_factory=list)

    def __call__(self, message: str) -> None:
        self.count += 1
        if len(self.first) < _NAMED:
            self.first.append(message)


def read_documents(
    sources: Sequence[Path], options: ReadOptions, broken: Callable[[str], None], first_number: int = 1
) -> Iterator[Document]:
    """Every document of every source. Those without an id are numbered, across the sources."""
    if options.format not in (None, *READERS, *_ARCHIVES):
        raise InputError(f'unknown input format "{options.format}"; choose one of {", ".join([*READERS, *_ARCHIVES])}')
    for source in sources:
        if not (source == STDIN or is_dataset(source) or source.exists()):
            raise InputError(f"{source}: no such file or folder; check the path, or write irds:ID for ir_datasets")
    found = (each for source in sources for each in _source_documents(source, options, broken))
    for (name, text, place), number in zip(found, count(first_number)):
        yield Document(str(number) if name is None else name, text, place)


def beir_file(folder: Path, name: str) -> Path | None:
    """A file of the BEIR layout, compressed or not."""
    return next((path for end in ("", ".gz", ".xz") if (path := folder / f"{name}{end}").is_file()), None)


def _source_documents(
    source: Path, options: ReadOptions, broken: Callable[[str], None]
) -> Iterator[tuple[str | None, str, str]]:
    if is_dataset(source):
        yield from (
            (document.doc_id, document_text(document), str(source)) for document in dataset_items(source, "docs")
        )
        return
    if beir_file(source, "queries.jsonl") or (source / "qrels").is_dir():
        source = beir_file(source, "corpus.jsonl") or source
    files = visible_files(source) if source.is_dir() else [source]
    archives = [(path, kind) for path in files if (kind := _archive_kind(path, options)) is not None]
    if not archives:
        yield from _reviews(source, replace(options, on_broken=broken))
        return
    if len(archives) < len(files):
        # Collections come with their topics, judgements and licence.
        others = sorted(set(files).difference(path for path, _ in archives))
        logger.info("%s: passed over what is neither TREC nor WARC: %d, such as %s", source, len(others), others[0])
    for path, kind in archives:
        yield from ((name, text, display_name(path)) for name, text in _ARCHIVES[kind](path, broken))


def _archive_kind(path: Path, options: ReadOptions) -> str | None:
    """TREC's files go by any name, so their start must tell."""
    if options.format is not None:
        return options.format if options.format in _ARCHIVES else None
    if format_suffix(path) == "warc":
        return "warc"
    # Looking into a pipe would use up its start.
    if path == STDIN or not path.is_file():
        return None
    with open_binary(path) as stream:
        start = stream.read(4096)
    if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) and _TREC_START.match(start[2:].replace(b"\0", b"")):
        raise InputError(f"{path}: TREC documents in UTF-16; save the file as UTF-8")
    return "warc" if start.startswith(b"WARC/") else "trec" if _TREC_START.match(start) else None


def _reviews(source: Path, options: ReadOptions) -> Iterator[tuple[str | None, str, str]]:
    for review in read_reviews([source], options):
        text = "" if review.text is None or review.text != review.text else str(review.text)
        fields = {name.casefold(): value for name, value in review.fields.items()}
        if "_id" in fields and "text" in fields:
            # BEIR's baselines index the title even where the text repeats it.
            text = "\n".join(str(fields[name]) for name in ("title", "text") if not is_blank(fields.get(name)))
        is_numbered = not review.has_own_id and isinstance(review.id, int)
        yield None if is_numbered else str(review.id).strip(), text, f"{review.source}:{review.place}"
