import re

import pytest
import python_calamine

from proscons.reports.words import PAGE_LANGUAGES, words


def blanks(language):
    tables = words(language).items()
    return {(name, key): set(re.findall(r"\{\w+\}", text)) for name, table in tables for key, text in table.items()}


@pytest.mark.parametrize("language", PAGE_LANGUAGES)
def test_every_language_has_the_same_phrases_with_the_same_blanks(language):
    assert blanks(language) == blanks("en")


def test_the_pages_two_tables_share_no_key():
    assert not words("en")["report"].keys() & words("en")["workbench"].keys()


def test_the_workbook_is_in_the_reviews_language_unless_another_is_chosen(command, tmp_path):
    (reviews := tmp_path / "a.csv").write_text("tekst\nLyden er veldig god.\nAppen er ikke til å bruke.\n", "utf-8")
    for options, sheet, heading in (([], "Temaer", "antall"), (["--report-language", "en"], "Themes", "count")):
        command("summarize", reviews, "-o", tmp_path / "out.xlsx", *options)
        book = python_calamine.load_workbook(tmp_path / "out.xlsx")
        assert heading in book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()[0]
