"""A run's themes as a codebook, for the user to correct and use again."""

from collections.abc import Sequence

from proscons.formats.tables.codebook import Code
from proscons.text.labels import CON, PRO
from proscons.themes.results import Themes


def codes_of(summaries: Sequence[Themes]) -> list[Code]:
    """The themes that the summaries of one run list, after all those of the codebook that the run was given.

    Those stay as the user wrote them, even if they are ignored or no review had them this time.
    """
    headings = {(heading.side, heading.name): heading for heading in summaries[0].coding.headings}
    codes = {(code.side, code.name): code for code in summaries[0].codebook}
    for identity, code in codes.items():
        if code.key is None and identity in headings:
            codes[identity] = code._replace(key=headings[identity].key)
    for side in (PRO, CON):
        themes = [theme for summary in summaries for theme in summary.side(side)[0]]
        for theme in sorted(themes, key=lambda theme: -theme.count):
            points = headings[side, theme.name].points
            code = Code(side, theme.name, theme.topic, theme.key, points, tuple(theme.quotes))
            codes.setdefault((side, theme.name), code)
    return list(codes.values())
