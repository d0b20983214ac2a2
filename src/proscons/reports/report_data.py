"""What the report's script is given: every review, finding and theme of a run, in columns.

The script counts, so that it can filter. What needs a statistical test is worked out here.
"""

import base64
import gzip
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, cast

import numpy as np

from proscons.models.classifier import Integers
from proscons.reports.serialise import json_bytes
from proscons.reports.words import words
from proscons.themes.evidence import SIDES, Evidence, integers
from proscons.themes.periods import Period
from proscons.themes.quotes import clarities, readable
from proscons.themes.results import Coding, Contrast, Themes
from proscons.themes.summaries import Listing, summarise
from proscons.themes.tallies import by_group, marked
from proscons.themes.texts import Texts

# Past this much review text, the report keeps that of each theme's clearest reviews. All are still counted.
MOST_CHARACTERS = 25_000_000
_SMALLEST_TO_COMPRESS = 500_000
_EPOCH = date(1970, 1, 1).toordinal()
# A mention's merit as a quote is from 0 to this. One that a summary quotes gets as much again.
_TOP_MERIT = 50
# The findings outside the themes are listed like themes, after them: these kinds for each side.
_REMAINDERS = ("unthemed", "general")

_ThemeNumbers = dict[tuple[str, str], int]


def report_data(summaries: Sequence[Themes], notes: Sequence[str] = ()) -> dict[str, Any]:
    """The summaries are those of one run. A reference to a group, theme, period or source is its place in its list."""
    first = summaries[0]
    coding, evidence, said = first.coding, first.evidence, words(first.language)["report"]
    whole = _whole_run(first)
    numbers = {(heading.side, heading.key): number for number, heading in enumerate(coding.headings)}
    findings, themes, merits = _mentions(coding, [whole, *summaries], numbers)
    # A review of a group that was not given is in no list.
    groups = np.full(len(evidence.ids), -1)
    for number, summary in enumerate(summaries):
        groups[summary.positions] = number
    mentioned = np.array(evidence.reviews)[findings]
    texts = _kept_texts(evidence.texts, groups, mentioned, themes, merits)
    sources = {source: number for number, source in enumerate(dict.fromkeys(evidence.sources))}
    is_whole = bool((groups >= 0).all())
    return {
        "language": first.language,
        "words": said | {"all_reviews": _whole_label(first)},
        "notes": list(notes),
        "by": " / ".join(first.by),
        "listed": max(max(len(summary.pros), len(summary.cons)) for summary in summaries),
        "period": first.period,
        "periods": first.calendar.names if first.calendar else [],
        "sources": list(sources),
        "themes": _themes(coding, said),
        "whole": _tested(whole if is_whole else first, numbers),
        "groups": [{"name": group_label(summary), **_tested(summary, numbers)} for summary in summaries],
        "reviews": {
            "id": [str(own) if group >= 0 else "" for own, group in zip(evidence.ids, groups, strict=True)],
            "text": texts,
            "status": evidence.statuses,
            "group": groups,
            "rating": evidence.ratings,
            "day": [day and day.toordinal() - _EPOCH for day in evidence.dates],
            "period": first.calendar.places if first.calendar else [],
            "source": [sources[source] for source in evidence.sources],
            "findings": np.bincount(integers(evidence.reviews), minlength=len(texts)),
        },
        "findings": {
            "side": np.asarray(evidence.sides),
            "start": np.asarray(evidence.starts),
            "length": np.subtract(evidence.ends, evidence.starts),
            "mentions": np.bincount(findings, minlength=len(evidence.reviews)),
            "cleaned": _cleaned_quotes(evidence, texts),
        },
        "mentions": {"theme": themes, "merit": merits},
    }


def packed(data: dict[str, Any]) -> str:
    """JSON, or for much data gzip in base64. Neither holds a "<", which could end the element that it stands in."""
    content = json_bytes(data)
    if len(content) < _SMALLEST_TO_COMPRESS:
        return content.decode().replace("<", "\\u003c").replace("\x7f", "\\u007f")
    return base64.b64encode(gzip.compress(content, compresslevel=5, mtime=0)).decode()


def group_label(summary: Themes) -> str:
    """The group's name in the report's language."""
    if summary.group is not None:
        return str(summary.group)
    return words(summary.language)["report"]["blank"] if summary.by else _whole_label(summary)


def _whole_label(summary: Themes) -> str:
    return ", ".join(summary.where) or words(summary.language)["report"]["all_reviews"]


