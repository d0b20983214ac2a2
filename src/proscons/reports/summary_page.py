"""The report: products side by side, and for each its themes, their quotes and the reviews behind those.

A product's markup waits as text until it is chosen, so the browser lays out one product however many there are.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from proscons.reports.html import asset, escape, fragment, page_ends
from proscons.reports.marked import marked_text
from proscons.reports.serialise import json_bytes
from proscons.reports.terminal import counted
from proscons.text.labels import CON, PRO
from proscons.themes.evidence import SIDES
from proscons.themes.results import Theme, Themes

MOST_PRODUCTS = 2000
# The quotes that a report holds are shared between its themes, within these bounds for each.
_ALL_EXAMPLES, _FEWEST_EXAMPLES, _MOST_EXAMPLES = 12_000, 3, 50
_COMPARED_SUBJECTS = 5
_SIGNS = {PRO: "+", CON: "−"}
_VERBS = {PRO: "praise", CON: "criticise"}


def group_name(summary: Themes, summaries: Sequence[Themes]) -> str:
    return str(summary.group) if summary.group is not None else "All reviews" if len(summaries) == 1 else "(blank)"


def review_counts(summary: Themes) -> str:
    unread = ((summary.empty, "without text"), (summary.unsupported, "not in a supported language"))
    return counted(summary.reviews, "review") + "".join(f", {count:,} {why}" for count, why in unread if count)


def share(count: int, summary: Themes) -> str:
    return "<1%" if 0 < 200 * count <= summary.reviews else f"{count / summary.reviews:.0%}"


def _style() -> str:
    return asset("marks.css") + asset("summary.css")


def summary_fragment(summary: Themes) -> str:
    return fragment(_product(summary, group_name(summary, [summary]), _FEWEST_EXAMPLES, links=False), _style())


def summary_page(summaries: Sequence[Themes], notes: Sequence[str] = ()) -> Iterator[str]:
    opening, closing = page_ends("What the reviews say", _style(), asset("summary.js"))
    shown = summaries[:MOST_PRODUCTS]
    themes = sum(len(summary.pros) + len(summary.cons) + 4 for summary in shown)
    examples = min(max(_ALL_EXAMPLES // themes, _FEWEST_EXAMPLES), _MOST_EXAMPLES)
    yield opening
    yield from (f'<p class="muted">{escape(note)}</p>\n' for note in notes)
    if len(summaries) > 1:
        yield _comparison(shown, summaries)
    for number, summary in enumerate(shown):
        markup = _product(summary, group_name(summary, summaries), examples, links=True)
        if not number:
            yield f'<section id="product" data-number="0" tabindex="-1">{markup}</section>\n'
        # Users' text is escaped already, so nothing here can close the element.
        data = {"markup": markup if len(shown) > 1 else "", "reviews": _quoted_reviews(summary, examples)}
        yield f'<script type="application/json" id="data-{number}">{json_bytes(data).decode()}</script>\n'
    yield closing


def _bar(label: str, part: float) -> str:
    return f'<span class="bar {label}" style="width:{100 * min(part, 1):.1f}%"></span>'


def _comparison(shown: Sequence[Themes], summaries: Sequence[Themes]) -> str:
    listed = [{theme.topic: theme for theme in (*summary.cons, *summary.pros)} for summary in shown]
    products = Counter(subject for own in listed for subject in own)
    shared = [subject for subject, count in products.items() if count >= max(2, len(shown) / 4)]
    weights = {subject: sum(own[subject].count for own in listed if subject in own) for subject in shared}
    subjects = sorted(shared, key=lambda subject: -weights[subject])[:_COMPARED_SUBJECTS]
    names = [Counter(str(s) for own in listed if s in own).most_common(1)[0][0] for s in subjects]
    # A product with one review reaches 100%, so those with most reviews set the scale.
    shares = (_topic_count(s, side, one) / s.reviews for s in shown[:20] for side in _SIGNS for one in subjects)
    largest = max(shares, default=0) or 1
    rows = []
    for number, summary in enumerate(shown):
        cells = [", ".join(escape(theme.name) for theme in side[:3]) or "–" for side in (summary.pros, summary.cons)]
        cells += [_balance(summary, subject, largest) for subject in subjects]
        rows.append(
            f'<tr><th scope="row"><button data-number="{number}" aria-pressed="{str(not number).lower()}">'
            f"{escape(group_name(summary, summaries))}</button><small>{counted(summary.reviews, 'review')}</small></th>"
            f"{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"
        )
    headings = "".join(f"<th>{escape(name)}</th>" for name in ("Product", "Most praised", "Most criticised", *names))
    total = counted(sum(summary.reviews for summary in summaries), "review")
    cut = (
        f" The {len(shown):,} with most reviews are here; the workbook has all." if len(shown) < len(summaries) else ""
    )
    search = '<input id="filter" type="search" placeholder="Find a product" aria-label="Find a product">'
    return (
        f'<div class="lead"><p class="muted">{total} of {len(summaries):,} products.{cut} Choose one to see its themes.'
        f"</p>{search if len(shown) > 6 else ''}</div>\n"
        f'<div class="scroll" id="products"><table><thead><tr>{headings}</tr></thead><tbody>\n{"".join(rows)}'
        "</tbody></table></div>\n"
    )


def _topic_count(summary: Themes, side: str, name: str | None) -> int:
    return sum(topic.pros if side == PRO else topic.cons for topic in summary.topics if topic.name == name)


def _balance(summary: Themes, subject: str | None, largest: float) -> str:
    counts = {label: _topic_count(summary, label, subject) for label in _SIGNS}
    lines = [
        f"<span>{_SIGNS[label]} {escape(share(count, summary))}</span>{_bar(label, count / summary.reviews / largest)}"
        for label, count in counts.items()
    ]
    return f'<div class="balance">{"".join(lines)}</div>' if any(counts.values()) else "–"


def _product(summary: Themes, name: str, examples: int, links: bool) -> str:
    most = max((theme.count for theme in (*summary.pros, *summary.cons)), default=1)
    columns = []
    for label in _SIGNS:
        themes, rest = summary.side(label)
        items = "".join(_theme(theme, label, summary, most, examples, links) for theme in (*themes, *rest))
        items = items or '<p class="muted">None found.</p>'
        columns.append(f'<div class="card {label}s"><h3>{_SIGNS[label]} {label.title()}s</h3>{items}</div>')
    hint = " Open a theme for its quotes, and a quote for its review." if links else ""
    return (
        f'<h2>{escape(name)}</h2><p class="muted">{review_counts(summary)}.{hint}</p>'
        f'<div class="sides">{"".join(columns)}</div>'
    )


def _theme(theme: Theme, label: str, summary: Themes, most: int, examples: int, links: bool) -> str:
    head = (
        f"<b>{escape(theme.name)}</b><span>{theme.count:,} <small>{escape(share(theme.count, summary))}</small></span>"
    )
    if theme.topic:
        other = CON if label == PRO else PRO
        against = _topic_count(summary, other, theme.topic)
        head += f'<span class="bars">{_bar(label, theme.count / most)}'
        if against:
            note = f"{against:,} {_VERBS[other]}{'s' * (against == 1)} it"
            head += f'<span class="against">{_bar(other, against / most)}<small>{note}</small></span>'
        head += f"</span><q>{escape(theme.quotes[0])}</q>"
    quotes = []
    evidence = summary.evidence
    for number in theme.examples[:examples].tolist():
        review, start, end = evidence.reviews[number], evidence.starts[number], evidence.ends[number]
        words = escape(summary.evidence.texts[review][start:end])
        quote = f"<q>{words}</q> <small>#{escape(summary.evidence.ids[review])}</small>"
        opens = f'<details data-review="{review}" data-start="{start}"><summary>{quote}</summary></details>'
        quotes.append(f"<li>{opens if links else quote}</li>")
    if theme.count > examples:
        quotes.append(f'<li class="muted">and {theme.count - examples:,} more, listed in the xlsx and JSON output</li>')
    kind = "theme" if theme.topic else "theme rest"
    return f'<details class="{kind}"><summary>{head}</summary><ul>{"".join(quotes)}</ul></details>'


def _quoted_reviews(summary: Themes, examples: int) -> dict[int, str]:
    themes = (theme for label in _SIGNS for part in summary.side(label) for theme in part)
    found = summary.evidence
    quoted = {found.reviews[number] for theme in themes for number in theme.examples[:examples].tolist()}
    return {
        review: marked_text(
            found.texts[review],
            (
                (found.starts[at], found.ends[at], SIDES[found.sides[at]], found.scores[at])
                for at in range(bisect_left(found.reviews, review), bisect_left(found.reviews, review + 1))
            ),
        )
        for review in sorted(quoted)
    }
