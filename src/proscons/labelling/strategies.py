"""When a keyphrase matches a sentence (Alvarez 2019, §3.2.1 to §3.2.4)."""

from collections.abc import Callable
from dataclasses import dataclass

from proscons.labelling.reviews import Lemmas


def _side_by_side(phrase: Lemmas, sentence: Lemmas) -> bool:
    return "\t".join(("", *phrase, "")) in "\t".join(("", *sentence, ""))


def _in_order(phrase: Lemmas, sentence: Lemmas) -> bool:
    rest = iter(sentence)
    return all(word in rest for word in phrase)


@dataclass(frozen=True)
class Strategy:
    # So many of the phrase's words must be in the sentence, or all that it has; None is all of them.
    least: int | None = None
    # And they must stand like this.
    arranged: Callable[[Lemmas, Lemmas], bool] | None = None

    def needed(self, words: int) -> int:
        return min(self.least or words, words)


STRATEGIES = {
    "exact": Strategy(arranged=_side_by_side),
    "ordered": Strategy(arranged=_in_order),
    "bag": Strategy(),
    "partial2": Strategy(least=2),
    "partial1": Strategy(least=1),
}
SCOPES = ("local", "global")
# The one strategy that is not the thesis's. It compares no words: see `meaning.py`.
MEANING = "meaning"


def chosen_strategy(match: str | None, scope: str | None, uses_dictionary: bool) -> tuple[str, str]:
    """With the defaults filled in. Only the thesis's strategies have a choice of scope, or a use for global lists."""
    match = match or ("ordered" if scope or uses_dictionary else MEANING)
    return match, scope or ("local" if match == MEANING else "global")
