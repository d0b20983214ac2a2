"""The study's report: the tables and figures of Haaf's §3.3.2, and the analyses that her §3.4 asks for."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from proscons.ranking.comparisons import QueryScores, margin, nearest_baseline
from proscons.ranking.measures import MAP, NDCG
from proscons.ranking.sets import BASIC, DESCRIPTIONS, NETWORK_SETS, WITH_LEXICON, set_name
from proscons.ranking.study import BM25, DIRICHLET, Study
from proscons.reports.html import asset, escape, page, table
from proscons.reports.plots import bar_plot, distribution_plot, interval_plot, side_by_side
from proscons.reports.ranking import StudyResults, summary_table
from proscons.reports.terminal import p_value

_LEVEL = 0.05
_BASELINES = ("1-7", "1-9")
# The systems whose gains are shown query by query.
_HEADLINE = ("1-7", "1-9", "1-7,10-13", "1-7,14-17", "1-7+bundled", "1-7+query", "1-7+meaning")
_EXTREMES = 5
_ENDS = 20
_KEY = (
    "1-7: term statistics. 8-9: the lexicon. 10-13: the CNN, and 14-17: the LSTM, each with two sentence shares and "
    "then two term shares. bundled: the same four from the bundled model. coverage: the most of the query in one "
    "sentence, with no sentiment. query: that, and the bundled model's verdicts on sentences that hold the query. "
    "meaning: how near a sentence comes to the query's meaning, alone and times each verdict."
)


def study_page(study: Study, scores: QueryScores, results: StudyResults) -> str:
    sections = (
        _overview(results),
        _figures(scores),
        _significance(results),
        _per_query(study, scores),
        _distributions(study),
        _agreement(results),
    )
    return page("Does sentiment help ranking?", "".join(sections), asset("plots.css"))


def _note(text: str) -> str:
    return f'<p class="muted">{escape(text)}</p>\n'


def _folded(title: str, content: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{content}</details>\n"


def _verdict(results: StudyResults) -> str:
    """It is read off the first table, with the same baselines and the same Holm p."""
    tests = [
        test
        for test in results.comparisons
        if test.baseline in ("1-7", "1-7+coverage")
        and test.baseline == nearest_baseline(test.system, results.means)
        and test.system != "1-7+coverage"
    ]
    if not tests:
        return ""
    gains = [f"{test.system} ({test.measure})" for test in tests if test.holm_p < _LEVEL and test.difference > 0]
    answer = f"Sentiment gives a gain in {'; '.join(gains)}" if gains else "Sentiment gives no significant gain"
    tried = len({test.system for test in tests})
    control = " 1-7+coverage is a control, which uses no sentiment." if "1-7+coverage" in results.means else ""
    if "1-7+meaning" in results.means:
        control += " 1-7+meaning also matches the query by meaning, so not all of its gain need be sentiment's."
    basis = f"at a Holm p under {_LEVEL} in the table below ({tried} tried).{control}"
    return f'<p class="card"><b>{escape(answer)}</b> {basis}</p>\n'


def _overview(results: StudyResults) -> str:
    settings = results.settings
    ranker = f"RankSVM (C = {settings.c:g})" if settings.ranker == "ranksvm" else "LambdaMART"
    # The page may be shared, and paths are private.
    sources = "".join(f" {key}: {Path(name).name}." for key, name in results.sources.items() if key != name)
    unanswered = results.queries_without_results
    missed = f", of which {unanswered:,} found nothing and score zero" * bool(unanswered)
    method = (
        f"{results.documents:,} documents and {results.queries:,} queries{missed}. {ranker} reorders BM25's top "
        f"{settings.depth:,}, in {settings.folds} folds by query (seed {settings.seed}). "
        f"NDCG has {settings.gain} gain, and the Dirichlet baseline μ = {settings.mu:g}.{sources}"
    )
    header, rows = summary_table(results)
    return (
        _note(method) + _verdict(results) + table(header, rows, "All systems, named by their features", 2) + _note(_KEY)
    )


def _figure(title: str, scores: QueryScores, systems: Sequence[str], baselines: Sequence[str]) -> str:
    """A plot for each measure. The intervals are those of the difference from the first baseline."""
    systems, baselines = ([name for name in names if name in scores] for names in (systems, baselines))
    plots = []
    for measure in (MAP, NDCG) if systems else ():
        means = {name: float(scores[name][measure].mean()) for name in (*systems, *baselines)}
        reach = {name: margin(scores[name][measure] - scores[baselines[0]][measure]) for name in systems}
        rows = {name: (means[name], means[name] - reach[name], means[name] + reach[name]) for name in systems}
        plots.append(interval_plot(title, rows, measure, {name: means[name] for name in baselines}))
    return side_by_side(*plots) if plots else ""


def _figures(scores: QueryScores) -> str:
    baselines = _BASELINES if "1-7" in scores else (BM25,)
    parts = [
        "<h2>Ranking quality</h2>\n",
        _note(
            "A dot is a mean over the queries. Its line is the 95% interval of the difference from the dashed "
            "baseline, uncorrected: where the two cross, the difference may be chance."
        ),
        _figure("Baselines (figure 3.3)", scores, (BM25, DIRICHLET, *_BASELINES), (BM25,)),
    ]
    for number, (family, additions) in enumerate(NETWORK_SETS.items(), 4):
        systems = [set_name(base + added) for base in (BASIC, WITH_LEXICON) for added in additions]
        parts.append(_figure(f"{family} (figure 3.{number})", scores, systems, baselines))
    parts.append(_figure("The bundled model", scores, [name for name in scores if "+" in name], baselines))
    return "".join(parts)


def _significance(results: StudyResults) -> str:
    parts = [
        "<h2>Significance (tables 3.4 and 3.5)</h2>\n",
        _note(
            "Two-sided paired t-tests over the queries. Holm's correction is over one measure's rows in a table. "
            "The test against 1-7+coverage is corrected together with those against 1-7."
        ),
    ]
    header = ("measure", "system", "difference", "better", "worse", "p", "Holm p", "H₀ rejected")
    for baseline in dict.fromkeys(test.baseline for test in results.comparisons):
        rows = [
            (
                *(test.measure, test.system, f"{test.difference:+.4f}", test.better, test.worse),
                *(p_value(test.p), p_value(test.holm_p)),
                "yes" if test.holm_p < _LEVEL else "only uncorrected" if test.p < _LEVEL else "no",
            )
            for test in results.comparisons
            if test.baseline == baseline
        ]
        parts.append(_folded(f"Against {baseline}", table(header, rows, text_columns=2)))
    return "".join(parts)


def _per_query(study: Study, scores: QueryScores) -> str:
    # As in the paper: MAP for binary judgements, and NDCG@20 for graded ones.
    measure = NDCG if study.grades.max() > 1 else MAP
    queries = [f"{name}: {text[:100]}" for name, text in study.queries.items()]
    plots, tables = [], []
    for system in [name for name in _HEADLINE if name in scores] or list(study.sets):
        baseline = nearest_baseline(system, scores)
        before, after = scores[baseline][measure], scores[system][measure]
        gains = after - before
        order = np.argsort(-gains, kind="stable").tolist()
        title = f"{system} against {baseline}"
        names = [queries[at] for at in order]
        plots.append(bar_plot(title, gains[order].tolist(), names, "queries, by their gain", f"change in {measure}"))
        extremes = [at for at in dict.fromkeys(order[:_EXTREMES] + order[-_EXTREMES:]) if gains[at]]
        rows = [(queries[at], f"{before[at]:.3f}", f"{after[at]:.3f}", f"{gains[at]:+.3f}") for at in extremes]
        tables.append(
            _folded(f"Largest gains and losses of {title}", table(("query", baseline, system, "change"), rows))
        )
    return "<h2>Gains and losses per query</h2>\n" + side_by_side(*plots) + "".join(tables)


def _distributions(study: Study) -> str:
    ranks = np.concatenate([np.arange(len(own)) for own in study.ids])
    left = np.concatenate([np.arange(len(own))[::-1] for own in study.ids])
    judged = {"relevant": study.grades > 0, "other": study.grades == 0}
    groups = judged | {f"BM25's first {_ENDS}": ranks < _ENDS, f"its last {_ENDS}": left < _ENDS}
    columns = dict(sorted(study.features.columns.items()))
    names = {number: f"{number}. {DESCRIPTIONS[number]}" for number in columns}
    rows = [
        (names[number], *(f"{column[chosen].mean():.3f}" if chosen.any() else "" for chosen in groups.values()))
        for number, column in columns.items()
    ]
    plots = {
        number: distribution_plot(names[number], {name: column[chosen] for name, chosen in judged.items()})
        for number, column in columns.items()
    }
    return (
        "<h2>Feature distributions</h2>\n"
        + _note("Over the candidates of all queries. The others are those judged not relevant, and those not judged.")
        + table(("feature", *groups), rows, "Means")
        + side_by_side(*(plot for number, plot in plots.items() if number not in BASIC))
        + _folded("Features 1-7", side_by_side(*(plots[number] for number in BASIC)))
    )


def _agreement(results: StudyResults) -> str:
    rows = [
        (f"{pair.first} and {pair.second}", f"{pair.same_sign:.1%}", f"{pair.correlation:.2f}")
        for pair in results.agreements
    ]
    if not rows:
        return ""
    return (
        "<h2>How far the models agree</h2>\n"
        + _note("On the candidates' sentences: the same label where neither says neutral, and P(pro) − P(con).")
        + table(("models", "same label", "correlation"), rows)
    )
