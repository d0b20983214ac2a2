"""Queries and their relevance judgements: TREC's forms, BEIR, tables and ir_datasets."""

import html
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Literal

from proscons.errors import InputError
from proscons.formats.corpora.collections import beir_file
from proscons.formats.corpora.irds import dataset_items, is_dataset, query_text
from proscons.formats.streams import display_name, format_suffix, read_lines, read_text
from proscons.formats.tables.columns import Role
from proscons.formats.tables.records import READERS, ReadOptions
from proscons.formats.tables.reviews import open_table
from proscons.formats.tables.values import has_no_value, is_blank

logger = logging.getLogger(__name__)

TopicField = Literal["title", "description"]
# The grade of each judged document, for each query.
Qrels = dict[str, dict[str, int]]
MAX_GRADE = 30

_BINARY_TABLES = ("xlsx", "xlsm", "xls", "ods", "parquet")
_TOPIC = re.compile(r"<(?:top|topic)(\s[^<>]*)?>", re.IGNORECASE)
_TOPIC_END = re.compile(r"</(?:top|topic)>", re.IGNORECASE)
_NUMBER_ATTRIBUTE = re.compile(r"""number\s*=\s*["']([^"']+)""")
_PARTS = {
    part: re.compile(rf"<(?:{tags})>\s*(?:(?:{label}):)?([^<]*)", re.IGNORECASE)
    for part, tags, label in (
        ("number", "num|number", "Number"),
        ("title", "title|query", "Topic"),
        ("description", "desc|description", "Description"),
    )
}
# MS MARCO's and the Million Query track's lines. A heading has no digit.
_ID_AND_QUERY = re.compile(r'"?([\w.-]*\d[\w.-]*)"?[\t:](.*)')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_GRADE = re.compile(r"([-+]?\d{1,9})(?:[.,]0+)?")

_QUERY_ID = Role("query id", "qrels", ("queryid qid topicid", "id", "topic query number num"))
_TOPIC_ID = Role("query id", "queries", ("queryid qid topicid", "id", "number num topic"))
_QUERY_TEXT = Role("query", "queries", ("text tekst", "query question søk spørsmål", "title"))
_DOCUMENT_ID = Role("document id", "qrels", ("corpusid docid documentid docno reviewid", "doc document"))
_RELEVANCE = Role("grade", "qrels", ("score relevance grade label rel",))
_HEADINGS = {_QUERY_ID: "query_id", _TOPIC_ID: "id", _QUERY_TEXT: "text", _DOCUMENT_ID: "doc_id", _RELEVANCE: "grade"}


def read_queries(source: Path, field: TopicField = "title") -> dict[str, str]:
    """The text of each query, by its id."""
    queries: dict[str, str] = {}
    for name, text in _queries(source, field):
        # A sheet of judgements may repeat its query on every row.
        words = " ".join(text.split())
        if queries.setdefault(name, words) != words:
            raise InputError(f'{display_name(source)}: two queries have the id "{name}"; make the ids unique')
    if not queries:
        raise InputError(f"{display_name(source)}: no queries; give TREC topics, or a table with id and text")
    return queries


def _queries(source: Path, field: TopicField) -> Iterable[tuple[str, str]]:
    if is_dataset(source):
        queries = list(dataset_items(source, "queries"))
        if field == "title":
            return [(query.query_id, query_text(query)) for query in queries]
        return [(query.query_id, query.description) for query in queries if hasattr(query, field)]
    path = _in_folder(source, "queries.jsonl")
    text = "" if format_suffix(path) in _BINARY_TABLES else read_text(path)
    if text.lstrip().startswith("<") or (format_suffix(path) not in READERS and _TOPIC.search(text)):
        return _topics(text, field, display_name(path))
    if field != "title":
        raise InputError(f"{display_name(path)}: only TREC topics have a {field}", "leave out {query_field}")
    lines = [_ID_AND_QUERY.fullmatch(line.strip(" ")) for line in re.split(r"[\r\n]", text) if line.strip()]
    if lines and all(lines):
        return [(line[1], _unquoted(line[2])) for line in lines if line]
    return [(name, query) for _, (name, query) in _table_rows(path, (_TOPIC_ID, _QUERY_TEXT), None)]


