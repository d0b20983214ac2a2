"""The few findings that best speak for a theme."""

import html
from collections.abc import Iterable

import numpy as np

from proscons.models.classifier import Floats, Integers
from proscons.text.tokens import fingerprint, without_tags
from proscons.themes.evidence import Evidence

QUOTES = 3
CANDIDATES = 12
# In characters: long enough to say something, and short enough to take in at a glance.
_SHORTEST, _LONGEST = 30, 110
# A piece from inside a sentence reads worse alone.
_FRAGMENT = 0.7


def clarities(evidence: Evidence) -> Floats:
    """How well each finding would read as a quote, from 0 to 1, whatever its theme."""
    lengths = np.subtract(evidence.ends, evidence.starts, dtype=np.float32).clip(min=1)
    fit = np.minimum(np.sqrt(lengths / _SHORTEST), _LONGEST / lengths).clip(max=1)
    clarity: Floats = fit * np.array(evidence.scores, np.float32)
    return clarity


def readable(finding: str) -> str:
    """As the reviewer's screen showed it, without the markup that a scraper left in."""
    if "&" in finding or "<" in finding:
        return " ".join(html.unescape(without_tags(html.unescape(finding))).split())
    return finding


def choose_quotes(evidence: Evidence, findings: Integers, merits: Floats) -> list[int]:
    """The places among `findings`, which come best first, of a few that are good yet worded unlike each other."""
    candidates: dict[str, tuple[int, str]] = {}
    for place, text in enumerate(evidence.finding_texts(findings[:CANDIDATES].tolist())):
        candidates.setdefault(fingerprint(text), (place, text))
    words = {place: _words(text.lower().split()) for place, text in candidates.values()}
    left = {
        place: float(merits[place]) * (_FRAGMENT if text[:1].islower() else 1) for place, text in candidates.values()
    }
    chosen: list[int] = []
    while left and len(chosen) < QUOTES:
        chosen.append(best := max(left, key=left.__getitem__))
        del left[best]
        for place in left:
            left[place] *= 1 - len(words[place] & words[best]) / (len(words[place] | words[best]) + 1)
    return chosen


def _words(chunks: Iterable[str]) -> set[str]:
    return {chunk.strip(".,!?") for chunk in chunks if len(chunk) > 3}
