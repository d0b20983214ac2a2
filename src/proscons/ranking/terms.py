"""From text to index terms. Stored indexes depend on these rules: a change needs a new index format number."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from proscons.text.language import detect_language
from proscons.text.languages import Language, language_data
from proscons.text.tokens import chunks

_NEGATED = re.compile(r"(?:\b(?:ca|wo|sha|ai))?n't\b")
_CLITIC = re.compile(r"(?<=\w)'(?:s|m|d|re|ve|ll)\b")
_UNSEEN = re.compile("[\u00ad\u200b-\u200d\ufeff\ud800-\udfff]")
_HYPHEN = re.compile("[-\u2010]")
_HYPHENATED = re.compile(rf"\b\w++(?:{_HYPHEN.pattern}\w++)+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_TERM_BYTES = 64
_CACHED_CHUNKS = 500_000
_LANGUAGE_SAMPLE = 25


def plain_words(text: str) -> str:
    """In lower case and one Unicode form, with "don't" as "do not" and "phone's" as "phone"."""
    plain = (html.unescape(text) if "&" in text else text).lower()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKC", _UNSEEN.sub("", plain).replace("´", "'")).replace("’", "'").lower()
    return _CLITIC.sub("", _NEGATED.sub(" not", plain)) if "'" in plain else plain


def _joined_words(text: str) -> list[str]:
    """Each hyphenated word without its hyphens. A range such as "5-10" is no word."""
    joined = (_HYPHEN.sub("", word) for word in _HYPHENATED.findall(text))
    return [word for word in joined if not word.isdecimal()]


def _unaccented(letter: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", letter)))


class Analyser(dict[str, str]):
    """Lower-cases, drops stop words and stems. It keeps the terms of each chunk of text, since chunks recur."""

    def __init__(self, language: Language, unites_spellings: bool = True) -> None:
        """With `unites_spellings`, "café" gives the term of "cafe", and "wi-fi" that of "wifi" after its parts'."""
        self._stemming = language_data(language).stemming
        self._unites_spellings = unites_spellings
        words = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(_LONGEST_TERM_BYTES))
        self._words = words.filter(Filter.custom_stopword(self._stemming.stop_words.split())).build().analyze
        stems = TextAnalyzerBuilder(Tokenizer.whitespace())
        for _ in range(self._stemming.passes):
            stems = stems.filter(Filter.stemmer(self._stemming.stemmer))
        self._stems = stems.build().analyze

    def __missing__(self, chunk: str) -> str:
        plain = plain_words(chunk)
        if self._unites_spellings:
            plain = " ".join([plain, *_joined_words(plain)])
        if self._stemming.missed_ending:
            plain = re.sub(*self._stemming.missed_ending, plain)
        words = " ".join(self._words(plain))
        # Only now, or Norwegian "fôr" would be dropped as the stop word "for".
        if self._unites_spellings and not words.isascii():
            words = "".join(each if each in self._stemming.own_letters else _unaccented(each) for each in words)
        if len(self) >= _CACHED_CHUNKS:
            self.clear()
        spaced = self[chunk] = "".join([f" {stem} " for stem in self._stems(words)])
        return spaced

    def spaced(self, text: str) -> str:
        """The terms, each between two spaces of its own, so that `count(" term ")` is its frequency."""
        return "".join(map(self.__getitem__, chunks(text)))

    def terms(self, text: str) -> list[str]:
        return self.spaced(text).split()


def term_count(spaced: str) -> int:
    return spaced.count(" ") // 2


def stemmer_name(language: Language) -> str:
    return language_data(language).name


def stemming_language(texts: Sequence[str]) -> Language:
    """The language of most of a sample: bokmål where Norwegian leads, since both forms share a stemmer."""
    texts = [text for text in texts if text.strip()]
    found = map(detect_language, texts[:: max(len(texts) // _LANGUAGE_SAMPLE, 1)])
    votes: Counter[Language] = Counter({"en": 0})  # It wins a tie.
    votes.update("nb" if language == "nn" else language for language in found if language)
    return votes.most_common(1)[0][0]
