"""The on-disk index: BM25 retrieval, and the exact term statistics that tantivy does not give out."""

import errno
import json
import os
import shutil
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
import tantivy
from numpy.typing import NDArray

from proscons.errors import InputError
from proscons.formats.streams import atomic_output
from proscons.ranking.terms import Analyser, term_count
from proscons.stored import parse_stored
from proscons.text.language import Language

Doubles = NDArray[np.float64]

# In format 1, hyphens and accents told words apart. Such an index is read and added to by its own rules.
FORMAT = 2
MANIFEST, POSTINGS = "proscons-index.json", "postings"
TANTIVY = version("tantivy")
# Fixed in tantivy.
K1, B = 1.2, 0.75
MAX_QUERY_TERMS = 1000
# The key under which "counts" holds the number of all terms.
ALL_TERMS = ""

_SHORTEST_PART = 3
_MOST_FORMS = 30
_KEPT_BYTES, _BYTES_PER_DOCUMENT = 64 << 20, 400


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("terms", stored=True, tokenizer_name="whitespace", index_option="freq")
    builder.add_bytes_field("text", stored=True)
    # One document of each batch holds "term:count" for the whole batch. So the collection frequencies are committed
    # together with the documents, and no side file can fall out of step.
    builder.add_text_field("counts", tokenizer_name="whitespace", index_option="basic")
    return builder.build()


def write_language(folder: Path, language: Language) -> None:
    manifest = {"format": FORMAT, "language": language, "tantivy": TANTIVY}
    with atomic_output(folder / MANIFEST) as unfinished:
        unfinished.write_text(json.dumps(manifest) + "\n", encoding="utf-8")


class TermRules(NamedTuple):
    """What an index's `Analyser` is made from."""

    language: Language
    unites_spellings: bool


def read_rules(folder: Path) -> TermRules:
    """Those of an index that this release can read."""
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: no index here; give a folder that `proscons index` wrote")
    damaged = InputError(f"{folder / MANIFEST}: damaged", "index the documents again")
    stored = (folder / MANIFEST).read_bytes()
    return parse_stored(stored, _rules, place=folder, noun="index", newest=FORMAT, damaged=damaged)


def _rules(content: dict[str, Any]) -> TermRules:
    language: Language = content["language"]
    if language not in get_args(Language):
        raise ValueError(language)
    return TermRules(language, unites_spellings=content["format"] > 1)


@dataclass(frozen=True)
class Matches:
    """A query's best documents by BM25, the best first, with a column for each of its distinct terms."""

    terms: list[str]
    # What to look for in `Analyser.spaced` to find each term.
    needles: list[list[str]]
    query_frequencies: Doubles
    document_frequencies: Doubles
    ids: list[str]
    addresses: list[tantivy.DocAddress]
    frequencies: Doubles
    lengths: Doubles
    bm25: Doubles
    # BM25's idf, which is always above zero.
    weights: Doubles


class StoredDocument(NamedTuple):
    id: str
    spaced: str
    length: int


