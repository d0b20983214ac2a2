"""The report: one file that holds a run's data and the script that shows it."""

from collections.abc import Iterator, Sequence

from proscons.reports.html import asset, fragment, render, stream
from proscons.reports.report_data import group_label, packed, report_data
from proscons.reports.words import words
from proscons.themes.results import Themes

# The server's page is made of these too. The scripts are joined into one, and share their names.
REPORT_STYLES = ("marks.css", "rows.css", "report/report.css")
_PARTS = ("elements", "wording", "data", "address", "charts", "overview", "themes", "compare", "reviews", "frame")
REPORT_SCRIPTS = tuple(f"report/{name}.js" for name in _PARTS)
# A reader that runs no script gets the themes of so many groups.
_PLAIN_GROUPS = 100


def summary_fragment(summary: Themes) -> str:
    said = words(summary.language)["report"]
    return fragment(
        render("plain_summaries.html", summaries=[(group_label(summary), summary)], words=said), asset("rows.css")
    )


def summary_page(summaries: Sequence[Themes], notes: Sequence[str] = ()) -> Iterator[str]:
    """The summaries are those of one run, and the page is in their language."""
    said = words(summaries[0].language)["report"]
    return stream(
        "report.html",
        title=said["title"],
        language=summaries[0].language,
        words=said,
        notes=notes,
        summaries=[(group_label(summary), summary) for summary in summaries[:_PLAIN_GROUPS]],
        packed=packed(report_data(summaries, notes)),
        style=asset(*REPORT_STYLES),
        script=asset(*REPORT_SCRIPTS, "report/saved.js"),
    )
