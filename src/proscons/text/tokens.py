"""The one tokeniser. A token is a run of letters, a run of digits, or one mark.

`tokenize` gives the tokens as the models read them, and `token_start` says where one stands in the text as written.
`whole_words` joins those that touch, for lemmas and the language detector.

Spacing, letter case and quote styles leave no trace, so pre-tokenised corpora and raw text look alike. Stored models
and dictionaries depend on these rules: a change to them needs a new format number.
"""

import html
import re
import unicodedata
from bisect import bisect_right

from proscons.text.characters import BLOCK_TAG, EMOJI_MODIFIERS, INLINE_TAG

_TAG = re.compile(f"<(?:{BLOCK_TAG}|{INLINE_TAG})")
_ENTITY = re.compile(r"&#?\w{2,8};")
_LETTERS, _DIGITS = r"[^\W\d_]++", r"\d++"
_TOKEN = re.compile(rf"{_LETTERS}|{_DIGITS}|\S")
_TOUCHING = f"(?:{_LETTERS}|{_DIGITS})++"
_WHOLE_WORD = re.compile(f"{_TOUCHING}(?:'{_TOUCHING})?")
_STRETCH = re.compile(r"(\D)\1\1+")
_INVISIBLE = re.compile(f"[{EMOJI_MODIFIERS}\x00-\x08\u00ad\u200b\u200c\u200e\u200f\ufeff\ud800-\udfff]")
_PLAIN_APOSTROPHES = str.maketrans("’‘´`", "''''")
_PLAIN_MARKS = _PLAIN_APOSTROPHES | str.maketrans("«»“”„–—−", '"""""---')


def chunks(text: str) -> list[str]:
    """Cut at white space. A chunk's tokens depend on the chunk alone, so callers can cache them."""
    if "<" in text:
        text = _TAG.sub(" ", text)
    # Treebanks write "is n't".
    return text.lower().replace(" n't", "n't").split()


def without_tags(text: str) -> str:
    """With spaces in their place, so that offsets still hold."""
    return _TAG.sub(lambda tag: " " * len(tag[0]), text)


def _twice(stretch: re.Match[str]) -> str:
    return stretch[1] * 2


def chunk_tokens(chunk: str) -> list[str]:
    """The words, numbers and single marks of one chunk."""
    if "&" in chunk:
        chunk = _ENTITY.sub(lambda entity: html.unescape(entity[0]), chunk)
    if "`" in chunk or not chunk.isascii():
        chunk = chunk.translate(_PLAIN_MARKS)
    chunk = chunk.replace("''", '"')
    if not chunk.isascii():
        chunk = unicodedata.normalize("NFKC", _INVISIBLE.sub("", chunk)).lower()
    tokens = _TOKEN.findall(_STRETCH.sub(_twice, chunk))
    # Small numbers carry verdicts ("1 star", "10/10"); of larger ones only the size matters.
    return ["0" * min(len(token), 6) if len(token) > 2 and token.isdigit() else token for token in tokens]


def tokenize(text: str) -> list[str]:
    if text.isalpha() and text.islower() and unicodedata.is_normalized("NFKC", text) and not _STRETCH.search(text):
        return [text]  # Most calls are for one plain word.
    return [token for chunk in chunks(text) for token in chunk_tokens(chunk)]


def token_start(chunk: str, number: int) -> int:
    """Where that token starts: the length of the longest beginning that has no more tokens than come before it."""
    # Half an entity would count as several tokens. Soft hyphens leave no trace, and keep the offsets.
    plain = _ENTITY.sub(lambda entity: html.unescape(entity[0]).ljust(len(entity[0]), "\u00ad"), chunk)
    return bisect_right(range(1, len(plain)), number, key=lambda length: len(tokenize(plain[:length])))


def whole_words(text: str) -> list[str]:
    """Without marks, and with digits and stretched letters as written: "isn't" and "1080p" are one word each."""
    plain = unicodedata.normalize("NFKC", html.unescape(text).translate(_PLAIN_APOSTROPHES))
    return _WHOLE_WORD.findall(plain.replace("\u00ad", ""))


class ChunkTokens(dict[str, list[str]]):
    """`tokenize` for a corpus that fits in memory: cuts each distinct chunk once."""

    def __missing__(self, chunk: str) -> list[str]:
        tokens = self[chunk] = chunk_tokens(chunk)
        return tokens

    def tokenize(self, text: str) -> list[str]:
        return [token for chunk in chunks(text) for token in self[chunk]]


_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def fingerprint(text: str) -> str:
    """What two copies of a sentence share, however they were spaced, cased and punctuated."""
    return _NOT_ALPHANUMERIC.sub("", text.lower()) or text.strip()


_TOKENISER_SPACE = re.compile(r" (?=[,.!?:;)»%]|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[(«$]) ")
_SPACED_APOSTROPHE = re.compile(r" ['’] (?=(?:s|t|m|d|re|ve|ll)\b)")


def untokenize(text: str) -> str:
    """Pre-tokenised text as it was typed, for transformers, which see every space."""
    return _TOKENISER_SPACE.sub("", _SPACED_APOSTROPHE.sub("'", " ".join(_TAG.sub(" ", text).split())))
