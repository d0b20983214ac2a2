"""Web pages as text, and the WARC archives that hold them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str, detect_encoding, map_encoding_to_html5
from resiliparse.parse.html import HTMLTree

from proscons.errors import InputError
from proscons.formats.streams import display_name, open_binary

# Of a longer page only the start is read.
MAX_PAGE_BYTES = 2_000_000

_CONTENT = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion)
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
# Room for a record's first line and its blank lines, and less than any record takes.
_SLACK_BYTES = 64
_MARKUP_TYPES = ("", "text/html", "application/xhtml+xml")


def page_text(page: bytes, charset: str | None = None) -> str:
    """The title and the visible text, a line for each block."""
    page = page[:MAX_PAGE_BYTES]
    tree = HTMLTree.parse(_decode(page, charset))
    return f"{tree.title or ''}\n{extract_plain_text(tree, list_bullets=False)}".strip()


def _decode(page: bytes, charset: str | None) -> str:
    # Bytes are seldom valid UTF-8 by chance, whereas headers are often wrong.
    with suppress(UnicodeDecodeError):
        return page.decode("utf-8-sig")
    declared = map_encoding_to_html5(charset, fallback_utf8=False) if charset else None
    return bytes_to_str(page, declared or detect_encoding(page, from_html_meta=True) or "utf-8")


def warc_documents(path: Path, broken: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """The id and text of each page. A record that gives no text is named to `broken`."""
    source, count, expected = display_name(path), 0, 0
    with open_binary(path) as stream:
        try:
            # ClueWeb09 ends its header lines without a carriage return, which only the quirks mode takes.
            for count, record in enumerate(ArchiveIterator(stream, parse_http=False, quirks_mode=True), 1):
                # That mode also passes in silence over whatever is not a record.
                if record.stream_pos > expected + _SLACK_BYTES:
                    broken(f"{source}: unreadable bytes before record {count}")
                headers = sum(len(key) + len(value) + 4 for key, value in record.headers.items_bytes())
                expected = record.stream_pos + headers + record.content_length
                name = record.headers.get("WARC-TREC-ID") or (record.record_id or "").strip("<>")
                try:
                    if record.record_type in _CONTENT:
                        yield name, _record_text(record, name)
                except ValueError as error:
                    broken(f"{source}: record {name or count} {error}")
        except OSError as error:
            raise InputError(f"{source}: unreadable after record {count} ({error}); copy it again") from None
    if not count:
        broken(f"{source}: no WARC record")


def _record_text(record: WarcRecord, name: str) -> str:
    if not name:
        raise ValueError("has no id")
    wanted = min(record.content_length, MAX_PAGE_BYTES)
    content = record.reader.read(wanted)
    if len(content) < wanted:
        raise ValueError("is cut short")
    declared, charset = record.headers.get("Content-Type"), None
    if record.is_http:
        record.set_bytes_content(content)
        content = _http_body(record, content)
        declared, charset = record.http_content_type, record.http_charset
    kind = (declared or "").partition(";")[0].strip().lower()
    if kind not in _MARKUP_TYPES and not kind.startswith("text/"):
        raise ValueError(f"is {kind}, not text")
    return (page_text if kind in _MARKUP_TYPES else _decode)(content, charset)


def _http_body(record: WarcRecord, response: bytes) -> bytes:
    try:
        record.parse_http(auto_decode="all", quirks_mode=True)
        return record.reader.read(MAX_PAGE_BYTES)
    except OSError as error:
        # Many crawlers store the page unpacked, under the headers that say it is chunked or compressed.
        body = _BLANK_LINE.split(response, 1)[-1]
        if b"\0" in body[:1024]:
            raise ValueError(f"cannot be unpacked ({error})") from None
        return body
