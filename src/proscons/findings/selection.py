"""The few findings that best carry a long review's verdict."""

from numbers import Integral

from proscons.errors import InputError
from proscons.findings.results import Finding
from proscons.text.tokens import fingerprint


def check_top(top: object) -> None:
    if not isinstance(top, Integral) or int(top) < 1:
        raise InputError(f"top must be 1 or more, not {top!r}")


def top_findings(pros: list[Finding], cons: list[Finding], count: int) -> tuple[list[Finding], list[Finding]]:
    """The surest findings, without repeats, shared between the lists as in the whole review."""
    pros, cons = _distinct(pros), _distinct(cons)
    if len(pros) + len(cons) > count:
        praise, blame = (sum(finding.score for finding in side) for side in (pros, cons))
        wanted = min(max(round(count * praise / (praise + blame)), count - len(cons)), len(pros))
        pros, cons = pros[:wanted], cons[: count - wanted]
    return pros, cons


def _distinct(findings: list[Finding]) -> list[Finding]:
    first: dict[str, Finding] = {}
    for finding in findings:
        first.setdefault(fingerprint(finding.text), finding)
    return list(first.values())