def _whole_run(summary: Themes) -> Themes:
    """One summary of all the groups together, which lists every theme."""
    evidence = replace(summary.evidence, groups=[0] * len(summary.evidence.ids), group_names=[None])
    listing = Listing(top=len(summary.coding.headings) + 1, period=cast(Period | None, summary.period))
    return summarise(replace(summary.coding, evidence=evidence), listing, Themes)[0]


def _themes(coding: Coding, said: dict[str, str]) -> list[dict[str, Any]]:
    themes = [
        {"key": own.key, "side": own.side, "name": own.name, "topic": own.topic or own.name, "isNew": own.is_new}
        for own in coding.headings
    ]
    return themes + [
        {"key": kind, "side": side, "name": said[kind], "topic": None, "isRemainder": True}
        for kind in _REMAINDERS
        for side in SIDES
    ]


def _mentions(coding: Coding, summaries: Sequence[Themes], numbers: _ThemeNumbers) -> tuple[np.ndarray, ...]:
    """The finding, the theme and the merit as a quote of each pair of a finding and a theme, by finding."""
    evidence = coding.evidence
    count = len(evidence.reviews)
    rest = np.flatnonzero(~(marked(count, coding.findings) | marked(count, coding.ignored)))
    kinds = len(SIDES) * marked(count, coding.general)[rest] + np.array(evidence.sides)[rest]
    findings = np.concatenate([coding.findings, rest])
    themes = np.concatenate([coding.themes, len(coding.headings) + kinds], dtype=np.int32)
    strengths = np.concatenate([coding.strengths.clip(0, 1), np.ones(len(rest), np.float32)])
    merits = (_TOP_MERIT * strengths * clarities(evidence)[findings]).astype(np.int16)
    width = len(coding.headings) + len(SIDES) * len(_REMAINDERS)
    quoted = [
        finding * width + numbers[theme.side, theme.key]
        for summary in summaries
        for theme in (*summary.pros, *summary.cons)
        for finding in theme.examples[: len(theme.quotes)].tolist()
    ]
    candidates = np.flatnonzero(marked(count, integers(quoted) // width)[findings])
    merits[candidates[np.isin(findings[candidates] * width + themes[candidates], quoted)]] += _TOP_MERIT
    order = np.argsort(findings, kind="stable")
    return findings[order], themes[order], merits[order]


def _kept_texts(
    texts: Texts, groups: Integers, reviews: Integers, themes: Integers, merits: Integers
) -> list[str | None]:
    """None for a text that is left out. Every group's themes take turns to keep their clearest remaining review."""
    lengths = integers(list(map(len, texts))) * (groups >= 0)
    is_kept = groups >= 0
    if lengths.sum() > MOST_CHARACTERS:
        order = np.argsort(-merits, kind="stable")
        turns = np.full(len(texts), len(reviews))
        for of_theme in by_group(themes[order], themes.max(initial=0) + 1):
            own = reviews[order[of_theme]]
            own = own[np.argsort(groups[own], kind="stable")]
            np.minimum.at(turns, own, np.arange(len(own)) - groups[own].searchsorted(groups[own]))
        queue = np.argsort(turns, kind="stable")
        is_kept[queue[lengths[queue].cumsum() > MOST_CHARACTERS]] = False
    return [texts[position] if kept else None for position, kept in enumerate(is_kept.tolist())]


def _cleaned_quotes(evidence: Evidence, texts: Sequence[str | None]) -> dict[int, str]:
    """The findings that read differently without a scraper's markup."""
    has_markup = [text is not None and ("&" in text or "<" in text) for text in texts]
    numbers = [number for number, review in enumerate(evidence.reviews) if has_markup[review]]
    pairs = zip(numbers, evidence.finding_texts(numbers), strict=True)
    return {number: quote for number, text in pairs if (quote := readable(text)) != text}


def _tested(summary: Themes, numbers: _ThemeNumbers) -> dict[str, Any]:
    def contrast(found: Contrast) -> dict[str, Any]:
        shares = {"share": found.share, "otherShare": found.other_share, "p": found.p_value}
        return {"theme": numbers[found.side, found.key], "direction": found.direction, **shares}

    periods = summary.calendar.names if summary.calendar else []
    first_period = next(iter(summary.periods), None)
    return {
        "stars": {
            numbers[theme.side, theme.key]: {
                "cost": theme.star_cost,
                "interval": theme.star_cost_interval,
                "gain": theme.star_gain,
            }
            for theme in (*summary.pros, *summary.cons)
            if theme.star_cost is not None
        },
        "changes": [
            contrast(change) | {"period": periods.index(change.period), "isFirst": change.period == first_period}
            for change in summary.changes
        ],
        "differences": list(map(contrast, summary.differences)),
    }
