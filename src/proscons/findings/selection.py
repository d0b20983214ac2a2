"""The few findings that best carry a long review's verdict."""

from proscons.findings.results import Finding, Findings
from proscons.text.tokens import fingerprint


def keep_top(review: Findings, count: int) -> None:
    """Keep the surest findings, without repeats, and share them between the lists as the whole review does."""
    pros, cons = _distinct(review.pros), _distinct(review.cons)
    if len(pros) + len(cons) > count:
        praise, blame = (sum(finding.score for finding in side) for side in (pros, cons))
        wanted = min(max(round(count * praise / (praise + blame)), count - len(cons)), len(pros))
        pros, cons = pros[:wanted], cons[: count - wanted]
    review.pros, review.cons = pros, cons


def _distinct(findings: list[Finding]) -> list[Finding]:
    first: dict[str, Finding] = {}
    for finding in findings:
        first.setdefault(fingerprint(finding.text), finding)
    return list(first.values())
