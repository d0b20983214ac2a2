import gc
import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from proscons.cli import options

logger = logging.getLogger(__name__)


def summarize(
    inputs: options.Inputs,
    by: Annotated[str | None, Option(metavar="COLUMN", help="Sum up each value apart, as each product.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write .html, .xlsx or .json.")
    ] = None,
    format: Annotated[
        Literal["table", "json", "html"] | None,
        Option(case_sensitive=False, help="Else by the output's name: a table in a terminal, json in a pipe."),
    ] = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="The most themes in each list; else 20.")] = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    lines: options.Lines = False,
    language: options.LanguageName = "auto",
    model: options.ModelName = None,
    trust_remote_code: options.TrustRemoteCode = False,
    jobs: options.Jobs = 1,
    cluster: options.Cluster = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    sheet: options.SheetName = None,
) -> None:
    """Sum up what the reviews praise and criticise."""
    from proscons.api.extracting import analyse_files
    from proscons.api.model import load
    from proscons.api.summarizing import rows_by_column, summarize_rows
    from proscons.api.workers import Workers
    from proscons.cli.output import chosen_format, open_output, wants_colour, with_progress
    from proscons.findings.summaries import MOST_THEMES
    from proscons.formats.records import ReadOptions
    from proscons.formats.tables import input_files
    from proscons.reports.summaries import write_summaries

    # The findings pile up and form no cycles. Searching them for some takes about a fifth of the time.
    gc.set_threshold(1_000_000)
    reading = ReadOptions(text_column, id_column, lines, input_format, encoding, sheet)
    name = chosen_format(format, output, ["html", "xlsx", "json"], "json")
    with open_output(output, [path for path, _ in input_files(inputs)]) as stream:
        extractor = load(model, trust_remote_code=trust_remote_code).extractor(None, language)
        analysed = with_progress(analyse_files(inputs, reading, extractor, Workers(jobs, cluster)), "reviews")
        summaries = summarize_rows(rows_by_column(analysed, by), top or MOST_THEMES, language)
        write_summaries(summaries, name, stream, wants_colour(output))
    texts = [text for summary in summaries for text in summary.evidence.texts[:2]]
    if len(texts) == 1 and "\n" in texts[0].strip():
        logger.warning("read the input as one review; pass --lines if each line is one, or --input-format for a table")
    if output is not None:
        groups = f" in {len(summaries):,} groups" if len(summaries) > 1 else ""
        logger.info("%s reviews%s: wrote %s", f"{sum(summary.reviews for summary in summaries):,}", groups, output)
