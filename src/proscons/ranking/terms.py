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
_LONGEST_TERM_BYTES = 64
_CACHED_CHUNKS = 500_000
_LANGUAGE_SAMPLE = 25


def plain_words(text: str) -> str:
    """In lower case and one Unicode form, with "don't" as "do not" and "phone's" as "phone"."""
    plain = (html.unescape(text) if "&" in text else text).lower()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKC", _UNSEEN.sub("", plain).replace("´", "'")).replace("’", "'").lower()
    return _CLITIC.sub("", _NEGATED.sub(" not", plain)) if "'" in plain else plain


class Analyser(dict[str, str]):
    """Lower-cases, drops stop words and stems. It keeps the terms of each chunk of text, since chunks recur."""

    def __init__(self, language: Language) -> None:
        stemming = language_data(language).stemming
        stemmers = [stemming.stemmer] * stemming.passes
        builder = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(_LONGEST_TERM_BYTES))
        for step in (Filter.custom_stopword(stemming.stop_words.split()), *map(Filter.stemmer, stemmers)):
            builder = builder.filter(step)
        self._stems = builder.build().analyze
        self._missed_ending = stemming.missed_ending

    def __missing__(self, chunk: str) -> str:
        plain = plain_words(chunk)
        if self._missed_ending:
            plain = re.sub(*self._missed_ending, plain)
        if len(self) >= _CACHED_CHUNKS:
            self.clear()
        spaced = self[chunk] = "".join([f" {stem} " for stem in self._stems(plain)])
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
