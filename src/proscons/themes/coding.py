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
from proscons.themes.pinning import pinned_findings
from proscons.themes.results import Coding, Heading
from proscons.themes.side import Pairs, SideThemes

# The themes of each side are found on so many findings. Every known point is counted in all of them, however rare.
_SAMPLE = 20_000
_BLOCK = 5000
_LANGUAGE_SAMPLE = 101


def find_themes(evidence: Evidence, language: str = "auto", codes: Sequence[Code] = ()) -> Coding:
    """The names are in that language, or else in the one that most of the reviews are written in."""
    language = _naming_language(evidence) if language == "auto" else language.replace("nn", "nb")
    pinned = pinned_findings(evidence, codes)
    headings = [_heading(code) for code in codes]
    pairs, general = _coded(evidence, language, codes, headings)
    if codes:
        pins = np.array([(finding, code) for finding, own in pinned.items() for code in sorted(own)], np.int64).reshape(
            -1, 2
        )
        pairs = Pairs.joined([pairs.without(pins[:, 0]), Pairs(pins[:, 0], pins[:, 1], np.ones(len(pins), np.float32))])
        general = np.setdiff1d(general, pins[:, 0])
        # A code can reach a finding both by a known point and by an example.
        pairs = pairs.rows(np.unique(pairs.findings * len(headings) + pairs.themes, return_index=True)[1])
    is_ignored = np.isin(pairs.themes, [number for number, code in enumerate(codes) if code.is_ignored])
    ignored, pairs = pairs.findings[is_ignored], pairs.rows(~is_ignored)
    pairs = pairs.rows(np.lexsort((-pairs.strengths, pairs.findings)))
    return Coding(evidence, language, headings, *pairs, general, np.setdiff1d(ignored, pairs.findings))


def _heading(code: Code) -> Heading:
    key = code.key or "-".join([code.side, *code.name.casefold().split()])
    return Heading(key, code.side, code.name, code.topic or code.name, code.includes)


def _coded(evidence: Evidence, language: str, codes: Sequence[Code], headings: list[Heading]) -> tuple[Pairs, Integers]:
    """Every finding's themes, and the general verdicts. The themes that are found are added to `headings`."""
    encoder, reviews, sides = bundled_points(), integers(evidence.reviews), integers(evidence.sides)
    days = integers([day.toordinal() if day else 0 for day in evidence.dates] or [0] * len(evidence.texts))

    def batch_of(numbers: Integers) -> Batch:
        return Batch(
            encoder, numbers, evidence.finding_texts(numbers.tolist()), reviews[numbers], days[reviews[numbers]]
        )

    shuffled = np.random.default_rng(0).permutation(len(sides))
    by_side = {side: numbers for at, side in enumerate(SIDES) if len(numbers := shuffled[sides[shuffled] == at])}
    samples = {side: batch_of(np.sort(numbers[:_SAMPLE])) for side, numbers in by_side.items()}
    coded: list[tuple[Pairs, Integers]] = []
    for side, numbers in by_side.items():
        finder = SideThemes(encoder, side, samples, language, codes, headings)
        rest = np.sort(numbers[_SAMPLE:])
        blocks = (batch_of(rest[at : at + _BLOCK]) for at in range(0, len(rest), _BLOCK))
        coded += in_threads(finder.code, chain([samples[side]], blocks), lambda batch: len(batch.texts) < _BLOCK)
    general = np.sort(np.concatenate([integers([]), *(own for _, own in coded)]))
    return Pairs.joined([pairs for pairs, _ in coded]), general


def _naming_language(evidence: Evidence) -> str:
    """Nynorsk reviews get bokmål names."""
    read = [text for text, status in zip(evidence.texts, evidence.statuses, strict=True) if status == "ok"]
    votes: Counter[str] = Counter()
    for text in read[:: max(1, len(read) // _LANGUAGE_SAMPLE)]:
        if language := detect_language(text):
            # A longer review shows its language more surely.
            votes[language.replace("nn", "nb")] += min(len(text), 100)
    return max(votes, key=votes.__getitem__, default="en")
