"""What authors themselves mark as pros and cons inside a text: headed sections, and lines that start with + or -."""

import re
from typing import NamedTuple

from proscons.text.labels import CON, PRO

_HEADINGS = {
    PRO: "pros?|the pros|positives?|the good|advantages|likes|pluss|fordeler|fordelar|positivt",
    CON: "cons?|the cons|negatives?|the bad|disadvantages|dislikes|minus|ulemper|negativt",
}
_ANY_HEADING = "|".join(_HEADINGS.values())
# With a colon after a stop, or alone on its line. Inside a sentence these are ordinary words ("iPad Pro: ...").
_HEADING = re.compile(
    r"(?:^|(?<=[.!?>\r])|(?=(?-i:Cons|CONS|Pros|PROS|Minus|Ulemper):))[ \t*#]{0,4}"
    rf"(?P<heading>(?:(?P<pro>{_HEADINGS[PRO]})|{_HEADINGS[CON]})(?: ?:\**|[ *]{{0,3}}(?=[\r\n]|<br)))",
    re.IGNORECASE | re.MULTILINE,
)
_COLON_OR_BREAK = re.compile(r"[:\n\r<](?<=[osdentrOSDENTR *][:\n\r<])")
_HEADING_END = re.compile(rf"\b(?:{_ANY_HEADING})[ *]*\Z", re.IGNORECASE)
_SECTION_END = re.compile(r"\n[ \t\r]*\n|<br ?/?>\s*<br ?/?>|[\n>][A-ZÆØÅ][\w ]{2,20}:")
_SIGNED_LINE = re.compile(r"(?:^|(?<=[>\r]))[ \t]*(?:([-+–])|\(([-+])\))(?![\d+-])[^\r\n<]+", re.MULTILINE)
_NO_ANSWER = re.compile(
    r"""\W*(?:n/?a|no|nope|nil|nei|
    (?:none|nothing|no\ (?:real\ )?(?:cons|complaints|negatives)|ingen(?:ting)?|intet|ikke\ noe|ikkje\ noko)
    (?:\W+(?:so|far|yet|really|at|all|to|that|i|can|think|of|complain|about|report|found|for|now
    |så|langt|hittil|foreløpig|førebels|ennå|enda|å|klage|utsette|på|som|jeg|eg|kan|kommer|ulemper|minus))*)?\W*""",
    re.IGNORECASE | re.VERBOSE,
)


class Section(NamedTuple):
    label: str
    # The heading runs from here to `start`. A signed line has none.
    heading: int
    start: int
    end: int


def is_no_answer(text: str) -> bool:
    """Whether a box says only that there is nothing to say."""
    return len(text) < 200 and _NO_ANSWER.fullmatch(text) is not None


def marked_sections(text: str) -> list[Section]:
    """In order, and without overlap."""
    return _headed_sections(text) or _signed_lines(text)


def _may_have_heading(text: str) -> bool:
    """A look at what comes before each colon and line end, which is many times faster than the full pattern."""
    return any(
        _HEADING_END.search(text, max(0, mark.start() - 16), mark.start()) for mark in _COLON_OR_BREAK.finditer(text)
    )


def _headed_sections(text: str) -> list[Section]:
    headings = list(_HEADING.finditer(text)) if _may_have_heading(text) else []
    sections = []
    for heading, limit in zip(headings, [*(h.start() for h in headings[1:]), len(text)], strict=False):
        content = text[heading.end() : limit]
        end = _SECTION_END.search(text, limit - len(content.lstrip()), limit)
        label = PRO if heading["pro"] else CON
        sections.append(Section(label, heading.start("heading"), heading.end(), end.start() if end else limit))
    return sections


def _signed_lines(text: str) -> list[Section]:
    lines = list(_SIGNED_LINE.finditer(text)) if "+" in text else []
    signs = [PRO if "+" in (line[1], line[2]) else CON for line in lines]
    # With no plus beside them, minus signs are plain bullets.
    if PRO not in signs:
        return []
    return [Section(sign, line.start(), line.start(), line.end()) for sign, line in zip(signs, lines, strict=True)]
