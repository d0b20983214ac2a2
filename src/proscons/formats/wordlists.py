"""Sentiment word lists, as Hu & Liu's lexicon and NorSentLex are distributed."""

from pathlib import Path

from proscons.formats.streams import read_lines


def read_words(path: Path) -> list[str]:
    """One word a line; lines that start with ";" are comments."""
    return [word for line in read_lines(path) if (word := line.strip()) and not word.startswith(";")]
