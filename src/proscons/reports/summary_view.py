"""A summary in a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from proscons.reports.terminal import BOLD, DIM, GREEN, RED, counted, one_line, paint, text_width
from proscons.text.labels import CON, PRO
from proscons.themes.results import Change, Contrast, Theme, Themes

_SIGNS = {PRO: "+", CON: "-"}
_STYLES = {PRO: GREEN, CON: RED}
_BESIDE_OTHERS = {"higher": "is said more often", "lower": "is said less often"}
_BAR = 20
_NARROWEST_NAME, _WIDEST_NAME = 22, 40
_MOST_CONTRASTS = 5


def summary_views(summaries: Sequence[Themes], colour: bool) -> Iterator[str]:
    for summary in summaries:
        lines = [f"{paint(_title(summary), BOLD, colour)}: {_overview(summary)}"]
        lines += _contrast_lines("What changed", summary.changes, colour)
        lines += _contrast_lines("Beside the others", summary.differences, colour)
        lines += _side_lines(summary, PRO, colour)
        lines += _side_lines(summary, CON, colour)
        yield "\n".join(lines) + "\n\n"


def _title(summary: Themes) -> str:
    conditions = one_line(", ".join(summary.where))
    if not (summary.by and summary.reviews):
        return conditions or "All reviews"
    group = "(blank)" if summary.group is None else one_line(summary.group)
    return f"{group} ({conditions})" if conditions else group


def _overview(summary: Themes) -> str:
    lacks = {"with no text": summary.empty, "in another language": summary.unsupported}
    parts = [counted(summary.reviews, "review")]
    if summary.mean_rating is not None:
        parts.append(f"mean rating {summary.mean_rating:.2f}")
        lacks["with no rating"] = summary.unrated
    if periods := list(summary.periods):
        parts.append(" to ".join(dict.fromkeys([periods[0], periods[-1]])))
        lacks["with no date"] = summary.undated
    return ", ".join([*parts, *(f"{count:,} {lack}" for lack, count in lacks.items() if count)])


def _contrast_lines(title: str, contrasts: Sequence[Contrast], colour: bool) -> Iterator[str]:
    if contrasts:
        yield from ("", paint(title, BOLD, colour))
    for found in contrasts[:_MOST_CONTRASTS]:
        how = f"{found.direction} in {found.period}" if isinstance(found, Change) else _BESIDE_OTHERS[found.direction]
        shares = f"{_share(found.share)} ({found.count:,} of {found.reviews:,}), against {_share(found.other_share)}"
        yield f"  {paint(_SIGNS[found.side], _STYLES[found.side], colour)} {one_line(found.name)} {how}: {shares}"
        yield from _quote_lines(found.quotes, colour)
    if len(contrasts) > _MOST_CONTRASTS:
        yield paint(f"  and {len(contrasts) - _MOST_CONTRASTS} more, in the other formats", DIM, colour)


def _side_lines(summary: Themes, side: str, colour: bool) -> Iterator[str]:
    listed = (*summary.pros, *summary.cons)
    most = max((theme.count for theme in listed), default=1)
    width = min(max([_NARROWEST_NAME, *(len(_name(theme)) for theme in listed)]), _WIDEST_NAME)

    def row(theme: Theme) -> str:
        return f"  {_SIGNS[side]} {_name(theme):{width}} {theme.count:7,} {_share(theme.count / summary.reviews):>4}"

    themes, rest = summary.side(side)
    yield from ("", paint(f"{side.title()}s", BOLD, colour) + ("" if themes or rest else ": none"))
    for theme in themes:
        bar = paint("█" * max(1, round(_BAR * theme.count / most)), _STYLES[side], colour)
        yield f"{row(theme)}{'' if summary.mean_rating is None else _stars(theme):s}  {bar}"
        yield from _quote_lines(theme.quotes, colour)
    yield from (paint(row(theme), DIM, colour) for theme in rest)


def _name(theme: Theme) -> str:
    return one_line(theme.name) + " (new)" * theme.new


def _stars(theme: Theme) -> str:
    """What the theme does to a review's rating, with the margin of that."""
    if theme.star_cost is None or theme.star_cost_interval is None:
        return " " * len("  -0.0 ±0.0 ★")
    return f"  {-theme.star_cost:+z.1f} ±{theme.star_cost_interval[1] - theme.star_cost:.1f} ★"


def _share(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def _quote_lines(quotes: Sequence[str], colour: bool) -> Iterator[str]:
    for quote in quotes[:1]:
        yield paint(f"      “{textwrap.shorten(one_line(quote), text_width(indent=8), placeholder=' …')}”", DIM, colour)
