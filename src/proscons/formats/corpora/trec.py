"""TREC's documents: SGML news and abstracts, and the trecweb form of GOV2 and WT10g."""

import html
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from resiliparse.parse.encoding import bytes_to_str

from proscons.errors import InputError
from proscons.formats.corpora.webpages import page_text
from proscons.formats.streams import MAX_ROW_CHARACTERS, display_name, open_binary

_BLOCK_BYTES = 1 << 20
_START = re.compile(rb"""<DOC(?:\s[^<>]{0,500})?>""", re.IGNORECASE)
_END = re.compile(rb"</DOC>", re.IGNORECASE)
_ID_ATTRIBUTE = re.compile(rb"""\bid\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
_NUMBER = re.compile(rb"<DOCNO>([^<>]{0,500})</DOCNO>", re.IGNORECASE)
_OPENS_RECORD = re.compile(rb"\s{0,100}<DOCNO>", re.IGNORECASE)
_HEADER_END = re.compile(rb"</DOCHDR>", re.IGNORECASE)
_CHARSET = re.compile(rb"charset=[\"']?([\w-]+)", re.IGNORECASE)
_COMMENT = re.compile(rb"<!--[^<>]*>|\xef\xbb\xbf")
# The fields that hold what a reader sees. The others are bookkeeping.
_CONTENT = re.compile(r"<(/?)(?:TEXT|HEADLINE|TITLE|HL|HEAD|TTL|TI|LP|LEADPARA)(?:\s[^<>]{0,500})?>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z!][^<>]{0,500}>")
_PARAGRAPH = re.compile(r"\n[ \t\r]*\n|</?P>", re.IGNORECASE)


def trec_documents(path: Path, broken: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """The id and text of each <DOC>. A record that gives none is named to `broken`."""
    source, line = display_name(path), 1
    for piece, is_closed in _pieces(path):
        # A page may quote "<DOC>", so a later one opens a record only if an id comes with it.
        starts = [
            start
            for index, start in enumerate(_START.finditer(piece))
            if index == 0 or _ID_ATTRIBUTE.search(start[0]) or _OPENS_RECORD.match(piece, start.end())
        ]
        if not starts and (_NUMBER.search(piece) or (is_closed and _COMMENT.sub(b"", piece).strip())):
            broken(f"{source}:{line}: text without a <DOC> before it")
        counted = 0
        for start in starts:
            line += piece.count(b"\n", counted, start.start())
            counted = start.start()
            if start is not starts[-1] or not is_closed:
                broken(f"{source}:{line}: a <DOC> without its </DOC>")
            elif document := _document(start[0], piece[start.end() :]):
                yield document
            else:
                broken(f"{source}:{line}: a <DOC> without a <DOCNO>")
        line += piece.count(b"\n", counted)


def _pieces(path: Path) -> Iterator[tuple[bytes, bool]]:
    """What comes before each </DOC>, and last whatever follows them all."""
    rest = b""
    with open_binary(path) as stream:
        while block := stream.read(_BLOCK_BYTES):
            *whole, rest = _END.split(rest + block)
            yield from ((piece, True) for piece in whole)
            if len(rest) > MAX_ROW_CHARACTERS:
                raise InputError(f"{display_name(path)}: no </DOC> in {MAX_ROW_CHARACTERS:,} bytes; check the format")
    yield rest, False


def _document(opening: bytes, body: bytes) -> tuple[str, str] | None:
    number = _NUMBER.search(body)
    named = number or _ID_ATTRIBUTE.search(opening)
    if named is None or not named[1].strip():
        return None
    if header := _HEADER_END.search(body):
        charset = _CHARSET.search(body, 0, header.start())
        text = page_text(body[header.end() :], charset[1].decode() if charset else None)
    else:
        text = _sgml_text(bytes_to_str(body.replace(number[0], b"", 1) if number else body))
    return bytes_to_str(named[1]).strip(), text


def _sgml_text(body: str) -> str:
    """The content fields, or everything if there are none, with a line for each paragraph."""
    parts = _CONTENT.split(body)
    fields, depth = [], 0
    for closes, text in zip(parts[1::2], parts[2::2], strict=True):
        depth = max(depth + (-1 if closes else 1), 0)
        if depth:
            fields.append(text)
    paragraphs = (paragraph for field in fields or [body] for paragraph in _PARAGRAPH.split(field))
    lines = (" ".join(html.unescape(_TAG.sub(" ", paragraph)).split()) for paragraph in paragraphs)
    return "\n".join(filter(None, lines))
