"""Cutting a pros or cons box into lines, and lines into keyphrases (Alvarez 2019, §3.1)."""

import re

from proscons.text.characters import LOWER, UPPER
from proscons.text.no_answers import is_no_answer
from proscons.text.sentences import Span, split_sentences

# Not inside "2,5 kg", "16:9" or an address.
PAUSE = re.compile(r"[,;:](?:(?<!\d.)|(?!\d))(?!//)")

# The last is for a list that lost its line breaks: "fast service- Clean pool".
_ITEM_BREAK = re.compile(rf"[\r\n]+|\s\|\s|(?<=[{LOWER}.!)])(?=- [{UPPER}])")
_DASH = re.compile(r"(?<!\S)[-–]+(?!\S)|--+|—")
_BRACKETS = re.compile(r"[()\[\]]|</?[a-z]{1,6}>")
_EDGE = " .!?…*+-–—•·>\"'«»“”✓✔✗✘"


def box_lines(box: str, side: str) -> tuple[list[Span], int]:
    """The box's sentences and list items, and how many more said only that there is nothing to list."""
    lines = [
        (start + a, start + b)
        for start, end in _between([cut.span() for cut in _ITEM_BREAK.finditer(box)], len(box))
        for a, b in split_sentences(box[start:end])
        if any(map(str.isalnum, box[start + a : start + b]))
    ]
    kept = [(start, end) for start, end in lines if not is_no_answer(box[start:end], side)]
    return kept, len(lines) - len(kept)


def _between(cuts: list[Span], length: int) -> list[Span]:
    if not cuts:
        return [(0, length)]
    return list(zip([0, *(end for _, end in cuts)], [*(start for start, _ in cuts), length], strict=True))


def keyphrase_spans(line: str, side: str) -> list[Span]:
    """Cut at commas, colons and semicolons; at dashes only if the line has none of those."""
    cuts = [cut.span() for cut in PAUSE.finditer(line)] or [cut.span() for cut in _DASH.finditer(line)]
    return [(start, end) for start, end in _between(cuts, len(line)) if not is_no_answer(line[start:end], side)]


def tidy_keyphrase(text: str) -> str:
    """Brackets and dashes go, and what they held stays: "Tåler (nesten) alt" is "Tåler nesten alt"."""
    return " ".join(_DASH.sub(" ", _BRACKETS.sub("", text)).split()).strip(_EDGE)
