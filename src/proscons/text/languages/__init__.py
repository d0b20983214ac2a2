"""The supported languages. Each is one data file in this folder, and its code in `Language`."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import msgspec

Language = Literal["nb", "nn", "en", "da", "sv"]
LanguageChoice = Literal["auto", Language]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Part of a language's file. A string of words has spaces between them, and a list holds phrases."""


class Sentences(_Table, frozen=True):
    """Words that decide whether a full stop ends a sentence, in lower case."""

    # These lead on to something, so no sentence ends with them: "e.g."
    leading_abbreviations: str
    # These end a sentence before a capital: "etc."
    trailing_abbreviations: str
    # These are ordinary words too, and abbreviations only beside a number: "no. 12".
    numbered_abbreviations: str
    # After an initial or "St.", a capitalised word is a name unless it is one of these.
    openers: str
    # The months, if the day before them is written with a full stop: "17. Mai".
    months: str
    # "Hvorfor? spør hun" is one sentence.
    speech_verbs: str
    # After these, an emoji is a verb: "I ❤️ Oslo".
    first_person: str
    # Names that people write like two words that lost a line break: "easyJet".
    camel_names: str = ""


class Boxes(_Table, frozen=True):
    """The headings of an author's own lists, in lower case, and the phrases that end a list by summing up."""

    pros: list[str]
    cons: list[str]
    summing_up: list[str]
    # Those of the headings that also open ordinary sentences, and so count only beside another heading.
    unsure: list[str] = []


class Markers(_Table, frozen=True):
    """What review sites print before text that the reviewer did not write, in the sites' own letter case."""

    reply: list[str]
    # The last word of a reply's age: "2 months ago".
    ago: str
    translation: list[str]
    original: list[str]


class Stemming(_Table, frozen=True):
    """Stored indexes depend on these: a change needs a new index format number."""

    # As tantivy names it.
    stemmer: str
    # Function words, but no negation: "not working" is a different search from "working".
    stop_words: str
    passes: int = 1
    # Letters of its alphabet that look accented. All other accents are dropped.
    own_letters: str = ""
    # A pattern for an ending that the stemmer misses, and what to put in its place.
    missed_ending: tuple[str, str] | None = None


class LanguageData(_Table, frozen=True):
    name: str
    # Twelve words each, from January on.
    month_names: str
    short_month_names: str
    # Its column in the spelling model.
    spelling: str
    # Common words that are rare in every language that is not supported. Supported ones may share them.
    telling_words: str
    # The words that only join a clause to the one before.
    joiners: str
    # The words of a search that ask for opinions, and do not say what about.
    question_words: str
    sentences: Sentences
    boxes: Boxes
    markers: Markers
    stemming: Stemming


@cache
def language_data(language: Language) -> LanguageData:
    """A file that is `based_on` another takes from it the keys and tables that it lacks."""
    content = _read(language)
    if base := content.pop("based_on", None):
        content = _read(str(base)) | content
    return msgspec.convert(content, LanguageData)


def _read(language: str) -> dict[str, object]:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))


def in_any_language(part: Callable[[LanguageData], str | Iterable[str]]) -> frozenset[str]:
    """One part of every file, joined. Text is cut before its language is known, and may mix several."""
    parts = (part(language_data(language)) for language in LANGUAGES)
    return frozenset(entry for own in parts for entry in (own.split() if isinstance(own, str) else own))


def joiners() -> frozenset[str]:
    """Every language's words such as "but", "and" and "however", in lower case."""
    return in_any_language(lambda language: language.joiners)


def language_names() -> str:
    """For messages: "Norwegian, English, Danish or Swedish"."""
    *others, last = dict.fromkeys(language_data(language).name for language in LANGUAGES)
    return f"{', '.join(others)} or {last}"
