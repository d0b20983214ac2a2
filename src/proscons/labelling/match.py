"""What every strategy makes of a sentence."""

from typing import NamedTuple

from proscons.labelling.reviews import Keyphrase
from proscons.text.labels import CON, MIXED, NEUTRAL, PRO


class Match(NamedTuple):
    """The keyphrase of each side that matches a sentence best: the longest or, by meaning, the nearest."""

    pro: Keyphrase | None
    con: Keyphrase | None
    # Whether the sentence is known to have both sides, though only one may be in the boxes.
    is_mixed: bool = False

    @property
    def label(self) -> str:
        if self.is_mixed or (self.pro and self.con):
            return MIXED
        return PRO if self.pro else CON if self.con else NEUTRAL

    @property
    def keyphrase(self) -> str | None:
        return " | ".join(phrase.text for phrase in (self.pro, self.con) if phrase) or None
