"""From all the findings of a run to their themes. The themes are found once, whatever groups the reviews are in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from proscons.execution.threads import in_threads
from proscons.execution.workers import HERE, Workers
from proscons.formats.tables.codebook import Code
from proscons.models.points import bundled_points
from proscons.text.language import detect_language
from proscons.themes.assigning import Assigned, Assigner
from proscons.themes.batch import Batch, Block
from proscons.themes.blocks import Blocks
from proscons.themes.evidence import Evidence, integers
from proscons.themes.pairs import Pairs
from proscons.themes.pinning import pinned_findings
from proscons.themes.results import Coding, Heading
from proscons.themes.side import SideThemes

_FEW_FINDINGS = 200
_LANGUAGE_SAMPLE = 101


def find_themes(
    evidence: Evidence, language: str = "auto", codes: Sequence[Code] = (), workers: Workers = HERE
) -> Coding:
    """The names are in that language, or else in the one that most of the reviews are written in."""
    language = _naming_language(evidence) if language == "auto" else language.replace("nn", "nb")
    pinned = pinned_findings(evidence, codes)
    headings = [_heading(code) for code in codes]
    pairs, general = _assigned(evidence, language, codes, headings, workers)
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


def _assigned(
    evidence: Evidence, language: str, codes: Sequence[Code], headings: list[Heading], workers: Workers
) -> Assigned:
    """Every finding's themes, and the general verdicts. The themes that are found are added to `headings`."""
    encoder, blocks = bundled_points(), Blocks(evidence)
    samples = {side: Batch(encoder, block, is_sample=True) for side, block in blocks.samples().items()}
    found = {side: SideThemes(encoder, side, samples, language, codes, headings) for side in samples}
    parts = [each.of_sample for each in found.values()]
    if blocks.has_rest:
        assign = partial(_assign, {side: each.assigner for side, each in found.items()})
        parts += in_threads(assign, blocks.rest(), _is_small) if workers == HERE else workers.map(assign, blocks.rest())
    general = np.sort(np.concatenate([integers([]), *(part.general for part in parts)]))
    return Assigned(Pairs.joined([part.pairs for part in parts]), general)


def _assign(assigners: Mapping[str, Assigner], task: tuple[str, Block]) -> Assigned:
    side, block = task
    return assigners[side](block)


def _is_small(task: tuple[str, Block]) -> bool:
    return len(task[1].texts) < _FEW_FINDINGS


def _naming_language(evidence: Evidence) -> str:
    """Nynorsk reviews get bokmål names."""
    read = [position for position, status in enumerate(evidence.statuses) if status == "ok"]
    votes: Counter[str] = Counter()
    for text in map(evidence.texts.__getitem__, read[:: max(1, len(read) // _LANGUAGE_SAMPLE)]):
        if language := detect_language(text):
            # A longer review shows its language more surely.
            votes[language.replace("nn", "nb")] += min(len(text), 100)
    return max(votes, key=votes.__getitem__, default="en")
