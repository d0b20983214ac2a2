"""Sentiment word lists, as Hu & Liu's lexicon and NorSentLex are distributed."""

import re
from pathlib import Path
from typing import NamedTuple

from proscons.errors import InputError
from proscons.formats.streams import read_lines, visible_files

_SECOND_COLUMN = re.compile(r"""\t|\w"?[,;]"?[-+]?\w|\s[-+]?\d+[.,]\d+$""")


class WordLists(NamedTuple):
    positive: list[str]
    negative: list[str]


def read_words(path: Path) -> list[str]:
    """One word a line; lines that start with ";" are comments."""
    words = []
    for number, line in enumerate(read_lines(path), 1):
        # A spreadsheet pads its rows, and may put quotes around a cell.
        word = line.strip().rstrip(",;\t").removeprefix('"').removesuffix('"').strip()
        if not word or word.startswith(";"):
            continue
        if _SECOND_COLUMN.search(word):
            raise InputError(f"{path}:{number}: more than one column; keep only the words, one on each line")
        words.append(word)
    return words


def read_lexicon(folder: Path) -> WordLists:
    """The words of the folder's files that have "positiv" or "negativ" in their names."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; give the one that holds the positive and the negative word list")
    files = visible_files(folder)
    sides = []
    for side in ("positiv", "negativ"):
        sides.append([word for path in files if side in path.name.lower() for word in read_words(path)])
        if not sides[-1]:
            raise InputError(f"{folder}: no {side}e words; add {side}e-words.txt, with one word a line")
    return WordLists(*sides)
