"""Building an index and adding to it. A run commits once, at its end: a failed or killed one changes nothing."""

import logging
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path

import tantivy

from proscons.errors import InputError
from proscons.execution.batches import in_batches
from proscons.formats.corpora.collections import Document
from proscons.ranking.index import ALL_TERMS, MANIFEST, POSTINGS, Index, read_rules, schema, write_language
from proscons.ranking.results import Indexed
from proscons.ranking.stemming import STEMMED_OTHERWISE, is_stemmed_otherwise
from proscons.ranking.terms import Analyser, stemmer_name, stemming_language
from proscons.text.language import Language

logger = logging.getLogger(__name__)

MAX_ID_CHARACTERS = 1000

_WRITER_BYTES = 128_000_000
_LANGUAGE_BATCHES = 4
# The counts wait for this many distinct terms, so that a frequent term is written seldom.
_PENDING_TERMS = 200_000


def build_index(
    folder: Path, documents: Callable[[int], Iterable[Document]], language: Language | None, append: bool
) -> Indexed:
    """`documents` is told the number that the first document without an id gets. No language means detect it."""
    with _writer(folder) as (writer, searcher):
        before = searcher.num_docs
        if before and not append:
            raise InputError(f"{folder}: it holds an index already", "pass {append} to add to it, or delete it first")
        if before and is_stemmed_otherwise(Index(folder)):
            raise InputError(f"{folder}: {STEMMED_OTHERWISE}", "index all the documents again, in a new folder")
        batches = in_batches(documents(before + 1), lambda document: len(document.text))
        first = list(islice(batches, _LANGUAGE_BATCHES))
        found = language or stemming_language([document.text for batch in first for document in batch])
        if not before:
            write_language(folder, found)
        rules = read_rules(folder)
        done = Indexed(rules.language, before)
        ours, theirs = stemmer_name(done.language), stemmer_name(found)
        if ours != theirs:
            if language is not None:
                raise InputError(f"{folder}: the index is stemmed as {ours}, not {theirs}", "leave out {language}")
            logger.warning(
                "the new documents look %s but are stemmed as %s; an index of their own finds more", theirs, ours
            )
        _add(writer, _unique(chain(first, batches), searcher), Analyser(*rules), done)
    return done


def open_index(folder: Path) -> Index:
    """The index or, if its terms are out of date, a temporary one made from the texts that it stores."""
    index = Index(folder)
    if not is_stemmed_otherwise(index):
        return index
    logger.warning(
        "%s: %s, so it is rebuilt for this run; index the documents again to save that", folder, STEMMED_OTHERWISE
    )
    documents = (Document(index.stored(address).id, index.text(address)) for address in index.addresses())
    temporary = index.temporary_folder()
    build_index(temporary, lambda _: documents, index.language, append=False)
    rebuilt = Index(temporary)
    rebuilt.original = index
    return rebuilt


@contextmanager
def _writer(folder: Path) -> Iterator[tuple[tantivy.IndexWriter, tantivy.Searcher]]:
    is_new = not folder.exists()
    if (folder / MANIFEST).exists():
        read_rules(folder)
    elif folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise InputError(f"{folder}: it exists and is not an index; choose another name for the output")
    else:
        folder.mkdir(exist_ok=True)
        # Marks the folder as ours, so that the next run may use what a killed one leaves.
        write_language(folder, "en")
    (folder / POSTINGS).mkdir(exist_ok=True)
    try:
        index = tantivy.Index(schema(), str(folder / POSTINGS))
        # One thread keeps up with Python, and keeps the documents in order.
        writer = index.writer(_WRITER_BYTES, num_threads=1)
        index.reload()
    except ValueError as error:
        if "LockBusy" in str(error):
            raise InputError(f"{folder}: another process is writing to this index; wait for it") from None
        raise InputError(f"{folder}: cannot write to the index ({str(error)[:200]}); check the folder") from None
    try:
        yield writer, index.searcher()
        writer.commit()
    except BaseException as error:
        with suppress(ValueError):
            writer.rollback()
            writer.garbage_collect_files()
            writer.wait_merging_threads()
        if is_new:
            shutil.rmtree(folder)
        # tantivy raises a plain ValueError for a full disk.
        if type(error) in (ValueError, sqlite3.OperationalError):
            raise OSError(f"{folder}: cannot write the index ({str(error)[:120]}); check the free space") from None
        raise
    writer.wait_merging_threads()


def _unique(batches: Iterable[list[Document]], earlier: tantivy.Searcher) -> Iterator[list[Document]]:
    """The batches, until an id recurs. The ids wait in a temporary database, since memory may not hold them."""
    with closing(sqlite3.connect("")) as seen:
        seen.execute("PRAGMA cache_size = -64000")
        seen.execute("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")
        for batch in batches:
            for name, _, place in batch:
                if len(name) > MAX_ID_CHARACTERS or not name.isprintable():
                    raise InputError(f"{place}: the id {name[:60]!a} is too long or not printable", "check {id_column}")
                if earlier.num_docs and earlier.doc_freq("id", name):
                    raise InputError(f'{place}: duplicate id "{name}": the index has it already; nothing was added')
            before = seen.total_changes
            try:
                seen.executemany("INSERT INTO ids VALUES (?)", [(document.id,) for document in batch])
            except sqlite3.IntegrityError:
                name, _, place = batch[seen.total_changes - before]
                numbered = ", fill in any that are blank" if name.isdecimal() else ""
                raise InputError(
                    f'{place}: duplicate id "{name}"',
                    f"make the ids unique across inputs{numbered}, or pass another {{id_column}}",
                ) from None
            yield batch


def _add(writer: tantivy.IndexWriter, batches: Iterable[list[Document]], analyser: Analyser, done: Indexed) -> None:
    counts: Counter[str] = Counter()

    def with_counts(entry: tantivy.Document) -> tantivy.Document:
        counts[ALL_TERMS] = counts.total()
        entry.add_text("counts", " ".join([f"{term}:{count}" for term, count in counts.items()]))
        counts.clear()
        return entry

    # The latest entry is held back, to carry the counts if it turns out to be the last.
    held: tantivy.Document | None = None
    for batch in batches:
        spaced = [analyser.spaced(document.text) for document in batch]
        for (name, text, _), terms in zip(batch, spaced, strict=True):
            if held is not None:
                writer.add_document(with_counts(held) if len(counts) > _PENDING_TERMS else held)
            held = tantivy.Document()
            held.add_text("id", name)
            held.add_text("terms", terms)
            held.add_bytes("text", text.encode(errors="replace"))
        counts.update("".join(spaced).split())
        done.added += len(batch)
        done.empty += spaced.count("")
    if held is not None:
        writer.add_document(with_counts(held))
