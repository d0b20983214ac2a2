"""Dictionary forms of words, so that "skarpe skjermen" and "skarp skjerm" look alike."""

from functools import cache, lru_cache, partial
from itertools import chain

from proscons.text.language import Language
from proscons.text.memo import Memo
from proscons.text.tokens import chunks, whole_words

_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "it's": "it is", "there's": "there is"}
_ENDINGS = {"n't": " not", "'re": " are", "'m": " am", "'ve": " have", "'ll": " will", "'d": " would", "'s": ""}
_LONGEST_WORD = 50
_CACHED = 1 << 18


@lru_cache(_CACHED)
def lemma(word: str, language: Language) -> str:
    """The lower-case dictionary form of a lower-case word; the word itself if it is unknown."""
    import simplemma

    if not word.isalpha() or len(word) > _LONGEST_WORD:
        return word
    found = simplemma.lemmatize(word, language).lower()
    # The nynorsk dictionary takes many a noun for the imperative of a verb: "smak" is not "smaka".
    return word if language == "nn" and found == f"{word}a" else found


def lemmas(text: str, language: Language) -> tuple[str, ...]:
    """The lemmas of the text's words and numbers, without punctuation. "Isn't" is "be" and "not"."""
    return tuple(chain.from_iterable(map(_known_chunks(language).__getitem__, chunks(text))))


@cache
def _known_chunks(language: Language) -> Memo[str, tuple[str, ...]]:
    return Memo(partial(_chunk_lemmas, language=language), _CACHED)


def _chunk_lemmas(chunk: str, language: Language) -> tuple[str, ...]:
    return tuple(lemma(word, language) for written in whole_words(chunk) for word in _spelt_out(written).split())


def _spelt_out(word: str) -> str:
    if word in _CONTRACTIONS or "'" not in word:
        return _CONTRACTIONS.get(word, word)
    return next((word.removesuffix(end) + full for end, full in _ENDINGS.items() if word.endswith(end)), word)
