"""The words of the pages and the workbook: one file for each language, all with the same keys.

A key that ends in `_one` is the singular of the key without it. Values go in the braces.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, get_args

PageLanguage = Literal["nb", "en", "da", "sv"]
PAGE_LANGUAGES: tuple[PageLanguage, ...] = get_args(PageLanguage)


@cache
def words(language: str) -> dict[str, dict[str, str]]:
    """By table: "report", "workbench" and "workbook"."""
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
