"""Where a sentence may turn from one verdict to the other."""

import re

from proscons.text.sentences import Span

# These join two clauses and belong to neither.
_JOINERS = "but|men|however|imidlertid|derimot|although|though|whereas|yet|selv om|sjølv om|mens|medan"
# These open the second clause, which loses its sense without them.
_OPENERS = "except|despite|apart from|bortsett fra|bortsett frå|til tross for|trass i"
# In sentences like "it is however slow" and "not slow yet" they are adverbs.
_ADVERBS = ("however", "imidlertid", "derimot", "though", "yet", "mens", "medan")

_CONCESSIONS = "although|though|even though|while|despite|selv om|sjølv om|til tross for|trass i|tross"

_CONTRAST = re.compile(rf" (?:({_JOINERS}|BUT|MEN|But|Men)\b,?|(?=(?:{_OPENERS}) ))")
_CONCESSION = re.compile(rf"(?:{_CONCESSIONS}) ", re.IGNORECASE)
# The longest word of each. Most sentences have none, and a look at their words is quicker than the patterns.
_CUES = frozenset(
    spelling + comma
    for phrase in f"{_JOINERS}|{_OPENERS}|{_CONCESSIONS}".split("|")
    for word in [max(phrase.split(), key=len)]
    for spelling in (word, word.title(), word.upper())
    for comma in ("", ",", "...", "…")
)
_PAUSE = re.compile(r"[,;] | [-–—] |\.\.\.+ ?")
_NOT_ONLY = re.compile(r"not only|not just|ikke bare|ikkje berre|nothing but|anything but", re.IGNORECASE)
_EDGE = " \t\r\n,;:-–—"
_MOST_CLAUSES = 6


def contrast_clauses(sentence: str) -> list[Span]:
    """The clauses around "but" and its kin; none if the sentence has no such turn."""
    if _CUES.isdisjoint(sentence.split()):
        return []
    cuts = [
        cut.span()
        for cut in _CONTRAST.finditer(sentence)
        if cut[1] not in _ADVERBS or sentence[cut.start() - 1] in ",;-–"
    ]
    if not cuts and _CONCESSION.match(sentence) and (pause := _PAUSE.search(sentence)):
        cuts = [pause.span()]
    return _between(sentence, cuts) if cuts and not _NOT_ONLY.search(sentence) else []


def listed_clauses(sentence: str) -> list[Span]:
    """The parts between commas, semicolons and dashes, as in "Good sound, poor battery"."""
    return _between(sentence, [pause.span() for pause in _PAUSE.finditer(sentence)])


def _between(sentence: str, cuts: list[Span]) -> list[Span]:
    if len(cuts) >= _MOST_CLAUSES:
        return []
    clauses = []
    start = 0
    for end, next_start in (*cuts, (len(sentence), 0)):
        clause = sentence[start:end].lstrip(_EDGE)
        if clause:
            clauses.append((end - len(clause), end - len(clause) + len(clause.rstrip(_EDGE))))
        start = next_start
    return clauses if len(clauses) > 1 else []
