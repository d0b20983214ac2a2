"""The job behind `proscons index`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from proscons.errors import InputError
from proscons.formats.corpora.collections import BrokenRecords, Document, read_documents
from proscons.formats.streams import check_output
from proscons.formats.tables.records import ReadOptions
from proscons.ranking.indexing import Indexed, build_index
from proscons.text.language import Language


def index_files(
    sources: Sequence[Path],
    folder: Path,
    options: ReadOptions,
    language: Language | None = None,
    append: bool = False,
    watch: Callable[[Iterable[Document]], Iterable[Document]] = iter,
) -> tuple[Indexed, BrokenRecords]:
    """`watch` sees the documents go by."""
    check_output(folder, sources)
    for source in sources:
        if source.is_dir() and folder.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{folder}: it lies inside the input {source}; put the index elsewhere")
    broken = BrokenRecords()

    def documents(first_number: int) -> Iterable[Document]:
        found = False
        for document in watch(read_documents(sources, options, broken, first_number)):
            found = True
            yield document
        if not found:
            cause = (
                f"{broken.count:,} broken records, the first at {broken.first[0]}" if broken.count else "check the path"
            )
            raise InputError(f"no documents in the input: {cause}")

    return build_index(folder, documents, language, append), broken
