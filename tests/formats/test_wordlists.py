import pytest

from proscons.errors import InputError
from proscons.formats.corpora.wordlists import read_lexicon, read_words


def test_lists_as_a_spreadsheet_saves_them(tmp_path):
    (tmp_path / "positive.csv").write_bytes('; ord\r\n"søt";\r\nhelt topp;\r\n;\r\n'.encode("utf-8-sig"))
    (tmp_path / "Negative.txt").write_bytes("dårlig\t\r2-faced\r".encode("utf-16"))
    (tmp_path / "~$positive.csv").write_bytes(b"Kari")
    assert read_lexicon(tmp_path) == (["søt", "helt topp"], ["dårlig", "2-faced"])


@pytest.mark.parametrize("line", ["god\t2", "god;adj", '"god",-1', "god 0.75"])
def test_a_second_column_is_refused(tmp_path, line):
    (tmp_path / "words.txt").write_text(f"fin\n{line}\n")
    with pytest.raises(InputError, match=r"words\.txt:2: more than one column"):
        read_words(tmp_path / "words.txt")
