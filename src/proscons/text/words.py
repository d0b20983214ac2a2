"""Words as a reader would count them: "wi-fi", "4k" and "isn't" are one each."""

import html
import re
import unicodedata

from proscons.text.tokens import ChunkTokens

_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|[^\w\s\"'*]")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘´`", "'") | dict.fromkeys("«»“”„\u00ad\u200b\ufeff"))


def chunk_words(chunk: str) -> list[str]:
    """The words and marks of one of `tokens.chunks`. Quotation marks are left out."""
    if chunk.isascii() and chunk.isalnum():
        return [chunk]
    return _WORD.findall(unicodedata.normalize("NFKC", html.unescape(chunk).translate(_APOSTROPHES)))


class ChunkWords(ChunkTokens):
    """The words of a corpus that fits in memory: cuts each distinct chunk once."""

    def __missing__(self, chunk: str) -> list[str]:
        words = self[chunk] = chunk_words(chunk)
        return words
