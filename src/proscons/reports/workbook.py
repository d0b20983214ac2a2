"""The sheets of a summary's workbook."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from proscons.reports.spreadsheets import Sheet
from proscons.reports.words import words
from proscons.text.labels import CON, PRO
from proscons.themes.evidence import SIDES
from proscons.themes.results import Contrast, Themes

_Row = list[object]
_QUOTES = ["quote 1", "quote 2", "quote 3"]
_WIDTHS = {**dict.fromkeys(_QUOTES, 50), "theme": 32, "finding": 60, "review": 120}
_COUNTS = ["count", "reviews", "percent"]
_STARS = ["mean rating", "star cost", "star cost, low", "star cost, high", "gain without it"]
_CONTRAST = ["label", "theme", "direction", *_COUNTS]


def summary_sheets(summaries: Sequence[Themes]) -> Iterator[Sheet]:
    """Those that the input gives no ground for are left out: stars without ratings, and periods without dates."""
    said = _words(summaries[0])
    # Without groups, their column is left out.
    skip = int(all(summary.group is None for summary in summaries))

    def sheet(name: str, columns: list[str], rows: Iterable[_Row]) -> Sheet:
        headings = [said[column] for column in ["group", *columns]]
        widths = {said[column]: width for column, width in _WIDTHS.items()}
        return Sheet(said[name], headings[skip:], (row[skip:] for row in rows), widths)

    def by_group(rows_of: Callable[[Themes], Iterable[_Row]]) -> Iterator[_Row]:
        return ([summary.group, *row] for summary in summaries for row in rows_of(summary))

    yield sheet("Themes", ["label", "theme", *_COUNTS, *_QUOTES, "topic", "key", "new"], by_group(_theme_rows))
    if any(summary.mean_rating is not None for summary in summaries):
        yield sheet("Stars", ["label", "theme", "count", *_STARS], by_group(_star_rows))
    if any(summary.periods for summary in summaries):
        yield sheet("Periods", ["period", "label", "theme", *_COUNTS], by_group(_period_rows))
        yield sheet("Changes", ["period", *_CONTRAST, "usual percent", "p", *_QUOTES], by_group(_change_rows))
    if len(summaries) > 1:
        yield sheet("Differences", [*_CONTRAST, "others' percent", "p", *_QUOTES], by_group(_difference_rows))
    columns = ["review id", "label", "themes", "score", "finding", "start", "end", "review"]
    yield sheet("Findings", columns, _finding_rows(summaries[0]))


def _words(summary: Themes) -> dict[str, str]:
    return words(summary.language)["workbook"]


def _counts(count: int, reviews: int) -> _Row:
    return [count, reviews, round(100 * count / reviews, 1)]


def _theme_rows(summary: Themes) -> Iterator[_Row]:
    said = _words(summary)
    for label in (PRO, CON):
        themes, rest = summary.side(label)
        for theme in (*themes, *rest):
            quotes = [*theme.quotes, *[None] * len(_QUOTES)][: len(_QUOTES)]
            about = [theme.topic, theme.key, said["yes"] if theme.new else None]
            name = theme.name if theme in themes else said[theme.name]
            yield [label, name, *_counts(theme.count, summary.reviews), *quotes, *about]


def _star_rows(summary: Themes) -> Iterator[_Row]:
    """The theme that holds the mean rating down most comes first."""
    for theme in sorted((*summary.pros, *summary.cons), key=lambda theme: -(theme.star_gain or 0)):
        if theme.star_cost_interval is not None:
            stars = [theme.mean_rating, theme.star_cost, *theme.star_cost_interval, theme.star_gain]
            yield [theme.side, theme.name, theme.count, *stars]


def _period_rows(summary: Themes) -> Iterator[_Row]:
    for theme in (*summary.pros, *summary.cons):
        for period, reviews in summary.periods.items():
            yield [period, theme.side, theme.name, *_counts(theme.periods[period], reviews)]


def _change_rows(summary: Themes) -> Iterator[_Row]:
    return ([change.period, *_contrast_row(change, summary)] for change in summary.changes)


def _difference_rows(summary: Themes) -> Iterator[_Row]:
    return (_contrast_row(difference, summary) for difference in summary.differences)


def _contrast_row(found: Contrast, summary: Themes) -> _Row:
    shares = [*_counts(found.count, found.reviews), round(100 * found.other_share, 1)]
    return [found.side, found.name, _words(summary)[found.direction], *shares, found.p_value, *found.quotes]


def _finding_rows(summary: Themes) -> Iterator[_Row]:
    """Those of the whole run, in the input's order."""
    evidence = summary.evidence
    for number, headings in summary.coding.headings_by_finding():
        review = evidence.reviews[number]
        about = [evidence.group_names[evidence.groups[review]], evidence.ids[review], SIDES[evidence.sides[number]]]
        finding = [evidence.scores[number], evidence.finding_text(number)]
        place = [evidence.starts[number], evidence.ends[number], evidence.texts[review]]
        yield [*about, ", ".join(heading.name for heading in headings), *finding, *place]
