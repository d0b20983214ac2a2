"""The results of `proscons rank`, and their table for the terminal."""

from collections.abc import Mapping

from proscons.evaluation.results import Result
from proscons.ranking.comparisons import Agreement, Comparison, QueryScores, agreements, comparisons, nearest_baseline
from proscons.ranking.measures import MAP, NDCG
from proscons.ranking.study import BM25, Study, StudySettings
from proscons.reports.terminal import p_value, text_table

FORMAT = 1


class StudyResults(Result, frozen=True):
    """What results.json holds."""

    format: int
    documents: int
    queries: int
    queries_without_results: int
    settings: StudySettings
    sources: dict[str, str]
    # By system, and then by measure.
    means: dict[str, dict[str, float]]
    comparisons: list[Comparison]
    agreements: list[Agreement]
    # By system, measure and query.
    per_query: dict[str, dict[str, dict[str, float]]]


def study_results(study: Study, scores: QueryScores, sources: Mapping[str, str]) -> StudyResults:
    return StudyResults(
        format=FORMAT,
        documents=study.documents,
        queries=len(study.queries),
        queries_without_results=sum(not own for own in study.ids),
        settings=study.settings,
        sources=dict(sources),
        means={name: {key: float(values.mean()) for key, values in own.items()} for name, own in scores.items()},
        comparisons=comparisons(scores),
        agreements=agreements(study.features.verdicts),
        per_query={
            name: {key: dict(zip(study.queries, values.tolist(), strict=True)) for key, values in own.items()}
            for name, own in scores.items()
        },
    )


def summary_table(results: StudyResults) -> tuple[list[str], list[list[str]]]:
    """Each system's means, tested against the nearest baseline that it builds on."""
    tests = {(found.system, found.baseline, found.measure): found for found in results.comparisons}
    rows = []
    for name, means in results.means.items():
        baseline = "" if name == BM25 else nearest_baseline(name, results.means)
        row = [name, baseline]
        for measure in (MAP, NDCG):
            test = tests.get((name, baseline, measure))
            row.append(f"{means[measure]:.4f}")
            row += [p_value(test.p), p_value(test.holm_p)] if test else ["", ""]
        rows.append(row)
    return ["system", "against", MAP, "p", "Holm p", NDCG, "p", "Holm p"], rows


def study_view(results: StudyResults) -> str:
    return text_table(*summary_table(results))
