"""The public results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proscons.findings.results import Findings
from proscons.formats.frames import FrameKind, new_frame
from proscons.formats.streams import atomic_output, check_output
from proscons.formats.tables.codebook import codebook_rows
from proscons.reports.codebook import codebook_format, write_codebook
from proscons.reports.frames import theme_columns
from proscons.reports.marked import analysis_fragment
from proscons.reports.summary_page import summary_fragment, summary_page
from proscons.text.labels import CON, PRO
from proscons.themes.results import Themes
from proscons.themes.saving import codes_of


class Analysis(Findings):
    """One review: its `status`, all its `sentences`, and its `pros` and `cons`, the surest first."""

    __slots__ = ()

    def to_records(self) -> list[dict[str, Any]]:
        """One flat row for each finding, as a data frame takes them."""
        values = self.to_dict()
        return [{"label": label, **row} for label, key in ((PRO, "pros"), (CON, "cons")) for row in values[key]]

    def _repr_html_(self) -> str:
        return analysis_fragment(self)


class Summary(Themes):
    """Many reviews: how many (`reviews`), and the themes of their `pros` and `cons`, the most widespread first."""

    # That of the frame that it was made from.
    frame_kind: FrameKind = "pandas"
    # What was left out of a list or a frame, or could not be used.
    notes: Sequence[str] = ()

    def to_frame(self, kind: FrameKind | None = None) -> Any:
        """A row for each theme. The frame is by default of the kind that the reviews came in, or else of pandas."""
        return new_frame(theme_columns([self]), kind or self.frame_kind)

    def to_codebook(self) -> list[dict[str, Any]]:
        """The themes as rows to correct, and to pass as `codebook`."""
        return codebook_rows(codes_of([self]))

    def save_codebook(self, path: str | Path) -> None:
        """The same rows, as a .csv or .xlsx file."""
        path = Path(path).expanduser()
        format = codebook_format(path)
        check_output(path, [])
        with atomic_output(path) as partial, partial.open("wb") as stream:
            write_codebook(stream, codes_of([self]), format)

    def to_html(self) -> str:
        """The self-contained report."""
        return "".join(summary_page([self]))

    def _repr_html_(self) -> str:
        return summary_fragment(self)


@dataclass(slots=True)
class Prediction:
    """One sentence's net verdict, and the probability of each of the model's labels."""

    label: str
    probabilities: dict[str, float]
