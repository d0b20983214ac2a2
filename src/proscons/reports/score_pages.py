"""The HTML reports of evaluate and crossval, as pages and for notebooks."""

from collections.abc import Mapping, Sequence

from proscons.evaluation.results import CrossvalScores, Epoch, EvaluationScores, LearningCurve, RecipeTable
from proscons.reports import html, plots, scores
from proscons.reports.scores import METRIC_NAMES, ScoreTable

_LONGEST_QUOTE = 1000
_MOST_PLOTTED = 150
# A taller plot would not fit on a sheet of paper.
_GROUPS_IN_A_PLOT = 15


def _table(table: ScoreTable) -> str:
    return html.table(table.header, table.rows, table.caption)


def _confusion(caption: str, labels: Sequence[str], confusion: Sequence[Sequence[int]]) -> str:
    """Each cell is shaded by its share of its row."""
    header = "".join(f'<th class="number">{html.escape(label)}</th>' for label in labels)
    rows = []
    for at, (label, counts) in enumerate(zip(labels, confusion, strict=True)):
        cells = [
            f'<td class="number" style="background:color-mix(in srgb,var(--{"pro" if column == at else "con"}) '
            f'{50 * count / max(sum(counts), 1):.0f}%,transparent)">{count:,}</td>'
            for column, count in enumerate(counts)
        ]
        rows.append(f"<tr><th>{html.escape(label)}</th>{''.join(cells)}</tr>")
    return (
        f'<div class="scroll" tabindex="0"><table><caption>{html.escape(caption)}</caption>'
        f"<thead><tr><th>true \\ predicted</th>{header}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>\n"
    )


def _learning_curves(name: str, epochs: Sequence[Epoch], metric: str) -> list[str]:
    def curves(keys: Mapping[str, str], factor: int) -> dict[str, list[float]]:
        found = {title: key for title, key in keys.items() if key in epochs[0]}
        return {title: [factor * epoch[key] for epoch in epochs] for title, key in found.items()}

    losses = curves({"train": "loss", "dev": "dev_loss"}, 1)
    rates = curves({"train accuracy": "accuracy", f"dev {METRIC_NAMES[metric]}": "dev_score"}, 100)
    return [
        plots.line_plot(f"{name}: loss", losses, x_label="epoch"),
        plots.line_plot(f"{name}: scores", rates, x_label="epoch", y_label="%"),
    ]


def _percents(value: float, bounds: Sequence[float]) -> tuple[float, float, float]:
    return 100 * value, 100 * bounds[0], 100 * bounds[1]


def curve_plots(curves: Sequence[LearningCurve]) -> str:
    return plots.side_by_side(*(plot for own in curves for plot in _learning_curves(own.name, own.epochs, own.metric)))


def _breakdown(report: EvaluationScores) -> list[str]:
    groups = sorted((report.by or {}).items(), key=lambda item: -item[1].sentences)
    plotted = groups[:_MOST_PLOTTED]
    measures: dict[str, dict[str, tuple[float, float, float]]] = {"accuracy": {}, "macro_f1": {}}
    for measure, rows in measures.items():
        for value, group in plotted:
            score = getattr(group, measure)
            bounds = getattr(group.intervals, measure) if group.intervals else (score, score)
            rows[value or "(empty)"] = _percents(score, bounds)
    drawn = []
    for first in range(0, len(plotted), _GROUPS_IN_A_PLOT):
        for measure, rows in measures.items():
            part = dict(list(rows.items())[first : first + _GROUPS_IN_A_PLOT])
            which = f" ({first + 1}–{first + len(part)} of {len(groups):,})" if len(part) < len(groups) else ""
            title = f"{METRIC_NAMES[measure]} by {report.by_column}{which}"
            span = [number for row in rows.values() for number in row]
            drawn.append(plots.interval_plot(title, part, "%, with 95% interval", span=span))
    with_intervals = sum(group.intervals is not None for _, group in groups)
    notes = ["The group with most sentences comes first."]
    if with_intervals < len(groups):
        notes.append(f"Only the {with_intervals} largest have an interval.")
    if len(plotted) < len(groups):
        notes.append(f"The plots show the {len(plotted)} largest, and the table all {len(groups):,}.")
    note = f'<p class="muted">{" ".join(notes)}</p>'
    return ["<h2>Breakdown</h2>", note, plots.side_by_side(*drawn), _table(scores.breakdown_table(report))]


def _evaluation(report: EvaluationScores) -> str:
    bounds = report.intervals.classes
    by_label = {label: _percents(found.f1, bounds[label].f1) for label, found in report.classes.items()}
    body = [
        f"<p>{html.escape(scores.evaluation_headline(report))}.</p>",
        _table(scores.class_table(report)),
        plots.side_by_side(
            plots.interval_plot("F1 by label", by_label, "%, with 95% interval"),
            _confusion("Confusion matrix", report.labels, report.confusion),
        ),
    ]
    if report.by:
        body += _breakdown(report)
    if report.curves:
        body += ["<h2>Learning curves</h2>", curve_plots(report.curves)]
    if report.errors:
        body += ["<h2>Errors</h2>", _table(scores.error_table(report, _LONGEST_QUOTE))]
    return "\n".join(body)


def _recipe_table(table: RecipeTable) -> list[str]:
    unit = f"{METRIC_NAMES[table.metric]}, %"
    runs = {row.recipe: [100 * getattr(run, table.metric) for run in row.runs] for row in table.rows}
    ranges = {name: (sum(found) / len(found), min(found), max(found)) for name, found in runs.items()}
    body = [
        f"<h2>{html.escape(', '.join(table.labels))}</h2>",
        _table(scores.comparison_table(table)),
        plots.side_by_side(
            plots.interval_plot("Mean, lowest and highest", ranges, unit),
            plots.line_plot("Run by run", runs, x_label="run", y_label=unit) if len(table.rows[0].runs) > 1 else "",
        ),
        _table(scores.precision_recall_table(table)),
    ]
    for row in table.rows:
        first = row.runs[0]
        curves = _learning_curves("First run", first.epochs, first.chosen_by) if first.epochs else []
        matrix = _confusion("All runs together", table.labels, row.confusion)
        body += [f"<h3>{html.escape(row.recipe)}</h3>", plots.side_by_side(*curves, matrix)]
    return body


def _crossval(report: CrossvalScores) -> str:
    tables = [part for table in report.tables for part in _recipe_table(table)]
    return "\n".join([f"<p>{scores.design(report)}</p>", *tables])


def evaluation_page(report: EvaluationScores) -> str:
    return html.page(f"Evaluation of {report.model}", _evaluation(report), html.asset("plots.css"))


def evaluation_fragment(report: EvaluationScores) -> str:
    return html.fragment(_evaluation(report), html.asset("plots.css"))


def crossval_page(report: CrossvalScores) -> str:
    return html.page("Cross-validation", _crossval(report), html.asset("plots.css"))


def crossval_fragment(report: CrossvalScores) -> str:
    return html.fragment(_crossval(report), html.asset("plots.css"))


def text_fragment(text: str, curves: Sequence[LearningCurve] = ()) -> str:
    """What a command prints, for a notebook, above any learning curves."""
    return html.fragment(
        f"<pre>{html.escape(text)}</pre>{curve_plots(curves) if curves else ''}", html.asset("plots.css")
    )