def _topics(text: str, field: TopicField, source: str) -> Iterator[tuple[str, str]]:
    """The classic form leaves its tags open and the Web track's closes them, so a part runs to the next tag."""
    pieces = _TOPIC.split(text)
    if _TOPIC_END.search(text) and not _TOPIC_END.search(pieces[-1]):
        raise InputError(f"{source}: the last topic is not closed; check that the file is whole")
    for place, (attributes, body) in enumerate(zip(pieces[1::2], pieces[2::2], strict=True), 1):
        number = _NUMBER_ATTRIBUTE.search(attributes or "") or _PARTS["number"].search(body)
        query = _PARTS[field].search(body)
        if number is None or query is None or not number[1].strip():
            raise InputError(f"{source}: topic {place} has no {field if query is None else 'number'}; mend the topic")
        yield number[1].strip(), html.unescape(query[1])


def read_qrels(source: Path) -> Qrels:
    """A document that is judged more than once for a query keeps its highest grade."""
    qrels: Qrels = {}
    disputed = 0
    for place, (query, document, written) in _judgements(source):
        if has_no_value(query) or not document:
            raise InputError(f"{place}: the query id or the document id is empty; fill it in or remove the row")
        number = _GRADE.fullmatch(written)
        if number is None or (grade := int(number[1])) > MAX_GRADE:
            raise InputError(f'{place}: the grade is "{written[:40]}"; write a whole number up to {MAX_GRADE}')
        before = qrels.setdefault(query, {}).get(document, grade)
        disputed += before != grade
        qrels[query][document] = max(before, grade)
    if not qrels:
        raise InputError(f"{display_name(source)}: no judgements; give TREC qrels or BEIR's qrels/test.tsv")
    if disputed:
        logger.warning("%s: %d judgements repeat another with a different grade; the highest counts", source, disputed)
    return qrels


def _judgements(source: Path) -> Iterator[tuple[str, list[str]]]:
    if is_dataset(source):
        for qrel in dataset_items(source, "qrels"):
            yield str(source), [qrel.query_id, qrel.doc_id, str(qrel.relevance)]
        return
    path = _in_folder(source, "qrels/test.tsv")
    lines = (
        () if format_suffix(path) in (*_BINARY_TABLES, "json", "jsonl", "ndjson") else enumerate(read_lines(path), 1)
    )
    rows = ((at, _cells(line)) for at, line in lines if line.strip() and not _is_comment(line))
    first = next(rows, None)
    width = len(first[1]) if first else 0
    # BEIR without its header; TREC's query, iteration, document, grade; 2009's query, document, grade, method, chance.
    columns = {3: (0, 1, 2), 4: (0, 2, 3), 5: (0, 1, 2)}.get(width)
    if first is None or columns is None or not any(character.isdigit() for character in first[1][columns[2]]):
        if width == 6 and first and first[1][1] == "Q0":
            raise InputError(f"{display_name(path)}: this is a run, not judgements; give the qrels")
        yield from _table_rows(path, (_QUERY_ID, _DOCUMENT_ID, _RELEVANCE), "corpus-id")
        return
    for at, cells in chain([first], rows):
        if len(cells) != width:
            raise InputError(
                f"{display_name(path)}:{at}: {len(cells)} fields where line {first[0]} has {width}; mend it"
            )
        yield f"{display_name(path)}:{at}", [cells[column] for column in columns]


def _is_comment(line: str) -> bool:
    return line.startswith("#") and not has_no_value(line.split()[0])


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell := cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell


def _cells(line: str) -> list[str]:
    tabbed = line.strip().split("\t")
    cells = [cell.strip() for cell in tabbed] if len(tabbed) == 3 else line.split()
    return [*map(_unquoted, cells)] if '"' in line else cells


def _in_folder(source: Path, name: str) -> Path:
    path = beir_file(source, name) if source.is_dir() else source
    if path is None:
        raise InputError(f"{source}: the folder holds no {name}; name the file itself")
    return path


def _table_rows(path: Path, roles: tuple[Role, ...], heading: str | None) -> Iterator[tuple[str, list[str]]]:
    """The roles' cells in each row. `heading` is a name to recognise the header by."""
    is_table = format_suffix(path) in READERS and format_suffix(path) != "txt"
    table = open_table(path, ReadOptions(heading, format=None if is_table else "csv"))
    columns = [role.find(table.columns, None, table.source) for role in roles]
    if table.columns and None in columns:
        wanted = ", ".join(_HEADINGS[role] for role in roles)
        raise InputError(
            f"{table.source}: neither a TREC file nor a table with the columns {wanted}; name them in line 1"
        )
    for place, record in table.records:
        cells = [record.get(column or "") for column in columns]
        for role, cell in zip(roles, cells, strict=True):
            if role is not _QUERY_TEXT and is_blank(cell):
                raise InputError(f"{table.source}:{place}: the {role.noun} is empty; fill it in or remove the row")
        yield f"{table.source}:{place}", ["" if cell is None else str(cell).strip() for cell in cells]
