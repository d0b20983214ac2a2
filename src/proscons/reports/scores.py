"""The results of evaluate, crossval and tune as tables, for the terminal and the pages alike."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from proscons.reports.terminal import one_line, p_value, percent, text_table

Report = dict[str, Any]

METRIC_NAMES = {"accuracy": "accuracy", "macro_f1": "macro-F1", "f1": "F1 without neutral"}
_CLASS_SCORES = ("precision", "recall", "f1")
_LONGEST_QUOTE = 100


class Table(NamedTuple):
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


def as_text(tables: Sequence[Table]) -> str:
    return "\n".join(f"{one_line(table.caption)}\n{text_table(table.header, table.rows)}" for table in tables)


def _within(value: float, bounds: Sequence[float] | None) -> str:
    return percent(value) + (f" ({percent(bounds[0])}-{percent(bounds[1])})" if bounds else "")


def _spread(scores: Report) -> str:
    return percent(scores["mean"]) + ("" if scores["std"] is None else f" ± {percent(scores['std'])}")


def evaluation_headline(report: Report) -> str:
    reasons = {"mixed": report["mixed_left_out"], "neutral": report["neutral_left_out"]}
    left_out = "".join(f" ({count:,} {label} ones left out)" for label, count in reasons.items() if count)
    scores = [
        f"{METRIC_NAMES[key]} {_within(report[key], report['intervals'][key])}" for key in ("accuracy", "macro_f1")
    ]
    scores.append(f"calibration error {report['calibration_error']:.3f}")
    return f"{report['sentences']:,} sentences{left_out}: {', '.join(scores)}"


def class_table(report: Report) -> Table:
    bounds = report["intervals"]["classes"]
    rows = [
        (label, *(_within(scores[key], bounds[label][key]) for key in _CLASS_SCORES), scores["support"])
        for label, scores in report["classes"].items()
    ]
    return Table("By label, with 95% bootstrap intervals", ("", "precision", "recall", "F1", "sentences"), rows)


def _confusion_table(report: Report) -> Table:
    rows = [(label, *counts) for label, counts in zip(report["labels"], report["confusion"], strict=True)]
    return Table("Confusion matrix", ("true \\ predicted", *report["labels"]), rows)


def breakdown_table(report: Report) -> Table:
    rows = [
        (
            value or "(empty)",
            group["sentences"],
            *(_within(group[key], group.get("intervals", {}).get(key)) for key in ("accuracy", "macro_f1")),
        )
        for value, group in report["by"].items()
    ]
    return Table(f"By {report['by_column']}", ("", "sentences", "accuracy", "macro-F1"), rows)


def error_table(report: Report, longest: int) -> Table:
    rows = []
    for error in report["errors"]:
        text = one_line(error["text"])
        quote = text if len(text) <= longest else f"{text[: longest - 1]}…"
        rows.append((quote, error["label"], error["predicted"], f"{error['probability']:.0%}"))
    return Table("The worst errors", ("sentence", "true", "predicted", "sure"), rows)


def evaluation_view(report: Report) -> str:
    tables = [class_table(report), _confusion_table(report)]
    tables += [breakdown_table(report)] if "by" in report else []
    tables += [error_table(report, _LONGEST_QUOTE)] if report["errors"] else []
    return f"{evaluation_headline(report)}\n\n{as_text(tables)}"


def design(report: Report) -> str:
    splits = f"{report['folds']} folds" if report["folds"] else "One split"
    runs = (report["folds"] or 1) * report["seeds"]
    seeds = f"{report['seeds']} seeds" if report["seeds"] > 1 else "one seed"
    return f"{splits}, {seeds}{f': mean ± standard deviation of {runs} runs' if runs > 1 else ''}."


def comparison_table(table: Report) -> Table:
    labels, metric, (first, *others) = table["labels"], METRIC_NAMES[table["metric"]], table["rows"]
    header = ["recipe", "epochs", f"dev {metric}", "accuracy", "macro-F1", *(f"F1 {label}" for label in labels)]
    rows = [
        [
            *(row["recipe"], f"{row['epochs']:.0f}" if row["epochs"] else "", percent(row["dev"]["mean"])),
            *(_spread(row["accuracy"]), _spread(row["macro_f1"])),
            *(percent(row["classes"][label]["f1"]["mean"]) for label in labels),
        ]
        for row in table["rows"]
    ]
    caption = f"Labels {', '.join(labels)}"
    if not others:
        return Table(caption, header, rows)
    tests = [[f"{100 * row['difference']:+.1f}", p_value(row["p_value"])] for row in others]
    caption += f". Gain in {metric} over {first['recipe']}; p by a {table['test']}, with Holm's correction"
    return Table(
        caption, [*header, "gain", "p"], [row + test for row, test in zip(rows, [["", ""], *tests], strict=True)]
    )


def precision_recall_table(table: Report) -> Table:
    columns = [(label, key) for label in table["labels"] for key in ("precision", "recall")]
    rows = [(row["recipe"], *(_spread(row["classes"][label][key]) for label, key in columns)) for row in table["rows"]]
    return Table("Precision and recall", ["recipe", *(f"{key} {label}" for label, key in columns)], rows)


def crossval_view(report: Report) -> str:
    return f"{design(report)}\n\n{as_text([comparison_table(table) for table in report['tables']])}"


def _trial_name(trial: Report) -> str:
    return (
        ", ".join(f"{key} = {json.dumps(value)}" for key, value in trial["settings"].items()) or "the recipe as it is"
    )


def tuning_view(report: Report) -> str:
    metric, base = METRIC_NAMES[report["metric"]], report["trials"][0]["mean"]
    rows = [(_trial_name(trial), _spread(trial), f"{100 * (trial['mean'] - base):+.1f}") for trial in report["trials"]]
    table = Table(f"{report['recipe']}: {len(rows)} trials by {report['strategy']}", ("settings", metric, "gain"), rows)
    best = f"Best: {_trial_name(report['best'])}, at {_spread(report['best'])}."
    return f"{as_text([table])}\n{best} It was chosen on these sentences, so score it on others.\n"
