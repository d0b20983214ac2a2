import logging
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from proscons.cli import options
from proscons.errors import InputError, require_extra

logger = logging.getLogger(__name__)


def rank(
    folder: options.IndexFolder,
    queries: Annotated[Path, Option(metavar="FILE", help="TREC topics, BEIR's queries.jsonl, a table, or irds:ID.")],
    qrels: Annotated[Path, Option(metavar="FILE", help="TREC qrels, BEIR's qrels/test.tsv, a table, or irds:ID.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the runs and the report.")],
    lexicon: options.LexiconFolder = None,
    cnn: options.CnnModel = None,
    lstm: options.LstmModel = None,
    sets: Annotated[
        list[str] | None, Option("--sets", metavar="NAME", help="Run only this feature set; may be repeated.")
    ] = None,
    ranker: Annotated[Literal["ranksvm", "lambdamart"], Option(case_sensitive=False, help="The ranker.")] = "ranksvm",
    depth: Annotated[int, Option(metavar="N", min=1, max=10_000, help="How many of BM25's documents.")] = 1000,
    folds: Annotated[int, Option(metavar="N", min=2, help="Folds of queries.")] = 5,
    seed: Annotated[int, Option(metavar="N", min=0, help="Decides the folds.")] = 1,
    c: Annotated[float, Option("--c", "-C", metavar="X", help="RankSVM's C.")] = 35.0,
    mu: Annotated[float, Option(metavar="X", help="The Dirichlet baseline's μ.")] = 1500.0,
    gain: Annotated[
        Literal["linear", "exponential"], Option(help="NDCG's gain; the Web track's is exponential.")
    ] = "linear",
    query_field: Annotated[Literal["title", "description"], Option(help="The part of a TREC topic.")] = "title",
    trust_remote_code: options.TrustRemoteCode = False,
    jobs: options.Jobs = 1,
    cluster: options.Cluster = None,
) -> None:
    """Test whether sentiment helps ranking. It writes cross-validated rankers, run files and a report."""
    require_extra("rank")
    from proscons.api import ranking
    from proscons.api.sources import SourceNames
    from proscons.execution.workers import Workers
    from proscons.ranking.study import StudySettings
    from proscons.reports.ranking import study_view

    if not all(1e-6 <= value <= 1e6 for value in (c, mu)):
        raise InputError("--c and --mu must lie between 0.000001 and 1,000,000")
    sources = SourceNames(lexicon, cnn, lstm, trust_remote_code)
    settings = StudySettings(ranker, depth, folds, seed, c, mu, gain)
    request = ranking.RankRequest(folder, queries, qrels, output, sources, settings, sets or (), query_field)
    results = ranking.rank(request, Workers(jobs, cluster).map)
    sys.stdout.write(study_view(results))
    logger.info("wrote %s; the report is %s", output, output / ranking.REPORT)
