import pytest
import tantivy

import proscons
from proscons.ranking import terms

TEXTS = ["The universities are generous.", "Running shoes.", "A lamp."]


def found(index, query):
    return [hit.id for hit in proscons.search(index, query)]


def test_an_index_opens_where_no_lock_file_can_be_written(tmp_path):
    index = proscons.index(TEXTS, tmp_path / "index")
    # A folder in the lock's place stops even root, which permissions do not.
    lock = index.folder / "postings/.tantivy-meta.lock"
    lock.unlink(missing_ok=True)
    lock.mkdir()
    assert found(index, "lamps") == ["2"]


def test_no_hit_is_lost_to_a_change_of_stemmer(tmp_path, monkeypatch, caplog):
    with monkeypatch.context() as earlier:
        earlier.setattr("proscons.ranking.index.TANTIVY", "an earlier release")
        earlier.setattr(terms, "Filter", EarlierFilter)
        index = proscons.index(TEXTS, tmp_path / "index", language="en")
    assert found(index, "running") == ["1"]
    assert "rebuilt for this run" in caplog.text
    with pytest.raises(proscons.InputError, match="other stemmers"):
        proscons.index(["More."], index.folder, append=True)


class EarlierFilter:
    remove_long, custom_stopword = tantivy.Filter.remove_long, tantivy.Filter.custom_stopword

    def stemmer(language):
        return tantivy.Filter.lowercase()
