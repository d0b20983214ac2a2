"""Pieces of regular expressions that the splitters share."""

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
BLOCK_TAG = rf"/?(?i:br|p|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|tbody|blockquote){_ATTRIBUTES}"
INLINE_TAG = rf"/?(?i:a|b|i|u|em|strong|span|font|img){_ATTRIBUTES}"


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for one of the phrases, and the longest where several fit."""
    return "|".join(re.escape(phrase) for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))
