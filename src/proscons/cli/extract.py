import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from proscons.cli import groups, options

if TYPE_CHECKING:
    from proscons.reports.analyses import Rows

logger = logging.getLogger(__name__)


def extract(
    *,
    inputs: options.Inputs,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write .jsonl, .json, .csv, .xlsx, .parquet or .html."),
    ] = None,
    format: options.RowFormat = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="Keep the N findings that best carry a review.")] = None,
    reviews: groups.ReviewOptions,
    judging: groups.ModelOptions,
) -> None:
    """Find the pros and cons of each review. A stopped run with -o resumes when it is started again."""
    from proscons.api.extracting import analyse_files, journal_beside
    from proscons.api.model import load
    from proscons.cli.output import chosen_format, on_screen, open_output, wants_colour, with_progress
    from proscons.execution.workers import Workers
    from proscons.formats.tables.reviews import input_files, read_reviews
    from proscons.reports.analyses import WRITERS, Target
    from proscons.reports.terminal import counted

    reading = reviews.reading()
    files = [path for path, _ in input_files(inputs)]
    name = chosen_format(format, output, [key for key in WRITERS if key != "table"], "jsonl")
    statuses: Counter[str] = Counter()
    extractor = load(judging.model, trust_remote_code=judging.trust_remote_code).extractor(
        top, reviews.language, judging.min_score
    )

    def count_reviews() -> int:
        return sum(1 for _ in read_reviews(inputs, replace(reading, notes=None)))

    with (
        open_output(output, [*inputs, *files]) as stream,
        journal_beside(output, judging.model, reviews.language) as journal,
    ):
        rows = analyse_files(inputs, reading, extractor, Workers(judging.jobs, judging.cluster), journal)
        if not on_screen(output):
            # A pipe can be read only once.
            can_count = all(path.is_file() for path in files)
            rows = with_progress(rows, "reviews", count_reviews if can_count else None)
        target = Target(stream, output is not None, wants_colour(output), len(files) > 1)
        WRITERS[name](_tallied(rows, statuses), target)
    if output is not None or not statuses:
        others = "".join(f", {count:,} {status}" for status, count in statuses.items() if status != "ok")
        logger.info("%s%s%s", counted(statuses.total(), "review"), others, f": wrote {output}" if output else "")


def _tallied(rows: "Rows", statuses: Counter[str]) -> "Rows":
    for row in rows:
        statuses[row[1].status] += 1
        yield row
