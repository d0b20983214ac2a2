"""A run's themes as a codebook, for the user to correct and use again."""

from collections.abc import Sequence

from proscons.formats.tables.codebook import Code
from proscons.text.labels import PRO
from proscons.text.tokens import fingerprint
from proscons.themes.pinning import changing_examples
from proscons.themes.quotes import QUOTES, readable
from proscons.themes.results import Coding, Heading, Theme, Themes

_FINDINGS = 30
# Each is looked for in all the reviews.
_CANDIDATES = 2 * QUOTES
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
    candidates = [(number, *own) for number, theme in enumerate(themes) for own in _candidates(coding, theme)]
    changing = changing_examples(coding, [(text, heading) for _, text, heading in candidates])
    examples: list[list[str]] = [[] for _ in themes]
    for at, (number, text, _) in enumerate(candidates):
        if at not in changing:
            examples[number].append(text)
    return [tuple(own[:QUOTES]) for own in examples]


def _candidates(coding: Coding, theme: Theme) -> list[tuple[str, Heading]]:
    """Its best findings that have no other theme. A bar would part an example in two."""
    distinct: dict[str, tuple[str, Heading]] = {}
    for finding in theme.examples[:_FINDINGS].tolist():
        text, headings = readable(coding.evidence.finding_text(finding)), coding.headings_of(finding)
        if len(headings) == 1 and len(text) <= _LONGEST and "|" not in text:
            distinct.setdefault(fingerprint(text), (text, headings[0]))
    return list(distinct.values())[:_CANDIDATES]
