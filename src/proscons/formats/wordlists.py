"""Sentiment word lists, as Hu & Liu's lexicon and NorSentLex are distributed."""

from pathlib import Path
from typing import NamedTuple

from proscons.errors import InputError
from proscons.formats.streams import read_lines


class WordLists(NamedTuple):
    positive: list[str]
    negative: list[str]


def read_words(path: Path) -> list[str]:
    """One word a line; lines that start with ";" are comments."""
    return [word for line in read_lines(path) if (word := line.strip()) and not word.startswith(";")]


def read_lexicon(folder: Path) -> WordLists:
    """The words of the folder's files that have "positiv" or "negativ" in their names."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; give the one that holds the positive and the negative word list")
    files = sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    sides = []
    for side in ("positiv", "negativ"):
        sides.append([word for path in files if side in path.name.lower() for word in read_words(path)])
        if not sides[-1]:
            raise InputError(f"{folder}: no {side}e words; add {side}e-words.txt, with one word a line")
    return WordLists(*sides)
