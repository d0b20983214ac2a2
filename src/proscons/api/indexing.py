"""`index`: a search index of reviews or of a research collection."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from proscons.api.arguments import Reading, read_options
from proscons.api.model import LanguageChoice, check_language
from proscons.errors import InputError, require_extra
from proscons.formats.memory import Data, as_paths, real_files
from proscons.formats.streams import check_output
from proscons.reports.score_pages import text_fragment
from proscons.reports.terminal import counted

if TYPE_CHECKING:
    from proscons.formats.corpora.collections import Document

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Indexing:
    """What a run added to an index. It can be passed wherever the index's folder is wanted."""

    folder: Path
    # All that the index now holds.
    documents: int
    added: int
    # Of those added, the ones without a searchable word.
    empty: int
    # Broken records.
    skipped: int
    stemming: str

    def __fspath__(self) -> str:
        return str(self.folder)

    def __str__(self) -> str:
        added = counted(self.added, "document")
        if self.empty:
            added += f" ({self.empty:,} without a searchable word)"
        if self.skipped:
            added += f", skipped {counted(self.skipped, 'broken record')}"
        return f"Indexed {added}: {self.folder} holds {self.documents:,}, with {self.stemming} stemming"

    def _repr_html_(self) -> str:
        return text_fragment(str(self))


def index(
    corpus: Data,
    output: str | Path,
    *,
    append: bool = False,
    id_column: str | None = None,
    lines: bool = False,
    language: LanguageChoice = "auto",
    watch: Callable[[Iterable["Document"]], Iterable["Document"]] = iter,
    **reading: Unpack[Reading],
) -> Indexing:
    """Index files, texts, rows or a data frame in the folder `output`. A run that fails leaves the index as it was.

    Texts and rows without ids count from 0. `watch` sees the documents go by, as a progress bar such as `tqdm` does.
    """
    require_extra("rank")
    from proscons.formats.corpora.collections import BrokenRecords, read_documents
    from proscons.ranking.indexing import build_index
    from proscons.ranking.terms import stemmer_name

    check_language(language)
    folder, sources = Path(output).expanduser(), as_paths(corpus, "corpus", strings_are_texts=True)
    files = real_files(sources)
    _check_index_output(folder, files)
    options = replace(read_options(reading), id_column=id_column, lines=lines)
    broken = BrokenRecords()

    def documents(next_number: int) -> Iterable["Document"]:
        # A file's rows count from 1, and a list's from 0.
        found = False
        for document in watch(read_documents(sources, options, broken, next_number if files else next_number - 1)):
            found = True
            yield document
        if not found and broken.count:
            raise InputError(
                f"no documents in the input: {broken.count:,} broken records, the first at {broken.first[0]}"
            )
        if not found:
            raise InputError("no documents in the input: check the path")

    done = build_index(folder, documents, None if language == "auto" else language, append)
    for message in broken.first:
        logger.warning("skipped %s", message)
    return Indexing(folder, done.before + done.added, done.added, done.empty, broken.count, stemmer_name(done.language))


def _check_index_output(folder: Path, sources: Sequence[Path]) -> None:
    check_output(folder, sources)
    for source in sources:
        if source.is_dir() and folder.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{folder}: it lies inside the input {source}; put the index elsewhere")
