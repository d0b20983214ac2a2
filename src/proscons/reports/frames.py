"""The columns of the frames that the library gives. They are the same whatever the reviews hold."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from proscons.findings.results import Findings
from proscons.formats.frames import Column, common_kind
from proscons.formats.tables.columns import free_names
from proscons.themes.results import Theme, Themes


def analysis_columns(analyses: Iterable[Findings], theirs: Collection[str]) -> dict[str, Column]:
    """A row for each review, to go beside the frame's own columns."""
    statuses: list[str] = []
    lists: dict[str, list[Any]] = {name: [] for name in ("pros", "cons", "pro_scores", "con_scores")}
    for found in analyses:
        statuses.append(found.status)
        for side, findings in (("pro", found.pros), ("con", found.cons)):
            lists[f"{side}s"].append([finding.text for finding in findings])
            lists[f"{side}_scores"].append([finding.score for finding in findings])
    columns = [Column(statuses, str)]
    columns += [Column(own, float if name.endswith("scores") else str, is_list=True) for name, own in lists.items()]
    return dict(zip([*free_names(["status"], theirs), *free_names(list(lists), theirs)], columns, strict=True))


def theme_columns(summaries: Sequence[Themes]) -> dict[str, Column]:
    """A row for each group and listed theme."""
    evidence = summaries[0].evidence
    kinds = {
        "group": common_kind(evidence.group_names),
        **dict.fromkeys(("side", "topic", "name", "key"), str),
        **dict.fromkeys(("count", "reviews"), int),
        **dict.fromkeys(("share", "mean_rating", "star_cost", "star_cost_low", "star_cost_high", "star_gain"), float),
        **dict.fromkeys(("change", "change_period", "difference"), str),
        "new": bool,
        "quotes": str,
        "review_ids": common_kind(evidence.ids) if evidence.ids else int,
    }
    rows = [_theme_row(theme, summary) for summary in summaries for theme in (*summary.pros, *summary.cons)]
    return {
        name: Column([row[name] for row in rows], kind, is_list=name in ("quotes", "review_ids"))
        for name, kind in kinds.items()
    }


def _theme_row(theme: Theme, summary: Themes) -> dict[str, Any]:
    change = next((found for found in summary.changes if found.key == theme.key), None)
    difference = next((found for found in summary.differences if found.key == theme.key), None)
    low, high = theme.star_cost_interval or (None, None)
    return theme.to_dict() | {
        "group": summary.group,
        "reviews": summary.reviews,
        "share": theme.count / summary.reviews,
        "star_cost_low": low,
        "star_cost_high": high,
        "change": change and change.direction,
        "change_period": change and change.period,
        "difference": difference and difference.direction,
    }
