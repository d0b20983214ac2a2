"""The features by number, and the sets of them that the study compares."""

from collections.abc import Collection, Iterable

LEXICON, CNN, LSTM, BUNDLED = "lexicon", "cnn", "lstm", "bundled"
# The first of each model's four shares.
FIRST_SHARE = {CNN: 10, LSTM: 14, BUNDLED: 18}
COVERAGE = 22
MEANING = (27, 28, 29)
# The encoder behind those. It ships with the package, so it is no input that a user gives.
POINTS = "points"

_SHARES = ("positive sentences", "negative sentences", "terms in positive sentences", "terms in negative sentences")
DESCRIPTIONS = {
    1: "Σ ln(tf + 1)",
    2: "Σ ln(|C| / cf + 1)",
    3: "Σ ln(idf)",
    4: "Σ ln(tf / |d| + 1)",
    5: "Σ ln(tf / |d| · idf + 1)",
    6: "Σ ln(tf · |C| / (|d| · cf) + 1)",
    7: "ln(BM25)",
    8: "lexicon: positive words",
    9: "lexicon: negative words",
    **{first + at: f"{model}: {share}" for model, first in FIRST_SHARE.items() for at, share in enumerate(_SHARES)},
    COVERAGE: "most of the query in one sentence",
    23: "mean pro about the query",
    24: "mean con about the query",
    25: "strongest pro about the query",
    26: "strongest con about the query",
    27: "nearest sentence by meaning",
    28: "strongest pro by meaning",
    29: "strongest con by meaning",
}

BASIC, WITH_LEXICON = tuple(range(1, 8)), tuple(range(1, 10))
# The features that each of Haaf's figures 3.4 to 3.6 adds: sentence shares, term shares, and both.
NETWORK_SETS = {
    "CNN": ((10, 11), (12, 13), (10, 11, 12, 13)),
    "LSTM": ((14, 15), (16, 17), (14, 15, 16, 17)),
    "CNN and LSTM": ((10, 11, 14, 15), (12, 13, 16, 17), tuple(range(10, 18))),
}
# "coverage" has no sentiment. It is the control that shows how much of a gain by "query" is sentiment's.
OWN_SETS = {
    "bundled": (18, 19, 20, 21),
    "coverage": (COVERAGE,),
    "query": (COVERAGE, 23, 24, 25, 26),
    "meaning": MEANING,
}


def set_name(features: Iterable[int]) -> str:
    """As the paper writes them: "1-9,14-15"."""
    runs: list[list[int]] = []
    for number in sorted(features):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ",".join(f"{run[0]}-{run[-1]}" for run in runs)


def _all_sets() -> dict[str, tuple[int, ...]]:
    bases = (BASIC, WITH_LEXICON)
    papers = [*bases, *(base + added for family in NETWORK_SETS.values() for base in bases for added in family)]
    ours = {f"1-7+{name}": BASIC + added for name, added in OWN_SETS.items()}
    ours["1-9+bundled"] = WITH_LEXICON + OWN_SETS["bundled"]
    return {set_name(features): features for features in papers} | ours


SETS = _all_sets()


def inputs_of(features: Collection[int]) -> set[str]:
    """The lexicon and models that the features come from."""
    given = {
        LEXICON: range(8, 10),
        CNN: range(10, 14),
        LSTM: range(14, 18),
        BUNDLED: (18, 19, 20, 21, 23, 24, 25, 26, 28, 29),
        POINTS: MEANING,
    }
    return {name for name, numbers in given.items() if any(number in features for number in numbers)}
