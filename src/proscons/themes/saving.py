"""A run's themes as a codebook, for the user to correct and use again."""

from collections.abc import Sequence

from proscons.formats.tables.codebook import Code
from proscons.text.labels import PRO
from proscons.themes.quotes import QUOTES, readable
from proscons.themes.results import Coding, Theme, Themes

_CANDIDATES = 30
_LONGEST = 300


def codes_of(summaries: Sequence[Themes]) -> list[Code]:
    """The themes that the summaries of one run list, after all those of the codebook that the run was given.

    Those stay as the user wrote them, even if they are ignored or no review had them this time.
    """
    headings = {(heading.side, heading.name): heading for heading in summaries[0].coding.headings}
    codes = {(code.side, code.name): code for code in summaries[0].codebook}
    for identity, code in codes.items():
        if code.key is None and identity in headings:
            codes[identity] = code._replace(key=headings[identity].key)
    listed = [theme for summary in summaries for theme in (*summary.pros, *summary.cons)]
    new: dict[tuple[str, str], Theme] = {}
    for theme in sorted(listed, key=lambda theme: (theme.side != PRO, -theme.count)):
        if (theme.side, theme.name) not in codes:
            new.setdefault((theme.side, theme.name), theme)
    examples = _clear_examples(summaries[0].coding, list(new.values()))
    for (identity, theme), own in zip(new.items(), examples, strict=True):
        codes[identity] = Code(theme.side, theme.name, theme.topic, theme.key, headings[identity].points, own)
    return list(codes.values())


def _clear_examples(coding: Coding, themes: Sequence[Theme]) -> list[tuple[str, ...]]:
    """For each theme, a few quotes that have it and no other, wherever they occur.

    An example always lands in its theme, so any other quote would change the counts of a codebook that nobody edited.
    """
    evidence = coding.evidence
    candidates = [evidence.finding_texts(theme.examples[:_CANDIDATES].tolist()) for theme in themes]
    readings: dict[str, set[tuple[str, ...]]] = {_wording(text): set() for own in candidates for text in own}
    for number, headings in coding.headings_by_finding():
        if (wording := _wording(evidence.finding_text(number))) in readings:
            readings[wording].add(tuple(heading.key for heading in headings))
    examples = []
    for theme, own in zip(themes, candidates, strict=True):
        clear = {_wording(text): readable(text) for text in own if readings[_wording(text)] == {(theme.key,)}}
        examples.append(tuple(text for text in clear.values() if len(text) <= _LONGEST)[:QUOTES])
    return examples


def _wording(text: str) -> str:
    return text.casefold().rstrip(".!")
