"""What authors themselves mark as pros and cons inside a text: headed sections, and lines that start with + or -."""

import re
from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from proscons.text.characters import UPPER, any_of, with_plain_breaks
from proscons.text.labels import CON, PRO
from proscons.text.languages import in_any_language
from proscons.text.sentences import split_sentences

_PROS = in_any_language(lambda language: language.boxes.pros)
_CONS = in_any_language(lambda language: language.boxes.cons)
_UNSURE = in_any_language(lambda language: language.boxes.unsure)
_LAST_LETTERS = "".join(sorted({heading[-1] for heading in _PROS | _CONS}))
# These are no ordinary words, so with a colon they are headings wherever they stand.
_SURE_HEADINGS = "Cons|CONS|Pros|PROS|Minus|Ulemper|Nackdelar"
# With a colon after a stop, or alone on its line. Inside a sentence these are ordinary words ("iPad Pro: ...").
_HEADING = re.compile(
    rf"(?:^|(?<=[.!?>\r])|(?=(?-i:{_SURE_HEADINGS}):))[ \t*#]{{0,4}}"
    rf"(?P<heading>(?:(?P<pro>{any_of(_PROS)})|{any_of(_CONS)})(?: ?:\**|[ *]{{0,3}}(?=[\r\n]|<br)))",
    re.IGNORECASE | re.MULTILINE,
)
_COLON_OR_BREAK = re.compile(rf"[:\n\r<](?<=[{_LAST_LETTERS}{_LAST_LETTERS.upper()} *][:\n\r<])")
_HEADING_END = re.compile(rf"\b(?:{any_of(_PROS | _CONS)})[ *]*\Z", re.IGNORECASE)
_SECTION_END = re.compile(rf"\n[ \t\r]*\n|<br ?/?>\s*<br ?/?>|[\n>][{UPPER}][\w ]{{2,20}}:")
_SIGNED_LINE = re.compile(r"(?:^|(?<=[>\r]))[ \t]*(?:([-+–])|\(([-+])\))(?![\d+-])[^\r\n<]+", re.MULTILINE)
_BULLET = re.compile(r"\s*(?:[-+*–—•●▪·>]|\(?[-+]\)|\d{1,2}[.)])")
_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
_LINE = re.compile(r"\S[^\r\n]*")
_SUMMING_UP = re.compile(rf"(?i:{any_of(in_any_language(lambda language: language.boxes.summing_up))})\b")


class Section(NamedTuple):
    label: str
    # The heading runs from here to `start`. A signed line has none.
    heading: int
    start: int
    end: int


def marked_sections(text: str) -> list[Section]:
    """In order, and without overlap."""
    text = with_plain_breaks(text)
    headed = _headed_sections(text) if _may_have_heading(text) else []
    signed = _signed_lines(text, headed) if "+" in text else []
    return sorted(headed + signed, key=attrgetter("heading")) if signed else headed


def _may_have_heading(text: str) -> bool:
    """A look at what comes before each colon and line end, which is many times faster than the full pattern."""
    return (":" in text or "\n" in text or "<" in text or "\r" in text) and any(
        _HEADING_END.search(text, max(0, mark.start() - 16), mark.start()) for mark in _COLON_OR_BREAK.finditer(text)
    )


def _headed_sections(text: str) -> list[Section]:
    headings = list(_HEADING.finditer(text))
    if all(heading["heading"].strip(" :*").lower() in _UNSURE for heading in headings):
        return []
    sections = []
    for heading, limit in zip(headings, [*(h.start() for h in headings[1:]), len(text)], strict=False):
        content = text[heading.end() : limit]
        end = _SECTION_END.search(text, limit - len(content.lstrip()), limit)
        label = PRO if heading["pro"] else CON
        sections.append(Section(label, heading.start("heading"), heading.end(), end.start() if end else limit))
    return sections


def _overlaps(sections: list[Section], start: int, end: int) -> bool:
    following = bisect_right(sections, start, key=attrgetter("end"))
    return following < len(sections) and sections[following].heading < end


def _signed_lines(text: str, headed: list[Section]) -> list[Section]:
    """Under a heading, a sign is only a bullet."""
    lines = [line for line in _SIGNED_LINE.finditer(text) if not _overlaps(headed, *line.span())]
    signs = [PRO if "+" in (line[1], line[2]) else CON for line in lines]
    # With no plus beside them, minus signs are plain bullets.
    if PRO not in signs:
        return []
    return [Section(sign, line.start(), line.start(), line.end()) for sign, line in zip(signs, lines, strict=True)]


def cut_out_boxes(text: str) -> tuple[list[str], dict[str, list[str]]]:
    """The stretches of text around the marked sections, and each side's sections without their headings."""
    sections = marked_sections(text)
    body: list[str] = []
    boxes: dict[str, list[str]] = {PRO: [], CON: []}
    done = 0
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        body.append(text[done : section.heading].rstrip(" \t*#"))
        done = section.end
        if following is None or following.heading > section.end:
            is_only_text = section.end == len(text) and not any(map(str.strip, body))
            done = section.start + _box_length(text[section.start : section.end], is_only_text)
        boxes[section.label].append(text[section.start : done])
    return [part for part in (*body, text[done:]) if part.strip()], boxes


def _box_length(section: str, is_only_text: bool) -> int:
    """Where the list stops and the review goes on, in a section that no heading closes."""
    section = with_plain_breaks(section)
    lines = list(_LINE.finditer(_BREAK_TAG.sub(lambda tag: "\n" * len(tag[0]), section)))
    if not lines:
        return 0
    is_beside_heading = not section[: lines[0].start()].strip(" \t")
    end = len(section)
    if is_beside_heading or _BULLET.match(lines[0][0]):
        end = next((line.start() for line in lines[1:] if not _BULLET.match(line[0])), end)
    later = [start for start, _ in split_sentences(section[:end])[1:]]
    if is_only_text and is_beside_heading and len(lines) == 1 and later and not _BULLET.match(section):
        # "Pros: light. Cons: loud. I bought it in May ...": the review has to be somewhere.
        return later[0]
    return next((start for start in later if _SUMMING_UP.match(section, start)), end)
