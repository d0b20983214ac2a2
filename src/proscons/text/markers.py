"""What a review site prints around a review: the owner's reply, and the second copy of a translated one."""

import re

from proscons.text.characters import LOWER, UPPER, any_of, with_plain_breaks
from proscons.text.languages import in_any_language

_AGO = any_of(in_any_language(lambda language: language.markers.ago))
_REPLY = re.compile(any_of(in_any_language(lambda language: language.markers.reply)))
# Unlike "Response from the owner was rude", a marker is a heading. It may give the reply's age: "2 months ago".
_AGE = rf"[ ·(–-]{{0,3}}(?:\w{{1,12}} ){{2,3}}(?:{_AGO})\)? ?(?![ ,.{LOWER}])"
_HEADING_END = re.compile(rf"{_AGE}| ?[:\r\n<]|[{UPPER}]")
_TRANSLATIONS = in_any_language(lambda language: language.markers.translation)
_TRANSLATION = re.compile(any_of(_TRANSLATIONS))
_ANY_COPY = re.compile(any_of(_TRANSLATIONS | in_any_language(lambda language: language.markers.original)))


def own_words(text: str) -> tuple[int, int]:
    """The start and end of what the reviewer wrote, once.

    Of two copies it is the translation: its marker shows that it is in a supported language.
    """
    end = _reply_start(text)
    if "(" in text and (marker := _TRANSLATION.search(text, 0, end)):
        following = _ANY_COPY.search(text, marker.end(), end)
        copy_end = following.start() if following else end
        if text[marker.end() : copy_end].strip():
            return marker.end(), copy_end
    return 0, end


def _reply_start(text: str) -> int:
    if _REPLY.search(text):
        plain = with_plain_breaks(text)
        for marker in _REPLY.finditer(plain):
            if _HEADING_END.match(plain, marker.end()):
                return marker.start()
    return len(text)
