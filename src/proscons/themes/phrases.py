"""A name for a problem in its reviewers' own words, such as "loose hinge"."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from proscons.models.classifier import Floats
from proscons.models.points import PointEncoder
from proscons.themes.quotes import readable

# So many of a theme's findings are enough to name it by.
NAMING_FINDINGS = 40

_CLAUSE = re.compile(r"[^.,;:!?()\"“”«»]+")
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_MOST_WORDS = 5
_LEAST_VERDICT_CHANCE = 0.4
# A name says what the findings say: its vector is this near theirs.
_LEAST_NEARNESS = 0.6
# A subject that is seldom so near a verdict is only a circumstance, as "week" or "box".
_LEAST_SHARE = 0.3
# Beside that nearness, what a name loses for each word, and gains by being in twice as many findings.
_WORD_COST, _SHARING_GAIN = 0.04, 0.03


def best_phrase(encoder: PointEncoder, subject: Sequence[str], texts: Sequence[str], centre: Floats) -> str | None:
    """A phrase with the subject at one end and a verdict on it at the other, if enough findings have one."""
    phrases = [dict.fromkeys(_phrases(encoder, subject, text)) for text in texts]
    uses = Counter(phrase for own in phrases for phrase in own)
    merits = {
        phrase: nearness + _SHARING_GAIN * math.log2(uses[phrase]) - _WORD_COST * len(phrase.split())
        for phrase, nearness in zip(uses, (encoder.encode(list(uses)) @ centre).tolist(), strict=True)
        if nearness >= _LEAST_NEARNESS
    }
    if sum(not merits.keys().isdisjoint(own) for own in phrases) < _LEAST_SHARE * len(texts):
        return None
    return max(merits, key=merits.__getitem__)


def _phrases(encoder: PointEncoder, subject: Sequence[str], text: str) -> Iterator[str]:
    for clause in _CLAUSE.findall(readable(text)):
        written = _WORD.findall(clause)
        words = [word.lower() for word in written]
        verdicts = [at for at, word in enumerate(words) if word not in subject and _is_verdict(encoder, word)]
        for place in (at for at, word in enumerate(words) if word in subject):
            for start, last in (sorted((place, verdict)) for verdict in verdicts):
                has_name = any(word.istitle() for word in written[max(start, 1) : last + 1])
                if last - start < _MOST_WORDS and not has_name:
                    yield " ".join(words[start : last + 1])


def _is_verdict(encoder: PointEncoder, word: str) -> bool:
    roles = encoder.roles_of(word)
    return roles is not None and roles.verdict >= _LEAST_VERDICT_CHANCE


def is_proper_name(encoder: PointEncoder, subject: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether it mostly has a capital. Where it opens a finding, that counts only if it never stands anywhere else."""
    uses = [(at, word) for text in texts for at, word in enumerate(_WORD.findall(text)) if word.lower() in subject]
    inner = [word for at, word in uses if at]
    # A name is not inflected, and is seldom a word that the encoder knows.
    if not inner and (len(subject) > 1 or encoder.roles_of(subject[0])):
        return False
    written = inner or [word for _, word in uses]
    return 2 * sum(word[0].isupper() and not word.isupper() for word in written) > len(written)
