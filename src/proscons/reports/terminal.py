"""Plain text for a terminal, in colour where that is wanted."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from proscons.findings.results import Findings
from proscons.formats.tables.reviews import Review

BOLD, DIM, RED, GREEN = "1", "2", "31", "32"

# A review must not be able to steer the terminal.
_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
NOTHING_FOUND = {"ok": "no pros or cons", "empty": "no text", "unsupported": "not in a supported language"}
_WIDEST = 120


def one_line(text: object) -> str:
    return _CONTROL.sub(" ", str(text)).strip()


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text


def text_width(indent: int) -> int:
    return max(min(shutil.get_terminal_size().columns, _WIDEST) - indent, 20)


def review_views(rows: Iterable[tuple[Review, Findings]], colour: bool) -> Iterator[str]:
    width = text_width(indent=10)
    for review, found in rows:
        lines = [paint(f"Review {one_line(review.id)}", BOLD, colour)]
        for sign, style, findings in (("+", GREEN, found.pros), ("-", RED, found.cons)):
            for finding in findings:
                text = f"\n{'':9}".join(textwrap.wrap(one_line(finding.text), width))
                score = paint(f"{finding.score:4.0%}", DIM, colour)
                lines.append(f"  {paint(sign, style, colour)} {score} {paint(text, style, colour)}")
        if len(lines) == 1:
            lines.append(paint(f"  ({NOTHING_FOUND[found.status]})", DIM, colour))
        yield "\n".join(lines) + "\n\n"


def text_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Columns lined up: the first to the left, the others to the right."""
    cells = [[one_line(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in cells]
    return "\n".join(lines) + "\n"


def p_value(p: float) -> str:
    return f"{p:.3f}" if p >= 0.001 else "<0.001"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(share: float) -> str:
    return f"{100 * share:.1f}"
