"""The public results."""

from dataclasses import dataclass
from typing import Any

from proscons.findings.results import Findings
from proscons.reports.marked import analysis_fragment
from proscons.reports.summary_page import summary_fragment, summary_page
from proscons.text.labels import CON, PRO
from proscons.themes.results import Themes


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
