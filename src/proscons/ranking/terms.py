"""From text to index terms. Stored indexes depend on these rules: a change needs a new index format number."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from proscons.text.abbreviations import word_set
from proscons.text.language import Language, detect_language
from proscons.text.tokens import chunks

# Function words, but no negation: "not working" is a different search from "working".
_ENGLISH_STOP_WORDS = word_set("""
    a about above after again all also am an and any are as at be because been before being below between both but by
    can could did do does doing during each for from further had has have having he her here hers herself him himself
    his how i if in into is it its itself just me more most my myself of on once only or other our ours ourselves own
    same shall she should so some such than that the their theirs them themselves then there these they this those
    through to too until very was we were what when where which while whom why with would you your yours yourself
""")
_NORWEGIAN_STOP_WORDS = word_set("""
    alle at av bare begge berre ble blei bli blir blitt både da de deg dei deira deires deim dem den denne der dere
    deres desse det dette di din dine disse ditt du dykk då eg ei ein eit eller en enn er et etter for fordi fra frå før
    ha hadde han hans har hennar henne hennes her hjå ho hos hun hva hvem hver hvilke hvilken hvis hvor hvordan hvorfor
    i jeg kan korleis kunne kva kvar kven kvifor man me med meg mellom men mi min mine mitt nå når noe noen noko nokon
    og også om oss på samme seg selv si sia sidan siden sin sine sitt sjølv skal skulle slik som så sånn til var vart
    ved vere vert vi vil ville vore vår være vært å
""")
_NEGATED = re.compile(r"(?:\b(?:ca|wo|sha|ai))?n't\b")
_CLITIC = re.compile(r"(?<=\w)'(?:s|m|d|re|ve|ll)\b")
# The stemmer misses it in "høyttalerne". Short words such as "stjerne" only look the same.
_DEFINITE_PLURAL = re.compile(r"(?<=\w{5})erne\b")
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
        # The Norwegian stemmer takes "laderen" to "lader", and "lader" to "lad". Only further passes unite them.
        stemmers = ["english"] if language == "en" else ["norwegian"] * 3
        stop_words = _ENGLISH_STOP_WORDS if language == "en" else _NORWEGIAN_STOP_WORDS
        builder = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(_LONGEST_TERM_BYTES))
        for step in (Filter.custom_stopword(sorted(stop_words)), *map(Filter.stemmer, stemmers)):
            builder = builder.filter(step)
        self._stems = builder.build().analyze
        self._is_norwegian = language != "en"

    def __missing__(self, chunk: str) -> str:
        plain = plain_words(chunk)
        if self._is_norwegian:
            plain = _DEFINITE_PLURAL.sub("er", plain)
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
    return "English" if language == "en" else "Norwegian"


def stemming_language(texts: Sequence[str]) -> Language:
    """The language of most of a sample: bokmål where Norwegian leads, since both forms share a stemmer."""
    texts = [text for text in texts if text.strip()]
    votes = Counter(map(detect_language, texts[:: max(len(texts) // _LANGUAGE_SAMPLE, 1)]))
    return "nb" if votes["nb"] + votes["nn"] > votes["en"] else "en"
