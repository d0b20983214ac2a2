"""What evaluate, crossval and tune share: their options, and where their results go."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Option

Json = Annotated[bool, Option("--json", help="Print JSON, with scores from 0 to 1.")]
ReportFile = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Also write .html or .json.")]
GroupColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column whose rows stay together; else review_id, if there is one.")
]

_Report = dict[str, Any]


def print_report(report: _Report, json: bool, view: Callable[[_Report], str]) -> None:
    from proscons.reports.serialise import json_bytes

    sys.stdout.buffer.write(json_bytes(report, indent=True) if json else view(report).encode(errors="replace"))


@contextmanager
def report_file(output: Path | None, inputs: Sequence[Path], page: Callable[[_Report], str]) -> Iterator[_Report]:
    """A report to fill in, which is then written. A wrong name is refused before the work."""
    from proscons.cli.output import open_output, output_format
    from proscons.reports.serialise import json_bytes

    report: _Report = {}
    if output is None:
        yield report
        return
    is_page = output_format(output, ("html", "json")) == "html"
    with open_output(output, inputs) as stream:
        yield report
        stream.write(page(report).encode() if is_page else json_bytes(report, indent=True))
