"""The results of `proscons rank` as plain values, and as a table for the terminal."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from proscons.ranking.comparisons import Scores, agreements, comparisons, nearest_baseline
from proscons.ranking.measures import MAP, NDCG
from proscons.ranking.study import BM25, Study
from proscons.reports.terminal import p_value, text_table

StudyResults = dict[str, Any]

FORMAT = 1


def study_results(study: Study, scores: Scores, sources: Mapping[str, str]) -> StudyResults:
    return {
        "format": FORMAT,
        "documents": study.documents,
        "queries": len(study.queries),
        "queries_without_results": sum(not own for own in study.ids),
        "settings": asdict(study.settings),
        "sources": dict(sources),
        "means": {name: {key: float(values.mean()) for key, values in own.items()} for name, own in scores.items()},
        "comparisons": [found._asdict() for found in comparisons(scores)],
        "agreements": [found._asdict() for found in agreements(study.features.verdicts)],
        "per_query": {
            name: {key: dict(zip(study.queries, values.tolist(), strict=True)) for key, values in own.items()}
            for name, own in scores.items()
        },
    }


def summary_table(results: StudyResults) -> tuple[list[str], list[list[str]]]:
    """Each system's means, tested against the nearest baseline that it builds on."""
    tests = {(found["system"], found["baseline"], found["measure"]): found for found in results["comparisons"]}
    rows = []
    for name, means in results["means"].items():
        baseline = "" if name == BM25 else nearest_baseline(name, results["means"])
        rows.append([name, baseline])
        for measure in (MAP, NDCG):
            test = tests.get((name, baseline, measure))
            rows[-1] += [f"{means[measure]:.4f}", *(p_value(test[key]) if test else "" for key in ("p", "holm_p"))]
    return ["system", "against", MAP, "p", "Holm p", NDCG, "p", "Holm p"], rows


def study_view(results: StudyResults) -> str:
    return text_table(*summary_table(results))
