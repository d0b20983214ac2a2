"""The output of `proscons search`, in each format."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import IO, Any

from proscons.ranking.results import Hit
from proscons.reports import html
from proscons.reports.serialise import json_bytes
from proscons.reports.spreadsheets import Sheet, write_csv
from proscons.reports.terminal import BOLD, DIM, one_line, paint, text_width

_COLUMNS = ("rank", "id", "score", "sentence", "start", "end")
_MOST_LINES = 4


def hit_records(hits: Sequence[Hit]) -> list[dict[str, Any]]:
    return [{"rank": rank, **asdict(hit), "score": round(hit.score, 6)} for rank, hit in enumerate(hits, 1)]


def hits_fragment(hits: Sequence[Hit]) -> str:
    rows = [(hit.id, hit.sentence, f"{hit.score:.3f}") for hit in hits]
    return html.fragment(html.table(("id", "sentence", "score"), rows, text_columns=2), "")


def write_hits(stream: IO[bytes], hits: Sequence[Hit], format: str, is_file: bool, colour: bool) -> None:
    rows = hit_records(hits)
    if format == "jsonl":
        stream.writelines(map(json_bytes, rows))
    elif format == "json":
        stream.write(json_bytes(rows, indent=True))
    elif format == "csv":
        write_csv(stream, Sheet("Results", _COLUMNS, ([row[key] for key in _COLUMNS] for row in rows)), is_file)
    else:
        stream.writelines(_view(rank, hit, colour).encode() for rank, hit in enumerate(hits, 1))


def _view(rank: int, hit: Hit, colour: bool) -> str:
    lines = textwrap.wrap(one_line(hit.sentence), text_width(indent=6), max_lines=_MOST_LINES, placeholder=" …")
    heading = f"{rank:3}. {paint(one_line(hit.id), BOLD, colour)}  {paint(f'{hit.score:.3f}', DIM, colour)}"
    return "\n     ".join([heading, *lines]) + "\n"
