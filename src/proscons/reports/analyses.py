"""The output of `proscons extract`, in each format."""

import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from proscons.findings.cells import in_cells
from proscons.findings.results import Findings
from proscons.formats.tables.columns import CONS, PROS, TEXT, free_names, name_key
from proscons.formats.tables.reviews import Review
from proscons.reports.marked import marked_page
from proscons.reports.serialise import json_bytes
from proscons.reports.spreadsheets import Sheet, write_csv, write_xlsx
from proscons.reports.terminal import review_views

Rows = Iterable[tuple[Review, Findings]]


@dataclass(frozen=True)
class Target:
    stream: IO[bytes]
    is_file: bool
    colour: bool
    # With several inputs, each row says which it came from.
    names_source: bool


def _record(review: Review, found: Findings, target: Target) -> dict[str, Any]:
    source = {"source": review.source} if target.names_source else {}
    return {"id": review.id, **source, **in_cells(found, review).to_dict()}


def _json_lines(rows: Rows, target: Target) -> None:
    target.stream.writelines(json_bytes(_record(*row, target)) for row in rows)


def _json(rows: Rows, target: Target) -> None:
    target.stream.write(b"[\n")
    target.stream.writelines(b"," * bool(at) + json_bytes(_record(*row, target)) for at, row in enumerate(rows))
    target.stream.write(b"]\n")


def _table(rows: Rows, target: Target) -> None:
    target.stream.writelines(view.encode() for view in review_views(rows, target.colour))


def _html(rows: Rows, target: Target) -> None:
    target.stream.writelines(piece.encode() for piece in marked_page(rows, target.names_source))


def _csv(rows: Rows, target: Target) -> None:
    with _sheet(rows, target) as sheet:
        write_csv(target.stream, sheet, for_excel=target.is_file)


def _xlsx(rows: Rows, target: Target) -> None:
    with _sheet(rows, target) as sheet:
        write_xlsx(target.stream, [sheet])


def _parquet(rows: Rows, target: Target) -> None:
    from proscons.reports.parquet import write_parquet

    with _sheet(rows, target) as sheet:
        write_parquet(target.stream, sheet)


@contextmanager
def _sheet(rows: Rows, target: Target) -> Iterator[Sheet]:
    """The input's columns and then ours. The last row may bring a new column, so the rows wait on disk."""
    theirs: dict[str, Any] = {}
    count = 0
    has_ids = True
    with tempfile.TemporaryFile() as spool:
        for review, found in rows:
            theirs |= review.fields
            count += 1
            has_ids = has_ids and review.has_own_id
            lists = ["\n".join(finding.text for finding in side) for side in (found.pros, found.cons)]
            pickle.dump((review.id, review.source, review.fields, found.status, *lists), spool)
        spool.seek(0)

        def ours(*names: str) -> list[str]:
            return free_names(names, theirs)

        leading = [not (has_ids and count), target.names_source]
        first = [name for name, wanted in zip((*ours("id"), *ours("source")), leading, strict=True) if wanted]
        last = [*ours("status"), *ours("pros", "cons")]

        def cells() -> Iterator[list[object]]:
            for _ in range(count):
                identifier, source, fields, *results = pickle.load(spool)
                own = [value for value, wanted in zip((identifier, source), leading, strict=True) if wanted]
                yield [*own, *map(fields.get, theirs), *results]

        wide = [*(column for column in theirs if name_key(column) in TEXT.names | PROS.names | CONS.names), *last[1:]]
        yield Sheet("Reviews", [*first, *theirs, *last], cells(), dict.fromkeys(wide, 60))


WRITERS: dict[str, Callable[[Rows, Target], None]] = {
    "table": _table,
    "jsonl": _json_lines,
    "json": _json,
    "csv": _csv,
    "xlsx": _xlsx,
    "parquet": _parquet,
    "html": _html,
}
