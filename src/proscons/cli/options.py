"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from proscons.text.languages import LanguageChoice

Inputs = Annotated[list[Path], Argument(metavar="INPUT", help="Files or folders of reviews; - is standard input.")]
LabelledData = Annotated[list[Path], Argument(metavar="DATA", help="Files or folders of labelled sentences.")]

TextColumn = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Read only this column, in place of those found by name; may be repeated."),
]
IdColumn = Annotated[str | None, Option(metavar="NAME", help="The column with the id; else rows are numbered.")]
LabelColumn = Annotated[str | None, Option(metavar="NAME", help="The column with the label, if not a usual name.")]
ProsColumn = Annotated[str | None, Option(metavar="NAME", help="The column with the pros, if not a usual name.")]
ConsColumn = Annotated[str | None, Option(metavar="NAME", help="The column with the cons, if not a usual name.")]
Where = Annotated[
    list[str] | None, Option(metavar="CONDITION", help='Keep only some rows, as in "rating<=2"; may be repeated.')
]
DateOrder = Annotated[
    Literal["day", "month"] | None,
    Option(case_sensitive=False, help="What comes first in 03/05/2025, if the dates do not show it."),
]
Lines = Annotated[bool, Option("--lines", help="Take each line of a text file for one review.")]
InputFormat = Annotated[
    str | None, Option(metavar="FORMAT", help="txt, csv, xlsx, json, jsonl, parquet or conllu; else by extension.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The input's encoding; else it is detected.")]
SheetName = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet, if several hold reviews.")]
RowFormat = Annotated[
    Literal["table", "jsonl", "json", "csv"] | None,
    Option(case_sensitive=False, help="Else by the output's name: a table in a terminal, jsonl in a pipe."),
]

ModelName = Annotated[
    str | None, Option("--model", metavar="MODEL", help="A model folder or hf:NAME; else the bundled model.")
]
TrustRemoteCode = Annotated[bool, Option("--trust-remote-code", help="Let a Hugging Face model run its own code.")]
Jobs = Annotated[int, Option(metavar="N", help="Share the work between N processes.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Share the work out through this Dask scheduler.")]
LanguageName = Annotated[LanguageChoice, Option(case_sensitive=False, help="The reviews' language; auto detects it.")]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting of the recipe; may be repeated.")
]

IndexFolder = Annotated[Path, Argument(metavar="DIR", help="A folder that `proscons index` wrote.")]
LexiconFolder = Annotated[
    Path | None, Option("--lexicon", metavar="DIR", help="Positive and negative word lists, for features 8-9.")
]
CnnModel = Annotated[
    str | None, Option("--cnn", metavar="MODEL", help="A model folder or hf:NAME, for features 10-13.")
]
LstmModel = Annotated[str | None, Option("--lstm", metavar="MODEL", help="The same, for features 14-17.")]
