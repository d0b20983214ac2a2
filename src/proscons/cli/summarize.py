import gc
import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from proscons.cli import groups, options
from proscons.reports.words import PageLanguage

logger = logging.getLogger(__name__)


def summarize(
    *,
    inputs: options.Inputs,
    by: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Sum up each value apart, as each product; may be repeated.")
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Write .html, .xlsx or .json; or each finding, as .csv or .parquet."
        ),
    ] = None,
    format: Annotated[
        Literal["table", "json", "html", "csv"] | None,
        Option(case_sensitive=False, help="Else by the output's name: a table in a terminal, json in a pipe."),
    ] = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="The most themes in each list; else 20.")] = None,
    order: Annotated[
        Literal["count", "stars"],
        Option(case_sensitive=False, help="Put first the most widespread themes, or those that move the rating most."),
    ] = "count",
    period: Annotated[
        Literal["day", "week", "month", "quarter", "year"] | None,
        Option(case_sensitive=False, help="What to look for changes by; else it is chosen from the dates."),
    ] = None,
    rating_column: Annotated[
        str | None, Option(metavar="NAME", help="The column with the rating, if not a usual name.")
    ] = None,
    date_column: Annotated[
        str | None, Option(metavar="NAME", help="The column with the date, if not a usual name.")
    ] = None,
    report_language: Annotated[
        PageLanguage | None,
        Option(case_sensitive=False, help="That of the themes, the report and the workbook; else the reviews' own."),
    ] = None,
    codebook: Annotated[Path | None, Option(metavar="FILE", help="Use your own themes, from a .csv or .xlsx.")] = None,
    save_codebook: Annotated[
        Path | None, Option(metavar="FILE", help="Write the themes as a .csv or .xlsx, to correct and use again.")
    ] = None,
    reviews: groups.ReviewOptions,
    judging: groups.ModelOptions,
) -> None:
    """Sum up what the reviews praise and criticise."""
    from proscons.api.model import load
    from proscons.api.summarizing import SummaryRequest, summarize_reviews
    from proscons.cli.output import chosen_format, open_output, wants_colour, with_progress
    from proscons.errors import InputError
    from proscons.execution.workers import Workers
    from proscons.formats.tables.codebook import read_codebook
    from proscons.formats.tables.reviews import input_files
    from proscons.reports.codebook import codebook_format, write_codebook
    from proscons.reports.summaries import FILE_FORMATS, ROW_FORMATS, write_summaries
    from proscons.reports.terminal import counted
    from proscons.themes.saving import codes_of
    from proscons.themes.summaries import MOST_THEMES

    # The findings pile up and form no cycles. Searching them for some takes about a fifth of the time.
    gc.set_threshold(1_000_000)
    name = chosen_format(format, output, FILE_FORMATS, "json")
    request = SummaryRequest(
        by=by or (),
        rating_column=rating_column,
        date_column=date_column,
        period=period,
        order=order,
        top=top or MOST_THEMES,
        min_score=judging.min_score,
        language=reviews.language,
        report_language=report_language,
        codebook=read_codebook(codebook) if codebook else (),
        keep_rows=name in ROW_FORMATS,
        may_use_disk=True,
    )
    saved_format = codebook_format(save_codebook) if save_codebook else ""
    if output and save_codebook and output.resolve() == save_codebook.resolve():
        raise InputError(f"{output}: this is also the codebook to save", "choose another name for the output")
    files = [path for path, _ in input_files(inputs)]
    with (
        open_output(output, [*files, codebook] if codebook else files) as stream,
        open_output(save_codebook, files) if save_codebook else nullcontext() as saved,
    ):
        model = load(judging.model, trust_remote_code=judging.trust_remote_code)
        workers = Workers(judging.jobs, judging.cluster)
        summaries = summarize_reviews(
            inputs, model, request, reviews.reading(), workers, lambda rows: with_progress(rows, "reviews")
        )
        write_summaries(summaries, name, stream, wants_colour(output), output is not None)
        if saved is not None:
            write_codebook(saved, codes_of(summaries), saved_format)
    if save_codebook is not None:
        logger.info("wrote the codebook %s", save_codebook)
    if output is not None:
        split = f" in {len(summaries):,} groups" if len(summaries) > 1 else ""
        logger.info("%s%s: wrote %s", counted(sum(summary.reviews for summary in summaries), "review"), split, output)
