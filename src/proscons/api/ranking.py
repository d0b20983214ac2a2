"""The job behind `proscons rank`."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proscons.api.sources import SourceNames
from proscons.errors import Advice, InputError
from proscons.formats.corpora.runs import write_run, write_svmlight
from proscons.formats.corpora.topics import TopicField, read_qrels, read_queries
from proscons.formats.streams import atomic_output, check_output
from proscons.ranking.indexing import open_index
from proscons.ranking.rankers import write_ranker
from proscons.ranking.sentiment import Mapper
from proscons.ranking.sets import SETS, inputs_of
from proscons.ranking.study import BM25, DIRICHLET, Study, StudySettings
from proscons.reports.ranking import StudyResults, study_results
from proscons.reports.ranking_page import study_page
from proscons.reports.serialise import json_bytes

logger = logging.getLogger(__name__)

REPORT, RESULTS, VECTORS, RANKERS = "report.html", "results.json", "features.svmlight", "rankers"


@dataclass(frozen=True)
class RankRequest:
    index: Path
    queries: Path
    qrels: Path
    output: Path
    sources: SourceNames = SourceNames()  # noqa: RUF009 (it is frozen)
    settings: StudySettings = StudySettings()  # noqa: RUF009
    # The feature sets to run; else all that the sources allow.
    sets: Sequence[str] = ()
    field: TopicField = "title"


def rank(request: RankRequest, mapper: Mapper = map) -> StudyResults:
    """Run the study and write its folder. `mapper` applies the function that classifies batches of documents."""
    _check_study_output(request.output)
    index = open_index(request.index)
    queries, qrels = read_queries(request.queries, request.field), read_qrels(request.qrels)
    sets = _chosen_sets(request.sets, request.sources)
    needed = {source for numbers in sets.values() for source in inputs_of(numbers)}
    study = Study(index, queries, qrels, sets, request.sources.open(needed, "a chosen set", mapper), request.settings)
    scores = {}
    with atomic_output(request.output) as folder:
        (folder / RANKERS).mkdir(parents=True)
        for name, run in study.runs():
            write_run(folder / f"{name}.run", run, name)
            scores[name] = study.measures(run)
            if name in sets:
                write_ranker(folder / RANKERS / f"{name}.json", study.final_ranker(name))
            logger.info("ranked with %s (%d of %d)", name, len(scores), len(sets) + 2)
        write_svmlight(folder / VECTORS, study.features.columns, study.rows(), list(study.queries))
        used = {source: name for source, name in request.sources.given.items() if source in needed}
        results = study_results(study, scores, used)
        (folder / RESULTS).write_bytes(json_bytes(results, indent=True))
        (folder / REPORT).write_text(study_page(study, scores, results), encoding="utf-8")
    return results


def _chosen_sets(names: Sequence[str], sources: SourceNames) -> dict[str, tuple[int, ...]]:
    for name in names:
        if name not in SETS:
            raise InputError(f'no feature set "{name}"; choose among {" ".join(SETS)}')
    if names:
        return {name: numbers for name, numbers in SETS.items() if name in names}
    lacking = {name: sources.lacking(inputs_of(numbers)) for name, numbers in SETS.items()}
    if left_out := sum(map(bool, lacking.values())):
        options = sources.lacking({source for numbers in SETS.values() for source in inputs_of(numbers)})
        logger.info(Advice(f"{left_out} feature sets are left out", f"they need {options}"))
    return {name: numbers for name, numbers in SETS.items() if not lacking[name]}


def _check_study_output(output: Path) -> None:
    """Only an empty folder or an earlier study may be replaced."""
    check_output(output, [])
    own = {REPORT, RESULTS, VECTORS, RANKERS, f"{BM25}.run", f"{DIRICHLET}.run"}
    own |= {file for name in SETS for file in (f"{name}.run", f"{RANKERS}/{name}.json")}
    held = {path.relative_to(output).as_posix() for path in output.rglob("*")}
    if (output.exists() and not output.is_dir()) or (held and not {RESULTS, VECTORS} <= held <= own):
        raise InputError(f"{output}: it exists and holds more than a study; choose another name for the output")
