"""The two measures on the coded sets of real reviews, and which sets were used for choosing."""

import json
import lzma

import numpy as np
from scipy.optimize import linear_sum_assignment

# Settings were chosen on these. The other sets were only scored.
DEV = ("da_shops", "en_airline", "en_employers", "en_headset", "en_music_app", "en_restaurant", "no_workwear")
COMMONEST = {"con": 10, "pro": 5}
LEAST_REVIEWS, LISTED = 5, 20


def issue_sets(data):
    paths = sorted(data.glob("coded/issues/*"))
    return {path.name.split(".")[0]: json.loads(lzma.decompress(path.read_bytes())) for path in paths}


def scored_issues(coded, side):
    issues = sorted((issue for issue in coded["issues"] if issue["side"] == side), key=lambda i: -len(i["reviews"]))
    return [issue for issue in issues[: COMMONEST[side]] if len(issue["reviews"]) >= LEAST_REVIEWS]


def overlap(wanted, found):
    """The F1 of one set of reviews against another."""
    return 2 * len(set(wanted) & set(found)) / (len(set(wanted)) + len(set(found)))


def issue_f1(coded, themes):
    """`themes` has each side's lists of reviews, the longest first. They are paired one to one with the issues."""
    scores = []
    for side in COMMONEST:
        issues, listed = scored_issues(coded, side), themes[side][:LISTED]
        table = np.array([[overlap(issue["reviews"], theme) for theme in listed] for issue in issues])
        table = table.reshape(len(issues), len(listed))
        paired = table[linear_sum_assignment(table, maximize=True)].tolist()
        scores += paired + [0] * (len(issues) - len(paired))
    return 100 * np.mean(scores)


def sides_found(analysis, start, end):
    """The findings that lie mostly within a labelled sentence, or that it lies mostly within, by side."""

    def is_shared(finding):
        return 2 * (min(end, finding.end) - max(start, finding.start)) > min(end - start, finding.end - finding.start)

    sides = {"pro": list(filter(is_shared, analysis.pros)), "con": list(filter(is_shared, analysis.cons))}
    return {side: findings for side, findings in sides.items() if findings}


def label_of(sides):
    return "mixed" if len(sides) == 2 else next(iter(sides), "neutral")
