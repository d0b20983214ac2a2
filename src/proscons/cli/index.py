from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from proscons.cli import options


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
    from proscons.api import indexing
    from proscons.cli.groups import log_notes
    from proscons.cli.output import with_progress
    from proscons.formats.tables.notes import Notes
    from proscons.formats.tables.records import ReadOptions

    notes = Notes()
    done = indexing.index(
        corpus,
        output,
        append=append,
        id_column=id_column,
        lines=lines,
        language=language,
        watch=lambda documents: with_progress(documents, "documents"),
        options=ReadOptions(text_column, format=input_format, encoding=encoding, sheet=sheet, notes=notes),
    )
    log_notes(notes)
    print(done)
