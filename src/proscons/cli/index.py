import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from proscons.cli import options
from proscons.errors import require_extra

logger = logging.getLogger(__name__)


def index(
    corpus: Annotated[
        list[Path],
        Argument(metavar="CORPUS", help="Reviews, a BEIR folder, TREC or WARC files or folders, or irds:ID."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The index folder to write.")],
    append: Annotated[bool, Option("--append", help="Add to the index that is there.")] = False,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    lines: options.Lines = False,
    language: options.LanguageName = "auto",
    input_format: Annotated[
        str | None, Option(metavar="FORMAT", help="trec, warc or a format of reviews; else it is recognised.")
    ] = None,
    encoding: options.Encoding = None,
    sheet: options.SheetName = None,
) -> None:
    """Build a search index. A run that fails or is stopped leaves the index as it was."""
    require_extra("rank")
    from proscons.api.indexing import index_files
    from proscons.cli.groups import log_notes
    from proscons.cli.output import with_progress
    from proscons.formats.tables.notes import Notes
    from proscons.formats.tables.records import ReadOptions
    from proscons.ranking.terms import stemmer_name
    from proscons.reports.terminal import counted

    read = Notes()
    reading = ReadOptions(text_column, id_column, lines, input_format, encoding, sheet, notes=read)
    chosen = None if language == "auto" else language
    done, broken = index_files(corpus, output, reading, chosen, append, lambda found: with_progress(found, "documents"))
    log_notes(read)
    for message in broken.first:
        logger.warning("skipped %s", message)
    notes = [
        f" ({done.empty:,} without a searchable word)" * bool(done.empty),
        f", skipped {counted(broken.count, 'broken record')}" * bool(broken.count),
    ]
    print(
        f"Indexed {counted(done.added, 'document')}{''.join(notes)}: "
        f"{output} holds {done.before + done.added:,}, with {stemmer_name(done.language)} stemming"
    )
