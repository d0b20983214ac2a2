"""The few findings that best speak for a theme."""

from collections import Counter
from collections.abc import Sequence

from proscons.text.tokens import chunks, fingerprint
from proscons.themes.grouping import Member

_QUOTES = 3
_CANDIDATES = 12
# A clause cut from its sentence reads worse.
_FRAGMENT = 0.75
# In characters: long enough to say something, and short enough to take in at a glance.
_SHORTEST, _LONGEST = 35, 110


def _clarity(member: Member) -> float:
    point = member.point
    length = point.end - point.start
    fit = min(1.0, (length / _SHORTEST) ** 0.5, _LONGEST / length)
    return point.score**2 * fit * (member.mention.weight if member.mention else 1.0) / (1 + 0.3 * len(point.clauses))


def rank_members(members: Sequence[Member], texts: Sequence[str]) -> tuple[list[Member], list[str]]:
    """Each review's clearest finding, the quoted ones first; and the quotes, typical yet unlike each other."""
    if len(members) == 1:
        point = members[0].point
        return list(members), [texts[point.review][point.start : point.end]]
    by_review: dict[int, Member] = {}
    for member in sorted(members, key=_clarity, reverse=True):
        by_review.setdefault(member.point.review, member)
    wordings: dict[str, tuple[Member, str]] = {}
    for member in by_review.values():
        text = texts[member.point.review][member.point.start : member.point.end]
        wordings.setdefault(fingerprint(text), (member, text))
        if len(wordings) == _CANDIDATES:
            break
    candidates = list(wordings.values())
    words = [{word.strip(".,!?") for word in chunks(text) if len(word) > 3} for _, text in candidates]
    uses = Counter(word for own in words for word in own)
    merits = {
        at: _clarity(member)
        * (1 + sum(uses[word] > 1 for word in words[at]) / (len(words[at]) + 2))
        * (_FRAGMENT if text[:1].islower() else 1.0)
        for at, (member, text) in enumerate(candidates)
    }
    chosen: list[tuple[Member, str]] = []
    while merits and len(chosen) < _QUOTES:
        best = max(merits, key=merits.__getitem__)
        del merits[best]
        chosen.append(candidates[best])
        for at in merits:
            merits[at] *= 1 - len(words[at] & words[best]) / (len(words[at] | words[best]) + 1)
    first = {member.point.review: member for member, _ in chosen}
    return [*first.values(), *(m for review, m in by_review.items() if review not in first)], [
        text for _, text in chosen
    ]
