import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from proscons.cli import options
from proscons.errors import InputError, require_extra

logger = logging.getLogger(__name__)


def search(
    folder: options.IndexFolder,
    query: Annotated[list[str], Argument(metavar="QUERY", help="Plain words, or a question.")],
    polarity: Annotated[
        Literal["pro", "con"] | None, Option(case_sensitive=False, help="Find opinions of this sign about the query.")
    ] = None,
    top: Annotated[int, Option("--top", "-k", metavar="N", min=1, max=100_000, help="How many results.")] = 10,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write .jsonl, .json or .csv.")
    ] = None,
    format: options.RowFormat = None,
    model: options.ModelName = None,
    ranker: Annotated[Path | None, Option(metavar="FILE", help="Reorder with a ranker that `rank` saved.")] = None,
    lexicon: options.LexiconFolder = None,
    cnn: options.CnnModel = None,
    lstm: options.LstmModel = None,
    trust_remote_code: options.TrustRemoteCode = False,
) -> None:
    """Search an index, by relevance or for opinions about the query."""
    require_extra("rank")
    from proscons.api import searching
    from proscons.cli.output import chosen_format, open_output, wants_colour
    from proscons.reports.hits import write_hits
    from proscons.reports.terminal import counted

    if polarity and ranker:
        raise InputError("--polarity and --ranker each decide the order; pass one of them")
    if (model and not polarity) or ((lexicon or cnn or lstm) and not ranker):
        raise InputError("--model goes with --polarity, and --lexicon, --cnn and --lstm with --ranker; pass that too")
    name = chosen_format(format, output, ("jsonl", "json", "csv"), "jsonl")
    words = " ".join(query)
    with open_output(output, [*folder.glob("*.json"), *folder.glob("*/*.json"), *filter(None, [ranker])]) as stream:
        if polarity:
            hits = searching.by_opinion(folder, words, top, polarity, model, trust_remote_code)
        elif ranker:
            from proscons.api.sources import SourceNames

            hits = searching.by_ranker(folder, words, top, ranker, SourceNames(lexicon, cnn, lstm, trust_remote_code))
        else:
            hits = searching.by_bm25(folder, words, top)
        write_hits(stream, hits, name, output is not None, wants_colour(output))
    if output is not None or not hits:
        logger.info(
            "%s%s", counted(len(hits), "result") if hits else "no results", f": wrote {output}" if output else ""
        )
