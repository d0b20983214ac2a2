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


@dataclass(init=False, repr=False, eq=False, match_args=False)
class Finding(Struct, gc=False):
    """A sentence, or a clause of a mixed one, and the probability that it belongs in its list."""

    text: str
    start: int
    end: int
    score: float


@dataclass(slots=True)
class Findings:
    text: str
    status: Status
    sentences: list[Sentence]
    pros: list[Finding]
    cons: list[Finding]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in a row of JSON Lines."""
        return {
            "status": self.status,
            "sentences": [
                {"text": s.text, "start": s.start, "end": s.end, "label": s.label, "score": s.score}
                for s in self.sentences
            ],
            "pros": [{"text": f.text, "start": f.start, "end": f.end, "score": f.score} for f in self.pros],
            "cons": [{"text": f.text, "start": f.start, "end": f.end, "score": f.score} for f in self.cons],
        }
