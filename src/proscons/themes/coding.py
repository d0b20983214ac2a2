"""From all the findings of a run to their themes. The themes are found once, whatever groups the reviews are in."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from proscons.execution.threads import in_threads
from proscons.formats.tables.codebook import Code
from proscons.models.classifier import Integers
from proscons.models.points import bundled_points
from proscons.text.language import detect_language
from proscons.themes.batch import Batch
from proscons.themes.evidence import SIDES, Evidence, integers
from proscons.themes.results import Coding, Heading
from proscons.themes.side import Coded, SideThemes

# The themes of each side are found on so many findings. Every known point is counted in all of them, however rare.
_SAMPLE = 20_000
_BLOCK = 5000
_LANGUAGE_SAMPLE = 101


def find_themes(evidence: Evidence, language: str = "auto", codes: Sequence[Code] = ()) -> Coding:
    """The names are in that language, or else in the one that most of the reviews are written in."""
    language = _naming_language(evidence) if language == "auto" else language.replace("nn", "nb")
    encoder, reviews, sides = bundled_points(), integers(evidence.reviews), integers(evidence.sides)

    def batch_of(numbers: Integers) -> Batch:
        return Batch(encoder, numbers, evidence.finding_texts(numbers.tolist()), reviews[numbers])

    shuffled = np.random.default_rng(0).permutation(len(sides))
    own = {side: numbers for at, side in enumerate(SIDES) if len(numbers := shuffled[sides[shuffled] == at])}
    samples = {side: batch_of(np.sort(numbers[:_SAMPLE])) for side, numbers in own.items()}
    headings: list[Heading] = []
    none = integers([])
    parts = [Coded(none, none, np.empty(0, np.float32), none)]
    for side, numbers in own.items():
        finder = SideThemes(encoder, side, language, samples)
        rest = np.sort(numbers[_SAMPLE:])
        blocks = (batch_of(rest[at : at + _BLOCK]) for at in range(0, len(rest), _BLOCK))
        for coded in in_threads(finder.code, chain([samples[side]], blocks), is_small=lambda batch: len(batch.texts) < _BLOCK):
            parts.append(coded._replace(themes=coded.themes + len(headings)))
        headings += finder.headings
    findings, themes, strengths, general = map(np.concatenate, zip(*parts, strict=True))
    order = np.lexsort((-strengths, findings))
    return Coding(
        evidence, language, headings, findings[order], themes[order], strengths[order], np.sort(general), none
    )


def _naming_language(evidence: Evidence) -> str:
    """Nynorsk reviews get bokmål names."""
    read = [text for text, status in zip(evidence.texts, evidence.statuses, strict=True) if status == "ok"]
    votes: Counter[str] = Counter()
    for text in read[:: max(1, len(read) // _LANGUAGE_SAMPLE)]:
        if language := detect_language(text):
            # A longer review shows its language more surely.
            votes[language.replace("nn", "nb")] += min(len(text), 100)
    return max(votes, key=votes.__getitem__, default="en")
