"""A newly trained model beside the one that it should beat."""

from proscons.evaluation.improvement import Improvement
from proscons.reports.terminal import percent, text_table


def improvement_view(rival: str, found: Improvement) -> str:
    header = ["", "accuracy", "macro-F1", f"macro-F1, choosing {' or '.join(found.labels)}"]
    rows = [
        [name, percent(scores.accuracy), percent(scores.macro_f1), percent(scores.forced_macro_f1)]
        for name, scores in ((rival, found.old), ("new", found.new))
    ]
    # The last column adds nothing when the sentences have every label.
    width = 3 if all(row[2] == row[3] for row in rows) else 4
    reviews = f" of {found.reviews:,} reviews" if found.reviews < found.sentences else ""
    gain, low, high = (f"{100 * value:+.1f}" for value in (found.new.macro_f1 - found.old.macro_f1, *found.gain))
    return (
        f"On {found.sentences:,} held-out sentences{reviews}:\n"
        + text_table(header[:width], [row[:width] for row in rows])
        + f"Macro-F1 {gain} (95% interval {low} to {high})"
    )
