"""A sentence splitter for reviews: exact offsets, linear time."""

import re

from proscons.text.characters import (
    BLOCK_TAG,
    EMOJI,
    EMOJI_MODIFIERS,
    EMOTICON,
    INLINE_TAG,
    LOWER,
    UPPER,
    with_plain_breaks,
)
from proscons.text.languages import in_any_language

Span = tuple[int, int]

_LEADING = in_any_language(lambda language: language.sentences.leading_abbreviations)
_TRAILING = in_any_language(lambda language: language.sentences.trailing_abbreviations)
_NUMBERED = in_any_language(lambda language: language.sentences.numbered_abbreviations)
_OPENERS = in_any_language(lambda language: language.sentences.openers)
_MONTHS = in_any_language(lambda language: language.sentences.months)
_SPEECH_VERBS = in_any_language(lambda language: language.sentences.speech_verbs)
_FIRST_PERSON = in_any_language(lambda language: language.sentences.first_person)
_CAMEL_NAMES = in_any_language(lambda language: language.sentences.camel_names)
# How addresses and file names end. Those that are far more often words, such as "it" and "in", are left out.
_ENDINGS = "com|no|net|org|io|se|dk|de|uk|co|edu|gov|exe|pdf|jpg|eu|fi|fr|nl|ca|au|tv|ai|biz|info|png|txt|js|html|csv"
_DOMAINS = frozenset(_ENDINGS.split("|"))
_REST_OF_ADDRESS = re.compile(rf"(?:[\w-]+\.)*(?:{_ENDINGS})\b|[\w.-]*[/@]")
_LOWER_CASE_WORD = re.compile(rf"(?<![\w./@#=_-])[{LOWER}]{{3,}}\Z")
_CAPITALISED = re.compile(rf"[{UPPER}][{LOWER}]*(?![\w@]|\.(?:{_ENDINGS})\b)")

_BREAKS = "\n\r\u2028\u2029\x0b\x0c\x85"
_SPACE = rf"[^\S{_BREAKS}]"
_FACES = rf"(?:{_SPACE}{{0,3}}(?:[{EMOJI}{EMOJI_MODIFIERS}]++|{EMOTICON}))*+"
# A closing quote or bracket belongs to the sentence before it, also after a space, as in pre-tokenised text.
_CLOSERS = rf"""(?:["'»”’)\]]|<(?=/){INLINE_TAG}| [»”)](?!\w))*+"""
# Scraped pages keep their hard spaces, and database dumps write a line break as a backslash and an n.
_GAP = rf"{_SPACE}*+(?:(?:&nbsp;|&\#160;|(?:\\[rn])++(?![{LOWER}])){_SPACE}*+)*+"
_BULLETS = "•●▪◦‣►"

# A look-behind has one width, so there is one for each length of abbreviation.
_NOT_AFTER_LEADING = "".join(
    rf"(?<!\b(?i:{'|'.join(sorted(re.escape(word) for word in _LEADING if len(word) == length))})\.)"
    for length in sorted(set(map(len, _LEADING)))
)

# "plain" settles most boundaries with no further check. Every branch follows one character of the opening class,
# which lets the regex engine skip all other text quickly.
_CANDIDATE = re.compile(
    rf"""[.!?…<:;{_BREAKS}{_BULLETS}{EMOJI}{UPPER}](?:
        (?<=[{LOWER}]{{2}}[.!?])(?P<plain>)(?:\Z|\n\n?(?=[{UPPER}])
          |{_NOT_AFTER_LEADING}\ [\ \xa0]?(?=[{UPPER}][{LOWER}'\ ]))
      | (?<=[{LOWER}]{{3}}[{UPPER}])(?P<glued>)
      | (?<=[.!?…])(?:[.!?…]|\ [.!?](?![^\W\d]))*+(?P<closers>{_CLOSERS}){_FACES}(?P<stop>){_GAP}
      | (?<=[{_BREAKS}])(?P<line>)\s*+
      | (?<=<){BLOCK_TAG}(?P<tag>)
      | (?<=[{_BULLETS}])(?P<bullet>)
      | (?:(?<=[{EMOJI}])|(?<=[:;])-?[()D]++(?!\w)){_FACES}(?P<face>){_SPACE}*+
    )""",
    re.VERBOSE,
)
_LIST_MARK = re.compile(rf"(?:(?:[-+*–—·>]++|\([-+]\)|\d\d?[.)](?= +[{UPPER}])|\d\d?\))\s++|[-+*–](?=[^\W\d]))")
_LIST_OPENERS = frozenset("-+*–—·>(0123456789")
_NEXT_LIST_ITEM = re.compile(rf"\s[-+*]\s?(?=[{UPPER}])")
_WORD_BEFORE = re.compile(r"[\w.'’/:@-]*")
_WORD_AFTER = re.compile(r"""(?:["'«“‘(\[]\ ?|[-–—]\ ?)*+(\w{0,20})""")
_LOOK_BACK = 40
_WRAPPED_LINE = range(55, 121)


