"""The output of `proscons summarize`, in each format."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np

from proscons.reports.serialise import json_bytes
from proscons.reports.spreadsheets import Sheet, write_xlsx
from proscons.reports.summary_page import group_name, review_counts, share, summary_page
from proscons.reports.terminal import BOLD, DIM, GREEN, RED, one_line, paint, text_width
from proscons.text.labels import CON, PRO
from proscons.themes.evidence import SIDES
from proscons.themes.results import Themes

_BAR = 20
_NAME = 22


def write_summaries(summaries: Sequence[Themes], format: str, stream: IO[bytes], colour: bool) -> None:
    if format == "json":
        stream.write(json_bytes([summary.to_dict() for summary in summaries], indent=True))
    elif format == "xlsx":
        write_xlsx(stream, _sheets(summaries))
    else:
        pieces = summary_page(summaries) if format == "html" else _terminal_view(summaries, colour)
        stream.writelines(piece.encode() for piece in pieces)


def _terminal_view(summaries: Sequence[Themes], colour: bool) -> Iterator[str]:
    width = text_width(indent=8)
    for summary in summaries:
        lines = [f"{paint(one_line(group_name(summary, summaries)), BOLD, colour)}: {review_counts(summary)}"]
        most = max((theme.count for theme in (*summary.pros, *summary.cons)), default=1)
        for label, sign, style in ((PRO, "+", GREEN), (CON, "-", RED)):
            themes, rest = summary.side(label)
            lines += ["", paint(f"{label.title()}s", BOLD, colour) + ("" if themes or rest else ": none")]
            for theme in (*themes, *rest):
                row = f"  {sign} {one_line(theme.name):{_NAME}} {theme.count:7,} {share(theme.count, summary):>4}"
                if theme.topic is None:
                    lines.append(paint(row, DIM, colour))
                    continue
                lines.append(f"{row}  {paint('█' * max(1, round(_BAR * theme.count / most)), style, colour)}")
                quote = textwrap.shorten(one_line(theme.quotes[0]), width, placeholder=" …")
                lines.append(paint(f"      “{quote}”", DIM, colour))
        yield "\n".join(lines) + "\n\n"


def _sheets(summaries: Sequence[Themes]) -> Iterator[Sheet]:
    # Without groups, their column is left out.
    skip = int(all(summary.group is None for summary in summaries))
    quotes = ["quote 1", "quote 2", "quote 3"]
    columns = ["group", "label", "theme", "count", "reviews", "percent", *quotes]
    rows = (row[skip:] for summary in summaries for row in _theme_rows(summary))
    yield Sheet("Themes", columns[skip:], rows, dict.fromkeys(quotes, 50))
    columns = ["group", "review id", "label", "themes", "score", "finding", "start", "end", "review"]
    rows = (row[skip:] for summary in summaries for row in _finding_rows(summary))
    yield Sheet("Findings", columns[skip:], rows, {"finding": 60, "review": 120})


def _theme_rows(summary: Themes) -> Iterator[list[object]]:
    for label in (PRO, CON):
        themes, rest = summary.side(label)
        for theme in (*themes, *rest):
            percent = round(100 * theme.count / summary.reviews, 1)
            yield [summary.group, label, theme.name, theme.count, summary.reviews, percent, *theme.quotes]


def _finding_rows(summary: Themes) -> Iterator[list[object]]:
    evidence, coding = summary.evidence, summary.coding
    for number in np.flatnonzero(np.isin(evidence.reviews, summary.positions)).tolist():
        review, start, end = evidence.reviews[number], evidence.starts[number], evidence.ends[number]
        themes = coding.themes[slice(*coding.findings.searchsorted([number, number + 1]))]
        names = ", ".join(coding.headings[theme].name for theme in themes)
        about = [summary.group, evidence.ids[review], SIDES[evidence.sides[number]], names]
        yield [*about, evidence.scores[number], evidence.finding_text(number), start, end, evidence.texts[review]]
