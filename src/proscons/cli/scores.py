"""What evaluate, crossval and tune share: their options, and where their results go."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Protocol

from typer import Option

Json = Annotated[bool, Option("--json", help="Print JSON, with scores from 0 to 1.")]
ReportFile = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Also write .html or .json.")]
GroupColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column whose rows stay together; else review_id, if there is one.")
]


class _Report(Protocol):
    def to_html(self) -> str: ...


def print_report(report: object, json: bool, view: str) -> None:
    from proscons.reports.serialise import json_bytes

    sys.stdout.buffer.write(json_bytes(report, indent=True) if json else view.encode(errors="replace"))


@contextmanager
def report_file(output: Path | None, inputs: Sequence[Path]) -> Iterator[Callable[[_Report], object]]:
    """A function that writes the report, if a file is wanted. A wrong name is refused before the work."""
    from proscons.cli.output import open_output, output_format
    from proscons.reports.serialise import json_bytes

    if output is None:
        yield lambda report: None
        return
    is_page = output_format(output, ("html", "json")) == "html"
    with open_output(output, inputs) as stream:
        yield lambda report: stream.write(report.to_html().encode() if is_page else json_bytes(report, indent=True))