def split_sentences(text: str) -> list[Span]:
    """The (start, end) of each sentence, without surrounding space, list marks or block tags."""
    text = with_plain_breaks(text)
    spans: list[Span] = []
    start = 0
    for candidate in _CANDIDATE.finditer(text):
        kind = candidate.lastgroup
        if kind == "plain":
            end = candidate.start() + 1
        elif kind == "stop":
            if not _stop_ends_sentence(text, start, candidate):
                continue
            end = candidate.start("stop")
        elif kind == "glued":
            if _line_break_is_missing(text, candidate.start()):
                _add(spans, text, start, candidate.start())
                start = candidate.start()
            continue
        elif kind == "face":
            if not _face_ends_sentence(text, start, candidate):
                continue
            end = candidate.start("face")
        elif kind == "line" and _is_wrapped(text, candidate):
            continue
        else:
            end = candidate.start()
        _add(spans, text, start, end)
        start = candidate.end()
    _add(spans, text, start, len(text))
    return spans


def _add(spans: list[Span], text: str, start: int, end: int) -> None:
    if start < end and text[start].isalpha() and not text[end - 1].isspace():
        spans.append((start, end))
        return
    while start < end and (text[start].isspace() or text[start] in "\ufeff\u200b"):
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    if start == end:
        return
    if text[start] in _LIST_OPENERS and _may_be_list_mark(text, start) and (mark := _LIST_MARK.match(text, start, end)):
        # A list whose line breaks were lost: "+ Light + Cheap - Loud".
        items = _NEXT_LIST_ITEM.finditer(text, mark.end(), end) if text[start] in "+-*" else ()
        start = mark.end()
        for item in items:
            spans.append((start, start + len(text[start : item.start()].rstrip())))
            start = item.end()
    spans.append((start, end))


def _may_be_list_mark(text: str, at: int) -> bool:
    """Inside a paragraph, a dash or a number belongs to its sentence: Norwegian opens speech with a dash."""
    return text[at] in "+*" or text[max(0, at - _LOOK_BACK) : at].rstrip(" \t\ufeff")[-1:] in _BREAKS + _BULLETS + ">"


def _stop_ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    at, after = stop.span()
    marks = text[at : stop.start("closers")]
    before = _WORD_BEFORE.match(text[max(start, at - _LOOK_BACK) : at][::-1])[0][::-1]  # type: ignore[index]
    following = _WORD_AFTER.match(text, after, after + _LOOK_BACK)[1]  # type: ignore[index]
    if at == start or text[after : after + 1] in (",", ";", ":"):
        return False
    if after == stop.start("stop") == stop.end("closers"):
        return _space_is_missing(marks, before, text[after : after + _LOOK_BACK], following)
    if text[at - 1] == "(":
        return False
    if stop.start("stop") > stop.end("closers"):
        return True
    if following[:1].islower() and (stop["closers"] or following in _SPEECH_VERBS):
        return marks + stop["closers"] in (".)", '."', ".»", ".”") and not _is_abbreviation(before.lower())
    if marks != ".":
        return "!" in marks or "?" in marks or following[:1].isupper()
    if before.isdigit() and len(before) <= 2 and not text[start : at - len(before)][:_LOOK_BACK].strip():
        return False  # The number of a list item.
    return bool(stop["closers"]) or _full_stop_ends_sentence(text, at, before, following)


