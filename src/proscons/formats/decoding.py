"""From bytes to text, also where parts of a file were saved in different encodings, or encoded twice."""

import re

from proscons.errors import InputError

# What the supported languages are saved in. Left open, the detector takes a short file for Baltic or Turkish.
_WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_LEGACY = ["cp1252", "mac-roman"]
# How UTF-8 opens a Latin letter, a typographic mark and an emoji.
_UTF8_OPENING = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|\xf0\x9f")
# The same openings, read as Windows-1252, with the rest of their run.
_GARBLED_RUN = re.compile(r"[ÂÃâð][^\x00-\x7f]+")
_WINDOWS_BYTES = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)}


def wide_encoding(start: bytes, name: str) -> str | None:
    """UTF-16 or UTF-32, if a file that starts so is in one of them. What is no text at all is refused."""
    if b"\0" not in start:
        return None
    import chardet

    guess = chardet.detect(start, include_encodings=[*_WIDE, "utf-8"], no_match_encoding="utf-8")["encoding"]
    if guess is None:
        raise InputError(f"{name}: not a text file", "unpack it, or save it as csv, xlsx, jsonl or plain text")
    return guess if guess.lower() in _WIDE else None


def legacy_encoding(sample: bytes) -> str:
    """The encoding of the lines that are not UTF-8. The others are kept from the detector, which they mislead."""
    import chardet

    lines = [line for line in sample.splitlines(keepends=True) if line.decode("utf-8", "ignore").encode() != line]
    guess = chardet.detect(b"".join(lines), include_encodings=_LEGACY, no_match_encoding="cp1252")["encoding"]
    return guess or "cp1252"


def is_damaged_utf8(line: bytes) -> bool:
    """Whether a line that is not valid UTF-8 is so only in places, as after an emoji was cut in two."""
    return _UTF8_OPENING.search(line) is not None


def ungarbled(text: str) -> str:
    """Undo the reading of UTF-8 as Windows-1252 or Latin-1: "DÃ¥rlig" is "Dårlig". Other text stays as it is."""
    if text.isascii() or not any(letter in text for letter in "ÂÃâð"):
        return text
    repaired = _GARBLED_RUN.sub(_as_utf8, text)
    return text if repaired == text else ungarbled(repaired)


def _as_utf8(run: re.Match[str]) -> str:
    try:
        return run[0].translate(_WINDOWS_BYTES).encode("latin-1").decode("utf-8")
    except UnicodeError:
        return run[0]
