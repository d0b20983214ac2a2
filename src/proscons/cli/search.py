import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from proscons.cli import options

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
    from proscons.api import searching
    from proscons.cli.output import chosen_format, open_output, wants_colour
    from proscons.reports.hits import write_hits
    from proscons.reports.terminal import counted

    name = chosen_format(format, output, ("jsonl", "json", "csv"), "jsonl")
    with open_output(output, [*folder.glob("*.json"), *folder.glob("*/*.json"), *filter(None, [ranker])]) as stream:
        hits = searching.search(
            folder,
            " ".join(query),
            top=top,
            polarity=polarity,
            model=model,
            ranker=ranker,
            lexicon=lexicon,
            cnn=cnn,
            lstm=lstm,
            trust_remote_code=trust_remote_code,
        )
        write_hits(stream, hits, name, output is not None, wants_colour(output))
    if output is not None or not hits:
        logger.info(
            "%s%s", counted(len(hits), "result") if hits else "no results", f": wrote {output}" if output else ""
        )
