"""The labels of sentences, and other words for them."""

import unicodedata

PRO, CON, NEUTRAL, MIXED = "pro", "con", "neutral", "mixed"
VERDICTS = (PRO, CON, NEUTRAL)
# Pro or con, to a model that only tells those from neutral.
RELEVANT = "relevant"

_SYNONYMS = {
    **dict.fromkeys(("pro", "pros", "positive", "pos", "positiv"), PRO),
    **dict.fromkeys(("con", "cons", "negative", "neg", "negativ"), CON),
    **dict.fromkeys(("neutral", "neu", "nøytral"), NEUTRAL),
    **dict.fromkeys(("mixed", "conflict", "blandet", "blanda"), MIXED),
}


def standard_label(label: object) -> str:
    """Our name for a label that we know, and any other label as written."""
    written = str(label).strip()
    return _SYNONYMS.get(unicodedata.normalize("NFKC", written).casefold().removesuffix("."), written)


def ordered_labels(labels: set[str]) -> tuple[str, ...]:
    return (*(label for label in VERDICTS if label in labels), *sorted(labels.difference(VERDICTS)))
