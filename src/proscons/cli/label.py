import gc
import logging
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from proscons.cli import groups, options
from proscons.errors import InputError

if TYPE_CHECKING:
    from proscons.api.labelling import Corpus
    from proscons.labelling.matching import Labelling

logger = logging.getLogger(__name__)


def label(
    *,
    inputs: options.Inputs,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write .jsonl, .json, .csv or .xlsx.")
    ] = None,
    match: Annotated[
        Literal["meaning", "exact", "ordered", "bag", "partial2", "partial1"] | None,
        Option(
            case_sensitive=False, help="How keyphrases match. By default meaning; ordered with a scope or a dictionary."
        ),
    ] = None,
    scope: Annotated[
        Literal["local", "global"] | None,
        Option(
            case_sensitive=False, help="A review's own keyphrases, or everyone's. By default global; local for meaning."
        ),
    ] = None,
    phrases: Annotated[Path | None, Option(metavar="FILE", help="Take the keyphrases from a saved dictionary.")] = None,
    save_phrases: Annotated[Path | None, Option(metavar="FILE", help="Save the keyphrase dictionary as JSON.")] = None,
    coverage: Annotated[bool, Option("--coverage", help="Print what every strategy covers.")] = False,
    sample: Annotated[
        int | None, Option(metavar="N", min=1, help="Write N reviews to an .xlsx output, for correction.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Chooses the sample.")] = 1,
    corrected: Annotated[
        bool, Option("--corrected", help="INPUT is a corrected sample: print precisions, and write the test set.")
    ] = False,
    json: Annotated[bool, Option("--json", help="Print coverage or precisions as JSON, from 0 to 1.")] = False,
    reviews: groups.ReviewOptions,
) -> None:
    """Label the sentences of reviews from their pros and cons boxes."""
    from proscons.api import labelling
    from proscons.cli.output import open_output, output_format
    from proscons.formats.tables.boxes import BoxOptions
    from proscons.formats.tables.reviews import input_files
    from proscons.labelling.dictionary import dictionary
    from proscons.labelling.strategies import chosen_strategy
    from proscons.reports import labels
    from proscons.reports.serialise import json_bytes

    # The reviews pile up and form no cycles, so frequent searches for some are wasted.
    gc.set_threshold(1_000_000)
    if corrected and (sample or coverage or phrases or save_phrases):
        raise InputError("--corrected reads a finished sample; leave out --sample, --coverage and the phrase options")
    if sample and output is None:
        raise InputError("--sample writes a workbook; pass -o NAME.xlsx")
    if output and save_phrases and output.resolve() == save_phrases.resolve():
        raise InputError(f"{output}: named for both the labels and the dictionary; choose two names")
    write = labels.WRITERS[output_format(output, ["xlsx"] if sample else labels.WRITERS) if output else "jsonl"]
    # Standard output takes the labels only when nothing else is asked for.
    wants_labels = output is not None or not (coverage or corrected or save_phrases)
    matcher, reach = chosen_strategy(match, scope, uses_dictionary=bool(phrases or save_phrases))
    reading = reviews.reading()
    files = [*(path for path, _ in input_files(inputs)), *filter(None, [phrases])]
    with ExitStack() as outputs:
        stream = outputs.enter_context(open_output(output, files))
        if corrected:
            result, precisions = labelling.corrected(inputs, reading)
            _print(json_bytes(precisions, indent=True) if json else labels.precision_view(precisions).encode())
            if output:
                write(stream, result.sentences)
                _log_labels(result, "marked mixed")
            return
        saved = outputs.enter_context(open_output(save_phrases, files)) if save_phrases else None
        boxes = BoxOptions(reading, reading.pros_column, reading.cons_column, needs_text=wants_labels or coverage)
        corpus = labelling.Corpus.read(inputs, boxes, reviews.language, phrases)
        _log_corpus(corpus, boxes.needs_text)
        if saved:
            saved.write(json_bytes(dictionary(corpus.reviews)))
        if coverage:
            report = corpus.coverage(matcher)
            _print(json_bytes(report, indent=True) if json else labels.coverage_view(report).encode())
        if sample:
            labels.write_sample(stream, corpus.sample(sample, matcher, reach, seed))
            logger.info('correct the column "label" in every row, then run: proscons label %s --corrected', output)
        elif wants_labels:
            result = corpus.label(matcher, reach)
            write(stream, result.sentences)
            _log_labels(result, "that have both sides")


def _print(view: bytes) -> None:
    sys.stdout.buffer.write(view)
    sys.stdout.flush()


def _log_corpus(corpus: "Corpus", needs_text: bool) -> None:
    reviews = corpus.reviews
    without_text = sum(not review.sentences for review in reviews) if needs_text else 0
    logger.info(
        "%s reviews%s: %s keyphrases; left out %s answers that list nothing",
        f"{len(reviews):,}",
        f" ({without_text:,} without a text)" if without_text else "",
        f"{sum(len(review.keyphrases) for review in reviews):,}",
        f"{sum(review.no_answers for review in reviews):,}",
    )


def _log_labels(result: "Labelling", why_dropped: str) -> None:
    counts = Counter(sentence.label for sentence in result.sentences)
    each = ", ".join(f"{counts[name]:,} {name}" for name in ("pro", "con", "neutral"))
    logger.info(
        "%s sentences (%s); dropped %s %s", f"{counts.total():,}", each, f"{len(result.dropped):,}", why_dropped
    )
