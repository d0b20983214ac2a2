"""Pieces of regular expressions that the splitters share, and the tags that they know."""

import re
from collections.abc import Iterable

# The bodies of character classes.
LOWER, UPPER = "a-zæøåäö", "A-ZÆØÅÄÖ"
EMOJI = "\u231a-\u23ff\u2600-\u27bf\u2b50-\u2b55\U0001f000-\U0001faff"
# What only joins or tints an emoji: joiner, variation selectors, skin tones.
EMOJI_MODIFIERS = "\u200d\ufe0e\ufe0f\U0001f3fb-\U0001f3ff"
EMOTICON = r"[:;=]-?[()DPp]+(?!\w)"

# The tags start after their "<", so that a pattern can find that character first.
_ATTRIBUTES = r"(?:\s+[\w-]+=[^<>]{0,500})?\s?/?>"
_BLOCK_NAME = "/?(?i:br|p|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|tbody|blockquote)"
BLOCK_TAG = _BLOCK_NAME + _ATTRIBUTES
INLINE_TAG = rf"/?(?i:a|b|i|u|em|strong|span|font|img){_ATTRIBUTES}"
_ESCAPED_TAG = re.compile(rf"&(?:amp;)?lt;{_BLOCK_NAME}(?:\s+[\w-]+=[^<>]{{0,200}}?)?\s?/?&(?:amp;)?gt;")


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for one of the phrases, and the longest where several fit."""
    return "|".join(re.escape(phrase) for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))


def with_plain_breaks(text: str) -> str:
    """With a line break for each block tag that was escaped, such as "&lt;br&gt;". It is padded, so offsets hold."""
    return _ESCAPED_TAG.sub(lambda tag: "\n".ljust(len(tag[0]), "\r"), text) if "lt;" in text else text