def _space_is_missing(marks: str, before: str, after: str, following: str) -> bool:
    """Whether "good.Bad" is two sentences, unlike an address, a number or an abbreviation."""
    if not after[:1].isalpha() or "//" in before or "@" in before or before.startswith("www"):
        return False
    if marks[-1] in "!?":
        return "." not in before or "/" not in before
    word = before.lower()
    if after[0].islower():
        last = word.rpartition(".")[2]
        are_words = len(last) > 2 and last.isalpha() and (len(following) > 1 or following == "i")
        return marks == "." and are_words and not _is_abbreviation(word) and not _REST_OF_ADDRESS.match(after)
    return (
        after[0].isupper()
        and (len(word) != 1 or word.isdigit())
        and not _is_abbreviation(word)
        and (following.lower() not in _DOMAINS or following in ("No", "De"))
        and (not following.isupper() or before[-1:].islower() or min(len(word), len(following)) > 2)
    )


def _line_break_is_missing(text: str, at: int) -> bool:
    """Whether "showerFriendly" is two words, unlike "PlayStation", "iPhone" or part of an address."""
    before = _LOWER_CASE_WORD.search(text, max(0, at - _LOOK_BACK), at)
    after = _CAPITALISED.match(text, at, at + _LOOK_BACK)
    if not before or not after or (before[0] + after[0]).lower() in _CAMEL_NAMES:
        return False
    return len(after[0]) > 1 or after[0] == "I"


def _is_abbreviation(word: str) -> bool:
    if word in _LEADING or word in _TRAILING:
        return True
    # Dotted forms such as "a.m" and "o.l", unlike "2.0" and "example.com".
    return "." in word and all(part.isalpha() and len(part) <= 2 for part in word.split("."))


def _full_stop_ends_sentence(text: str, at: int, before: str, following: str) -> bool:
    word = before.lower().rpartition("/")[2].rpartition("-")[2].lstrip("'’")
    if word in _LEADING and not (before.isupper() and len(word) == 2 and following.istitle()):
        # "5 ms." is a unit, not a title.
        return word in ("ms", "hr") and before.islower() and following.istitle()
    if following[:1].isupper():
        if word.isdigit():
            return len(word) > 2 or following.lower() not in _MONTHS
        last = before.rpartition(".")[2]
        is_initial = len(last) == 1 and last.isupper() and last != "I"
        return not (is_initial or before == "St") or following.lower() in _OPENERS
    if _is_abbreviation(word) or (len(word) == 1 and word.isalpha()):
        return False
    if following[:1].isdigit():
        return word not in _NUMBERED
    if word in _NUMBERED:
        return not text[max(0, at - len(word) - 2) : at - len(word)].strip().isdigit()
    # An ordinal: "3. etasje".
    return not (following and word.isdigit() and len(word) <= 3 and following not in ("the", "it", "this", "but"))


def _face_ends_sentence(text: str, start: int, face: re.Match[str]) -> bool:
    """An emoji stands for a full stop before a capital, but not as a verb ("I ❤️ Oslo") or a bullet."""
    before = text[max(start, face.start() - _LOOK_BACK) : face.start()].strip()
    return text[face.end() : face.end() + 1].isupper() and before != "" and before.lower() not in _FIRST_PERSON


def _is_wrapped(text: str, line_break: re.Match[str]) -> bool:
    """Whether an editor broke the line inside a sentence."""
    at, after = line_break.span()
    if not text[after : after + 1].islower() or line_break[0].rstrip(" \t") not in ("\n", "\r\n"):
        return False
    line = text[max(0, at - _WRAPPED_LINE.stop) : at].rpartition("\n")[2].rstrip()
    return len(line) in _WRAPPED_LINE and (line[-1].isalnum() or line[-1] == ",") and line[0] not in "-+*•"
