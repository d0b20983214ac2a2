"""The unit "clauses": sentences cut where they may turn from one verdict to the other.

Teachers' labels are stored for these very cuts, so they must not change.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from proscons.text.sentences import Span

# These join two clauses and belong to neither.
_JOINERS = "but|men|however|imidlertid|derimot|although|though|whereas|yet|selv om|sjølv om|mens|medan"
# These open the second clause, which loses its sense without them.
_OPENERS = "except|despite|apart from|bortsett fra|bortsett frå|til tross for|trass i"
# In sentences like "it is however slow" and "not slow yet" they are adverbs.
_ADVERBS = ("however", "imidlertid", "derimot", "though", "yet", "mens", "medan")

_CONCESSIONS = "although|though|even though|while|despite|selv om|sjølv om|til tross for|trass i|tross"

_CONTRAST = re.compile(rf" (?:({_JOINERS}|BUT|MEN|But|Men)(?:,|(?=\s|\.\.\.|…))|(?=(?:{_OPENERS}) ))")
_CONCESSION = re.compile(rf"(?:{_CONCESSIONS}) ", re.IGNORECASE)
# Whether a word's first four bytes, as a number, may be those of a cue. This spares the patterns most words.
_TABLE_SIZE = 8191
_MAY_BE_CUE = np.zeros(_TABLE_SIZE, bool)
_MAY_BE_CUE[
    [
        int.from_bytes(f"{spelling}{end}".encode("ascii", "replace")[:4], "little") % _TABLE_SIZE
        for cue in f"{_JOINERS}|{_OPENERS}|{_CONCESSIONS}".split("|")
        for spelling in (cue, cue.title(), cue.upper())
        for end in " \t\r\n,.…"
    ]
] = True
_PAUSE = re.compile(r"[,;] | [-–—] |\.\.\.+ ?")
_NOT_ONLY = re.compile(r"not only|not just|ikke bare|ikkje berre|nothing but|anything but")
_EDGE = " \t\r\n,;:-–—"
_MOST_CLAUSES = 6


def contrasts(sentences: Sequence[str]) -> dict[int, list[Span]]:
    """The clauses around "but" and its kin, by the index of each sentence that has such a turn."""
    cuts: dict[int, list[Span]] = {}
    conceding = []
    for index, space in _likely_cues(sentences):
        sentence = sentences[index]
        if space < 0:
            conceding.append(index)
        elif (cut := _CONTRAST.match(sentence, space)) and (cut[1] not in _ADVERBS or sentence[space - 1] in ",;-–"):
            cuts.setdefault(index, []).append(cut.span())
    for index in conceding:
        if index not in cuts and _CONCESSION.match(sentences[index]) and (pause := _PAUSE.search(sentences[index])):
            cuts[index] = [pause.span()]
    return {
        index: clauses
        for index, own in cuts.items()
        if not _NOT_ONLY.search(sentences[index].lower()) and (clauses := _between(sentences[index], own))
    }


def _likely_cues(sentences: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The sentence's index, and where the space before the word is: at -1 for the first word."""
    # One byte for each character, and room to read four after the last space.
    text = " ".join(["", *sentences, "    "]).encode("ascii", "replace")
    spaces = np.flatnonzero(np.frombuffer(text, np.uint8, len(text) - 4) == ord(" "))
    beginnings = np.ndarray(len(text) - 4, "<u4", text, offset=1, strides=(1,))[spaces]
    spaces = spaces[_MAY_BE_CUE.take(beginnings % _TABLE_SIZE)]
    starts = np.append(0, np.fromiter(map(len, sentences), np.int64, len(sentences)) + 1).cumsum()
    indices = starts[:-1].searchsorted(spaces, "right") - 1
    return zip(indices.tolist(), (spaces - starts[indices] - 1).tolist(), strict=True)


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