class Index:
    """The index as it was when opened. Documents that are added later are not seen."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # The index that this one was rebuilt from, and that owns its folder.
        self.original: Index | None = None
        rules = read_rules(folder)
        self.language, self.analyser = rules.language, Analyser(*rules)
        unfinished = InputError(f"{folder}: the indexing did not finish; run `proscons index` again")
        if not (folder / POSTINGS / "meta.json").is_file():
            raise unfinished
        with self._reading():
            try:
                self._open(folder / POSTINGS)
            except ValueError:
                # tantivy writes a lock file even to read, which it cannot do in a read-only folder.
                self._open(self._writable_view(folder / POSTINGS))
        self.documents = self._searcher.num_docs
        if not self.documents:
            raise unfinished
        self._kept: dict[tuple[int, int], StoredDocument] = {}
        self._kept_bytes = 0
        self.all_terms = self.collection_frequency(ALL_TERMS)

    def _open(self, postings: Path) -> None:
        index = tantivy.Index.open(str(postings))
        index.config_reader("manual")
        self._schema, self._searcher = index.schema, index.searcher()

    def temporary_folder(self) -> Path:
        """One that lasts as long as this object."""
        folder = tempfile.mkdtemp(prefix="proscons-index-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)

    def _writable_view(self, postings: Path) -> Path:
        view = self.temporary_folder()
        for file in postings.iterdir():
            if file.suffix == ".lock":
                continue
            if not os.access(file, os.R_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(file))
            try:
                (view / file.name).symlink_to(file.resolve())
            except OSError:  # Windows lets few users make links.
                shutil.copyfile(file, view / file.name)
        return view

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            # Some damage makes tantivy panic, and that exception has no class to import.
            if type(error).__name__ not in ("ValueError", "PanicException"):
                raise
            cause = str(error)[:120]
            raise InputError(f"{self.folder}: the index is damaged ({cause}); index the documents again") from None

    def collection_frequency(self, term: str) -> int:
        with self._reading():
            counts = self._searcher.terms_with_prefix("counts", f"{term}:")
        return sum(int(token.rpartition(":")[2]) * batches for token, batches in counts)

    def has(self, name: str) -> bool:
        return self._searcher.doc_freq("id", name) > 0

    def text(self, address: tantivy.DocAddress) -> str:
        with self._reading():
            stored: bytes = self._searcher.doc(address)["text"][0]
        return stored.decode()

    def addresses(self, most: int | None = None) -> list[tantivy.DocAddress]:
        """Of every document, or of the first so many."""
        with self._reading():
            hits = self._searcher.search(tantivy.Query.all_query(), most or self.documents, count=False).hits
        return [address for _, address in hits]

    def stored(self, address: tantivy.DocAddress) -> StoredDocument:
        """The queries of a study share many of their candidates, so those are kept."""
        key = address.segment_ord, address.doc
        if (stored := self._kept.get(key)) is None:
            if self._kept_bytes > _KEPT_BYTES:
                self._kept, self._kept_bytes = {}, 0
            document = self._searcher.doc(address)
            spaced = document["terms"][0]
            stored = self._kept[key] = StoredDocument(document["id"][0], spaced, term_count(spaced))
            self._kept_bytes += len(spaced) + _BYTES_PER_DOCUMENT
        return stored

    def _forms(self, term: str, compounds: bool) -> dict[str, int]:
        """The term, and the commonest compounds that it opens, each with its document frequency."""
        frequency = partial(self._searcher.doc_freq, "terms")
        forms = {term: found} if (found := frequency(term)) else {}
        if compounds and len(term) >= _SHORTEST_PART:
            # The rest must be a word too, perhaps after a linking letter: "lyd|kvalitet", but not "rom|antisk".
            for longer, found in sorted(self._searcher.terms_with_prefix("terms", term), key=lambda pair: -pair[1]):
                rest = longer.removeprefix(term)
                parts = (rest, rest.removeprefix("s"), rest.removeprefix("e"))
                if len(forms) < _MOST_FORMS and any(len(part) >= _SHORTEST_PART and frequency(part) for part in parts):
                    forms[longer] = found
        return forms

    def retrieve(self, terms: list[str], depth: int, compounds: bool = False) -> Matches:
        """The `depth` best documents. Unknown terms are dropped. A compound may count as its first part."""
        wanted = Counter(terms)
        if len(wanted) > MAX_QUERY_TERMS:
            raise InputError(f"a query of {len(wanted):,} terms is over the limit of {MAX_QUERY_TERMS:,}; shorten it")
        known = {term: forms for term in wanted if (forms := self._forms(term, compounds))}
        repeats = np.array([wanted[term] for term in known], float)
        holders = np.array([min(sum(forms.values()), self.documents) for forms in known.values()], float)
        idf = np.log1p((self.documents - holders + 0.5) / (holders + 0.5))
        query = self._any_of([(form, wanted[term]) for term, forms in known.items() for form in forms])
        needles = [[f" {form} " for form in forms] for forms in known.values()]
        depth = min(depth, self.documents)
        # tantivy rounds lengths down, so its scores are upper bounds: read on until they fall below our last one.
        limit = depth + depth // 4 + 10
        while True:
            with self._reading():
                hits: list[tuple[float, Any]] = self._searcher.search(query, limit, count=False).hits
                stored = [self.stored(address) for _, address in hits]
            counts = _term_counts([document.spaced for document in stored], needles)
            lengths = np.array([document.length for document in stored], float)
            scores = self._bm25(counts, lengths, idf * repeats)
            best = np.argsort(-scores, kind="stable")[:depth]
            if len(hits) < limit or scores[best[-1]] >= hits[-1][0] * (1 - 1e-5):
                break
            limit *= 3
        return Matches(
            terms=list(known),
            needles=needles,
            query_frequencies=repeats,
            document_frequencies=holders,
            ids=[stored[at].id for at in best],
            addresses=[hits[at][1] for at in best],
            frequencies=counts[best],
            lengths=lengths[best],
            bm25=scores[best],
            weights=idf,
        )

    def _any_of(self, weighted_terms: list[tuple[str, int]]) -> tantivy.Query:
        clauses = [
            tantivy.Query.boost_query(tantivy.Query.term_query(self._schema, "terms", term, "freq"), weight)
            for term, weight in weighted_terms
        ]
        return tantivy.Query.boolean_query([(tantivy.Occur.Should, clause) for clause in clauses])

    def _bm25(self, counts: Doubles, lengths: Doubles, weights: Doubles) -> Doubles:
        damping = K1 * (1 - B + B * lengths * self.documents / max(self.all_terms, 1))
        scores: Doubles = (counts * (K1 + 1) / (counts + damping[:, None]) * weights).sum(axis=1)
        return scores


def _term_counts(documents: list[str], needles: list[list[str]]) -> Doubles:
    """A row for each document, and a column for each term with all its forms added up."""
    counts = np.zeros((len(documents), len(needles)))
    for column, forms in enumerate(needles):
        for needle in forms:
            counts[:, column] += [*map(str.count, documents, repeat(needle))]
    return counts
