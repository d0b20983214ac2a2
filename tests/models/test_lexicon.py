import pytest

from proscons.errors import InputError
from proscons.formats.corpora.wordlists import read_lexicon
from proscons.models.lexicon import LexiconClassifier


def test_word_lists_as_distributed(tmp_path):
    (tmp_path / "positive-words.txt").write_bytes(b";; A header\r\n;\r\n\r\ngood\r\nproblem-free\r\n")
    with pytest.raises(InputError, match="no negative words"):
        read_lexicon(tmp_path)
    (tmp_path / "Fullform_Negative_lexicon.txt").write_text("dårlig\nproblem\n", encoding="utf-8")
    lexicon = LexiconClassifier(*read_lexicon(tmp_path))
    texts = ["GOOD, and problem-free.", "Dårlig: a problem", "Good problem", ""]
    assert lexicon.counts(texts).tolist() == [[2, 0], [0, 2], [1, 1], [0, 0]]
    verdicts = [lexicon.labels[best] for best in lexicon.predict_proba(texts).argmax(axis=1)]
    assert verdicts == ["pro", "con", "neutral", "neutral"]


@pytest.mark.parametrize(("name", "sizes"), [("en/opinion_lexicon", (2006, 4783)), ("no/norsentlex", (6103, 14838))])
def test_the_public_lexicons(shared_data, name, sizes):
    assert tuple(map(len, read_lexicon(shared_data / name))) == sizes
