"""What is found in a review. Offsets index the text exactly as it was given."""

from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

Status = Literal["ok", "empty", "unsupported"]


# There are millions of these two. As structs they are quick to make and the garbage collector skips them, and as
# dataclasses they are understood by pandas and its like.
@dataclass(init=False, repr=False, eq=False, match_args=False)
class Sentence(Struct, gc=False):
    """`score` is the probability that `label` is right. Both are None in an unsupported review."""

    text: str
    start: int
    end: int
    label: str | None
    score: float | None
    column: str | None = None


@dataclass(init=False, repr=False, eq=False, match_args=False)
class Finding(Struct, gc=False):
    """A sentence, or a clause of a mixed one, and the probability that it belongs in its list.

    One from a table's title or box names its `column`, and its offsets index that cell.
    """

    text: str
    start: int
    end: int
    score: float
    column: str | None = None


@dataclass(slots=True)
class Findings:
    text: str
    status: Status
    sentences: list[Sentence]
    pros: list[Finding]
    cons: list[Finding]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in a row of JSON Lines."""
        values: dict[str, Any] = {
            "status": self.status,
            "sentences": [
                {"text": s.text, "start": s.start, "end": s.end, "label": s.label, "score": s.score}
                for s in self.sentences
            ],
            "pros": [{"text": f.text, "start": f.start, "end": f.end, "score": f.score} for f in self.pros],
            "cons": [{"text": f.text, "start": f.start, "end": f.end, "score": f.score} for f in self.cons],
        }
        for name in ("sentences", "pros", "cons"):
            for span, row in zip(getattr(self, name), values[name], strict=True):
                if span.column is not None:
                    row["column"] = span.column
        return values
