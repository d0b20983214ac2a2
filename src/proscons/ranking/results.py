"""What indexing and searching return. Reading these needs no extra."""

from dataclasses import dataclass

from proscons.text.language import Language


@dataclass(frozen=True)
class Hit:
    """A document and its best sentence or clause. The offsets index the document's text."""

    id: str
    score: float
    sentence: str
    start: int
    end: int


@dataclass
class Indexed:
    language: Language
    before: int
    added: int = 0
    # Documents without a term. They count in the collection's size, but no query finds them.
    empty: int = 0
