"""From all the findings of a run to their themes. The themes are found once, whatever groups the reviews are in."""

from collections import Counter
from collections.abc import Sequence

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
    reviews, sides = integers(evidence.reviews), integers(evidence.sides)
    headings: list[Heading] = []
    none = integers([])
    parts = [Coded(none, none, np.empty(0, np.float32), none)]
    for number, side in enumerate(SIDES):
        if len(own := np.flatnonzero(sides == number)):
            found, coded = _code_side(evidence, reviews, own, side, language)
            parts += [part._replace(themes=part.themes + len(headings)) for part in coded]
            headings += found
    findings, themes, strengths, general = map(np.concatenate, zip(*parts, strict=True))
    order = np.lexsort((-strengths, findings))
    return Coding(
        evidence, language, headings, findings[order], themes[order], strengths[order], np.sort(general), none
    )


def _code_side(
    evidence: Evidence, reviews: Integers, numbers: Integers, side: str, language: str
) -> tuple[list[Heading], list[Coded]]:
    encoder = bundled_points()

    def batch_of(chosen: Integers) -> Batch:
        return Batch(encoder, evidence.finding_texts(chosen.tolist()), reviews[chosen])

    def placed(coded: Coded, chosen: Integers) -> Coded:
        return coded._replace(findings=chosen[coded.findings], general=chosen[coded.general])

    sampled = np.sort(np.random.default_rng(0).permutation(numbers)[:_SAMPLE])
    sample = batch_of(sampled)
    themes = SideThemes(encoder, side, language, sample)
    rest = np.setdiff1d(numbers, sampled, assume_unique=True)
    blocks = (rest[at : at + _BLOCK] for at in range(0, len(rest), _BLOCK))
    coded = in_threads(lambda chosen: placed(themes.code(batch_of(chosen)), chosen), blocks, is_small=lambda _: False)
    return themes.headings, [placed(themes.code(sample), sampled), *coded]


def _naming_language(evidence: Evidence) -> str:
    """Nynorsk reviews get bokmål names."""
    read = [text for text, status in zip(evidence.texts, evidence.statuses, strict=True) if status == "ok"]
    votes: Counter[str] = Counter()
    for text in read[:: max(1, len(read) // _LANGUAGE_SAMPLE)]:
        if language := detect_language(text):
            # A longer review shows its language more surely.
            votes[language.replace("nn", "nb")] += min(len(text), 100)
    return max(votes, key=votes.__getitem__, default="en")
